"""Commands that run the daemon or listen to it."""

import contextlib
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, print_fields, print_results
from shotline.cli.options import Daemon, Json
from shotline.daemon.client import requests
from shotline.daemon.client.subscriber import Subscriber
from shotline.daemon.protocol.results import TYPES
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS, WHY_SILENT
from shotline.errors import InputError

app = Typer()


@app.command()
def demo(
    bursts: Annotated[int, Option(min=1, help="How many olivine pellets to shoot.")] = 4,
    no_page: Annotated[bool, Option("--no-page", help="Stay in the terminal: serve no page.")] = False,
) -> None:
    """Run a daemon, the simulator and a subscriber, and show the results here and on the live page."""
    from shotline.cli.demo import run_demo

    run_demo(bursts, page=not no_page)


@app.command()
def watch(
    daemon: Daemon = DEFAULT_ADDRESS,
    since: Annotated[int, Option(min=0, metavar="N", help="Start after result number N.")] = 0,
    new: Annotated[bool, Option("--new", help="Skip the results that exist already.")] = False,
    types: Annotated[
        list[str] | None,
        Option("--type", help="Such as burst, posterior or alarm. May repeat. Default: all."),
    ] = None,
    sources: Annotated[list[str] | None, Option("--source", help="May repeat. Default: all.")] = None,
    as_json: Json = False,
) -> None:
    """Print every result in order, past and live, until Ctrl-C."""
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


@app.command()
def status(daemon: Daemon = DEFAULT_ADDRESS, as_json: Json = False) -> None:
    """Show the daemon's instrument, models, counts and backlog."""
    fields = requests.status(daemon)
    if not as_json:
        del fields["type"]
        said = (": ".join(filter(None, alarm.values())) for alarm in fields["alarms"])
        fields["alarms"] = "; ".join(said) or None
    print_fields(fields, as_json)
