"""The log of a service, on standard error."""

import sys
from collections.abc import MutableMapping
from typing import Any

from shotline.cli.display import plain
from shotline.cli.stderr import guard_stderr
from shotline.progress import KERNEL_LOG


def start_logs() -> None:
    """To standard error: for the eye in a terminal, and as JSON elsewhere. Logging never waits or fails."""
    import logging

    import structlog
    from structlog import dev, processors, stdlib
    from structlog.typing import Processor

    outlet, terminal = guard_stderr(), sys.stderr.isatty()
    if outlet:
        outlet.patience_s = 0
        if not terminal:
            outlet.report = '{"count": %d, "event": "log lines dropped", "level": "warning"}'
    console = dev.ConsoleRenderer(repr_native_str=True, exception_formatter=dev.plain_traceback)
    steps: list[Processor] = [
        processors.add_log_level,
        processors.TimeStamper("iso"),
        processors.format_exc_info,
    ]
    steps += [_plain_entry, console] if terminal else [processors.JSONRenderer()]
    structlog.configure(processors=steps, logger_factory=structlog.WriteLoggerFactory(sys.stderr))
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        stdlib.ProcessorFormatter(processors=[stdlib.ProcessorFormatter.remove_processors_meta, *steps])
    )
    logging.getLogger("shotline").handlers, KERNEL_LOG.handlers = [handler], []


def _plain_entry(_logger: object, _level: str, entry: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    """The console's renderer escapes every field but these."""
    entry["event"] = plain(str(entry["event"]))
    if "exception" in entry:
        entry["exception"] = "\n".join(map(plain, entry["exception"].split("\n")))
    return entry
