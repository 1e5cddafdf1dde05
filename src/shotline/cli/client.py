"""Commands that feed the daemon or listen to it."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from shotline.cli.display import notice, print_fields, progress
from shotline.cli.options import (
    Columns,
    Daemon,
    Dark,
    FileAxis,
    FileLevel,
    Files,
    InstrumentName,
    Json,
    Positions,
    ShotsIn,
    Since,
    Sources,
    Target,
    Titanium,
)
from shotline.cli.result_text import print_results
from shotline.daemon.client import requests
from shotline.daemon.protocol.results import TYPES
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS, WHY_SILENT
from shotline.errors import DaemonError, InputError
from shotline.instruments.take import Take

RATE_HELP = "Shots a second. 0 is as fast as the daemon acknowledges."
Source = Annotated[str | None, Option(help="The name that results carry. Default: the instrument's.")]
Timeout = Annotated[float, Option(min=0.1, help="Seconds without an acknowledgement before giving up.")]


def watch(
    daemon: Daemon = DEFAULT_ADDRESS,
    since: Since = 0,
    new: Annotated[bool, Option("--new", help="Skip the results that exist already.")] = False,
    types: Annotated[
        list[str] | None,
        Option("--type", help="Such as burst, posterior or alarm. May repeat. Default: all."),
    ] = None,
    sources: Sources = None,
    as_json: Json = False,
) -> None:
    """Print every result in order, past and live, until Ctrl-C."""
    from shotline.daemon.client.subscriber import Subscriber

    if unknown := set(types or ()) - set(TYPES):
        raise InputError(f"--type {unknown.pop()}: expected one of {', '.join(TYPES)}")
    with Subscriber(daemon, None if new else since) as subscriber, contextlib.suppress(KeyboardInterrupt):
        connected = True
        while True:
            if result := subscriber.receive(timeout_s=1):
                if result["type"] in (types or TYPES) and (not sources or result["source"] in sources):
                    print_results([result], as_json)
            elif subscriber.connected and since > subscriber.latest:
                notice(f"waiting for result {since + 1}; the daemon's last is {subscriber.latest}")
                since = 0
            if connected != subscriber.connected:
                connected = subscriber.connected
                waiting = f"waiting for the daemon at {daemon}. {WHY_SILENT}"
                notice(f"connected to {daemon}" if connected else waiting)


def status(daemon: Daemon = DEFAULT_ADDRESS, as_json: Json = False) -> None:
    """Show the daemon's instrument, models, counts and backlog."""
    fields = requests.status(daemon)
    if not as_json:
        del fields["type"]
        said = (": ".join(filter(None, alarm.values())) for alarm in fields["alarms"])
        fields["alarms"] = "; ".join(said) or None
    print_fields(fields, as_json)


