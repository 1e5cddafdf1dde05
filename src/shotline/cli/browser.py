"""Opening a page in a window. `webbrowser` and `xdg-open` would fall back on a text-mode browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

GRAPHICAL = ("x-www-browser", "firefox", "chromium", "chromium-browser", "google-chrome", "microsoft-edge")
TEXT_MODE = ("www-browser", "lynx", "links", "links2", "elinks", "w3m", "browsh")


def open_page(url: str) -> bool:
    """Whether a browser was started: the one that BROWSER names, or else one for the desktop, if any."""
    names = os.environ.get("BROWSER", "").split(os.pathsep)
    if sys.platform == "darwin":
        names.append("open")
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        names += GRAPHICAL
    for path in filter(None, map(shutil.which, names)):
        if Path(path).name not in TEXT_MODE and Path(path).resolve().name not in TEXT_MODE:
            quiet = subprocess.DEVNULL
            subprocess.Popen([path, url], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
            return True
    return False
