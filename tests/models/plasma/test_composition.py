import periodictable
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shotline.errors import InputError
from shotline.models.plasma.composition import (
    atoms_by_mole,
    atoms_by_weight,
    in_mars_air,
    molar_mass_g,
    parse_formula,
)

FORMULAS = ["Cu", "SiO2", "H2O", "CaSO4", "Mg1.8Fe0.2SiO4", "Ca5(PO4)3F", "K4(Fe(CN)6)", "CO", "Co"]


@pytest.mark.parametrize("formula", FORMULAS)
def test_formulas_agree_with_periodictable(formula):
    expected = periodictable.formula(formula)
    assert parse_formula(formula) == pytest.approx({e.symbol: count for e, count in expected.atoms.items()})
    assert molar_mass_g(formula) == pytest.approx(expected.mass)


def test_hydrates_and_total_iron():
    assert parse_formula("CaSO4·2H2O") == parse_formula("CaSO4*2H2O") == {"Ca": 1, "S": 1, "O": 6, "H": 4}
    assert parse_formula("FeOT") == {"Fe": 1, "O": 1}
    assert parse_formula("Fe2O3T") == {"Fe": 2, "O": 3}


def test_forsterite_from_its_published_oxide_weights():
    expected = {"Mg": 2 / 7, "Si": 1 / 7, "O": 4 / 7}
    assert atoms_by_weight({"MgO": 57.29, "SiO2": 42.71}) == pytest.approx(expected, rel=1e-3)
    assert atoms_by_mole({"Mg2SiO4": 3}) == pytest.approx(expected)


@given(st.dictionaries(st.sampled_from(FORMULAS), st.floats(1e-3, 1e3), min_size=1))
def test_moles_and_their_weights_give_the_same_atoms(moles):
    weights = {name: amount * periodictable.formula(name).mass for name, amount in moles.items()}
    assert atoms_by_weight(weights) == pytest.approx(atoms_by_mole(moles))
    assert sum(atoms_by_mole(moles).values()) == pytest.approx(1)


def test_mars_air_brings_carbon_oxygen_nitrogen_and_argon():
    atoms = in_mars_air({"Cu": 5}, 0.25)
    assert atoms["Cu"] == pytest.approx(0.75)
    assert atoms["O"] == pytest.approx(2 * atoms["C"])
    assert atoms["N"] / atoms["Ar"] == pytest.approx(5.4 / 1.6)


@pytest.mark.parametrize(
    ("composition", "complaint"),
    [
        ({"sio2": 1}, "found 's', expected an element"),
        ({"SiO2 ": 1}, "found ' '"),
        ({"Xx2O": 1}, "found 'Xx2'"),
        ({"Ca(OH2": 1}, "not closed"),
        ({"CaOH)2": 1}, r"found '\)2'"),
        ({"": 1}, "no atoms"),
        ({"Si0": 1}, "no atoms"),
        ({"H" * 300: 1}, "limit"),
        ({"SiO2": -1}, "amount of SiO2: found -1"),
        ({"SiO2": float("nan")}, "amount of SiO2"),
        ({"SiO2": 0}, "sum to 0"),
        ({}, "sum to 0"),
    ],
)
def test_a_bad_composition_is_explained(composition, complaint):
    with pytest.raises(InputError, match=complaint):
        atoms_by_weight(composition)


@given(st.text("HOSiFe()*.012 ", max_size=12))
def test_any_text_gives_fractions_or_an_input_error(formula):
    try:
        atoms = atoms_by_weight({formula: 1})
    except InputError:
        return
    assert sum(atoms.values()) == pytest.approx(1)