def simulate(
    scenario: Annotated[
        str, Argument(help="A shipped scenario (such as olivine, traverse or map) or a TOML file.")
    ],
    daemon: Annotated[str | None, Option(metavar="HOST:PORT", help=f"Default: {DEFAULT_ADDRESS}.")] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write files, with the truth beside them.")
    ] = None,
    ccsds: Annotated[
        str | None,
        Option(metavar="WHERE", help="Emit space packets to tcp://HOST:PORT, udp://HOST:PORT or a file."),
    ] = None,
    truth: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Only write each place of a slab, with its mineral.")
    ] = None,
    packet_loss: Annotated[
        float, Option(min=0, max=1, metavar="P", help="The share of space packets to drop.")
    ] = 0,
    bursts: Annotated[
        int | None, Option(min=1, help="Default: one for each target, or row of a slab.")
    ] = None,
    rate: Annotated[
        float | None, Option(min=0, metavar="HZ", help=f"{RATE_HELP} Default: the scenario's.")
    ] = None,
    seed: Annotated[int | None, Option(min=0, help="Default: the scenario's.")] = None,
    source: Source = None,
    timeout: Timeout = 60,
) -> None:
    """Fire a simulated instrument, at the daemon, into files or as CCSDS packets."""
    from shotline.simulator import bursts as simulation
    from shotline.simulator.faults import NOT_IN_FILES, NOT_IN_PACKETS, inject, runs, with_detector_faults
    from shotline.simulator.files import write_bursts, write_slab_truth
    from shotline.simulator.packets import emit
    from shotline.simulator.scenario import load_scenario

    if sum(map(bool, (daemon, out, ccsds, truth))) > 1:
        raise InputError("give only one of --daemon, --out, --ccsds and --truth")
    if packet_loss and not ccsds:
        raise InputError("--packet-loss needs --ccsds")
    loaded = load_scenario(scenario)
    if truth:
        write_slab_truth(loaded, seed, truth)
        return
    impossible = NOT_IN_FILES if out else NOT_IN_PACKETS if ccsds else ()
    if left_out := [name for name in impossible if getattr(loaded.faults, name)]:
        notice(f"these faults do not apply to {'files' if out else 'packets'}: {', '.join(left_out)}")
    count = bursts or loaded.bursts
    fired = simulation.simulate(loaded, count, seed)
    if out:
        fired = with_detector_faults(fired, loaded, seed)
        with progress() as bars:
            write_bursts(bars.track(fired, count, description="bursts"), out)
        return
    clean = (Take(burst.target, burst.recording, burst.kind, burst.known) for burst in fired)
    takes = inject(clean, loaded, seed, without=impossible)
    rate_hz = loaded.rate_hz if rate is None else rate
    if ccsds:
        with progress() as bars:
            bar = bars.add_task("shots", total=count * loaded.shots)
            emit(takes, ccsds, rate_hz, packet_loss, seed or 0, lambda: bars.advance(bar))
        return
    _send(
        runs(takes),
        count * loaded.shots,
        daemon or DEFAULT_ADDRESS,
        loaded.instrument.name,
        source,
        rate_hz,
        timeout,
    )


def replay(
    files: Files,
    instrument: InstrumentName,
    daemon: Daemon = DEFAULT_ADDRESS,
    rate: Annotated[float, Option(min=0, metavar="HZ", help=RATE_HELP)] = 0,
    level: FileLevel = None,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    positions: Positions = None,
    target: Target = None,
    titanium: Titanium = False,
    source: Source = None,
    timeout: Timeout = 60,
) -> None:
    """Send recorded files to the daemon, as the instrument would."""
    from shotline.instruments.files import load_instrument
    from shotline.instruments.readers.takes import read_takes

    described = load_instrument(instrument)
    takes = read_takes(
        files,
        described,
        level,
        "titanium" if titanium else "sample",
        dark=dark,
        shots_in=shots_in,
        columns=columns,
        axis=axis,
        positions=positions,
        target=target,
    )
    _send([takes], None, daemon, described.name, source, rate, timeout)


def _send(
    runs: Iterable[Iterable[Take]],
    shots: int | None,
    address: str,
    instrument: str,
    source: str | None,
    rate_hz: float,
    timeout_s: float,
) -> None:
    """Each run of bursts gets a new sender, as after a restart."""
    from shotline.daemon.client.sender import Sender
    from shotline.simulator.pacing import stream

    with requests.Link(address) as daemon:
        try:
            status = daemon.ask("hello", timeout_s=1)
        except DaemonError:
            notice(f"waiting up to {timeout_s:g} s for the daemon at {address}")
            status = daemon.ask("hello", timeout_s)
    if status["instrument"] != instrument:
        notice(f"the daemon will clean these frames as {status['instrument']}, not as {instrument}")
    with progress() as bars:
        bar = bars.add_task("shots", total=shots)
        for takes in runs:
            with Sender(
                address, source or instrument, spool_bytes=2**25, block=True, timeout_s=timeout_s
            ) as sender:
                stream(takes, sender, rate_hz, lambda: bars.advance(bar))
