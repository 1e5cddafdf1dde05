"""CURVE keys on disk: the daemon's own, the list of clients with their rights, and a client's file."""

import os
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import zmq
from zmq.utils import z85

from shotline.instruments.errors import InputError

Right = Literal["send", "read", "control"]
RIGHTS: frozenset[Right] = frozenset(get_args(Right))
DAEMON_FILE = "daemon.secret"


class ClientKey(NamedTuple):
    """Each in ZeroMQ's Z85 text."""

    daemon: bytes
    public: bytes
    secret: bytes


def read_client_key(path: str | Path | None) -> ClientKey | None:
    """With no path, the file that SHOTLINE_KEY names, if it is set."""
    path = path or os.environ.get("SHOTLINE_KEY")
    return ClientKey(*_read_keys(Path(path), ClientKey._fields)) if path else None


def read_daemon_secret(folder: Path) -> bytes:
    return _read_keys(folder / DAEMON_FILE, ["secret"])[0]


def read_allowed(folder: Path) -> dict[str, frozenset[Right]]:
    """Each listed public key's rights. A file that cannot be read allows nobody."""
    allowed = {}
    for path in folder.glob("allowed/*.toml"):
        try:
            entry = tomllib.loads(path.read_text(encoding="utf-8"))
            allowed[str(entry["public"])] = RIGHTS.intersection(entry["rights"])
        except (OSError, ValueError, KeyError, TypeError):
            continue
    return allowed


def add_client(folder: Path, name: str, rights: Iterable[Right], out: Path) -> None:
    """List a new client in `folder`, and write its own file to `out`. The daemon's key is made if need be."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise InputError(f"found the name {name!r:.80}, expected letters, digits, dots and dashes")
    listed = folder / "allowed" / f"{name}.toml"
    for path in listed, out:
        if path.exists():
            raise InputError(f"{path} exists. Remove it, or give another name")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    listed.parent.mkdir(mode=0o700, exist_ok=True)
    if not (folder / DAEMON_FILE).exists():
        _write_private(folder / DAEMON_FILE, f"secret = '{zmq.curve_keypair()[1].decode()}'\n")
    key = ClientKey(zmq.curve_public(read_daemon_secret(folder)), *zmq.curve_keypair())
    _write_private(out, "".join(f"{field} = '{value.decode()}'\n" for field, value in key._asdict().items()))
    _write_private(listed, f"public = '{key.public.decode()}'\nrights = {sorted(set(rights))}\n")


def _write_private(path: Path, text: str) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
        file.write(text)


def _read_keys(path: Path, names: Iterable[str]) -> list[bytes]:
    if not path.is_file():
        raise InputError(f"{path}: no such file. `shotline keys` makes it")
    if path.stat().st_mode & 0o007:
        raise InputError(f"{path}: others may read this secret. Run: chmod 600 {path}")
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        keys = [fields[name].encode() for name in names]
        if all(len(key) == 40 and len(z85.decode(key)) == 32 for key in keys):
            return keys
    except Exception:  # whatever it says might quote a secret
        pass
    raise InputError(f"{path}: expected {', '.join(names)}, as `shotline keys` writes them")
