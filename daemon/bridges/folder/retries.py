"""When to try again the files that could not be sent."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

import structlog

from shotline.daemon.bridges.folder.ledger import Stamp
from shotline.errors import DaemonError, InputError

RETRY_S = 0.5
MAX_RETRY_S = {"system": 30.0, "contents": 3600.0}
"""By what is at fault. A reader may take a failed read for bad contents, so those are tried again too."""

Files = Mapping[Path, Stamp]
"""Those that are read together, as they are now."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Failure:
    files: Files
    reason: str
    wait_s: float
    retry_at_s: float


class Retries:
    """Files that have changed are tried again at once, and others at intervals that double."""

    def __init__(self) -> None:
        self._failures: dict[Path, Failure] = {}  # by the first of the files

    def is_due(self, files: Files) -> bool:
        failure = self._last(files)
        return not failure or monotonic() >= failure.retry_at_s

    @contextmanager
    def attempt(self, files: Files) -> Iterator[None]:
        """Whatever these files do to the block, they are kept for a later try, and the others go on."""
        try:
            yield
        except DaemonError:
            raise
        except Exception as error:
            reason = str(error) if isinstance(error, InputError | OSError) else repr(error)
            failure, first = self._last(files), next(iter(files))
            if not failure or failure.reason != reason:
                log.warning("not sent, and kept for another try", file=str(first), reason=reason)
            wait_s = min(2 * failure.wait_s if failure else RETRY_S, MAX_RETRY_S[_at_fault(error)])
            self._failures[first] = Failure(files, reason, wait_s, monotonic() + wait_s)

    def keep_only(self, unsent: Container[Path]) -> None:
        self._failures = {path: failure for path, failure in self._failures.items() if path in unsent}

    def _last(self, files: Files) -> Failure | None:
        failure = self._failures.get(next(iter(files)))
        return failure if failure and failure.files == files else None


def _at_fault(error: BaseException | None) -> str:
    while error and not isinstance(error, OSError | MemoryError):
        error = error.__context__
    return "system" if error else "contents"
