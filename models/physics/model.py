"""The physics model as the daemon runs it: from a burst's mean spectrum to a posterior."""

from functools import cached_property

import numpy as np

from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats, Indices, Mask
from shotline.instruments.settings import validate
from shotline.models.atomic import STAGES
from shotline.models.bayes.crank import sample_around
from shotline.models.bayes.parameter import Parameter, to_unit
from shotline.models.bayes.summary import Posterior
from shotline.models.bayes.threads import one_thread
from shotline.models.emulation import Inference, solvable
from shotline.models.manifest import Manifest
from shotline.models.model import Arrays
from shotline.models.physics import discrepancy
from shotline.models.physics.cooling import LOG_EV, PLASMA, Table, part_areas
from shotline.models.physics.density import Density
from shotline.models.physics.fitting import Mode, Problem, find_mode
from shotline.models.physics.groups import Groups
from shotline.models.physics.priors import Makeup

MAX_PARTS = 4_000
TRACE_PERCENT = 1.0
POOR_FIT = 2.0
"""The most that the mean square of the groups' surprises may be."""
PLASMA_PARAMETERS = (
    Parameter(name="temperature_ev", low=0.2, high=5, unit="eV"),
    Parameter(name="log10_electron_density", low=13, high=20, unit="log10(1/cm3)"),
    Parameter(name="log10_column_density", low=9, high=22, unit="log10(1/cm2)"),
)
"""Of the middle of the cooling plasma. The column of the target's atoms sets every line's optical depth."""


def parameters_of(makeup: Makeup) -> tuple[Parameter, ...]:
    shares = (
        Parameter(name=each.formula, low=0, high=100, unit="wt%", natural_bounds=True, trace=TRACE_PERCENT)
        for each in makeup.constituents
    )
    return *shares, *PLASMA_PARAMETERS


class Physics(Inference):
    """Arrays: `windows`, those of a `Table`, and after standards `learnt_mean`, `learnt_covariance` and
    `standard_amounts` (standards, constituents)."""

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        self.makeup = validate(Makeup, manifest.settings, "settings")
        points, species = len(self.wavelength_nm), STAGES * len(self.makeup.symbols)
        self.groups = Groups(self._indices("windows", points + 1, None, 2), self.wavelength_nm)
        if (np.diff(self.groups.windows) <= 0).any():
            raise InputError("a line group's window is empty")
        groups, level_ev = len(self.groups.windows), self.array("level_ev", None)
        part_group = self._indices("part_group", groups, None)
        if len(part_group) > MAX_PARTS or groups > MAX_PARTS:
            raise InputError(f"{groups} groups with {len(part_group)} parts, and the limit is {MAX_PARTS}")
        part = self._indices("part", len(part_group), None)
        self.table = Table(
            partition=self.array("partition", len(LOG_EV), species),
            ionisation_ev=self.array("ionisation_ev", species // STAGES, STAGES),
            level_ev=level_ev,
            level=self._indices("level", len(level_ev), len(part)),
            **{
                name: self.array(name, len(part))
                for name in ("strength", "share", "stark", "doppler", "spill")
            },
            part=part,
            part_group=part_group,
            part_species=self._indices("part_species", species, len(part_group)),
            photon_ev=self.array("photon_ev", groups),
        )
        self.size = len(part_group) + len(self.makeup.constituents)
        if "learnt_mean" in arrays:
            self.array("standard_amounts", None, len(self.makeup.constituents))
            self.learnt = (
                self.array("learnt_mean", self.size),
                self.array("learnt_covariance", self.size, self.size),
            )

    def _indices(self, name: str, limit: int, *shape: int | None) -> Indices:
        values = self.array(name, *shape)
        if values.min() < 0 or values.max() >= limit:
            raise InputError(f"the array {name} points outside 0 to {limit - 1}")
        return values.astype(np.intp)

    def covariance(self, sizes: discrepancy.Sizes) -> Floats:
        channel = self.array("channel", None).astype(np.intp)[self.groups.windows[:, 0]]
        return discrepancy.covariance(
            sizes, self.table, channel, self.makeup.prior()[0], len(self.makeup.constituents)
        )

    @cached_property
    def learnt(self) -> tuple[Floats, Floats]:
        """The mean and covariance of the discrepancy that all targets share."""
        sizes = discrepancy.SHARED if self.makeup.response_known else discrepancy.UNCORRECTED
        return np.zeros(self.size), self.covariance(sizes)

    @cached_property
    def own_covariance(self) -> Floats:
        return self.covariance(discrepancy.OWN)

    def problem(self, spectrum: Floats, mean: Floats, covariance: Floats) -> Problem:
        spectrum = spectrum / (np.abs(spectrum).max() or 1)
        areas, floors = self.groups.areas(spectrum), self.groups.floors(spectrum) + 1e-12
        return Problem(self.table, self.makeup, areas, floors, mean, covariance + self.own_covariance)

    @solvable()
    def fit(self, spectrum: Floats) -> Mode:
        """A second pass widens each constituent's discrepancy by its distance from the nearest standard."""
        mean, covariance = self.learnt
        with one_thread():
            mode = find_mode(self.problem(spectrum, mean, covariance))
            if "standard_amounts" not in self.arrays:
                return mode
            found = np.log(self.makeup.percent(mode.unknowns[mode.problem.amounts]))
            distance = np.abs(self.array("standard_amounts", None, None) - found).min(axis=0)
            extra = np.r_[np.zeros(mode.problem.parts), (discrepancy.LEVEL * distance) ** 2]
            return find_mode(self.problem(spectrum, mean, covariance + np.diag(extra)))

    def mode(self, spectrum: Floats) -> dict[str, float]:
        """The most probable composition, with no sampling."""
        mode = self.fit(spectrum)
        percent = self.makeup.percent(mode.unknowns[mode.problem.amounts])
        return dict(zip(self.names, percent.tolist(), strict=False))

    @solvable()
    def posterior(
        self, spectrum: Floats, seed: int, deadline_s: float | None = None, saturated: Mask | None = None
    ) -> Posterior:
        mode, parameters = self.fit(spectrum), parameters_of(self.makeup)

        def reported(points: Floats) -> Floats:
            points, amounts = density.unpack(points)
            column = np.log(np.exp(points[..., mode.problem.amounts]).sum(axis=-1))
            column += points[..., PLASMA.index("column")]
            plasma = (
                np.exp(points[..., 0]),
                points[..., PLASMA.index("electrons")] / np.log(10),
                column / np.log(10),
            )
            percent = self.makeup.percent(amounts)
            return to_unit(parameters, np.concatenate([percent, np.stack(plasma, axis=-1)], axis=-1))

        with one_thread(), np.errstate(all="ignore"):
            density = Density(mode)
            chains = sample_around(density, *density.approximation(), reported, seed, deadline_s)
        return Posterior(parameters, chains, poor_fit=bool(np.mean(mode.surprise**2) > POOR_FIT))

    def answers(self, spectrum: Floats) -> Floats:
        return np.append(np.log(part_areas(self.table, self.makeup.prior()[0])), self.groups.areas(spectrum))
