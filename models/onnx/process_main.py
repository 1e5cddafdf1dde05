"""The process that runs one network. Its standard input is a socket, and it ends when that closes.

It is sent the network and a trial spectrum, and answers in JSON with its outputs, classes and type of input,
or an error. Then it answers each spectrum of each batch with bare doubles, which are NaN if it failed.
"""

import json
import signal
import socket
from contextlib import suppress

import numpy as np
import psutil

from shotline.models.onnx import limits
from shotline.models.onnx.limits import receive, send


def allow(cpu_s: float) -> None:
    """After this much more processor time the kernel ends the process, even inside one operator."""
    signal.setitimer(signal.ITIMER_PROF, cpu_s)


def limit_memory(content: bytes) -> None:
    import resource  # not on Windows, where every module must still import

    most = psutil.Process().memory_info().vms + limits.MEMORY_BYTES
    most += limits.MEMORY_PER_FILE_BYTE * len(content)
    with suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def work(link: socket.socket) -> None:
    content, trial = bytes(receive(link)), np.frombuffer(receive(link))
    try:
        from shotline.models.onnx.session import Session

        limit_memory(content)
        allow(limits.load_cpu_s(content))
        session = Session(content, len(trial))
        allow(limits.SHOT_CPU_S)
        widths = dict(zip(session.names, map(len, session.run(trial)), strict=True))
    except Exception as error:  # onnxruntime's errors have no base of their own
        reason = limits.NEEDS_EXTRA if isinstance(error, ImportError) else " ".join(str(error).split())
        return send(link, json.dumps(reason[:400] or type(error).__name__).encode())
    send(link, json.dumps([widths, session.classes, session.dtype.str]).encode())
    failed = np.full(sum(widths.values()), np.nan)
    while True:
        for spectrum in np.frombuffer(receive(link), session.dtype).reshape(-1, len(trial)):
            allow(limits.SHOT_CPU_S)
            try:
                values = np.concatenate(session.run(spectrum), dtype=np.float64)
            except Exception:
                values = failed
            link.sendall((values if len(values) == len(failed) else failed).data)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service manager's is for the daemon, which needs us yet
    with suppress(EOFError, ConnectionError):
        work(socket.socket(fileno=0))
