"""A real daemon in a child process, for tests and checks."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from shotline.arguments import as_list
from shotline.daemon.client.requests import status
from shotline.daemon.client.sender import Sender
from shotline.daemon.client.subscriber import Subscriber
from shotline.daemon.protocol.wire import Fields
from shotline.daemon.signals import require_posix
from shotline.errors import DaemonError, InputError
from shotline.instruments.description import Instrument
from shotline.models.files import Models
from shotline.progress import announce_compiling

COMMAND = sys.executable, "-P", "-m", "shotline"
PORT_TRIES = 5
STOP_S = 10


@dataclass(frozen=True)
class ChildDaemon:
    """A daemon that `start_daemon` runs.

    Attributes:
        address: its HOST:PORT.
        data: the folder of its journal, for `Archive`, `export` and `report`.
        log: the file of its log, with a JSON object on each line.
        process: its process, to send signals to.
    """

    address: str
    data: Path
    log: Path
    process: subprocess.Popen[bytes]

    def sender(self, source: str = "instrument") -> Sender:
        """A new sender to it. Leaving its `with` block waits until every frame is on disk."""
        return Sender(self.address, source)

    def subscriber(self, since: int | None = 0) -> Subscriber:
        """A new subscriber to its results, by default from the first."""
        return Subscriber(self.address, since)

    def status(self) -> Fields:
        """Its instrument, models, counts, backlog and alarms."""
        return status(self.address, timeout_s=30)


@contextmanager
def start_daemon(
    instrument: str | Path | Instrument,
    models: Models = (),
    *,
    arguments: Sequence[object] = (),
    folder: str | Path | None = None,
    timeout_s: float = 300,
) -> Iterator[ChildDaemon]:
    """A context manager that runs `shotline serve` on free loopback ports, and always stops it at the end.

    It gives a `ChildDaemon` once that is ready. Variables such as SHOTLINE_METRICS do not reach the daemon.

    Args:
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        models: one or several names, paths or `Model`s. By default, those that the instrument lists.
        arguments: more of the command's options, such as `["--burst-timeout", 2]`.
        folder: where `data/` and `daemon.log` go and stay. By default, a temporary folder that is deleted.
        timeout_s: how long it may take to start. The first start compiles the kernels.

    Raises:
        InputError: the daemon refuses its instrument or models.
        DaemonError: it ends for another reason, or is not ready in time. The message ends with its log.
    """
    require_posix()
    # They describe the user's own daemon, whose ports and keys this one must not take.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SHOTLINE_")}
    with ExitStack() as stack:
        home = Path(folder or stack.enter_context(tempfile.TemporaryDirectory(prefix="shotline-"))).resolve()
        home.mkdir(parents=True, exist_ok=True)
        data, log = home / "data", home / "daemon.log"
        options = [*_setup_options(instrument, models, home), *map(str, arguments)]
        for _ in range(PORT_TRIES):  # another program may take the port before the daemon does
            address = free_address()
            command = [*COMMAND, "serve", *options, "--data", str(data), "--listen", address]
            log.write_bytes(b"")
            with log.open("ab") as file:
                process = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, env=environment
                )
            stack.callback(_stop, process)
            if _becomes_ready(process, log, timeout_s):
                yield ChildDaemon(address, data, log, process)
                return
            if f"cannot listen on {address}" not in _read(log):
                break
        raise _failure(process, _read(log), timeout_s)


def free_address() -> str:
    """A HOST:PORT on loopback that is free now."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def _setup_options(instrument: str | Path | Instrument, models: Models, folder: Path) -> Iterator[str]:
    """What is only in memory is saved in the folder."""
    if isinstance(instrument, Instrument):
        tables = instrument.model_dump(mode="json", exclude_none=True)
        tables["channels"] = {channel.pop("name"): channel for channel in tables["channels"]}
        tables["lines"] = {"names": list(instrument.lines)}
        instrument = folder / "instrument.toml"
        instrument.write_text(tomlkit.dumps(tables), encoding="utf-8")
    yield f"--instrument={instrument}"
    for model in as_list(models):
        if isinstance(model, str | Path):
            yield f"--model={model}"
        else:
            model.save(path := folder / f"{model.digest}.npz")
            yield f"--model={path}"


def _becomes_ready(process: subprocess.Popen[bytes], log: Path, timeout_s: float) -> bool:
    """Its own log tells, since an answer on the port might come from another daemon."""
    deadline, announced = time.monotonic() + timeout_s, 0
    while process.poll() is None and time.monotonic() < deadline:
        for kernel in re.findall(r'"event": "compiling (\w+)"', text := _read(log))[announced:]:
            announce_compiling(kernel)
            announced += 1
        if '"event": "ready"' in text:
            return True
        time.sleep(0.02)
    return False


def _failure(process: subprocess.Popen[bytes], log: str, timeout_s: float) -> Exception:
    if process.returncode is None:
        return DaemonError(f"the daemon is not ready after {timeout_s:g} s. Its log:\n{log}")
    if (last := log.rpartition("\n")[2]).startswith("error: "):
        return InputError(last.removeprefix("error: "))
    return DaemonError(f"the daemon ended with status {process.returncode}. Its log:\n{log}")


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace").strip()


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_S)
    finally:
        process.kill()
        process.wait()
