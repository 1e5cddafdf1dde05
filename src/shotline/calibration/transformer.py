"""Preprocessing as a step of a scikit-learn pipeline."""

from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from shotline.arrays import Floats, Mask
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.preprocessing import Preprocessing
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.files import load_instrument
from shotline.instruments.recording import Level, Normalization
from shotline.kernels.chain import FlagBit
from shotline.kernels.normalize import normalize
from shotline.kernels.steps import check_level, finite_array

OnUnusable = Literal["raise", "nan"]


class ChainTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn transformer from frames (shots, pixels) to preprocessed spectra (shots, points).

    It subtracts the dark, denoises, removes the continuum, corrects drift and gain, merges the channels
    and normalises, with the daemon's own code. It learns nothing from the frames, and treats each as a
    burst of one shot, so nothing leaks between the folds of a cross-validation. The checks that compare
    a shot with earlier ones, for faintness and for most cosmic rays, therefore do not apply.

    Frames are an array or a DataFrame, of full read-outs or only their active pixels. After
    `set_output(transform="pandas")` the spectra are a DataFrame whose columns are wavelengths in nm.

    Args:
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        level: what has been done to the frames already: "raw", "dark-subtracted" or "calibrated".
        dark: (pixels,). Raw frames need it, and others take none.
        normalize: "none", "l2", "total" or "channel-sum". By default, the instrument's.
        on_unusable: what to do with a shot whose flags would withhold a result, such as a misfire.
            "raise" names the rows and their flags. It is the default because normalised noise looks like
            any other spectrum to a regression, and a transformer cannot drop a row from the targets.
            "nan" fills such rows with NaN. `usable` tells which rows to leave out beforehand.

    Attributes:
        wavelength_nm_: (points,), the axis of the spectra.
        description_: the instrument as JSON, so that a pickled pipeline needs no instrument file.
        n_features_in_, feature_names_in_: as in scikit-learn.

    Example:
        >>> chain = ChainTransformer("bench.toml")
        >>> good = chain.fit(frames).usable(frames)
        >>> make_pipeline(chain, PLSRegression(5, scale=False)).fit(frames[good], silica[good])
    """

    def __init__(
        self,
        instrument: str | Path | Instrument,
        level: Level = "dark-subtracted",
        dark: ArrayLike | None = None,
        normalize: Normalization | None = None,
        on_unusable: OnUnusable = "raise",
    ) -> None:
        self.instrument, self.level, self.dark, self.normalize = instrument, level, dark, normalize
        self.on_unusable = on_unusable

    def fit(self, frames: ArrayLike, y: object = None) -> Self:
        """Load the instrument, and check the parameters and the width of `frames`. `y` is ignored."""
        self._check_parameters()
        validate_data(self, frames)
        given = self.instrument
        instrument = given if isinstance(given, Instrument) else load_instrument(given)
        if self.n_features_in_ not in (instrument.pixels, len(instrument.active)):
            raise InputError(
                f"frames: found {self.n_features_in_} feature(s), expected the {instrument.pixels} pixels "
                f"of {instrument.name} or its {len(instrument.active)} active ones"
            )
        description = instrument.model_dump_json().encode()
        self._active_dark(_setup(description))
        self.description_, self.wavelength_nm_ = description, instrument.grid.wavelength_nm.copy()
        return self

    def transform(self, frames: ArrayLike) -> Floats:
        """The spectra (shots, points) of `frames` (shots, pixels). See `on_unusable` for bad shots."""
        spectra, flags = self._preprocess(frames)
        reasons = {row: names for row, each in enumerate(flags) if (names := _withholding(each))}
        if reasons and self.on_unusable == "raise":
            first = "; ".join(f"row {row}: {', '.join(reasons[row])}" for row in list(reasons)[:5])
            raise InputError(
                f"{len(reasons)} of {len(flags)} shots are unusable ({first}). "
                'Keep only the rows that usable(frames) marks, or give on_unusable="nan"'
            )
        spectra[list(reasons)] = np.nan
        return spectra

    def flags(self, frames: ArrayLike) -> list[list[Flag]]:
        """The flags of each of the `frames` (shots, pixels), including those that leave a shot usable."""
        return self._preprocess(frames)[1]

    def usable(self, frames: ArrayLike) -> Mask:
        """(shots,): True for each of the `frames` (shots, pixels) that `transform` gives a spectrum."""
        return np.array([not _withholding(each) for each in self.flags(frames)])

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[Any]:
        """(points,): each point's wavelength in nm, as a string with four decimals."""
        check_is_fitted(self, "description_")
        if input_features is not None:
            given = np.asarray(input_features, dtype=object)
            if not np.array_equal(given, getattr(self, "feature_names_in_", given)):
                raise InputError("input_features is not equal to feature_names_in_")
            if len(given) != self.n_features_in_:
                raise InputError(f"input_features should have length equal to {self.n_features_in_}")
        return np.array([f"{each:.4f}" for each in self.wavelength_nm_], dtype=object)

    def _check_parameters(self) -> None:
        if not isinstance(self.instrument, str | Path | Instrument):
            raise InputError(
                f"instrument: found {self.instrument!r:.40}, expected a name, path or Instrument"
            )
        check_level(self.level, self.dark)
        choices = {"normalize": (*get_args(Normalization), None), "on_unusable": get_args(OnUnusable)}
        for name, allowed in choices.items():
            if (found := getattr(self, name)) not in allowed:
                raise InputError(f"{name}: found {found!r:.40}, expected one of {allowed}")

    def _active_dark(self, setup: Setup) -> Floats | None:
        if self.dark is None:
            return None
        dark = finite_array("dark", self.dark)
        if dark.ndim != 1:
            raise InputError(f"dark: found shape {dark.shape}, expected one frame. Give the mean of several")
        dark = setup.chain.active_pixels("dark", dark)
        if setup.chain.is_lit(dark):
            raise InputError("dark: it has emission lines in it, expected a frame without a plasma")
        return dark

    def _preprocess(self, frames: ArrayLike) -> tuple[Floats, list[list[Flag]]]:
        check_is_fitted(self, "description_")
        self._check_parameters()  # `set_params` may have come after `fit`
        setup = _setup(self.description_)
        instrument = setup.instrument
        shots = setup.chain.active_pixels("frames", validate_data(self, frames, reset=False))
        dark, no_drift = self._active_dark(setup), np.zeros(len(instrument.channels))
        reference = None if self.level == "calibrated" else setup.reference("sample")
        spectra, flags = np.empty((len(shots), len(self.wavelength_nm_))), []
        for row, shot in enumerate(shots):
            burst = Preprocessing(setup.chain, self.level, reference, no_drift)
            if dark is not None:
                burst.add_dark(dark)
            spectra[row : row + 1], _, [(bits, _, _)] = burst.clean(shot[np.newaxis], None)
            flags.append([Flag[str(bit.name)] for bit in FlagBit(bits)])
        spectra = normalize(spectra, self.normalize or instrument.chain.normalize, instrument.grid.edges)
        for row in np.flatnonzero(~np.isfinite(spectra).all(axis=1)).tolist():
            flags[row].append(Flag.NO_SIGNAL)
        return spectra, flags


@lru_cache(maxsize=4)
def _setup(description: bytes) -> Setup:
    """Kept out of the transformer: joblib would make its arrays read-only, which the kernels refuse."""
    return Setup.parse(description, [])


def _withholding(flags: list[Flag]) -> list[Flag]:
    return [flag for flag in flags if flag.withholds]
