"""The SIF files of Andor Solis."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.camera import calibrated_nm, from_frames, less_background
from shotline.instruments.readers.unpacking.binary import decoding
from shotline.instruments.recording import Recording

MAX_HEADER_BYTES = 4_000_000
"""This bounds the time and memory of sif_parser, which is plain Python. A frame takes 11 bytes of it."""

_OPENING = b"Andor Technology Multi-Channel File\n"
_SECTIONS = ("reference", "background", "live", "source")
_FIVE_SECTIONS_SINCE = 65567
_AREA = re.compile(rb"\n6553\d (\d+) \d+ (\d+) \d+ \d+ \d+")
_NO_TEMPERATURE = -999


def detect(file: SpectrumFile) -> bool:
    return file.start.startswith(_OPENING)


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    with decoding(file.path, "an Andor SIF file"):
        sections = _sections(file.path.read_bytes())
    signal, background = sections["signal"], sections.get("background")
    check_quantities(file.path, signal["axis"], signal["quantity"], options)
    recording = from_frames(
        file.path,
        "Andor SIF",
        signal["frames"],
        options,
        wavelength_nm=signal["wavelength_nm"],
        darks=background["frames"] if background and not is_corrected(signal["quantity"]) else None,
        tracks=signal["tracks"],
        housekeeping=signal["housekeeping"],
    )
    return less_background(recording) if is_corrected(signal["quantity"]) else recording


def is_corrected(quantity: str) -> bool:
    """As in `Counts (Bg Corrected)`."""
    return bool(re.search(r"(bg|background)\W*corr", quantity, re.IGNORECASE))


def check_quantities(path: Path, axis: str, quantity: str, options: ReadOptions) -> None:
    """Refuse what Solis can save besides emission against wavelength."""
    if options.axis not in ("pixel", "none") and re.search("raman|wave ?number|energy", axis.lower()):
        raise InputError(f"{path}: the axis is {axis[:40]!r}, expected wavelengths or pixel numbers")
    if re.search("transmit|absor|reflect", quantity.lower()):
        raise InputError(f"{path}: the values are {quantity[:40]!r}, expected counts")


class _Bounded(io.BytesIO):
    """At the end of a file, sif_parser would ask for the next byte for ever."""

    def read(self, size: int | None = -1, /) -> bytes:
        if len(content := super().read(size)) != size:
            raise EOFError(f"its header ends early, or is over {MAX_HEADER_BYTES:,} bytes")
        return content


def _sections(content: bytes) -> dict[str, Any]:
    """After the signal, each section follows a line with 1. A line with 0 stands for an absent one."""
    signal, rest = _section(content)
    sections = {"signal": signal}
    for name in _SECTIONS if signal["version"] >= _FIVE_SECTIONS_SINCE else _SECTIONS[:2]:
        flag, line_end, rest = rest.partition(b"\n")
        if not line_end or flag.strip() not in (b"0", b"1"):
            raise ValueError(f"found no start of its {name} section")
        if int(flag):
            sections[name], rest = _section(_OPENING + b"65538 1\n" + rest)
    return {name: sections[name] for name in ("signal", "background") if name in sections}


def _section(content: bytes) -> tuple[dict[str, Any], bytes]:
    """The first section, and what follows it. The library's public functions read only a file's signal."""
    from sif_parser._sif_open import _open

    _, (pixels, rows), count, info = _open(_Bounded(content[:MAX_HEADER_BYTES]))
    start, size = info["offset"], count * rows * pixels
    if min(count, rows, pixels) < 1 or start + 4 * size > len(content):
        raise ValueError(f"it has no room for its {count} frames of {rows} × {pixels}")
    tracks = info["NumberOfSubImages"]
    spans = set(_AREA.findall(content, 0, start)[-tracks:])
    if len(spans) != 1 or rows * pixels != info["ImageLength"]:
        raise ValueError("its tracks differ in size")
    own = {tuple(value) for key, value in info.items() if key.startswith("Calibration_data_for_frame")}
    if len(own) > 1:
        raise ValueError("each frame has other wavelengths. Export the glued spectrum")
    coefficients = own.pop() if own else info.get("PixelCalibration") or info.get("Calibration_data") or ()
    section = {
        "version": info["SifVersion"],
        "frames": np.frombuffer(content, "<f4", size, start).reshape(count, rows, pixels),
        "tracks": tracks,
        "wavelength_nm": calibrated_nm(coefficients, int(spans.pop()[0]), info["xbin"], pixels),
        "axis": info["FrameAxis"].decode("latin-1"),
        "quantity": info["DataType"].decode("latin-1"),
        "housekeeping": _housekeeping(info, count),
    }
    return section, content[start + 4 * size :]


def _housekeeping(info: dict[str, Any], count: int) -> dict[str, object]:
    """Frames are stamped in microseconds from the start, or else follow at the kinetic cycle time."""
    after_s = np.array([info[f"timestamp_of_{frame}"] for frame in range(count)], np.float64) / 1e6
    after_s = after_s if after_s.any() else info["StackCycleTime"] * np.arange(count)
    temperature_c = info["DetectorTemperature"]
    found = {
        "time": (info["ExperimentTime"] + after_s).tolist(),
        "exposure_s": info["ExposureTime"],
        "accumulations": info["AccumulatedCycles"],
        "detector_temperature_c": None if temperature_c == _NO_TEMPERATURE else temperature_c,
    }
    if not 0 < info["ExperimentTime"] < 2**32:
        del found["time"]
    if "GateDelay" in info and info["GateWidth"]:
        found |= {"delay_ns": info["GateDelay"] * 1e9, "gate_ns": info["GateWidth"] * 1e9}
        found["intensifier_gain"] = info["GateGain"]
    return found
