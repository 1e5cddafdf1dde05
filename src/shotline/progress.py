"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, float | None, float], None]
"""It is called with a stage's name, its total work or None, and the work just done."""


def no_progress(stage: str, total: float | None, done: float) -> None:
    """The `Progress` of a caller who shows none."""
