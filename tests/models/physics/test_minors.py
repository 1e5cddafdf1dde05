"""Minor elements, upper limits, totals and materials."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.salts import BASALT, SALTS, bursts_of, results_of

import shotline
from shotline.calibration.physics import _split
from shotline.cli.result_text import describe
from shotline.daemon.protocol.results import quantities
from shotline.daemon.tables.table import write_csv
from shotline.models.physics.minors.materials import Materials, likeliest
from shotline.models.physics.minors.totals import basicity_of, free_base, left_out_parts, weights_of
from shotline.models.physics.model import PhysicsModel
from shotline.models.plasma.minerals import MINERALS, OXIDES, oxide_percent
from shotline.simulator.scenario import Target

SILICATES = [formula for formula in MINERALS.values() if "Si" in formula]


def percent_of(weight):
    return np.array(list(oxide_percent(weight).values()))


@pytest.fixture(scope="module")
def spiked():
    """A basalt with 2,000 ppm of strontium and no lithium."""
    return results_of([Target(name="spiked", weight=BASALT | {"Sr": 0.2})], seed=5)


@given(st.dictionaries(st.sampled_from(SILICATES), st.floats(0.01, 1), min_size=1))
def test_no_mixture_of_silicates_has_base_left_for_a_salt(weight):
    assert free_base(percent_of(weight), basicity_of(OXIDES)) == 0


@pytest.mark.parametrize(
    ("formula", "minors", "left_out"),
    [("CaCO3", {}, 44.0), ("CaSO4·2H2O", {"S": 57.2, "H": 7.19}, 67.4), ("NaCl", {"Cl": 114.4}, 47.0)],
)
def test_the_mass_left_out_is_that_of_the_textbook_analysis(formula, minors, left_out):
    base = free_base(percent_of({formula: 1}), basicity_of(OXIDES))
    extra = left_out_parts(base, np.array(list(minors.values()), float), weights_of(list(minors))).sum()
    assert 100 * extra / (100 + extra) == pytest.approx(left_out, abs=0.3)


def test_a_salt_gets_no_composition_in_any_result_and_never_the_wrong_family():
    families = dict(
        zip(
            (each.name for each in SALTS),
            ("sulphate", "carbonate", "halide", "phosphate", "metal-rich"),
            strict=True,
        )
    )
    results = [
        each for each in results_of(SALTS, seed=2) if each["type"] != "dark" and not each.get("cleaning")
    ]
    assert [each["type"] for each in results].count("posterior") == len(SALTS)
    for result in results:
        if result["type"] != "shot" or result["target"] != "manganese basalt":
            assert not result.get("composition") and not result.get("parameters")
        if result["type"] == "burst":
            assert "not_oxides" in result["flags"]
            assert result["left_out"]["value"] > 12
            assert result["material"] is None or result["material"]["family"] == families[result["target"]]


def test_a_basalt_is_named_and_keeps_its_composition():
    (burst,) = bursts_of([Target(name="plain", weight=BASALT)], seed=3)
    assert (burst["flags"], burst["material"]["name"]) == ([], "basalt")
    assert burst["left_out"]["value"] < 3
    assert sum(burst["composition"][name]["value"] for name in OXIDES) == pytest.approx(100)


def test_an_element_is_measured_where_it_is_and_limited_where_it_is_not(spiked):
    strontium, lithium = (spiked[-1]["composition"][name] for name in ("Sr", "Li"))
    assert 0 < strontium["low"] < 2000 < strontium["high"] < 20 * strontium["low"]
    assert "upper_limit" not in strontium
    assert lithium["low"] == 0 and lithium["upper_limit"] == lithium["high"] < 300
    assert list(spiked[-2]["composition"]) == [*OXIDES, "Mn"]


def test_tables_and_the_terminal_give_a_limit_and_no_value(spiked):
    limit, text = spiked[-1]["composition"]["Li"]["upper_limit"], io.StringIO()
    write_csv(spiked[-1:], text)
    rows = {row["quantity"]: row for row in csv.DictReader(text.getvalue().splitlines())}
    assert (rows["Li"]["value"], float(rows["Li"]["upper_limit"]), rows["Li"]["scaled_to"]) == ("", limit, "")
    assert float(rows["Sr"]["value"]) > 0 and rows["Sr"]["material"] == "basalt"
    (row,) = shotline.to_dataframe(spiked, "burst").to_dict("records")
    assert np.isnan(row["Li"]) and row["Li_upper_limit"] == limit
    assert "Li <" in describe(spiked[-1])


def test_what_no_standard_has_calibrated_is_marked_as_relative():
    units = shotline.load_model("chemcam-rocks").units
    assert (units["Sr"], units["H"], units["Cl"]) == ("ppm", "ppm (relative)", "wt% (relative)")


def test_volatiles_that_are_asked_for_stay_out_of_the_majors():
    majors, minors = _split(["SO3", *OXIDES, "H2O"])
    assert (majors, [(each.name, each.unit) for each in minors]) == (
        list(OXIDES),
        [("SO3", "wt%"), ("H2O", "wt%")],
    )
    assert _split(["Cu", "Zn"]) == (["Cu", "Zn"], [])


@pytest.mark.parametrize("name", ["minor_windows", "minor_references", "minor_first_line"])
@pytest.mark.parametrize("shift", [-100_000, 100_000])
def test_a_model_file_whose_windows_point_outside_is_refused(name, shift):
    model = shotline.load_model("chemcam-rocks")
    with pytest.raises(shotline.InputError, match="outside the spectrum"):
        PhysicsModel(model.manifest, model.arrays | {name: model.arrays[name] + shift})


@pytest.mark.parametrize("formula", ["Al203", "Si02", "K20", "Mg0"])
def test_a_zero_for_the_letter_o_is_refused(formula):
    with pytest.raises(shotline.InputError, match="letter O"):
        shotline.build_physics_model("chemcam", elements=["SiO2", "CaO", formula])


def test_an_absent_element_casts_no_doubt_on_an_axis_on_which_others_are_identified():
    setup = shotline.Setup.load("marscode", "olivine-pls", lines=["Li 670.8", "Sr", "Ba 455.4"])
    results = shotline.predict(setup, shotline.simulate(shotline.load_scenario("olivine"), 3))
    assert [each.get("axis_warning") for each in results if each["type"] == "burst"] == [None] * 3


@pytest.mark.parametrize(
    ("oxides", "copper", "sulphur", "name"),
    [
        ((53.6, 0.5, 11.4, 29, 2.4, 0.6, 0.3, 2.2), 10.5, 12.3, "Cu ore"),  # the certificate of OREAS 933
        ((0.3, 0.1, 0.2, 98.6, 0.2, 0.2, 0.2, 0.2), 88, 89, "chalcopyrite"),
    ],
)
def test_a_silicate_rock_with_sulphides_is_an_ore_and_not_their_mineral(oxides, copper, sulphur, name):
    log_percent = np.tile(np.linspace(np.log(1e-3), np.log(300), 100), (2, 1))
    likelihoods = np.exp(-0.5 * ((log_percent - np.log([[copper], [sulphur]])) / 0.3) ** 2)
    materials = Materials(["Cu", "S"], log_percent, np.full((2, 100), 0.01))
    probabilities = materials.weigh(np.outer([1, 0.85, 1.15], oxides), likelihoods, {"Cu", "S"})
    assert likeliest(probabilities)["name"] == name


@pytest.mark.long
def test_a_posterior_quotes_the_same_amount_of_a_minor_as_its_burst(measured):
    *_, burst, posterior = shotline.predict("supercam", next(measured.glob("supercam/*maaz*.fits")))
    for name in "H", "Li", "Cr":  # their means are up to twice as high
        assert quantities(posterior)[name]["value"] == pytest.approx(
            quantities(burst)[name]["value"], rel=0.15
        )
    assert "median" not in posterior["parameters"]["SiO2"]
