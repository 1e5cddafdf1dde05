"""A posterior's draws, for ArviZ."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from shotline.errors import InputError
from shotline.models.mcmc.posterior import Posterior


def to_arviz(draws: Posterior | str | Path) -> Any:
    """A posterior's draws in the form that the installed ArviZ works on.

    Args:
        draws: what `Archive.posterior(seq)` gives, or a file that `shotline draws --out` wrote.

    Returns:
        A `DataTree` for ArviZ 1, or an `InferenceData` for ArviZ 0. Its `posterior` has each parameter
        (chain, draw).
    """
    try:
        import arviz
    except ImportError:
        raise InputError("this needs ArviZ: pip install arviz") from None
    by_name = draws.by_name() if isinstance(draws, Posterior) else _read(Path(draws))
    if arviz.__version__.startswith("0."):
        return arviz.from_dict(posterior=by_name)
    return arviz.from_dict({"posterior": by_name})


def _read(path: Path) -> dict[str, Any]:
    try:
        return {
            name: np.array(each, float) for name, each in json.loads(path.read_bytes())["posterior"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path}: expected a file from `shotline draws --out`") from None
