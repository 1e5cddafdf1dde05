"""Commands that run the daemon and look after it."""

from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Context, Option

from shotline.cli.display import notice, print_fields
from shotline.cli.logs import start_logs
from shotline.cli.options import Daemon, InstrumentName, Json, LineNames, ModelNames, Spectra
from shotline.daemon.network.keys import RIGHTS, Right, add_client
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS
from shotline.errors import InputError


def _read_config(context: Context, path: Path | None) -> None:
    """An option beats its environment variable, which beats the file."""
    from shotline.settings import read_toml

    if path is None:
        return
    table = read_toml(path)
    options = {each.opts[0][2:]: each for each in context.command.params if each.name != "config"}
    context.default_map = {}
    for key, value in table.items():
        if not (option := options.get(key.replace("_", "-"))):
            raise InputError(f"{path}: found the key {key!r:.40}, expected one of {', '.join(options)}")
        values = [str(each) for each in (value if isinstance(value, list) else [value])]
        context.default_map[option.name or ""] = values if option.multiple else " ".join(values)


def serve(
    instrument: InstrumentName,
    model: ModelNames = None,
    line: LineNames = None,
    data: Annotated[Path, Option(metavar="DIR", help="The folder of the journal.")] = Path("shotline-data"),
    listen: Annotated[
        str, Option(metavar="HOST:PORT", help="Where senders and readers connect.")
    ] = DEFAULT_ADDRESS,
    feed_port: Annotated[
        int | None,
        Option(
            min=1, max=65535, help="Where results are published. Default: 1000 above the port of --listen."
        ),
    ] = None,
    keys: Annotated[
        Path | None, Option(metavar="DIR", help="Let in only those from `shotline keys`.")
    ] = None,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication or encryption.")
    ] = False,
    spectra: Spectra = False,
    workers: Annotated[int, Option(min=1, max=256, help="Processes that compute posteriors.")] = 1,
    posterior_deadline: Annotated[float, Option(min=1, help="Seconds that one posterior may take.")] = 60,
    burst_timeout: Annotated[float, Option(min=0.1, help="Seconds of silence that close a burst.")] = 60,
    reserve_mb: Annotated[
        float,
        Option(min=1, help="Take no frames with less disk free than this, or a quarter of a small disk."),
    ] = 500,
    keep_days: Annotated[
        float | None, Option(min=1e-6, help="Delete frames and spectra after so many days. Default: never.")
    ] = None,
    max_journal_mb: Annotated[
        float | None,
        Option(min=5, help="Keep the journal under this size, deleting the oldest frames and then results."),
    ] = None,
    metrics: Annotated[
        str | None, Option(metavar="HOST:PORT", help="Serve /metrics, /healthz and /readyz over HTTP.")
    ] = None,
    silence: Annotated[
        float, Option(min=0.1, help="Seconds of a source's silence that raise an alarm.")
    ] = 600,
    backlog_limit: Annotated[int, Option(min=1, help="Waiting posteriors that raise an alarm.")] = 20,
    config: Annotated[
        Path | None,
        Option(metavar="FILE", is_eager=True, callback=_read_config, help="These options, in TOML."),
    ] = None,
) -> None:
    """Run the daemon until SIGTERM or Ctrl-C. SIGHUP reads its instrument and models again.

    Each option may also be an environment variable, such as SHOTLINE_LISTEN.
    """
    from shotline.daemon.control import serve

    start_logs()
    serve(
        instrument,
        model or (),
        spectra=spectra,
        lines=line or (),
        data=data,
        listen=listen,
        feed_port=feed_port,
        workers=workers,
        posterior_deadline_s=posterior_deadline,
        burst_timeout_s=burst_timeout,
        keys=keys,
        open_to_anyone=open_to_anyone,
        reserve_mb=reserve_mb,
        keep_days=keep_days,
        max_journal_mb=max_journal_mb,
        metrics=metrics,
        silence_s=silence,
        backlog_limit=backlog_limit,
    )


def monitor(
    daemon: Daemon = DEFAULT_ADDRESS,
    listen: Annotated[str, Option(metavar="HOST:PORT", help="Where the page is. Loopback only.")] = (
        "127.0.0.1:5590"
    ),
) -> None:
    """Serve a live, read-only page of a daemon's results and health, until Ctrl-C."""
    from shotline.daemon.monitor import web

    start_logs()
    web.monitor(daemon, listen)


def keys(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder for `serve --keys`.")],
    name: Annotated[str, Argument(help="The new client.")],
    may: Annotated[list[str], Option(metavar="RIGHT", help="send, read or control. May repeat.")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The client's secret. Default: NAME.key.")
    ] = None,
) -> None:
    """Make a key for a client, and allow it. To withdraw it, delete DIR/allowed/NAME.toml."""
    if unknown := set(may) - RIGHTS:
        raise InputError(f"--may {unknown.pop()}: expected send, read or control")
    out = out or Path(f"{name}.key")
    add_client(folder, name, cast("list[Right]", may), out)
    notice(f"wrote {out}. Move it to the client, and there set SHOTLINE_KEY to its path")


def swap(
    instrument: Annotated[str | None, Option(metavar="I", help="Default: keep the one in force.")] = None,
    models: Annotated[
        list[str] | None, Option("--model", metavar="M", help="May repeat. Default: keep those in force.")
    ] = None,
    back: Annotated[bool, Option("--back", help="Return to what ran before.")] = False,
    daemon: Daemon = DEFAULT_ADDRESS,
    as_json: Json = False,
) -> None:
    """Change a running daemon's instrument or models, from each source's next burst on."""
    from shotline.daemon.control import swap

    print_fields(swap(models or (), instrument, back, daemon), as_json)


def compile_(
    instrument: Annotated[
        str | None, Option(metavar="I", help="Compile for this one. Default: for the shipped models.")
    ] = None,
    model: ModelNames = None,
) -> None:
    """Compile the kernels into numba's cache, so that the first start is quick."""
    from shotline.daemon.pipeline.configuration import Setup
    from shotline.simulator.precompile import compile_kernels

    if model and not instrument:
        raise InputError("--model needs --instrument")
    compile_kernels(Setup.load(instrument, model or ()) if instrument else None)
