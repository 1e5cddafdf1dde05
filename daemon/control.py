"""Running a daemon, and changing what a running one computes with."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from shotline.arguments import as_list
from shotline.daemon.client.requests import Link, request_swap
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS, Fields
from shotline.daemon.signals import require_posix
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers.takes import as_instrument
from shotline.models.files import Models, as_model


def serve(
    instrument: str | Path | Instrument,
    models: Models = (),
    *,
    spectra: bool = False,
    lines: str | Sequence[str] = (),
    **options: Any,
) -> None:
    """Run the daemon in this process until SIGTERM or Ctrl-C, as `shotline serve` does.

    Call it from the main thread, on Linux or macOS. It logs through structlog. SIGHUP reads again the
    instrument and the models that were given by name or path.

    Args:
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        models: one or several names, paths or `Model`s. By default, those that the instrument lists.
        spectra: put the preprocessed spectrum (points,) in each shot's and burst's result.
        lines: lines to measure besides the instrument's own, such as "Li 670.8".
        options: the command's other options, with `_s` after those in seconds: `data`, `listen`,
            `feed_port`, `keys`, `open_to_anyone`, `workers`, `posterior_deadline_s`, `burst_timeout_s`,
            `reserve_mb`, `keep_days`, `max_journal_mb`, `metrics`, `silence_s` and `backlog_limit`.
    """
    require_posix()

    import structlog

    from shotline.daemon.pipeline.configuration import Setup
    from shotline.daemon.server import loop
    from shotline.daemon.server.options import Options

    structlog.get_logger().info("starting")
    options |= {name: Path(options[name]) for name in ("data", "keys") if options.get(name)}
    loop.serve(partial(Setup.load, instrument, as_list(models), spectra, lines), Options(**options))


def swap(
    model: Models = (),
    instrument: str | Path | Instrument | None = None,
    back: bool = False,
    daemon: str = DEFAULT_ADDRESS,
    key: str | Path | None = None,
) -> Fields:
    """Change a running daemon's models or instrument, from each source's next burst on.

    Args:
        model: one or several names, paths or `Model`s. By default, those in force stay.
        instrument: a preset's name, a path or an `Instrument`. By default, the one in force stays. One that
            names no lines keeps those in force.
        back: return to what ran before, in place of the other two.
        daemon: its address, as HOST:PORT.
        key: the path of your key, for a daemon with keys. By default, SHOTLINE_KEY.

    Returns:
        What now runs: `instrument`, its name, and `models`, each one's name by its hash.

    Raises:
        InputError: the daemon refuses, and goes on as it was.
        DaemonError: no daemon answers.
    """
    if back == bool(instrument or model):
        raise InputError("give --instrument, --model or both, or else --back")
    description = as_instrument(instrument).model_dump_json().encode() if instrument else None
    contents = [as_model(each).content for each in as_list(model)]
    with Link(daemon, key) as link:
        answer = request_swap(link, description, contents or None, back)
    return {name: answer[name] for name in ("instrument", "models")}
