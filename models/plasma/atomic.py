"""The shipped table of elements, levels and lines. `data/CREDITS.md` names its sources."""

from dataclasses import dataclass, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices
from shotline.errors import InputError

STAGES = 4
"""Neutral to triply charged. The first three have lines."""


@dataclass(frozen=True, eq=False)
class AtomicData:
    """The data of some elements. A species is numbered `STAGES * element + charge`.

    Attributes:
        mass_u: (elements,).
        ionisation_ev: (elements, STAGES), infinite for a bare nucleus.
        level_species, level_weight, level_ev: (levels,).
        line_species, line_upper_ev: (lines,).
        line_nm: (lines,), in vacuum.
        line_ga_per_s: (lines,), the upper level's weight times the transition probability.
        line_stark_nm: (lines,), the full width at 1 eV and 1e17 electrons/cm³.
        line_stark_slope: (lines,), the power of the temperature by which that width changes.
    """

    symbols: tuple[str, ...]
    mass_u: Floats
    ionisation_ev: Floats
    level_species: Indices
    level_weight: Floats
    level_ev: Floats
    line_species: Indices
    line_nm: Floats
    line_ga_per_s: Floats
    line_upper_ev: Floats
    line_stark_nm: Floats
    line_stark_slope: Floats

    def species_name(self, line: int) -> str:
        """That of the atom or ion that emits this line, such as "Fe II"."""
        element, charge = divmod(int(self.line_species[line]), STAGES)
        return f"{self.symbols[element]} {'I' * (charge + 1)}"

    def partition(self, temperature_ev: float) -> Floats:
        """(elements, STAGES): the partition functions, summed over every known level."""
        terms = self.level_weight * np.exp(-self.level_ev / temperature_ev)
        return np.bincount(self.level_species, terms).astype(np.float64).reshape(-1, STAGES)


@cache
def _table() -> dict[str, NDArray[Any]]:
    with np.load(Path(__file__).parents[1] / "data" / "atomic.npz") as file:
        return dict(file)


@cache
def atomic_masses_u() -> dict[str, float]:
    """By symbol, from hydrogen to uranium."""
    return dict(zip(_table()["symbol"].tolist(), _table()["mass_u"].tolist(), strict=True))


@lru_cache(maxsize=16)
def atomic_data(symbols: tuple[str, ...]) -> AtomicData:
    table, known = _table(), list(atomic_masses_u())
    for symbol in symbols:
        if symbol not in known:
            raise InputError(f"found {symbol!r:.40}, expected the symbol of an element from H to U")
    rows = [known.index(symbol) for symbol in symbols]
    renumbered = np.full((len(known), STAGES), -1, dtype=np.intp)
    renumbered[rows] = np.arange(len(rows) * STAGES).reshape(-1, STAGES)

    columns: dict[str, NDArray[Any]] = {name: table[name][rows] for name in ("mass_u", "ionisation_ev")}
    for kind in ("level", "line"):
        species = renumbered.ravel()[table[f"{kind}_species"]]
        kept = species >= 0
        names = [field.name for field in fields(AtomicData) if field.name.startswith(kind)]
        columns |= {name: table[name][kept].astype(np.float64) for name in names}
        columns[f"{kind}_species"] = species[kept]
    return AtomicData(symbols, **columns)
