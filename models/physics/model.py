"""The physics model as the daemon runs it: a composition for every shot, and a posterior for each burst."""

from dataclasses import replace
from functools import cache, cached_property

import numpy as np
from pydantic import Field

from shotline.arrays import Floats, Indices, Mask
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.kernels.vector import as_floats
from shotline.models.base import Arrays
from shotline.models.manifest import Manifest
from shotline.models.material import Description
from shotline.models.mcmc.crank_nicolson import sample_around
from shotline.models.mcmc.parameter import Parameter, to_unit
from shotline.models.mcmc.posterior import Posterior
from shotline.models.physics import format_1
from shotline.models.physics.calibration import Observation, PhysicsCalibration
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.cooling import LOG_EV, OF_EACH_LINE, PLASMA, LineTable, part_areas
from shotline.models.physics.discrepancy import Discrepancy, ErrorModel
from shotline.models.physics.likelihood import PhysicsLogPosterior
from shotline.models.physics.line_groups import LineGroups
from shotline.models.physics.minors.abundance import Minor
from shotline.models.physics.minors.model import NOT_OXIDES, PARTIAL, MinorElements, MinorEstimate
from shotline.models.physics.mode import Fit, fit_spectrum
from shotline.models.physics.network import intervals
from shotline.models.physics.network.forward import (
    FOREIGN,
    TOO_SATURATED,
    UNCONSTRAINED,
    Network,
    is_vague,
    run_network,
)
from shotline.models.physics.priors import ElementSet
from shotline.models.plasma.atomic import STAGES
from shotline.models.roles import Estimate, Estimator, Inference, solvable
from shotline.settings import Settings, validate
from shotline.threads import one_thread

MAX_PARTS = 4_000
MAX_COMPONENTS = 256
POOR_FIT = 6.0
"""The most that the mean square of the groups' surprises may be."""
PLASMA_PARAMETERS = (
    Parameter(name="temperature_ev", low=0.2, high=5, unit="eV"),
    Parameter(name="log10_electron_density", low=13, high=20, unit="log10(1/cm3)"),
    Parameter(name="log10_column_density", low=9, high=22, unit="log10(1/cm2)"),
)
"""Of the middle of the cooling plasma. The column of the target's atoms sets every line's optical depth."""
_FLAGS = {
    FOREIGN: Flag.OUT_OF_DOMAIN,
    UNCONSTRAINED: Flag.UNCONSTRAINED,
    TOO_SATURATED: Flag.TOO_SATURATED,
    PARTIAL: Flag.PARTIAL_TOTAL,
    NOT_OXIDES: Flag.NOT_OXIDES,
}
_UNSATURATED = np.zeros((0, 0), np.bool_)


@cache
def _flags_of(bits: int) -> tuple[Flag, ...]:
    return tuple(flag for bit, flag in _FLAGS.items() if bits & bit)


def _estimate(ends: Floats, bits: Indices) -> Estimate:
    return Estimate(ends[0], ends[1], ends[2], [[*_flags_of(each)] for each in bits.tolist()])


class PhysicsSettings(Settings):
    makeup: ElementSet  # the name in model files
    errors: ErrorModel
    minors: tuple[Minor, ...] = Field((), max_length=64)
    usual_left_out: float = Field(0, ge=0, le=100)


def parameters_of(element_set: ElementSet) -> tuple[Parameter, ...]:
    shares = (
        Parameter(name=each, low=0, high=100, unit="wt%", natural_bounds=True)
        for each in element_set.formulas
    )
    return *shares, *PLASMA_PARAMETERS


