"""Reading spectrum files."""

from shotline.instruments.readers.inputs import ReadOptions
from shotline.instruments.readers.registry import read_bursts, read_recording

__all__ = ["ReadOptions", "read_bursts", "read_recording"]
