import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.utils import check_array, estimator_checks
from support.rig import BENCH

import shotline
from shotline import ChainTransformer, InputError
from shotline.daemon.protocol.encoder import Take
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Recording

RNG = np.random.default_rng(0)
SILICA = RNG.uniform(30, 70, 30)
LINES = np.exp(-0.5 * ((np.arange(200) - np.array([[30], [71], [98]])) / 1.6) ** 2)
NOISE = RNG.normal(0, 5, (30, 200))
FRAMES = 50 * np.c_[SILICA, RNG.uniform(0, 25, 30), np.full(30, 40)] @ LINES + NOISE


@pytest.fixture
def path(tmp_path):
    (tmp_path / "bench.toml").write_text(BENCH)
    return str(tmp_path / "bench.toml")


def test_it_is_a_step_of_a_pipeline_in_cross_validation(path):
    pipeline = make_pipeline(ChainTransformer(path), PLSRegression(5, scale=False))
    assert np.std(cross_val_predict(pipeline, FRAMES, SILICA) - SILICA) < 3
    search = GridSearchCV(
        pipeline, {"chaintransformer__normalize": ["l2", "none"]}, cv=2, error_score="raise"
    )
    assert search.fit(FRAMES, SILICA).best_params_ == {"chaintransformer__normalize": "none"}
    copy = pickle.loads(pickle.dumps(search.best_estimator_))
    np.testing.assert_array_equal(copy.predict(FRAMES), search.predict(FRAMES))


def test_it_gives_the_daemons_spectrum(path):
    instrument = shotline.load_instrument(path)
    take = Take("", Recording(FRAMES[:1], level="dark-subtracted"))
    live = next(shotline.predict(shotline.Setup(instrument, spectra=True), [take]))["spectrum"]
    raw = ChainTransformer(instrument, "raw", np.full(200, 100))
    for chain, frames in (ChainTransformer(instrument), FRAMES), (raw, FRAMES + 100):
        np.testing.assert_allclose(
            clone(chain).fit_transform(frames)[0], live / np.linalg.norm(live), atol=1e-12
        )


def test_a_dataframe_keeps_its_index_and_gains_wavelengths(path):
    table = pd.DataFrame(FRAMES, index=[f"s{n}" for n in range(30)]).add_prefix("pixel")
    chain = ChainTransformer(path).set_output(transform="pandas")
    spectra = chain.fit_transform(table)
    assert list(spectra.index) == list(table.index)
    np.testing.assert_allclose(spectra.columns.astype(float), chain.wavelength_nm_)
    np.testing.assert_array_equal(spectra, ChainTransformer(path).fit_transform(FRAMES))


@pytest.mark.parametrize(("shot", "flag"), [(NOISE[0], "misfire"), (np.full(200, 1e6), "too_saturated")])
def test_an_unusable_shot_is_never_a_spectrum(path, shot, flag):
    frames = np.vstack([FRAMES[:2], shot])
    chain = ChainTransformer(path).fit(frames)
    with pytest.raises(InputError, match=f"1 of 3 shots are unusable .row 2: .*{flag}"):
        chain.transform(frames)
    assert chain.usable(frames).tolist() == [True, True, False]
    assert flag in chain.flags(frames)[2]
    spectra = chain.set_params(on_unusable="nan").transform(frames)
    assert np.isnan(spectra[2]).all()
    np.testing.assert_array_equal(spectra[:2], chain.transform(FRAMES[:2]))


def test_a_spectrum_that_cannot_be_normalised_is_unusable(path):
    chain = ChainTransformer(path, "calibrated", normalize="total").fit(FRAMES)
    assert chain.flags(FRAMES[:1] - 1000) == [["no_signal"]]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"normalize": "L2"}, "normalize: found 'L2', expected one of"),
        ({"normalize": ""}, "normalize: found ''"),
        ({"on_unusable": "keep"}, "on_unusable: found 'keep'"),
        ({"level": "Raw"}, "level: found 'Raw'"),
        ({"level": "raw"}, "need a dark"),
        ({"dark": NOISE[0]}, "dark-subtracted already"),
        ({"level": "raw", "dark": NOISE}, "expected one frame"),
        ({"level": "raw", "dark": NOISE[0, 1:]}, "dark: found shape"),
        ({"level": "raw", "dark": NOISE[0] * np.nan}, "dark: found NaN"),
        ({"level": "raw", "dark": FRAMES[0]}, "emission lines"),
        ({"instrument": None}, "instrument: found None"),
        ({"instrument": "chemcam"}, "frames: found 200 feature"),
    ],
)
def test_bad_parameters_are_refused_by_fit(path, parameters, message):
    chain = ChainTransformer(path).set_params(**parameters)
    with pytest.raises(InputError, match=message):
        chain.fit(FRAMES)
    with pytest.raises(NotFittedError):
        chain.transform(FRAMES)


class AnyWidth(ChainTransformer):
    """scikit-learn's checks bring frames of a few pixels, so this makes an instrument to suit."""

    def fit(self, frames, y=None):
        given = self.instrument
        try:
            width = check_array(frames).shape[1]
        except (TypeError, ValueError):
            return super().fit(frames, y)
        channel = {"name": "c", "pixels": max(width, 2), "polynomial_nm": (400, 1)}
        self.instrument = Instrument(name="any", channels=[channel], chain={"misfire_snr": 0})
        try:
            return super().fit(frames, y)
        finally:
            self.instrument = given


@estimator_checks.parametrize_with_checks(
    [AnyWidth("chemcam", "calibrated", normalize="none", on_unusable="nan")]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_global_output_transform_pandas,
    ],
)
def test_scikit_learns_checks_of_names_and_output(check):
    check("AnyWidth", AnyWidth("chemcam", "calibrated", normalize="none", on_unusable="nan"))
