"""Where a kernel's machine code is kept between runs, and when it is stale."""

import hashlib
import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from numba.core import caching, config

_caching: Any = caching
_IMPORT = re.compile(r"^from (shotline[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class _ReadOnlyLocator(caching.InTreeCacheLocator):
    """The `__pycache__` beside the source. numba's own locators pass over a folder that they cannot write."""

    def ensure_cache_path(self) -> None:
        pass


class _Locators(caching.CompileResultCacheImpl):
    _locator_classes = (*_caching.CacheImpl._locator_classes, _ReadOnlyLocator)  # type: ignore[assignment]


class KernelCache(caching.FunctionCache):
    """numba's cache, which also reads the kernels that were compiled into a read-only install."""

    _impl_class = _Locators

    def __init__(self, function: Callable[..., Any]) -> None:
        _caching.FunctionCache.__init__(self, function)
        source = Path(inspect.getfile(function))
        self._cache_file: Any = self._index(self._cache_path, source)
        self._installed = self._index(source.parent / "__pycache__", source)

    def _index(self, folder: Path, source: Path) -> Any:
        """numba's own stamp covers only the function's file, and would keep a stale copy of a callee."""
        index = _caching.IndexDataCacheFile(str(folder), self._impl.filename_base, _stamp(source))
        # The version is compared first. Unpickling the rest of a stale index fails if a class was renamed.
        index._version += f" {_stamp(source)}"
        return index

    def is_waiting(self) -> bool:
        """Whether it holds nothing yet, and can be written."""
        is_empty = not (self._cache_file._load_index() or self._installed._load_index())
        return is_empty and os.access(self._cache_path, os.W_OK)

    def _load_overload(self, signature: Any, context: Any) -> Any:
        key = cast(Any, self)._index_key(signature, context.codegen())
        code = self._cache_file.load(key) or self._installed.load(key)
        return code and cast(Any, self._impl).rebuild(context, code)

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):  # the disk is read-only or full
            _caching.FunctionCache.save_overload(self, signature, code)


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
