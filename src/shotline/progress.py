"""How long work tells its caller how far it is."""

import logging
from collections.abc import Callable

Progress = Callable[[str, float | None, float], None]
"""It is called with a stage's name, its total work or None, and the work just done."""
KERNEL_LOG = logging.getLogger("shotline.kernels")
"""It gets a record at the level INFO for each kernel that is compiled, whose one argument is the name."""


def no_progress(stage: str, total: float | None, done: float) -> None:
    """The `Progress` of a caller who shows none."""


def announce_compiling(kernel: str) -> None:
    KERNEL_LOG.info("compiling %s", kernel)
