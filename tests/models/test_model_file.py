import io
import json

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression

from shotline import InputError, Setup, import_model, load_instrument, load_model
from shotline.models.files import parse_model

HEADER = "wavelength,A\nintercept,1\n"


def imported(bench, text, normalize="l2"):
    bench.with_name("c.csv").write_text(text)
    return import_model(bench.with_name("c.csv"), load_instrument(bench), normalize)


def altered(name, **changes):
    with np.load(io.BytesIO(load_model(name).content)) as file:
        arrays = dict(file)
    arrays |= {key: change(arrays[key]) for key, change in changes.items()}
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


def test_an_imported_pls_predicts_as_scikit_learn_does(bench, tmp_path):
    rng = np.random.default_rng(0)
    spectra = rng.random((40, 200))
    unit = spectra / np.linalg.norm(spectra, axis=1, keepdims=True)
    pls = PLSRegression(3).fit(unit[:30], rng.random((30, 2)))
    rows = [
        ["intercept", *pls.predict(np.zeros((1, 200)))[0]],
        *np.c_[400 + np.arange(200) / 2, pls.coef_.T][::-1],
    ]
    text = "My model\n\nWavelength;A;B\n" + "\n".join(";".join(map(str, row)) for row in rows).replace(
        ".", ","
    )
    imported(bench, text).save(tmp_path / "m.npz")
    assert load_model(tmp_path / "m.npz").estimate(spectra[30:]).values == pytest.approx(
        pls.predict(unit[30:]), abs=1e-9
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wavelength,A\n400,1\n400.5,2", "one row named intercept"),
        (HEADER + "400.25,1", "not on the grid"),
        (HEADER + "400,1\n400,2", "listed twice"),
        (HEADER + "400,1\n401,x", "line 4"),
        (HEADER + "400,1\n401", "line 4"),
        ("400,1\n401,2", "expected a header"),
    ],
)
def test_a_bad_table_of_coefficients_is_refused(bench, text, message):
    with pytest.raises(InputError, match=message):
        imported(bench, text)


def newer(manifest):
    return np.frombuffer(json.dumps(json.loads(manifest.tobytes()) | {"format": 99}).encode(), np.uint8)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("olivine-pls", {"coefficients": lambda a: a * 1.01}, "known answers"),
        ("olivine-pls", {"coefficients": lambda a: a[:, :-1]}, "the array coefficients"),
        ("olivine-pls", {"intercept": lambda a: a.astype(object)}, "allow_pickle"),
        ("olivine-pls", {"manifest": newer}, "model format 99"),
        ("olivine-pls", {"intercept": lambda _: np.zeros(2**25)}, "unpacks to over"),
        ("olivine-emulator", {"coefficients": lambda a: a * 1.01}, "known answers"),
    ],
)
def test_a_damaged_model_is_refused(name, changes, message):
    with pytest.raises(InputError, match=message):
        parse_model(altered(name, **changes), "m.npz")


def test_a_model_is_refused_a_chain_that_it_was_not_trained_with(tmp_path):
    (tmp_path / "i.toml").write_text('extends = "marscode"\n[chain]\nasymmetry = 0.1')
    with pytest.raises(InputError, match=r"trained with chain\.asymmetry = 0\.01"):
        Setup.load(tmp_path / "i.toml")


def test_two_models_of_one_quantity_are_refused(bench):
    with pytest.raises(InputError, match="two models give share"):
        Setup.load(
            bench, [bench.with_name("share.npz"), imported(bench, "wavelength,share\nintercept,0\n400,1")]
        )
