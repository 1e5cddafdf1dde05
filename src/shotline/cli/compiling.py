"""Progress on standard error while kernels compile."""

import logging
import sys

from shotline.cli.display import notice
from shotline.progress import KERNEL_LOG

FIRST_KERNEL = "clean_frames"
NOTE = "Compiling the kernels for their first use. Later runs are quick."


class _Progress(logging.Handler):
    """A line for each kernel. Away from a terminal, only a first start is long enough to be worth them."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        if self.count or record.args == (FIRST_KERNEL,) or sys.stderr.isatty():
            self.count += 1
            if self.count == 1:
                notice(NOTE)
            notice(f"{self.count:4} {record.getMessage()}")


def show_compiling() -> None:
    KERNEL_LOG.setLevel(logging.INFO)
    KERNEL_LOG.handlers = [_Progress()]
