"""The checks that readers of binary formats share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError, describe_missing


def checked_array(path: Path, name: str, value: object) -> Counts:
    """One or two dimensions of finite real numbers, in this machine's byte order."""
    array = np.asarray(value)
    if array.dtype.kind not in "iuf" or array.ndim not in (1, 2) or not array.size:
        raise InputError(
            f"{path}: {name} is {array.dtype} of shape {array.shape}, "
            "expected real numbers in one or two dimensions"
        )
    array = array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.dtype.kind == "f" and not (finite := np.isfinite(array)).all():
        index = tuple(map(int, np.unravel_index(finite.argmin(), array.shape)))
        raise InputError(f"{path}: {name} has {array[index]} at index {index}, expected finite numbers")
    return array


@contextmanager
def decoding(path: Path, expected: str) -> Iterator[None]:
    """These libraries raise errors of any class on a damaged file, bare `Exception` among them."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.filterwarnings("error", message=".*truncated")
            yield
    except InputError:
        raise
    except ModuleNotFoundError as error:
        raise InputError(f"{path}: {describe_missing(error)}") from error
    except Exception as error:
        raise InputError(f"{path}: the file is cut short, damaged or not {expected} ({error})") from error
