"""With this folder on PYTHONPATH, every Python process shows shotline an imitation of Windows.

Libraries keep the real `sys`, `os`, `signal` and `socket`, since their Windows halves cannot run here.
"""

import builtins
import errno
import io
import os
import signal
import socket
import stat
import sys
import warnings
from contextlib import suppress

import psutil

ABSENT = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}
HIDDEN = {
    os: """O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK chown fchmod fdatasync fork getegid geteuid getgid
        getloadavg getuid killpg mkfifo nice pread pwrite register_at_fork sched_getaffinity sched_yield
        set_blocking setpriority setsid statvfs sync sysconf uname""",
    signal: """ITIMER_REAL SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGURG SIGUSR1 SIGUSR2 SIG_BLOCK
        SIG_SETMASK SIG_UNBLOCK alarm pause pthread_kill pthread_sigmask setitimer""",
    socket: "AF_UNIX MSG_DONTWAIT SO_REUSEPORT",
}
real_import, real_stat = builtins.__import__, os.stat


class Disguised:
    def __init__(self, module, **changes):
        vars(self).update(changes, _module=module)

    def __getattr__(self, name):
        if name in HIDDEN.get(self._module, "").split():
            raise AttributeError(f"Windows has no {self._module.__name__}.{name}")
        return getattr(self._module, name)

    def __setattr__(self, name, value):
        setattr(self._module, name, value)


def refuse(path):
    raise PermissionError(errno.EACCES, "Windows denies access", os.fspath(path))


def open_no_folder(path, *arguments):
    return refuse(path) if os.path.isdir(path) else os.open(path, *arguments)  # noqa: PTH112


DISGUISES = {
    "os": Disguised(os, name="nt", open=open_no_folder),
    "signal": Disguised(signal),
    "socket": Disguised(socket),
    "sys": Disguised(sys, platform="win32"),
}


def disguising_import(name, globals=None, locals=None, fromlist=(), level=0):
    if str((globals or {}).get("__package__")).startswith("shotline"):
        if name in ABSENT:
            raise ModuleNotFoundError(f"Windows has no {name}", name=name)
        if name in DISGUISES:
            return DISGUISES[name]
    return real_import(name, globals, locals, fromlist, level)


def stat_open_to_all(*arguments, **options):
    fields, named = real_stat(*arguments, **options).__reduce__()[1]
    return os.stat_result((fields[0] | 0o666 * stat.S_ISREG(fields[0]), *fields[1:]), named)


def sparing_open_files(change):
    def guarded(*paths, **options):
        with suppress(psutil.Error):
            held = {each.path for each in psutil.Process().open_files()}
            for path in held.intersection(os.path.realpath(each) for each in paths):
                refuse(path)
        return change(*paths, **options)

    return guarded


builtins.__import__, os.stat = disguising_import, stat_open_to_all
os.rename, os.replace, os.unlink = map(sparing_open_files, (os.rename, os.replace, os.unlink))
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(encoding="cp1252", errors="strict", newline="\r\n")
warnings.filterwarnings("error", category=EncodingWarning, module="shotline")
