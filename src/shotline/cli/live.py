"""Commands that run the daemon or listen to it."""

import contextlib
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, print_fields, print_results, start_logs
from shotline.cli.options import Daemon, InstrumentName, Json, ModelNames, Spectra
from shotline.daemon import link
from shotline.daemon.protocol import DEFAULT_ADDRESS
from shotline.daemon.subscriber import Subscriber

app = Typer()


@app.command()
def demo(
    bursts: Annotated[int, Option(min=1, help="How many olivine pellets to shoot.")] = 4,
    no_page: Annotated[
        bool, Option("--no-page", help="Stay in the terminal, as the demo always does.")
    ] = False,
) -> None:
    """Run a daemon, the simulator and a subscriber, and show the results beside the truth."""
    from shotline.cli.demo import run_demo

    run_demo(bursts)


@app.command()
def serve(
    instrument: InstrumentName,
    models: ModelNames = None,
    data: Annotated[Path, Option(metavar="DIR", help="The folder of the journal.")] = Path("shotline-data"),
    listen: Annotated[
        str, Option(metavar="HOST:PORT", help="Where senders and readers connect.")
    ] = DEFAULT_ADDRESS,
    spectra: Spectra = False,
    workers: Annotated[int, Option(min=1, max=256, help="Processes that compute posteriors.")] = 1,
    posterior_deadline: Annotated[float, Option(min=1, help="Seconds that one posterior may take.")] = 60,
    burst_timeout: Annotated[float, Option(min=0.1, help="Seconds of silence that close a burst.")] = 60,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication or encryption.")
    ] = False,
) -> None:
    """Run the daemon until SIGTERM or Ctrl-C."""
    import structlog

    from shotline.daemon import server
    from shotline.daemon.setup import Setup

    start_logs()
    structlog.get_logger().info("starting", note="the first start compiles the kernels")
    options = server.Options(data, listen, workers, posterior_deadline, burst_timeout, open_to_anyone)
    server.serve(Setup.load(instrument, models or (), spectra), options)


@app.command()
def watch(
    daemon: Daemon = DEFAULT_ADDRESS,
    since: Annotated[int, Option(min=0, metavar="N", help="Start after result number N.")] = 0,
    new: Annotated[bool, Option("--new", help="Skip the results that exist already.")] = False,
    as_json: Json = False,
) -> None:
    """Print every result in order, past and live, until Ctrl-C."""
    with Subscriber(daemon, None if new else since) as subscriber, contextlib.suppress(KeyboardInterrupt):
        connected = True
        while True:
            if result := subscriber.receive(timeout_s=1):
                print_results([result], as_json)
            elif subscriber.connected and since > subscriber.latest:
                notice(f"waiting for result {since + 1}; the daemon's last is {subscriber.latest}")
                since = 0
            if connected != subscriber.connected:
                connected = subscriber.connected
                notice(f"connected to {daemon}" if connected else f"waiting for the daemon at {daemon}")


@app.command()
def status(daemon: Daemon = DEFAULT_ADDRESS, as_json: Json = False) -> None:
    """Show the daemon's instrument, models, counts and backlog."""
    fields = link.status(daemon)
    print_fields(fields if as_json else {key: fields[key] for key in fields if key != "type"}, as_json)
