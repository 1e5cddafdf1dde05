"""Naming the mineral or the type of rock that a composition most resembles."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from shotline.arrays import Floats
from shotline.models.material import Family, Material
from shotline.models.plasma.atomic import atomic_masses_u
from shotline.models.plasma.composition import atoms_by_weight, leading_element
from shotline.models.plasma.minerals import MINERALS, OXIDES, oxide_percent

ROCKS = {
    "peridotite": (44, 0.3, 3.5, 11, 36, 4, 0.4, 0.1),
    "basalt": (49, 1.6, 13.5, 14, 7.5, 9.5, 2.8, 0.8),
    "andesite": (59, 0.9, 17, 7, 3.5, 6.8, 3.6, 1.7),
    "granite": (72, 0.3, 14.5, 2.8, 0.8, 1.9, 3.6, 4),
    "trachyte or phonolite": (59, 0.7, 18.5, 5, 1.2, 3, 6.8, 5.3),
    "anorthosite": (49, 0.4, 27.5, 3, 2.3, 14, 3, 0.5),
    "mudstone": (63, 0.9, 18, 8, 2.8, 2, 1.2, 3.4),
    "ironstone": (30, 0.3, 2, 63, 2, 2, 0.2, 0.2),
    "laterite": (42, 1.5, 22, 32, 1, 0.5, 0.3, 0.5),
    "sandstone": (84, 0.3, 6, 3, 1, 3, 0.8, 1.6),
}
"""Round averages of `OXIDES`, in wt%."""
SALTS_AND_ORES = {
    "apatite": "Ca5(PO4)3F",
    "sylvite": "KCl",
    "thenardite": "Na2SO4",
    "jarosite": "KFe3(SO4)2(OH)6",
    "pyrite": "FeS2",
    "chalcopyrite": "CuFeS2",
    "chromite": "FeCr2O4",
}
GROUPS = {
    "iron oxide": ("hematite", "magnetite"),
    "potassium feldspar": ("orthoclase",),
    "andalusite or kyanite": ("andalusite",),
}
"""Minerals of one composition, which LIBS cannot tell apart."""
RICH_IN: dict[str, tuple[str, Family]] = {
    "Mn": ("manganese-rich rock", "metal-rich"),
    "S": ("sulphur-rich rock", "sulphate or sulphide"),
    "Cl": ("chloride-rich rock", "halide"),
    "P": ("phosphate-rich rock", "phosphate"),
    **{metal: (f"{metal} ore", "metal-rich") for metal in ("Cu", "Zn", "Pb", "Ni", "Cr", "Ba")},
}
WITH_SULPHUR = ("Cu", "Zn", "Pb", "Ni", "Ba")
"""Half of their ores are taken to be rich in sulphur too."""
RICH_PERCENT, RICH_SD, ESSENTIAL_SD, ORDINARY_PERCENT = 15.0, 0.7, 0.4, 4.0
ROCK_SHARE, MINERAL_SHARE, RICH_SHARE, OTHER_SHARE = 0.45, 0.35, 0.05, 0.15
ROCK_SD, MINERAL_SD, IMPURITY_PERCENT = 0.4, 0.25, 0.2
ANY_ROOTS, ANY_SD = (6.5, 0.9, 3, 2.6, 1.8, 2, 1.2, 1), (2.2, 0.9, 1.7, 1.9, 1.7, 1.9, 1, 1)
"""Square roots of wt%, in which all deviations are given: for a target that is none of those named."""
INDEPENDENCE = 0.5
"""The oxides share a total and err together, so eight of them count as about four."""
LEAST_PROBABILITY, MOST_PROBABILITY = 0.4, 0.95
"""No composition rules out a material that is not listed."""


class Candidate(NamedTuple):
    """`roots` and `sd` (oxides,) are of wt%. `essential` has minors' percent of the oxides, and log sd."""

    name: str | None
    family: Family
    share: float
    roots: Floats
    sd: Floats
    essential: dict[str, tuple[float, float]]


