"""Reading spectrum files."""

from shotline.instruments.readers.registry import read_bursts, read_recording

__all__ = ["read_bursts", "read_recording"]
