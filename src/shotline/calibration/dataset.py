"""Standards as the daemon's own pipeline cleans them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices, Mask, mask_of
from shotline.calibration.standards import read_standards
from shotline.calibration.tables.entries import Standards
from shotline.calibration.tables.journal import LoggedStandards
from shotline.daemon.pipeline.burst import flag_names
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.preprocessing import UNUSABLE
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.results import Quantification, ShotResult, flags_of
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import as_instrument
from shotline.instruments.recording import Normalization
from shotline.instruments.take import Take
from shotline.kernels.normalize import normalize
from shotline.models.physics.standards import Standard
from shotline.models.plasma.composition import WHOLE, is_by_weight, leading_element
from shotline.models.plasma.totals import accounts
from shotline.progress import Progress

MAX_SHOT_VALUES = 50_000_000
"""Beyond this, shots are thinned evenly within each burst. A burst's mean is always of all of them."""
LEFT_OUT = set(flag_names(UNUSABLE))

Table = str | Path | Standards | LoggedStandards
"""Is told a stage's name, its total work, and the work just done."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Spectra on the instrument's grid, not normalised.

    Attributes:
        samples: (bursts,), each one's sample name.
        values: (bursts, quantities), NaN where not assayed.
        means: (bursts, points).
        shots: (rows, points), good shots, and `burst` (rows,), the burst of each.
        good_shots: (bursts,), how many shots went into each mean.
        saturated, shots_saturated: shaped as `means` and `shots`, True where a value is only a lower bound.
    """

    instrument: Instrument
    units: dict[str, str]
    samples: NDArray[np.str_]
    values: Floats
    means: Floats
    shots: Floats
    burst: Indices
    good_shots: Indices
    simulated: bool = False
    remarks: list[str] = field(default_factory=list)
    saturated: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    shots_saturated: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))

    def __post_init__(self) -> None:
        for name, spectra in ("saturated", self.means), ("shots_saturated", self.shots):
            if not getattr(self, name).size:
                object.__setattr__(self, name, np.zeros(spectra.shape, np.bool_))

    def normalized(self, spectra: Floats, kind: Normalization) -> Floats:
        scaled = normalize(spectra, kind, self.instrument.grid.edges)
        if not np.isfinite(scaled).all():
            raise InputError(f"a standard's spectrum sums to nothing, so {kind} cannot normalise it")
        return scaled

    def by_weight(self, formulas: Sequence[str], minors: Sequence[str] = ()) -> list[Standard]:
        """Each burst with its assay in wt% of these formulas, and of the elements that are `minors`."""
        assays, traces = self._percent_of(formulas), self._percent_of(minors)
        if (thin := np.isfinite(assays).sum(axis=1) < 2).any():
            raise InputError(
                f"{self.samples[thin.argmax()]} must assay two or more of {', '.join(formulas)}; "
                f"the standards have {', '.join(self.units)}"
            )
        return [
            Standard(
                mean,
                dict(zip(formulas, assay, strict=True)),
                saturated,
                self.shots[self.burst == at],
                dict(zip(minors, traces[at], strict=True)),
            )
            for at, (mean, assay, saturated) in enumerate(
                zip(self.means, assays, self.saturated, strict=True)
            )
        ]

    def _percent_of(self, formulas: Sequence[str]) -> Floats:
        """(bursts, formulas), from any column of the same element.

        Each element counts once: FeO and Fe2O3 add up, except in a row that gives a total such as FeOT.
        """
        found = np.full((len(self.means), len(formulas)), np.nan)
        groups = accounts(self.units)
        for name in self.units:
            with suppress(InputError):  # not a formula, such as a loss on ignition
                groups.setdefault(leading_element(name)[0], [[name]])  # such as CaCO3
        for percent, formula in zip(found.T, formulas, strict=True):
            symbol, mass_g = leading_element(formula)
            for group in groups.get(symbol, []):
                if parts := [self._percent_as(name, mass_g) for name in group if name[-1] not in "+-"]:
                    missing = np.isnan(percent) & np.isfinite(parts).any(axis=0)
                    percent[missing] = np.nansum(parts, axis=0)[missing]
        return found

    def _percent_as(self, name: str, mass_g: float) -> Floats:
        """(bursts,), a column in wt% of a formula that weighs `mass_g` for a mole of the same element."""
        if not is_by_weight(unit := self.units[name]):
            raise InputError(f"{name} is in {unit}, expected a share by weight such as wt% or ppm")
        column = self.values[:, list(self.units).index(name)]
        return column * 100 / WHOLE[unit] * mass_g / leading_element(name)[1]

    def only(self, names: Sequence[str]) -> Self:
        """With just these quantities."""
        known = {name.lower(): name for name in self.units}
        if unknown := [name for name in names if name.lower() not in known]:
            raise InputError(f"found the quantity {unknown[0]!r}, expected one of {', '.join(self.units)}")
        names = list(dict.fromkeys(name if name in self.units else known[name.lower()] for name in names))
        columns = [list(self.units).index(name) for name in names]
        return replace(self, units={name: self.units[name] for name in names}, values=self.values[:, columns])

    def subset(self, chosen: NDArray[np.bool_]) -> Self:
        """The bursts that are `chosen` (bursts,)."""
        rows = chosen[self.burst]
        return replace(
            self,
            **{name: getattr(self, name)[chosen] for name in ("samples", "values", "means", "good_shots")},
            saturated=self.saturated[chosen],
            shots=self.shots[rows],
            shots_saturated=self.shots_saturated[rows],
            burst=(np.cumsum(chosen) - 1)[self.burst[rows]],
        )


