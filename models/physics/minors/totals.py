"""The mass that a rock's eight oxides leave out. Amounts are in percent of the weight of those oxides."""

import math
from collections.abc import Sequence

import numpy as np

from shotline.arrays import Floats
from shotline.kernels.compiled import compiled
from shotline.models.material import LeftOutForm
from shotline.models.plasma.atomic import atomic_masses_u
from shotline.models.plasma.composition import leading_element
from shotline.models.plasma.minerals import OXIDES

FORMS: dict[str, tuple[LeftOutForm, float, float]] = {
    "H": ("water", 9.01, 0.0),
    "S": ("sulphate", 80.06, 1.0),
    "P": ("phosphate", 70.97, 1.5),
    "Cl": ("halide", 27.45, 0.5),
    "F": ("halide", 11.0, 0.5),
    "Br": ("halide", 71.9, 0.5),
}
"""For a mole of the element: the grams that it adds to the oxides, and the moles of CaO that it binds."""
OXYGEN_G, CO2_G = 16.0, 44.01
BASICITY = {"SiO2": -1, "TiO2": -1, "Al2O3": -0.5, "FeOT": 0, "MgO": 0.5, "CaO": 1, "Na2O": 0.5, "K2O": 0.5}
"""For each cation, in moles of CaO. Silicates sum to 0 or less: wollastonite and olivine just reach it."""
SILICATE_MARGIN = 0.25
"""So much more base than acid may be an error of the analysis."""


def basicity_of(formulas: Sequence[str]) -> Floats:
    """(formulas,), for a gram of each. All are 0 unless they are a rock's eight oxides."""
    is_rock = set(formulas) == set(OXIDES)
    return np.array([BASICITY[each] / leading_element(each)[1] if is_rock else 0.0 for each in formulas])


def form_of(symbol: str) -> LeftOutForm:
    return FORMS[symbol][0] if symbol in FORMS else "other metals"


def weights_of(symbols: Sequence[str]) -> Floats:
    """(2, symbols): for a gram of each element, the grams that it adds, and the moles of CaO it binds."""
    masses = [atomic_masses_u()[symbol] for symbol in symbols]
    per_mole = [
        FORMS[s][1:] if s in FORMS else (mass + OXYGEN_G, 0.0)
        for s, mass in zip(symbols, masses, strict=True)
    ]
    return np.ascontiguousarray(np.reshape(per_mole, (-1, 2)).T / masses)


@compiled
def free_base(percent: Floats, basicity: Floats) -> float:
    """The moles of base, as CaO, that no silicate or aluminate can hold. In nature a salt binds them."""
    base = acid = 0.0
    for at in range(len(percent)):
        if not math.isnan(percent[at]):
            base += percent[at] * max(basicity[at], 0.0)
            acid -= percent[at] * min(basicity[at], 0.0)
    return max(base - (1 + SILICATE_MARGIN) * acid, 0.0)


@compiled
def left_out_parts(base: float, minors: Floats, weights: Floats) -> Floats:
    """(minors + 1,): what each minor adds, and last the unseen anion of the `free_base` that none binds.

    That is weighed as CO2. A minor that is NaN counts as absent.
    """
    parts = np.empty(len(minors) + 1)
    for at in range(len(minors)):
        parts[at] = 0.0
        if minors[at] > 0:
            parts[at], base = minors[at] * weights[0, at], base - minors[at] * weights[1, at]
    parts[-1] = max(base, 0.0) * CO2_G
    return parts