@cache
def candidates() -> list[Candidate]:
    formulas, anything = MINERALS | SALTS_AND_ORES, (np.array(ANY_ROOTS), np.array(ANY_SD))
    names = {mineral: group for group, minerals in GROUPS.items() for mineral in minerals}
    found = [Candidate(None, "silicate", OTHER_SHARE, *anything, {})]
    for name, percent in ROCKS.items():
        roots = np.sqrt(percent)
        found.append(
            Candidate(
                name,
                "silicate",
                ROCK_SHARE / len(ROCKS),
                roots,
                ROCK_SD * np.sqrt(roots.clip(0.5, 3) / 3),
                {},
            )
        )
    for name, formula in formulas.items():
        atoms, roots = (
            atoms_by_weight({formula: 1}),
            np.sqrt(np.add(list(oxide_percent({formula: 1}).values()), IMPURITY_PERCENT)),
        )
        oxides_g = sum(atoms.get(symbol, 0) * mass_g for symbol, mass_g in map(leading_element, OXIDES))
        percents = {
            each: 100 * atoms[each] * atomic_masses_u()[each] / oxides_g for each in RICH_IN if each in atoms
        }
        essential = {
            each: (percent, ESSENTIAL_SD) for each, percent in percents.items() if percent > ORDINARY_PERCENT
        }
        sd = np.full(len(OXIDES), MINERAL_SD)
        found.append(
            Candidate(
                names.get(name, name),
                _family(set(atoms)),
                MINERAL_SHARE / len(formulas),
                roots,
                sd,
                essential,
            )
        )
    for symbol, (name, family) in RICH_IN.items():
        found.append(
            Candidate(name, family, RICH_SHARE / len(RICH_IN), *anything, {symbol: (RICH_PERCENT, RICH_SD)})
        )
    return found


def _family(elements: set[str]) -> Family:
    by_element: dict[str, Family] = {"Si": "silicate", "C": "carbonate", "P": "phosphate", "Cl": "halide"}
    by_element["S"] = "sulphate" if "O" in elements else "sulphide"
    return next((family for symbol, family in by_element.items() if symbol in elements), "oxide")


class Materials:
    """For a model whose minors are these `symbols`, with their grids and their priors (minors, grid)."""

    def __init__(self, symbols: Sequence[str], log_percent: Floats, prior: Floats) -> None:
        listed = candidates()
        self._roots, self._sd = (
            np.array([each.roots for each in listed]),
            np.array([each.sd for each in listed]),
        )
        self._log_shares = np.log([each.share for each in listed])
        self._minors = np.tile(prior * (log_percent < np.log(ORDINARY_PERCENT)), (len(listed), 1, 1))
        for row, candidate in enumerate(listed):
            for symbol, (percent, sd) in candidate.essential.items():
                if symbol in symbols:
                    at = symbols.index(symbol)
                    self._minors[row, at] = np.exp(-0.5 * ((log_percent[at] - np.log(percent)) / sd) ** 2)
        self._minors /= self._minors.sum(axis=2, keepdims=True)
        if "S" in symbols:
            rich_rows = dict(zip(RICH_IN, range(-len(RICH_IN), 0), strict=True))
            sulphur = self._minors[:, symbols.index("S")]
            for metal in WITH_SULPHUR:
                sulphur[rich_rows[metal]] = (sulphur[rich_rows[metal]] + sulphur[rich_rows["S"]]) / 2
        self._named = [at for at, symbol in enumerate(symbols) if symbol in RICH_IN]

    def weigh(self, ends: Floats, likelihoods: Floats, detected: Collection[str]) -> Floats:
        """(candidates,), from the oxides' values and intervals (3, oxides) and the minors' (minors, grid).

        No rock is called rich in an element that is not `detected`.
        """
        root, low, high = np.sqrt(ends)
        variance = self._sd**2 + ((high - low) / 3.3) ** 2
        by_oxide = -4.5 * np.log1p((root - self._roots) ** 2 / variance / 8) - np.log(variance) / 2
        by_minor = np.log(np.einsum("cmg,mg->cm", self._minors, likelihoods)[:, self._named] + 1e-300)
        scores = self._log_shares + INDEPENDENCE * np.nansum(by_oxide, axis=1) + np.nansum(by_minor, axis=1)
        scores[-len(RICH_IN) :][
            [symbol not in detected for symbol in RICH_IN]
        ] = -np.inf  # they are listed last
        return np.asarray(softmax(scores))


def likeliest(probabilities: Floats) -> Material | None:
    """None if no name is likely."""
    by_name: dict[tuple[str | None, Family], float] = {}
    for candidate, probability in zip(candidates(), probabilities.tolist(), strict=True):
        by_name[candidate[:2]] = by_name.get(candidate[:2], 0) + probability
    (name, family), probability = max(by_name.items(), key=lambda item: item[1])
    if name is None or probability < LEAST_PROBABILITY:
        return None
    return {"name": name, "family": family, "probability": min(probability, MOST_PROBABILITY)}


def probability_of(family: Family, probabilities: Floats) -> float:
    return float(probabilities @ [each.family == family for each in candidates()])