def collect_table(
    table: Table,
    instrument: str | Path | Instrument,
    reading: ReadOptions,
    progress: Progress,
    shots_a_burst: int = MAX_SHOT_VALUES,
    assays: bool = True,
) -> Dataset:
    """Read a table of standards and `collect` its bursts. Without `assays`, only the spectra count."""
    if reading.dark:
        raise InputError("dark: standards take their darks from their own files")
    if not isinstance(table, Table):
        raise InputError(f"found a {type(table).__name__}, expected the path of a table of standards")
    described = as_instrument(instrument)
    standards = read_standards(table) if isinstance(table, str | Path) else table

    def takes() -> Iterator[Take]:
        total = len(standards)
        for take in standards.takes(
            described, reading.level, shots_in=reading.shots_in, axis=reading.axis, columns=reading.columns
        ):
            yield take
            progress("bursts", total, 1)

    data = collect(described, takes(), standards.units if assays else {}, shots_a_burst)
    data.remarks.extend(standards.remarks if assays else ())
    return data


def collect(
    instrument: Instrument,
    takes: Iterable[Take],
    units: Mapping[str, str],
    shots_a_burst: int = MAX_SHOT_VALUES,
) -> Dataset:
    """Clean each take, whose `target` names its sample and whose `known` holds its assay."""
    pipeline = Pipeline(Setup(instrument, spectra=True))
    samples, values, bursts, shots, remarks = [], [], [], list[list[ShotResult]](), []
    simulated = False
    most = MAX_SHOT_VALUES // len(instrument.grid.pixel)
    for take in takes:
        if take.recording.level != "calibrated" and not instrument.gain_known:
            raise InputError(f"{take.target}: not calibrated, and {instrument.name} has no gain table")
        outcome = process(pipeline, take)
        frames, burst = outcome.results[:-1], outcome.burst
        if burst["spectrum"] is None:
            flags = ", ".join(sorted({flag for frame in frames for flag in flags_of(frame)}))
            remarks.append(f"a burst of {take.target} has no good shot, and is left out ({flags})")
            continue
        good = [frame for frame in frames if frame["type"] == "shot" and not LEFT_OUT & {*frame["flags"]}]
        good = [shot for shot in good if not shot["cleaning"]] or good  # a lone shot is not cut for cleaning
        simulated |= take.recording.simulated
        samples.append(take.target)
        values.append([(take.known or {}).get(name, np.nan) for name in units])
        bursts.append(burst)
        # A copy, as a spectrum would otherwise keep its whole batch in memory.
        shots.append(
            [{**shot, "spectrum": np.array(shot["spectrum"])} for shot in _thinned(good, shots_a_burst)]
        )
        if sum(map(len, shots)) > most and shots_a_burst > 1:
            shots_a_burst = max(1, most * 3 // 4 // len(shots))
            for at, kept in enumerate(shots):
                shots[at] = _thinned(kept, shots_a_burst)
    if not bursts:
        raise InputError("no standard has a good shot" + "".join(f"; {remark}" for remark in remarks[:3]))
    burst_of = np.repeat(np.arange(len(shots)), [len(each) for each in shots])
    counts = [burst["good_shots"] for burst in bursts]
    if len(burst_of) < sum(counts):
        remarks.append(f"{len(burst_of):,} of {sum(counts):,} single shots are used; the means are of all")
    means, saturated = _spectra_of(bursts)
    rows, rows_saturated = _spectra_of([shot for each in shots for shot in each])
    arrays = np.array(samples), np.array(values), means, rows, burst_of, np.array(counts)
    return Dataset(instrument, dict(units), *arrays, simulated, remarks, saturated, rows_saturated)


def _spectra_of(results: Sequence[Quantification]) -> tuple[Floats, Mask]:
    """Their spectra and their saturated points, both (results, points)."""
    spectra = np.array([each["spectrum"] for each in results])
    return spectra, np.array(
        [mask_of(each.get("saturated_points", ()), spectra.shape[1]) for each in results]
    )


def _thinned(shots: list[ShotResult], most: int) -> list[ShotResult]:
    return [shots[round(at)] for at in np.linspace(0, len(shots) - 1, min(most, len(shots)))]
