"""The one way in which the project compiles a function with numba."""

import hashlib
import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching, config

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_IMPORT = re.compile(r"^from (shotline[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def compiled(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the machine code on disk where that is possible.

    Arithmetic is IEEE as written: no fastmath, and dividing by zero gives inf or NaN.
    Indices are not checked.
    """
    return _compile(function)


def compiled_loosely(function: Function) -> Function:
    """As `compiled`, but sums may be reordered, in a way that depends only on their length."""
    return _compile(function, fastmath={"reassoc", "contract"})


def _compile(function: Function, **options: Any) -> Function:
    dispatcher: Any = njit(**_OPTIONS, **options)(function)
    with suppress(RuntimeError):  # no folder is writable
        dispatcher._cache = _cache_for(function)
    return cast(Function, dispatcher)


def _cache_for(function: Callable[..., Any]) -> Any:
    """numba's own cache watches only the function's file, and would keep a stale copy of a callee."""
    store = cast(Any, caching).FunctionCache(function)
    stamp = _stamp(Path(inspect.getfile(function)))
    store._cache_file._source_stamp = stamp
    # The version is compared first. Unpickling the rest of a stale index fails if a class has been renamed.
    store._cache_file._version += f" {stamp}"
    return store


@cache
def _stamp(source: Path) -> tuple[str, bool]:
    """A hash of a source file and of all that it imports from the project, and whether bounds are checked."""
    digest, files = hashlib.sha256(), [source]
    for file in files:
        text = file.read_text(encoding="utf-8")
        digest.update(text.encode())
        for package, names in _IMPORT.findall(text):
            for name in package, *(f"{package}.{each}" for each in re.findall(r"\w+", names)):
                imported = getattr(sys.modules.get(name), "__file__", None)
                if imported and Path(imported) not in files:
                    files.append(Path(imported))
    return digest.hexdigest(), bool(cast(Any, config).BOUNDSCHECK)
