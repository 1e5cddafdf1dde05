"""Common rock-forming minerals, and what they are as a rock's eight oxides."""

from collections.abc import Mapping

from shotline.models.plasma.composition import atoms_by_weight, fractions, leading_element

OXIDES = ("SiO2", "TiO2", "Al2O3", "FeOT", "MgO", "CaO", "Na2O", "K2O")
MINERALS = {
    "quartz": "SiO2",
    "orthoclase": "KAlSi3O8",
    "albite": "NaAlSi3O8",
    "anorthite": "CaAl2Si2O8",
    "nepheline": "Na3KAl4Si4O16",
    "forsterite": "Mg2SiO4",
    "fayalite": "Fe2SiO4",
    "enstatite": "MgSiO3",
    "ferrosilite": "FeSiO3",
    "augite": "Ca0.8Mg0.8Fe0.39Mn0.01Si2O6",
    "biotite": "KMg1.5Fe1.5AlSi3O10(OH)2",
    "muscovite": "KAl3Si3O10(OH)2",
    "kaolinite": "Al2Si2O5(OH)4",
    "saponite": "Ca0.25Mg2FeSi3.5Al0.5O10(OH)2",
    "ilmenite": "FeTiO3",
    "magnetite": "Fe3O4",
    "hematite": "Fe2O3",
    "calcite": "CaCO3",
    "dolomite": "CaMg(CO3)2",
    "magnesite": "MgCO3",
    "siderite": "Fe0.95Mn0.05CO3",
    "gypsum": "CaSO4·2H2O",
    "kieserite": "MgSO4·H2O",
    "halite": "NaCl",
    "diopside": "CaMgSi2O6",
    "wollastonite": "CaSiO3",
    "aegirine": "NaFeSi2O6",
    "hornblende": "Na0.5Ca2Mg2.5Fe1.5Al2.5Si6.5O22(OH)2",
    "actinolite": "Ca2Mg4FeSi8O22(OH)2",
    "almandine": "Fe3Al2Si3O12",
    "pyrope": "Mg3Al2Si3O12",
    "grossular": "Ca3Al2Si3O12",
    "andalusite": "Al2SiO5",
    "cordierite": "Mg1.5Fe0.5Al4Si5O18",
    "epidote": "Ca2Al2FeSi3O12(OH)",
    "titanite": "CaTiSiO5",
    "chlorite": "Mg3Fe2Al2Si3O10(OH)8",
    "serpentine": "Mg3Si2O5(OH)4",
    "talc": "Mg3Si4O10(OH)2",
    "leucite": "KAlSi2O6",
    "rutile": "TiO2",
    "corundum": "Al2O3",
    "spinel": "MgAl2O4",
}


def oxide_percent(weight: Mapping[str, float]) -> dict[str, float]:
    """The eight oxides, scaled to a total of 100, of amounts by weight of any formulas."""
    atoms, grams = atoms_by_weight(weight), {}
    for oxide in OXIDES:
        symbol, mass_g = leading_element(oxide)
        grams[oxide] = atoms.get(symbol, 0) * mass_g
    return {oxide: 100 * share for oxide, share in fractions(grams).items()}
