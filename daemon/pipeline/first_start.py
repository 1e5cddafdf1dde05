"""The first start after installing, which compiles the kernels in three processes.

Preprocessing and identification are the same for any instrument, and each takes about a third of the time.
A process for each compiles it into the cache, by running this module.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from shotline.instruments.description import Instrument
from shotline.kernels.chain import Chain
from shotline.kernels.compiled import awaits_compiling
from shotline.kernels.fused import clean_frames
from shotline.models.identification.identifier import Identifier
from shotline.models.identification.search import search
from shotline.progress import announce_compiling

USERS = {clean_frames.__name__: Chain, search.__name__: Identifier}
"""What compiles each of the two kernels when it is built."""


@contextmanager
def compiling_aside() -> Iterator[bool]:
    """Gives whether this is a first start, and if so ends when the other processes have.

    Should one fail, its kernels are compiled here when first used.
    """
    if not awaits_compiling(clean_frames):
        yield False
        return
    with ExitStack() as stack:
        processes, quiet = [], subprocess.DEVNULL
        for kernel in USERS:
            announce_compiling(kernel)
            command = sys.executable, "-P", "-m", __name__, kernel
            processes.append(
                stack.enter_context(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))
            )
            stack.callback(processes[-1].kill)
        yield True
        for process in processes:
            process.wait()


if __name__ == "__main__":
    channel = {"name": "any", "pixels": 64, "polynomial_nm": (390, 0.1)}
    USERS[sys.argv[1]](Instrument.model_validate({"name": "any", "saturation": 1, "channels": [channel]}))
    os._exit(0)  # tidying up would keep the first process waiting
