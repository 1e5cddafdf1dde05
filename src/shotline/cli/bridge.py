"""Commands that feed the daemon from sources that do not speak its protocol."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from shotline.cli.display import notice, progress
from shotline.cli.logs import start_logs
from shotline.cli.options import Columns, Daemon, FileAxis, FileLevel, InstrumentName, Positions, ShotsIn
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS
from shotline.daemon.signals import stop_signal
from shotline.errors import InputError
from shotline.instruments.recording import Level

SpoolFolder = Annotated[
    Path | None,
    Option(metavar="DIR", help="Where frames wait for the daemon. Default: in your user's state folder."),
]


def folder(
    watched: Annotated[Path, Argument(metavar="DIR", help="Where the instrument's software saves files.")],
    instrument: InstrumentName,
    daemon: Daemon = DEFAULT_ADDRESS,
    pattern: Annotated[str, Option(help="Which files to read. '**/*.csv' looks in subfolders too.")] = "*",
    settle: Annotated[float, Option(min=0, help="Seconds that a file must stay unchanged.")] = 2,
    ledger: Annotated[
        Path | None, Option(metavar="FILE", help="Lists the files sent. Default: DIR/.shotline-sent.")
    ] = None,
    source: Annotated[str | None, Option(help="The name that results carry.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    positions: Positions = None,
) -> None:
    """Send each file that appears in a folder, once, until SIGTERM or Ctrl-C."""
    from shotline.daemon.bridges.folder.bridge import Folder
    from shotline.instruments.files import load_instrument

    start_logs()
    described = load_instrument(instrument)
    bridge = Folder(
        watched, described, daemon, source, pattern, settle, ledger, level, shots_in, axis, positions, columns
    )
    with stop_signal() as stop:
        bridge.run(stop)


def plain(
    pull: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for a PUSH socket.")] = None,
    sub: Annotated[str | None, Option(metavar="HOST:PORT", help="Connect to the PUB socket there.")] = None,
    daemon: Daemon = DEFAULT_ADDRESS,
    source: Annotated[str, Option(help="The name that results carry.")] = "plain",
    level: Annotated[Level, Option(help="The level of a burst whose start is lost.")] = "raw",
    spool: SpoolFolder = None,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication.")
    ] = False,
) -> None:
    """Pass on a ZeroMQ source that cannot take acknowledgements, and report its gaps."""
    from shotline.daemon.bridges import plain
    from shotline.daemon.bridges.inlet import Inlet
    from shotline.daemon.bridges.outbox import Outbox

    if bool(pull) == bool(sub):
        raise InputError("give either --pull or --sub")
    start_logs()
    way, address = ("pull", pull) if pull else ("sub", sub or "")
    with (
        stop_signal() as stop,
        closing(Inlet(address, bool(pull), open_to_anyone)) as inlet,
        Outbox(daemon, source, way, address, spool) as outbox,
    ):
        plain.relay(inlet, level, outbox, stop)


def ccsds(
    tcp: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for connections.")] = None,
    udp: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for datagrams.")] = None,
    file: Annotated[Path | None, Option(metavar="F", help="Read a file of packets, then exit.")] = None,
    mission: Annotated[
        Path | None, Option(metavar="F", help="A TOML file with the options that describe the packets.")
    ] = None,
    xtce: Annotated[Path | None, Option(metavar="F", help="Default: the simulator's definition.")] = None,
    name: Annotated[
        list[str] | None,
        Option(metavar="OURS=YOURS", help="Your name for a parameter (DATA) or a label (shot). May repeat."),
    ] = None,
    apid: Annotated[
        list[int] | None, Option(min=0, max=2046, help="Read only this one. May repeat. Default: found.")
    ] = None,
    level: Annotated[Level | None, Option(help="For a definition with no LEVEL. Default: raw.")] = None,
    pixel_type: Annotated[
        str | None, Option(help="For a definition with no PIXEL_TYPE. Default: u2.")
    ] = None,
    little_endian: Annotated[bool, Option("--little-endian", help="The pixels' byte order.")] = False,
    first_number: Annotated[
        int | None, Option(min=0, max=1, help="The NUMBER of a burst's first shot. Default: 1.")
    ] = None,
    pixels: Annotated[int | None, Option(min=1, help="In a frame, to tell its last fragment.")] = None,
    epoch: Annotated[
        str | None, Option(help="TAI, GPS, J2000, UNIX or an ISO date. Default: the definition's.")
    ] = None,
    leap_seconds: Annotated[
        bool | None, Option(help="Whether the clock counts them. Default: for CUC from TAI, GPS or J2000.")
    ] = None,
    time_code: Annotated[
        str | None, Option(help="For a TIME of one field: cuc4.2, cds2.2, pfield...")
    ] = None,
    fine_s: Annotated[float | None, Option(min=0, help="One count of TIME_FINE, in seconds.")] = None,
    meta: Annotated[
        list[str] | None,
        Option(metavar="PATTERN", help="Housekeeping to keep. May repeat. Default: the instrument's."),
    ] = None,
    again: Annotated[bool, Option("--again", help="Also send the frames that were sent before.")] = False,
    silence: Annotated[float, Option(min=1, help="Seconds until a burst with no stop is closed.")] = 30,
    daemon: Daemon = DEFAULT_ADDRESS,
    source: Annotated[str, Option(help="The name that results carry.")] = "ccsds",
    timeout: Annotated[float, Option(min=0.1, help="Seconds that a file waits for the daemon.")] = 60,
    spool: SpoolFolder = None,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication.")
    ] = False,
) -> None:
    """Pass on CCSDS space packets, decoded by an XTCE definition."""
    from shotline.daemon.bridges.ccsds import listener
    from shotline.daemon.bridges.ccsds.bridge import PacketBridge
    from shotline.daemon.bridges.ccsds.dialect import load_dialect
    from shotline.daemon.bridges.ccsds.playback import Playback
    from shotline.daemon.bridges.ccsds.repeats import OnceOutbox
    from shotline.daemon.bridges.ccsds.xtce import Definition

    if sum(map(bool, (tcp, udp, file))) != 1:
        raise InputError("give one of --tcp, --udp and --file")
    dialect = load_dialect(
        mission,
        xtce=xtce,
        names=dict(map(_pair, name or ())),
        apids=apid,
        level=level,
        pixel_type=pixel_type,
        little_endian=little_endian or None,
        first_number=first_number,
        pixels=pixels,
        epoch=epoch,
        leap_seconds=leap_seconds,
        time_code=time_code,
        fine_s=fine_s,
        meta=meta,
    )
    definition = Definition(dialect)
    start_logs()
    with stop_signal() as stop:
        if file:
            with (
                file.open("rb") as packets,
                OnceOutbox(daemon, source, "file", str(file.resolve()), spool, again) as outbox,
            ):
                playback = Playback(packets, definition, outbox)
                bridge = playback.bridge
                with progress() as bars:
                    bar = bars.add_task("bytes", total=file.stat().st_size)
                    playback.run(stop, timeout, lambda size: bars.advance(bar, size))
        else:
            way, address = ("tcp", tcp) if tcp else ("udp", udp or "")
            with (
                listener.listener(address, bool(tcp), open_to_anyone) as bound,
                OnceOutbox(daemon, source, way, address, spool, again) as outbox,
            ):
                bridge = PacketBridge(definition, outbox.post, silence, outbox.state)
                notice(f"listening on {address}, with the spool in {outbox.folder}")
                listener.relay(bound, bridge, outbox, stop)
    notice(", ".join(f"{what} {count}" for what, count in bridge.tally.items() if count) or "no packets")


def _pair(text: str) -> tuple[str, str]:
    ours, _, theirs = text.partition("=")
    if not theirs:
        raise InputError(f"--name: found {text}, expected OURS=YOURS, such as DATA=SCI_BYTES")
    return ours, theirs


COMMANDS = folder, plain, ccsds
