"""Questions to the daemon."""

import os
import time
import uuid
from pathlib import Path
from typing import Self

import zmq

from shotline.daemon.network.addresses import connect
from shotline.daemon.network.keys import proof_of_control, read_client_key, read_control_secret
from shotline.daemon.protocol.wire import (
    DEFAULT_ADDRESS,
    MAX_MESSAGE_BYTES,
    VERSION,
    WHY_SILENT,
    Fields,
    pack,
    split_address,
    unpack,
)
from shotline.errors import DaemonError, InputError


class Link:
    """Asks the daemon questions. Each may be asked twice without harm, so silence is met by asking again."""

    RETRY_S = 1.0

    def __init__(self, address: str = DEFAULT_ADDRESS, key: str | Path | None = None) -> None:
        self.address, self.key = address, read_client_key(key)
        self.host, port = split_address(address)
        self._socket = connect(zmq.DEALER, self.host, port, self.key)

    def ask(self, question: str, timeout_s: float, **fields: object) -> Fields:
        request = fields.setdefault("request", uuid.uuid4().hex)
        packed = pack({"v": VERSION, "type": question, **fields})
        deadline = time.monotonic() + timeout_s
        while (wait_s := min(deadline - time.monotonic(), self.RETRY_S)) > 0:
            if not self._socket.poll(int(wait_s * 1000), zmq.POLLOUT):
                continue
            try:
                self._socket.send(packed, zmq.DONTWAIT)
            except zmq.Again:
                continue
            while self._socket.poll(int(wait_s * 1000)):
                reply = unpack(self._socket.recv())
                if reply["type"] == "error":
                    raise InputError(f"the daemon at {self.address} refuses: {reply['reason']}")
                if reply.pop("request", None) == request:
                    return reply
        raise DaemonError(f"no daemon answers at {self.address}. {WHY_SILENT}")

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def status(address: str = DEFAULT_ADDRESS, timeout_s: float = 3.0, key: str | Path | None = None) -> Fields:
    """A daemon's instrument, models, counts, backlog and alarms, as `shotline status --json` prints them.

    Args:
        address: the daemon's HOST:PORT.
        timeout_s: how long to wait before raising `DaemonError`.
        key: a client's key file, for a daemon with keys. By default, the file that SHOTLINE_KEY names.
    """
    with Link(address, key) as link:
        return link.ask("status", timeout_s)


def request_swap(
    link: Link, description: bytes | None, models: list[bytes] | None, back: bool = False
) -> Fields:
    """Ask a daemon to swap. Gives what it then runs."""
    if len(description or b"") + sum(map(len, models or ())) > MAX_MESSAGE_BYTES - 4096:
        raise InputError(
            f"over the limit of {MAX_MESSAGE_BYTES // 2**20} MB for a swap. Replace the daemon's own files "
            "instead, and send it SIGHUP"
        )
    fields: Fields = {"request": uuid.uuid4().hex, "instrument": description, "models": models, "back": back}
    if folder := link.ask("hello", 3).get("control_folder"):
        fields["proof"] = proof_of_control(read_control_secret(Path(os.fsdecode(folder))), **fields)
    return link.ask("swap", 120, **fields)
