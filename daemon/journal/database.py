"""What a journal needs of SQLite and of its disk."""

import os
import sqlite3
import sys
from pathlib import Path, PurePath

from shotline.errors import InputError

OLDEST_SQLITE = 3, 35
LOCKLESS_VFS = "win32-none" if sys.platform == "win32" else "unix-none"
NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afp", "afs", "9p", "ceph", "gluster", "lustre", "sshfs", "dav")


def schema() -> str:
    return (Path(__file__).parents[1] / "schema.sql").read_text(encoding="utf-8")


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(
            f"this Python uses SQLite {sqlite3.sqlite_version}, and writing a journal needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a newer Python, such as one from conda-forge"
        )


def network_file_system(folder: Path) -> str | None:
    """The kind of network file system that holds the folder, if it is on one."""
    import psutil

    mounts = [
        each for each in psutil.disk_partitions(all=True) if folder.resolve().is_relative_to(each.mountpoint)
    ]
    kind = max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype if mounts else ""
    return kind if kind.removeprefix("fuse.").startswith(NETWORK_FILE_SYSTEMS) else None


def error_code(error: BaseException) -> int | None:
    """SQLite's primary result code, such as `sqlite3.SQLITE_FULL`. None for any other error."""
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else extended & 0xFF


def is_unshared(path: Path) -> bool:
    """Whether a reader must do without SQLite's shared memory: no daemon has made it, and we may not."""
    return not Path(f"{path}-shm").exists() and not (
        os.access(path.parent, os.W_OK) and os.access(path, os.W_OK)
    )


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows share goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect_read_only(path: Path, unshared: bool) -> sqlite3.Connection:
    """An `unshared` connection takes no lock and makes no file, so it is right only while nobody writes."""
    options = "mode=ro"
    if unshared:
        options += f"&vfs={LOCKLESS_VFS}" if Path(f"{path}-wal").exists() else "&immutable=1"
    db = sqlite3.connect(f"{file_uri(path.resolve())}?{options}", uri=True, isolation_level=None)
    if unshared:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the log's index in this process
    return db
