"""The one way in which the project compiles a function with numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from shotline.kernels.disk_cache import KernelCache
from shotline.kernels.dispatcher import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_INHERITED: dict[str, Any] = {"fastmath": False, "_nrt": True, "forceinline": False}
"""Unless they are stated, a function takes these from whichever first calls it."""


def compiled(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the machine code on disk where that is possible.

    Arithmetic is IEEE as written: no fastmath, and dividing by zero gives inf or NaN.
    Indices are not checked. Write loops: array expressions and most of numpy are slow to compile.
    One that fills its caller's arrays is called a few µs sooner than one that returns its own.
    """
    return _compile(function)


def compiled_loosely(function: Function) -> Function:
    """As `compiled`, but sums may be reordered, in a way that depends only on their length."""
    return _compile(function, fastmath={"reassoc", "contract"})


def inlined(function: Function) -> Function:
    """As `compiled`, but always part of its caller. It must neither make nor return an array."""
    return _compile(function, _nrt=False, forceinline=True)


def awaits_compiling(kernel: Callable[..., Any]) -> bool:
    """Whether it has never been compiled, and there is a cache through which processes can share kernels."""
    dispatcher: Any = kernel
    return (
        not dispatcher.overloads
        and isinstance(dispatcher._cache, KernelCache)
        and dispatcher._cache.is_waiting()
    )


def _compile(function: Function, **options: Any) -> Function:
    dispatcher = Kernel(function, _OPTIONS | _INHERITED | options)
    with suppress(RuntimeError):  # the function has no source file
        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)
