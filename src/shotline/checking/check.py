"""Pass or fail: a scenario through a real daemon."""

import math
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from shotline.arguments import as_list
from shotline.checking.accuracy import accuracy
from shotline.checking.delivery import closed_bursts, latency, lost_frames
from shotline.checking.fault_outcomes import fault_outcomes
from shotline.checking.trial import Record, Trial
from shotline.checking.truth import true_quantities
from shotline.checking.verdict import Finding, Verdict
from shotline.daemon.child import start_daemon
from shotline.daemon.client.requests import status
from shotline.daemon.network.keys import NO_KEY
from shotline.daemon.pipeline.configuration import replacing
from shotline.daemon.protocol.wire import Fields
from shotline.errors import DaemonError, InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers.takes import as_instrument
from shotline.models.files import SHIPPED, Models, as_model, load_model
from shotline.progress import Progress, no_progress
from shotline.simulator.scenario import Scenario, load_scenario

BURST_TIMEOUT_S = 5
"""After this, the check's own daemon closes a burst whose sender has died."""
GREETING_S = 10
MOST_WORKERS = 4


def check(
    scenario: str | Path | Scenario,
    tolerances: Mapping[str, float] | None = None,
    *,
    bursts: int | None = None,
    seed: int | None = None,
    instrument: str | Path | Instrument | None = None,
    models: Models = (),
    daemon: str | None = None,
    key: str | Path | None = None,
    source: str = "check",
    rate_hz: float = 0,
    latency_ms: float = 1000,
    timeout_s: float = 120,
    progress: Progress = no_progress,
) -> Verdict:
    """Run a scenario through a real daemon, and judge the results against the truth.

    Args:
        scenario: a shipped one's name, a TOML file or a `Scenario`.
        tolerances: the largest error that each of these quantities may have, in its own unit.
        bursts, seed: as for `simulate`.
        instrument, models: for the daemon that is started. By default the scenario's instrument, with its
            own models if they give a quantity that the targets state, or else its model of rocks.
            A classifier that is given alone runs beside those.
        daemon: the HOST:PORT of a running daemon, to check in place of starting one.
        key: the path of your key, for such a daemon with keys. By default, SHOTLINE_KEY.
        source: the name that the results carry.
        rate_hz: shots a second. With 0, each follows as soon as the daemon has the one before.
        latency_ms: the time within which 95% of shots must have their result.
        timeout_s: how long to wait for a daemon that makes no headway.
        progress: is called with a stage's name, its total and how much more is done.

    Returns:
        A `Verdict`, with `passed`, its `findings` and `write_junit`.

    Raises:
        InputError: an argument is wrong, or a tolerance names a quantity with no true value.
        DaemonError: its own daemon does not start. One that stops answering is a failure in the verdict.
    """
    started, tolerances = time.monotonic(), tolerances or {}
    scenario = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    bursts, seed = scenario.bursts if bursts is None else bursts, scenario.seed if seed is None else seed
    if daemon and (instrument or models):
        raise InputError("a running daemon has its own instrument and models: give --daemon or those")
    limits = {"seed": seed, "rate": rate_hz, "latency": latency_ms, "timeout": timeout_s}
    for name, limit in (limits | {f"tolerance {name}": limit for name, limit in tolerances.items()}).items():
        if not 0 <= limit < math.inf:
            raise InputError(f"{name}: found {limit}, expected a finite number of 0 or more")
    if bursts < 1:
        raise InputError(f"bursts: found {bursts}, expected 1 or more")
    if unknown := tolerances.keys() - (known := true_quantities(scenario)):
        raise InputError(
            f"tolerance {min(unknown):.40}: the scenario has no true value of it, "
            f"only of {', '.join(sorted(known)):.300}"
        )
    key = key if daemon else NO_KEY
    with ExitStack() as stack:
        if not (address := daemon):
            progress("starting a daemon", 1, 0)
            address = stack.enter_context(_own_daemon(scenario, instrument, models, rate_hz))
            progress("starting a daemon", 1, 1)
        trial = Trial(scenario, bursts, seed, rate_hz, address, key, source, timeout_s, progress)
        names: tuple[str, ...] = ()
        try:
            running = status(address, min(GREETING_S, timeout_s), key)
            if "quantities" not in running:
                raise InputError(f"the daemon at {address} is an older release: upgrade it to check it")
            names = tuple(running["models"].values())
            findings = _judge(trial.run(), scenario, running, tolerances, latency_ms)
        except DaemonError as error:
            findings = (Finding("daemon", "fail", "no answer", "an answer", (str(error),)),)
    return Verdict(scenario.name, seed, bursts, names, time.monotonic() - started, findings)


def _judge(
    records: Sequence[Record],
    scenario: Scenario,
    running: Fields,
    tolerances: Mapping[str, float],
    latency_ms: float,
) -> tuple[Finding, ...]:
    """`running` is the daemon's status."""
    given = running["quantities"]
    return (
        *(
            Finding(f"tolerance {name}", "fail", "no model gives it", f"one of: {', '.join(given) or 'none'}")
            for name in tolerances
            if name not in given
        ),
        *accuracy(records, scenario, {name: limit for name, limit in tolerances.items() if name in given}),
        *fault_outcomes(records, scenario),
        lost_frames(records, scenario.shots),
        closed_bursts(records, () if scenario.slab else running["sampling_models"]),
        latency(records, latency_ms),
    )


@contextmanager
def _own_daemon(
    scenario: Scenario, instrument: str | Path | Instrument | None, models: Models, rate_hz: float
) -> Iterator[str]:
    """Gives its address."""
    described = as_instrument(instrument or scenario.instrument)
    burst_timeout_s = BURST_TIMEOUT_S + (1 / rate_hz if rate_hz else 0)
    # Only a fault needs the timeout, and on a busy machine a short one would cut sound bursts in two.
    is_cut_short = scenario.faults.restart or scenario.faults.no_stop
    arguments = ["--burst-timeout", burst_timeout_s if is_cut_short else 60 + burst_timeout_s]
    arguments += ["--workers", min(os.cpu_count() or 1, MOST_WORKERS)]
    given = [as_model(each) for each in as_list(models)]
    models = replacing(given, map(load_model, _suitable_models(scenario, described)))
    with start_daemon(described, models, arguments=arguments) as child:
        yield child.address


def _suitable_models(scenario: Scenario, instrument: Instrument) -> Sequence[str]:
    stated = {name for target in scenario.targets for name in target.known}
    rocks = f"{instrument.name}-rocks"
    if any(stated.intersection(load_model(name).units) for name in instrument.models):
        return instrument.models
    return [rocks] if (SHIPPED / f"{rocks}.npz").is_file() else instrument.models
