"""The daemon's options."""

from dataclasses import dataclass
from pathlib import Path

from shotline.daemon.protocol.wire import DEFAULT_ADDRESS
from shotline.errors import InputError


@dataclass(frozen=True)
class Options:
    """As `shotline serve --help` explains them."""

    data: Path = Path("shotline-data")
    listen: str = DEFAULT_ADDRESS
    feed_port: int | None = None
    workers: int = 1
    posterior_deadline_s: float = 60.0
    burst_timeout_s: float = 60.0
    keys: Path | None = None
    open_to_anyone: bool = False
    reserve_mb: float = 500.0
    keep_days: float | None = None
    max_journal_mb: float | None = None
    metrics: str | None = None
    silence_s: float = 600.0
    backlog_limit: int = 20

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) in (int, float) and not value > 0:
                raise InputError(f"{name}: found {value}, expected a positive number")
