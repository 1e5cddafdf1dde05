"""Runs a library's parser in another process, where a damaged file cannot hang, swell or crash this one.

The process starts with the first such file and serves all later ones. It ends when this one does.
"""

import atexit
import faulthandler
import gc
import io
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, TypeVar, cast

import msgpack
import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.unpacking.binary import decoding

MAX_MEMORY_BYTES = 2_000_000_000
"""Beyond what the process holds before it reads. Only Linux enforces it."""
BASE_SECONDS, SECONDS_PER_MB = 20.0, 2.0

T = TypeVar("T")

_lock = threading.Lock()
_children: dict[int, subprocess.Popen[bytes]] = {}  # by our process id, since a fork must start its own


def run_capped(path: Path, expected: str, parse: Callable[..., T], *arguments: object) -> T:
    """`parse(path, *arguments)` under a cap on memory and time. Any failure is a one-line `InputError`.

    Args:
        expected: the format, as in "an HDF5 file".
        parse: a function at the top of a module. It takes and returns only None, numbers, text, NumPy
            arrays of numbers or text, and lists and dicts of these. Tuples arrive as lists.
    """
    with decoding(path, expected):
        seconds = BASE_SECONDS + SECONDS_PER_MB * path.stat().st_size / 1e6
    where = [os.fsencode(path), bytes(Path.cwd())]
    request = [parse.__module__, parse.__name__, *where, expected, seconds, arguments]
    with _lock:
        child, start = _child(), time.monotonic()
        try:
            _send(cast(IO[bytes], child.stdin), request)
            error, result = _receive(cast(IO[bytes], child.stdout), path)
        except (EOFError, OSError):
            _stop()
            cause = "it crashed the library that reads it"
            if time.monotonic() - start >= seconds:
                cause = f"reading it took over {seconds:.0f} s"
            error = f"{path}: the file is cut short, damaged or not {expected} ({cause})"
        except BaseException:  # after Ctrl-C, the answer must not be taken for the next file's
            _stop()
            raise
    if error:
        raise InputError(error)
    return cast(T, result)


def stored(dtype: np.dtype[Any], shape: tuple[int, ...], offset: int) -> Any:
    """What a parser returns for an array that lies plainly in its file, to spare it the pipe."""
    return msgpack.ExtType(0, msgpack.packb([dtype.str, shape, offset]))


def _child() -> subprocess.Popen[bytes]:
    child = _children.get(os.getpid())
    if child is None or child.poll() is not None:
        _stop()
        threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        child = _children[os.getpid()] = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | threads | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
    return child


@atexit.register
def _stop() -> None:
    if child := _children.pop(os.getpid(), None):
        with suppress(OSError), child:
            child.kill()


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # some libraries print
    gc.set_threshold(100_000)  # they make many small objects, and few cycles
    for stop in (signal.SIGINT, signal.SIGTERM):  # a service's stop must not pass for a damaged file
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_AS, (held + MAX_MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        _send(answers, _answer(*_receive(sys.stdin.buffer)))


def _answer(
    module: str, name: str, file: bytes, folder: bytes, expected: str, seconds: float, arguments: list[object]
) -> tuple[str, object]:
    """An error or a result."""
    path = Path(os.fsdecode(file))
    faulthandler.dump_traceback_later(seconds, exit=True)  # this timer also ends a loop in compiled code
    try:
        with decoding(path, expected), chdir(folder):
            try:
                return "", getattr(import_module(module), name)(path, *arguments)
            except MemoryError:
                raise ValueError(f"it takes over {MAX_MEMORY_BYTES // 10**6:,} MB of memory") from None
    except InputError as error:
        return " ".join(str(error).splitlines())[:2000], None
    finally:
        faulthandler.cancel_dump_traceback_later()


def _send(pipe: IO[bytes], message: object) -> None:
    """The message with each array's type and shape, and then the arrays' bytes, which spares copies."""
    contents = []

    def described(value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        contents.append(value.ravel().view(np.uint8))  # which fails for objects
        return msgpack.ExtType(0, msgpack.packb([value.dtype.str, value.shape, None]))

    packed = msgpack.packb(message, default=described, unicode_errors="backslashreplace")
    pipe.writelines([len(packed).to_bytes(8), packed, *contents])
    pipe.flush()


def _receive(pipe: IO[bytes], path: Path = Path()) -> Any:
    def array(_: int, description: bytes) -> object:
        dtype, shape, offset = msgpack.unpackb(description)
        if offset is not None:
            with decoding(path, "finished"):
                return np.fromfile(path, dtype, math.prod(shape), offset=offset).reshape(shape)
        value = np.empty(shape, dtype)
        if cast(io.BufferedReader, pipe).readinto(value.ravel().view(np.uint8).data) < value.nbytes:
            raise EOFError
        return value

    size = int.from_bytes(pipe.read(8))
    if not size or len(packed := pipe.read(size)) < size:
        raise EOFError
    return msgpack.unpackb(packed, ext_hook=array, strict_map_key=False)
