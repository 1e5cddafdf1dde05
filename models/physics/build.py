"""Making a physics model for an instrument: its line groups, what standards teach it, and its network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.base import Arrays, grid_arrays
from shotline.models.manifest import Manifest, Output
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.cooling import PLASMA, line_table
from shotline.models.physics.discrepancy import Discrepancy, Errors
from shotline.models.physics.knowledge import Knowledge
from shotline.models.physics.line_groups import Groups, find_groups
from shotline.models.physics.model import Physics, PhysicsSettings, parameters_of
from shotline.models.physics.network.draws import Simulation
from shotline.models.physics.network.fit import DRAWS, train_network
from shotline.models.physics.network.forward import Network, run_network, stray_share
from shotline.models.physics.network.intervals import FEWEST_SAMPLES, TAIL, Adjustment, fit_adjustment
from shotline.models.physics.network.residuals import fit_line
from shotline.models.physics.priors import ROCK, Makeup
from shotline.models.physics.standards import Lesson, Standard, teach
from shotline.settings import validate
from shotline.threads import one_thread

Advance = Callable[[float], None]
"""Is told each share of the work as it is done."""
STRAY_MARGIN = 0.2
"""A target may have so much more of its light outside the expected lines than any standard had."""


@dataclass(frozen=True, eq=False)
class Draft:
    """A physics model that has had its standards, if any, and lacks only its network."""

    instrument: Instrument
    groups: Groups
    untaught: Knowledge
    standards: Sequence[Standard]
    lesson: Lesson | None

    @classmethod
    def of(
        cls,
        instrument: Instrument,
        standards: Sequence[Standard] = (),
        formulas: Sequence[str] = tuple(ROCK),
        advance: Advance = lambda _: None,
    ) -> Self:
        if not instrument.wavelengths_known:
            raise InputError(f"{instrument.name} has no wavelengths yet: run `shotline instrument calibrate`")
        makeup = validate(Makeup, Makeup.of(formulas), "elements")
        atoms = dict(zip(makeup.symbols, np.exp(makeup.typical[len(PLASMA) :]).tolist(), strict=True))
        groups = find_groups(instrument, atoms, [each.symbol for each in makeup.constituents])
        table = line_table(instrument, groups, makeup)
        blocks = Discrepancy(table, makeup, instrument.grid.channel[groups.windows[:, 0]])
        with one_thread():
            untaught = Knowledge.untaught(blocks, Errors.expected_of(instrument), CompositionPrior.of(makeup))
            lesson = teach(untaught, groups, standards, advance) if standards else None
        return cls(instrument, groups, untaught, standards, lesson)

    def for_any_target(self) -> Self:
        """With a prior that does not expect targets to be like the standards."""
        if self.lesson is None:
            return self
        known = replace(self.lesson.known, prior=self.untaught.prior)
        return replace(self, lesson=replace(self.lesson, known=known))

    def model(
        self,
        name: str,
        trained_on: Literal["simulated", "measured"] = "simulated",
        draws: int = DRAWS,
        advance: Advance = lambda _: None,
    ) -> Physics:
        instrument, groups, lesson = self.instrument, self.groups, self.lesson
        known = lesson.known if lesson else self.untaught
        points, makeup = np.arange(len(instrument.grid.pixel)), known.blocks.makeup
        arrays: Arrays = grid_arrays(instrument, points, np.ones(len(points))) | known.blocks.table._asdict()
        arrays |= known.prior.arrays() | {"windows": groups.windows}
        with one_thread():
            seen = [fit.observation for fit in lesson.samples] if lesson else []
            network = train_network(
                Simulation(known, instrument, groups, seen), groups, known.blocks, draws, advance
            )
            if lesson:
                arrays |= self.untaught.learnt_arrays(known.mean, known.covariance)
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
        samples = len(lesson.samples) if lesson else 0
        manifest = Manifest(
            name=name,
            kind="physics",
            method="cooling-plasma",
            instrument=instrument.name,
            outputs=tuple(Output(name=each.name, unit=each.unit) for each in parameters_of(makeup)),
            normalize="none",
            chain=instrument.chain,
            trained_on=trained_on,
            description=f"{len(groups.windows)} line groups. Standards: {samples}, "
            f"in {len(self.standards)} bursts.",
            validation=self._validation(),
            settings=PhysicsSettings(makeup=makeup, errors=known.errors).model_dump(mode="json"),
        )
        return Physics(manifest, arrays)

    def _validation(self) -> dict[str, dict[str, float]]:
        if self.lesson is None or len(self.lesson.samples) < 2:
            return {}
        errors = (self.lesson.held_out - self.lesson.percent).T
        return {
            formula: {"rmse_burst": float(np.sqrt(np.nanmean(error**2)))}
            for formula, error in zip(self.untaught.blocks.makeup.formulas, errors, strict=True)
            if np.isfinite(error).any()
        }

    def _correction(self, network: Network) -> Floats:
        if (lesson := self.lesson) is None:
            return network.correction
        found = np.vstack([self._roots(network, each, each.spectrum[None])[0] for each in self.standards])
        samples = [lesson.sample == each for each in range(len(lesson.samples))]
        means = (
            np.transpose([each[bursts].mean(axis=0) for bursts in samples])
            for each in (found, np.sqrt(lesson.percent))
        )
        return np.array(list(map(fit_line, *means)))

    def _adjustment(self, network: Network) -> Adjustment:
        """The network has seen every standard. The fit shows how far each would move if it had not."""
        lesson = self.lesson
        if lesson is None or len(lesson.samples) < FEWEST_SAMPLES:
            return Adjustment()
        root, low, high = np.hstack(
            [self._roots(network, each, each.spectrum[None]) for each in self.standards]
        )
        held_out = np.clip(root + np.sqrt(lesson.held_out) - np.sqrt(lesson.fitted), 0, 10)
        found, truth = np.array([held_out, root - low, high - root]), np.sqrt(lesson.percent)
        weights = np.broadcast_to(1 / np.bincount(lesson.sample)[lesson.sample, None], truth.shape)
        known = np.isfinite(held_out + truth)
        return fit_adjustment(found[:, known], truth[known], weights[known]) if known.any() else Adjustment()

    def _shot_scatter(self, network: Network) -> Floats:
        bursts = [
            self._roots(network, each, each.shots)[0] for each in self.standards if each.shots is not None
        ]
        apart = [np.nan_to_num(np.abs(shots - shots.mean(axis=0))) for shots in bursts if len(shots) > 2]
        return np.quantile(np.vstack(apart), 1 - 2 * TAIL, axis=0) if apart else network.shot_scatter

    def _roots(self, network: Network, standard: Standard, spectra: Floats) -> Floats:
        """(3, spectra, constituents): the square roots of the values and of their intervals' ends."""
        saturated = np.zeros(spectra.shape, np.bool_) | (
            False if standard.saturated is None else standard.saturated
        )
        *found, _ = run_network(tuple(network), np.array(spectra, np.float64), saturated, True)
        return np.sqrt(found)


def physics_model(
    instrument: Instrument,
    name: str,
    standards: Sequence[Standard] = (),
    formulas: Sequence[str] = tuple(ROCK),
    trained_on: Literal["simulated", "measured"] = "simulated",
    draws: int = DRAWS,
    advance: Advance = lambda _: None,
) -> Physics:
    """A model of these `formulas`, taught by the `standards`, with a network trained on so many `draws`."""
    teaching = len(standards) / (len(standards) + 60)
    draft = Draft.of(instrument, standards, formulas, lambda share: advance(share * teaching))
    return draft.model(name, trained_on, draws, lambda share: advance(share * (1 - teaching)))
