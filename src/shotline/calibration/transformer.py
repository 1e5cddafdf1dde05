"""The chain as a step of a scikit-learn pipeline."""

from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from shotline.arrays import Floats
from shotline.daemon.pipeline.configuration import Setup
from shotline.errors import InputError
from shotline.instruments.description import Instrument, Normalization
from shotline.instruments.files import load_instrument
from shotline.instruments.recording import Level
from shotline.kernels.normalize import normalize


class ChainTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Frames (shots, pixels) to clean, normalised spectra (shots, points). It learns nothing from them.

    Args:
        level: what has been done to the frames. Raw ones need the `dark` (pixels,).
        normalize: by default, the instrument's.
    """

    def __init__(
        self,
        instrument: str | Path | Instrument,
        level: Level = "dark-subtracted",
        dark: ArrayLike | None = None,
        normalize: Normalization | None = None,
    ) -> None:
        self.instrument, self.level, self.dark, self.normalize = instrument, level, dark, normalize

    def fit(self, frames: ArrayLike, y: object = None) -> Self:
        validate_data(self, frames)
        if self.level == "raw" and self.dark is None:
            raise InputError("raw frames need a dark")
        given = self.instrument
        self.setup_ = Setup(given if isinstance(given, Instrument) else load_instrument(given))
        self.wavelength_nm_ = self.setup_.instrument.grid.wavelength_nm
        return self

    def transform(self, frames: ArrayLike) -> Floats:
        check_is_fitted(self)
        setup, dark = self.setup_, None if self.dark is None else np.asarray(self.dark)
        frames = validate_data(self, frames, reset=False)
        cleaned = setup.chain.clean(np.asarray(frames), self.level, dark, setup.reference("sample"))
        kind = self.normalize or setup.instrument.chain.normalize
        return normalize(cleaned.spectra, kind, setup.instrument.grid.edges)