class PhysicsModel(Estimator, Inference):
    """Calibration-free analysis by a model of the cooling plasma, which standards may refine.

    Arrays: `windows`, and those of a `LineTable`, a `CompositionPrior` and a `Network`. After standards it
    also has `learnt_mean` and `learnt_factor` (rank, discrepancy), whose square comes off the uncalibrated
    covariance.
    """

    kind = "physics"

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        self.minors: MinorElements | None = None
        if manifest.format == 1:
            first = validate(format_1.Format1Settings, manifest.settings, "settings")
            self.element_set, self.errors = (
                validate(ElementSet, first.element_set(), "settings"),
                first.errors(),
            )
            self.prior = first.prior(self.element_set)
        else:
            settings = validate(PhysicsSettings, manifest.settings, "settings")
            self.element_set, self.errors = settings.makeup, settings.errors
            self.prior = self._read_prior()
            if settings.minors:
                formulas = self.element_set.formulas
                self.minors = MinorElements(settings.minors, formulas, settings.usual_left_out, self.array)
        self._minor_parameters = tuple(
            Parameter(
                name=each.name,
                low=0,
                high=100 * each.per_percent,
                unit=each.reported_unit,
                natural_bounds=True,
            )
            for each in (self.minors.minors if self.minors else ())
            if each.reported
        )
        self._parameters = parameters_of(self.element_set) + self._minor_parameters
        if self.names != (expected := [each.name for each in self._parameters]):
            raise InputError(f"outputs: found {', '.join(self.names)}, expected {', '.join(expected)}")
        self.groups, self.table = self._read_lines()
        channel = self.array("channel", None).astype(np.intp)[self.groups.windows[:, 0]]
        self.blocks = Discrepancy(self.table, self.element_set, channel)
        self._learnt = self._read_learnt() if "learnt_mean" in arrays else None
        self.network = None if manifest.format == 1 else self._read_network()
        self._network_arrays = tuple(self.network or ())  # numba takes in a plain tuple three times as fast
        self._minor_names = [each.name for each in self._minor_parameters]
        self._quantities = self.element_set.formulas + self._minor_names if self.network else []

    def _read_lines(self) -> tuple[LineGroups, LineTable]:
        points, species = len(self.wavelength_nm), STAGES * len(self.element_set.symbols)
        line_groups = LineGroups(self._indices("windows", points + 1, None, 2), self.wavelength_nm)
        if (np.diff(line_groups.windows) <= 0).any():
            raise InputError("a line group's window is empty")
        groups, level_ev = len(line_groups.windows), self.array("level_ev", None)
        part_group = self._indices("part_group", groups, None)
        if len(part_group) > MAX_PARTS or groups > MAX_PARTS:
            raise InputError(f"{groups} groups with {len(part_group)} parts, and the limit is {MAX_PARTS}")
        part = self._indices("part", len(part_group), None)
        return line_groups, LineTable(
            partition=self.array("partition", len(LOG_EV), species),
            ionisation_ev=self.array("ionisation_ev", species // STAGES, STAGES),
            level_ev=level_ev,
            level=self._indices("level", len(level_ev), len(part)),
            **{name: self.array(name, len(part)) for name in OF_EACH_LINE},
            part=part,
            part_group=part_group,
            part_species=self._indices("part_species", species, len(part_group)),
            photon_ev=self.array("photon_ev", groups),
        )

    def _indices(self, name: str, limit: int, *shape: int | None) -> Indices:
        values = self.array(name, *shape)
        if values.min() < 0 or values.max() >= limit:
            raise InputError(f"the array {name} points outside 0 to {limit - 1}")
        return values.astype(np.intp)

    def _read_prior(self) -> CompositionPrior:
        shares, count = self.array("prior_shares", None), len(self.element_set.constituents)
        if len(shares) > MAX_COMPONENTS or shares.min() <= 0:
            raise InputError(f"the array prior_shares must hold up to {MAX_COMPONENTS} positive numbers")
        means = self.array("prior_means", len(shares), count)
        return CompositionPrior(shares, means, self.array("prior_covariances", len(shares), count, count))

    def _read_learnt(self) -> tuple[Floats, Floats]:
        if self.manifest.format == 1:
            size = len(self.table.part_group) + len(self.element_set.constituents)
            return self.array("learnt_mean", size), self.array("learnt_covariance", size, size)
        return self.array("learnt_mean", self.blocks.size), self.array(
            "learnt_factor", None, self.blocks.size
        )

    def _read_network(self) -> Network:
        groups, count = len(self.groups.windows), len(self.element_set.constituents)
        first = self.array("network_first", groups + count + 1, None)
        second = self.array("network_second", first.shape[1] + 1, None)
        third = self.array("network_third", second.shape[1] + 1, 3 * count + 1)
        return Network(
            self.groups.windows,
            self._indices("network_expected", len(self.wavelength_nm) + 1, None, 2),
            self.array("network_most_stray", 1),
            self.array("network_centre", groups),
            self.array("network_precision", groups, groups),
            self.array("network_light", count, groups),
            first.astype(np.float32),
            second.astype(np.float32),
            third.astype(np.float32),
            self.array("network_prior_ends", 2, count),
            self.array("network_correction", count, 3),
            self.array("network_adjustment", len(intervals.Adjustment._fields)),
            self.array("network_shot_scatter", count),
        )

    @property
    def quantities(self) -> list[str]:
        return self._quantities

    @property
    def minor_quantities(self) -> list[str]:
        return self._minor_names

    def estimate(self, spectra: Floats, of_burst: bool = False, saturated: Mask | None = None) -> Estimate:
        """The majors by the network, scaled to a total of 100, and then the minors."""
        return _estimate(*self._run(spectra, of_burst, saturated)[:2])

    def estimate_shots(self, spectra: Floats, saturated: Mask | None = None) -> Estimate:
        return _estimate(*self._run(spectra, False, saturated, of_shots=True)[:2])

    def describe(self, spectrum: Floats, saturated: Mask | None = None) -> Description | None:
        if not self.minors:
            return None
        ends, bits, minors = self._run_on_mean(spectrum, saturated)
        majors = ends[:, 0, : len(self.element_set.formulas)]
        return self.minors.describe(majors, minors) if minors and not bits[0] & FOREIGN else None

    def _run_on_mean(
        self, spectrum: Floats, saturated: Mask | None
    ) -> tuple[Floats, Indices, MinorEstimate | None]:
        return self._run(spectrum[np.newaxis], True, None if saturated is None else saturated[np.newaxis])

    def _run(
        self, spectra: Floats, of_burst: bool, saturated: Mask | None, of_shots: bool = False
    ) -> tuple[Floats, Indices, MinorEstimate | None]:
        """Values, lows and highs (3, spectra, quantities), each spectrum's bits, and more on the minors."""
        self.check_spectra(spectra, saturated)
        if self.network is None:
            raise InputError(
                f"{self.manifest.name} has no network: build it again with `shotline model physics`"
            )
        marks = _UNSATURATED if saturated is None else np.array(saturated, np.bool_, order="C")
        if self.minors:
            return self.minors.estimate(self._network_arrays, as_floats(spectra), marks, of_burst, of_shots)
        return *run_network(self._network_arrays, as_floats(spectra), marks, of_burst), None

    @cached_property
    def calibration(self) -> PhysicsCalibration:
        uncalibrated = PhysicsCalibration.uncalibrated(self.blocks, self.errors, self.prior)
        if self._learnt is None:
            return uncalibrated
        mean, stored = self._learnt
        if self.manifest.format == 1:
            mean, covariance = format_1.learnt(uncalibrated, mean, stored)
        else:
            covariance = uncalibrated.covariance - stored.T @ stored
        return replace(uncalibrated, mean=mean, covariance=covariance)

    @solvable()
    def fit(self, spectrum: Floats, saturated: Mask | None = None) -> Fit:
        with one_thread():
            return fit_spectrum(self.calibration, Observation.of(self.groups, spectrum, saturated))

    def fitted_groups(self, fit: Fit) -> tuple[Floats, Indices]:
        """Each line group's fitted area over its measured one, and its main element among the `symbols`."""
        seen = fit.observation
        scale = np.sinh(fit.tangent.predicted) * seen.floors / np.maximum(seen.areas, seen.floors)
        light = fit.tangent.leverage.parts * (self.table.part_group == np.arange(len(scale))[:, None])
        return scale, self.table.part_species[light.argmax(axis=1)] // STAGES

    @solvable()
    def posterior(
        self, spectrum: Floats, seed: int, deadline_s: float | None = None, saturated: Mask | None = None
    ) -> Posterior:
        spectrum = self.checked_spectrum(spectrum, saturated)
        fit, parameters = self.fit(spectrum, saturated), parameters_of(self.element_set)

        def reported(points: Floats) -> Floats:
            amounts, apparent = density.unpack(points)
            column = np.log(np.exp(apparent[..., self.blocks.amounts]).sum(axis=-1))
            column += apparent[..., PLASMA.index("column")]
            electrons = apparent[..., PLASMA.index("electrons")]
            plasma = np.stack(
                [np.exp(apparent[..., 0]), electrons / np.log(10), column / np.log(10)], axis=-1
            )
            return to_unit(parameters, np.concatenate([self.element_set.percent(amounts), plasma], axis=-1))

        with one_thread(), np.errstate(all="ignore"):
            density = PhysicsLogPosterior(self.calibration, fit)
            chains = sample_around(density, density.approximation(), reported, seed, deadline_s)
        posterior = Posterior(
            parameters,
            chains,
            poor_fit=bool(np.mean(fit.surprise**2) > POOR_FIT),
            widened=self._widened(chains.points, seed),
            unconstrained=self._unconstrained(spectrum, saturated, chains.pooled),
        )
        return self._with_minors(posterior, spectrum, saturated, seed)

    def _with_minors(
        self, posterior: Posterior, spectrum: Floats, saturated: Mask | None, seed: int
    ) -> Posterior:
        """Their draws are exact and independent, since each minor's posterior is known on a grid."""
        if not (self.minors and self._minor_parameters):
            return posterior
        ends, _, found = self._run_on_mean(spectrum, saturated)
        assert found is not None and posterior.widened is not None
        chains, names = posterior.chains, np.array(self._minor_names)
        points = self.minors.draws(found, chains.points.shape[:2], np.random.default_rng([seed, 1])) / 100
        _, low, high = ends[:, 0, -len(names) :]
        unknown = names if len(posterior.unconstrained) == len(posterior.parameters) else names[np.isnan(low)]
        return replace(
            posterior,
            parameters=self._parameters,
            chains=replace(chains, points=np.concatenate([chains.points, points], axis=2)),
            widened=np.concatenate([posterior.widened, points], axis=2),
            unconstrained=(*posterior.unconstrained, *unknown.tolist()),
            upper_limits=dict(zip(names[low == 0].tolist(), high[low == 0].tolist(), strict=True)),
            long_tailed=tuple(self._minor_names),
        )

    def _widened(self, points: Floats, seed: int) -> Floats | None:
        """Draws in the unit box, with the errors that held-out standards showed beyond the model's own."""
        if self.network is None:
            return None
        shares, plasma = np.split(points, [len(self.element_set.formulas)], axis=-1)
        roots = intervals.widened(10 * np.sqrt(shares), self.network.adjustment, np.random.default_rng(seed))
        return np.concatenate([roots**2 / 100, plasma], axis=-1)

    def _unconstrained(self, spectrum: Floats, saturated: Mask | None, points: Floats) -> tuple[str, ...]:
        """What the network withholds, and the constituents whose draws are as wide as the prior's."""
        formulas = self.element_set.formulas
        prior = self.element_set.percent(self.prior.draw(np.random.default_rng(0), 4_000)) / 100
        found, before = (
            np.quantile(np.sqrt(each), (0.05, 0.95), axis=0).T for each in (points[:, : len(formulas)], prior)
        )
        vague = np.array([is_vague(low, high, ends) for (low, high), ends in zip(found, before, strict=True)])
        if self.network:
            (values, _, _), *_ = self._run_on_mean(spectrum, saturated)
            vague |= np.isnan(values[0, : len(formulas)])
        everything = tuple(each.name for each in parameters_of(self.element_set))
        return everything if vague.all() else tuple(np.array(formulas)[vague].tolist())

    def answers(self, spectrum: Floats) -> Floats:
        lines = np.log(part_areas(self.table, self.element_set.typical[None])[0])
        layers = [
            np.abs(each).mean()
            for each in (*(self.network or ()), *(self.minors.table if self.minors else ()))
        ]
        return np.concatenate([lines, self.groups.areas(spectrum), layers])
