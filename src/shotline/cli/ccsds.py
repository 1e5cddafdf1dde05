"""The command that feeds the daemon from CCSDS space packets."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, progress
from shotline.cli.options import Daemon
from shotline.daemon.protocol import DEFAULT_ADDRESS
from shotline.daemon.stopping import stop_signal
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Level

app = Typer()


@app.command()
def ccsds(
    tcp: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for connections.")] = None,
    udp: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for datagrams.")] = None,
    file: Annotated[Path | None, Option(metavar="F", help="Read a file of packets, then exit.")] = None,
    xtce: Annotated[Path | None, Option(metavar="F", help="Default: the simulator's definition.")] = None,
    name: Annotated[
        list[str] | None,
        Option(metavar="OURS=YOURS", help="Your name for a parameter (DATA) or a label (shot). May repeat."),
    ] = None,
    apid: Annotated[int | None, Option(min=0, max=2046, help="Default: the first that has frames.")] = None,
    level: Annotated[Level, Option(help="For a definition with no LEVEL.")] = "raw",
    pixel_type: Annotated[str, Option(help="For a definition with no PIXEL_TYPE.")] = "u2",
    little_endian: Annotated[bool, Option("--little-endian", help="The pixels' byte order.")] = False,
    first_number: Annotated[int, Option(min=0, max=1, help="The NUMBER of a burst's first shot.")] = 1,
    silence: Annotated[float, Option(min=1, help="Seconds until a burst with no stop is closed.")] = 30,
    daemon: Daemon = DEFAULT_ADDRESS,
    source: Annotated[str, Option(help="The name that results carry.")] = "ccsds",
    timeout: Annotated[float, Option(min=0.1, help="Seconds to wait for an acknowledgement.")] = 60,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication.")
    ] = False,
) -> None:
    """Pass on CCSDS space packets, decoded by an XTCE definition."""
    from shotline.daemon.bridges import downlink
    from shotline.daemon.bridges.ccsds import PacketBridge
    from shotline.daemon.bridges.xtce import EXAMPLE, Definition, Dialect
    from shotline.daemon.sender import Sender

    if sum(map(bool, (tcp, udp, file))) != 1:
        raise InputError("give one of --tcp, --udp and --file")
    names = dict(map(_pair, name or ()))
    definition = Definition(Dialect(xtce or EXAMPLE, names, level, pixel_type, little_endian, first_number))
    with stop_signal() as stop, Sender(daemon, source, block=bool(file), timeout_s=timeout) as sender:
        bridge = PacketBridge(definition, sender.post, apid, silence)
        if file:
            with file.open("rb") as packets, progress() as bars:
                bar = bars.add_task("bytes", total=file.stat().st_size)
                downlink.relay_file(packets, bridge, stop, lambda size: bars.advance(bar, size))
        else:
            with downlink.listener(tcp or udp or "", bool(tcp), open_to_anyone) as bound:
                notice(f"listening on {tcp or udp}")
                downlink.relay(bound, bridge, stop)
        notice(", ".join(f"{what} {count}" for what, count in bridge.tally.items() if count) or "no packets")


def _pair(text: str) -> tuple[str, str]:
    ours, _, theirs = text.partition("=")
    if not theirs:
        raise InputError(f"--name: found {text}, expected OURS=YOURS, such as DATA=SCI_BYTES")
    return ours, theirs
