"""Making a physics model for an instrument: its line groups, its fit to standards, and its network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.base import Arrays, grid_arrays
from shotline.models.manifest import Manifest, Output
from shotline.models.physics.calibration import PhysicsCalibration
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.cooling import PLASMA, line_table
from shotline.models.physics.discrepancy import Discrepancy, ErrorModel
from shotline.models.physics.line_groups import LineGroups, find_groups
from shotline.models.physics.minors.abundance import Minor
from shotline.models.physics.minors.build import with_minors
from shotline.models.physics.model import PhysicsModel, PhysicsSettings, parameters_of
from shotline.models.physics.network.draws import Simulation
from shotline.models.physics.network.fit import DRAWS, train_network
from shotline.models.physics.network.forward import Network, run_network, stray_share
from shotline.models.physics.network.intervals import FEWEST_SAMPLES, TAIL, Adjustment, fit_adjustment
from shotline.models.physics.network.residuals import fit_line
from shotline.models.physics.priors import ROCK, ElementSet
from shotline.models.physics.standards import Standard, StandardsFit, fit_standards
from shotline.settings import validate
from shotline.threads import one_thread

Advance = Callable[[float], None]
"""Is told each share of the work as it is done."""
STRAY_MARGIN = 0.2
"""A target may have so much more of its light outside the expected lines than any standard had."""


@dataclass(frozen=True, eq=False)
class PhysicsBuilder:
    """A physics model fitted to its standards, if any. `model` trains its network and finishes it."""

    instrument: Instrument
    groups: LineGroups
    uncalibrated: PhysicsCalibration
    standards: Sequence[Standard]
    standards_fit: StandardsFit | None
    minors: Sequence[Minor] = ()

    @classmethod
    def of(
        cls,
        instrument: Instrument,
        standards: Sequence[Standard] = (),
        formulas: Sequence[str] = tuple(ROCK),
        advance: Advance = lambda _: None,
        minors: Sequence[Minor] = (),
    ) -> Self:
        if not instrument.wavelengths_known:
            raise InputError(f"{instrument.name} has no wavelengths yet: run `shotline instrument calibrate`")
        element_set = validate(ElementSet, ElementSet.of(formulas), "elements")
        atoms = dict(
            zip(element_set.symbols, np.exp(element_set.typical[len(PLASMA) :]).tolist(), strict=True)
        )
        groups = find_groups(instrument, atoms, [each.symbol for each in element_set.constituents])
        table = line_table(instrument, groups, element_set)
        blocks = Discrepancy(table, element_set, instrument.grid.channel[groups.windows[:, 0]])
        with one_thread():
            uncalibrated = PhysicsCalibration.uncalibrated(
                blocks, ErrorModel.expected_of(instrument), CompositionPrior.of(element_set)
            )
            standards_fit = fit_standards(uncalibrated, groups, standards, advance) if standards else None
        return cls(instrument, groups, uncalibrated, standards, standards_fit, minors)

    def for_any_target(self) -> Self:
        """With a prior that does not expect targets to be like the standards."""
        if self.standards_fit is None:
            return self
        calibration = replace(self.standards_fit.calibration, prior=self.uncalibrated.prior)
        return replace(self, standards_fit=replace(self.standards_fit, calibration=calibration))

    def model(
        self,
        name: str,
        trained_on: Literal["simulated", "measured"] = "simulated",
        draws: int = DRAWS,
        advance: Advance = lambda _: None,
    ) -> PhysicsModel:
        majors = self.model_of_majors(name, trained_on, draws, advance)
        return with_minors(majors, self.instrument, self.standards, self.minors)

    def model_of_majors(
        self, name: str, trained_on: Literal["simulated", "measured"], draws: int, advance: Advance
    ) -> PhysicsModel:
        instrument, groups, standards_fit = self.instrument, self.groups, self.standards_fit
        calibration = standards_fit.calibration if standards_fit else self.uncalibrated
        points, element_set = np.arange(len(instrument.grid.pixel)), calibration.blocks.element_set
        arrays: Arrays = (
            grid_arrays(instrument, points, np.ones(len(points))) | calibration.blocks.table._asdict()
        )
        arrays |= calibration.prior.arrays() | {"windows": groups.windows}
        with one_thread():
            seen = [fit.observation for fit in standards_fit.samples] if standards_fit else []
            network = train_network(
                Simulation(calibration, instrument, groups, seen), groups, calibration.blocks, draws, advance
            )
            if standards_fit:
                arrays |= self.uncalibrated.learnt_arrays(calibration.mean, calibration.covariance)
        strays = [stray_share(each.spectrum, network.expected) + STRAY_MARGIN for each in self.standards]
        network = network._replace(most_stray=np.max([*network.most_stray, *strays], keepdims=True))
        network = network._replace(
            correction=self._correction(network),
            adjustment=np.array(self._adjustment(network)),
            shot_scatter=self._shot_scatter(network),
        )
        arrays |= {
            f"network_{key}": value.astype(np.float32)
            for key, value in network._asdict().items()
            if key != "windows"
        }
        samples = len(standards_fit.samples) if standards_fit else 0
        manifest = Manifest(
            name=name,
            kind=PhysicsModel.kind,
            method="cooling-plasma",
            instrument=instrument.name,
            outputs=tuple(Output(name=each.name, unit=each.unit) for each in parameters_of(element_set)),
            normalize="none",
            chain=instrument.chain,
            trained_on=trained_on,
            description=f"{len(groups.windows)} line groups. Standards: {samples}, "
            f"in {len(self.standards)} bursts.",
            validation=self._validation(),
            settings=PhysicsSettings(makeup=element_set, errors=calibration.errors).model_dump(mode="json"),
        )
        return PhysicsModel(manifest, arrays)

    def _validation(self) -> dict[str, dict[str, float]]:
        if self.standards_fit is None or len(self.standards_fit.samples) < 2:
            return {}
        errors = (self.standards_fit.held_out - self.standards_fit.percent).T
        return {
            formula: {"rmse_burst": float(np.sqrt(np.nanmean(error**2)))}
            for formula, error in zip(self.uncalibrated.blocks.element_set.formulas, errors, strict=True)
            if np.isfinite(error).any()
        }

    def _correction(self, network: Network) -> Floats:
        if (standards_fit := self.standards_fit) is None:
            return network.correction
        found = np.vstack([self._roots(network, each, each.spectrum[None])[0] for each in self.standards])
        samples = [standards_fit.sample == each for each in range(len(standards_fit.samples))]
        means = (
            np.transpose([each[bursts].mean(axis=0) for bursts in samples])
            for each in (found, np.sqrt(standards_fit.percent))
        )
        return np.array(list(map(fit_line, *means)))

    def _adjustment(self, network: Network) -> Adjustment:
        """The network has seen every standard. The fit shows how far each would move if it had not."""
        standards_fit = self.standards_fit
        if standards_fit is None or len(standards_fit.samples) < FEWEST_SAMPLES:
            return Adjustment()
        root, low, high = np.hstack(
            [self._roots(network, each, each.spectrum[None]) for each in self.standards]
        )
        held_out = np.clip(root + np.sqrt(standards_fit.held_out) - np.sqrt(standards_fit.fitted), 0, 10)
        found, truth = np.array([held_out, root - low, high - root]), np.sqrt(standards_fit.percent)
        weights = np.broadcast_to(
            1 / np.bincount(standards_fit.sample)[standards_fit.sample, None], truth.shape
        )
        finite = np.isfinite(held_out + truth)
        return (
            fit_adjustment(found[:, finite], truth[finite], weights[finite]) if finite.any() else Adjustment()
        )

    def _shot_scatter(self, network: Network) -> Floats:
        bursts = [
            self._roots(network, each, each.shots)[0] for each in self.standards if each.shots is not None
        ]
        apart = [np.nan_to_num(np.abs(shots - shots.mean(axis=0))) for shots in bursts if len(shots) > 2]
        return np.quantile(np.vstack(apart), 1 - 2 * TAIL, axis=0) if apart else network.shot_scatter

    def _roots(self, network: Network, standard: Standard, spectra: Floats) -> Floats:
        """(3, spectra, constituents): the square roots of the values and of their intervals' ends."""
        saturated = np.tile(standard.marks, (len(spectra), 1))
        found, _ = run_network(tuple(network), np.array(spectra, np.float64), saturated, True)
        return np.sqrt(found)


def physics_model(
    instrument: Instrument,
    name: str,
    standards: Sequence[Standard] = (),
    formulas: Sequence[str] = tuple(ROCK),
    trained_on: Literal["simulated", "measured"] = "simulated",
    draws: int = DRAWS,
    advance: Advance = lambda _: None,
    minors: Sequence[Minor] = (),
) -> PhysicsModel:
    """A model of `formulas` and `minors`, fitted to the `standards`, with a network of so many `draws`."""
    fitting_share = len(standards) / (len(standards) + 60)
    builder = PhysicsBuilder.of(
        instrument, standards, formulas, lambda share: advance(share * fitting_share), minors
    )
    return builder.model(name, trained_on, draws, lambda share: advance(share * (1 - fitting_share)))
