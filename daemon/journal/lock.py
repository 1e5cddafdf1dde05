"""One writer for each journal."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from shotline.errors import InputError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The lock ends with the block, or with the process however that ends."""
    with ExitStack() as stack:
        try:
            if sys.platform == "win32":  # which cannot lock a folder
                from filelock import FileLock

                stack.enter_context(FileLock(folder / "journal.lock", timeout=0, thread_local=False))
            else:  # every release locks the folder itself, so that any two exclude each other
                import fcntl

                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, TimeoutError):
            raise InputError(f"{folder}: another daemon is using this folder") from None
        yield
