"""The SPE files of Princeton Instruments: version 2 from WinSpec, and version 3 from LightField."""

from contextlib import suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError, needs_extra
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.camera import calibrated_nm, from_frames, less_background
from shotline.instruments.readers.meaning.parts import side_by_side
from shotline.instruments.readers.unpacking.capped import run_capped
from shotline.instruments.recording import Recording

_HEADER_BYTES = 4100
_MARK_AT, _MARK = 2996, b"\x67\x45\x23\x01"
_SETTINGS = {
    "exposure_s": ("ShutterTiming/ExposureTime", 1e-3),
    "detector_temperature_c": ("Temperature/Reading", 1),
    "intensifier_gain": ("Intensifier/Gain", 1),
}


def detect(file: SpectrumFile) -> bool:
    """The only mark lies deep in the header, and old files lack it. Gamma spectra named .spe are text."""
    if b"\0" not in file.start:
        return False
    with suppress(OSError), file.path.open("rb") as content:
        content.seek(_MARK_AT)
        return content.read(len(_MARK)) == _MARK or file.path.suffix.lower() == ".spe"
    return False


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    path = file.path
    if not find_spec("spexread"):
        raise InputError(needs_extra(f"{path}: an SPE file", "spexread", "spe"))
    found = run_capped(path, "a Princeton Instruments SPE file", _parse)
    regions, tracks = found["regions"], found["tracks"]
    axes = [region["wavelength_nm"] for region in regions]
    if len(regions) > 1 and all(np.array_equal(axis, axes[0]) for axis in axes):
        if len({region["frames"].shape[2] for region in regions}) > 1:
            raise InputError(f"{path}: found regions of different widths. Export one region")
        frames = np.concatenate([region["frames"] for region in regions], axis=1)
        regions, tracks = [{"frames": frames, "wavelength_nm": axes[0]}], len(regions)
    parts = [
        from_frames(
            path,
            "Princeton Instruments SPE",
            region["frames"],
            options,
            wavelength_nm=region["wavelength_nm"],
            tracks=tracks,
            housekeeping=found["housekeeping"],
        )
        for region in regions
    ]
    recording = parts[0] if len(parts) == 1 else _as_channels(path, parts)
    return less_background(recording) if found["corrected"] else recording


def _as_channels(path: Path, parts: list[Recording]) -> Recording:
    """Regions that cover separate wavelengths, side by side."""
    alike = all(part.wavelength_nm is not None and len(part.shots) == len(parts[0].shots) for part in parts)
    joined = side_by_side(parts) if alike else None
    if joined is None or joined.wavelength_nm is None or (np.diff(joined.wavelength_nm) < 0).any():
        raise InputError(f"{path}: found {len(parts)} regions that make no one spectrum. Export one region")
    return joined


def _parse(path: Path) -> dict[str, Any]:
    from spexread.structdef import SPEInfoHeader

    content = path.read_bytes()
    if len(content) < _HEADER_BYTES:
        raise ValueError("it ends within its header")
    header = SPEInfoHeader.from_buffer_copy(content)
    return _version_3(path, content, header) if header.file_header_ver >= 3 else _version_2(content, header)


def _version_2(content: bytes, header: Any) -> dict[str, Any]:
    """From the header alone: spexread's model finds no data where NumROI is 0, which means one region."""
    from spexread.structdef import EnumDataType

    shape = (header.NumFrames, header.ydim, header.xdim)
    kind = np.dtype(EnumDataType(header.datatype).name).newbyteorder("<")
    size = shape[0] * shape[1] * shape[2]
    if min(shape) < 1 or _HEADER_BYTES + size * kind.itemsize > len(content):
        raise ValueError("it has no room for its {} frames of {} × {}".format(*shape))
    area, calibration = header.ROIinfblk[0], header.xcalibration
    on_sensor = not header.SpecGlueFlag and area.endx - area.startx + 1 == area.groupx * header.xdim
    first, binning = (area.startx, area.groupx) if on_sensor else (1, 1)
    coefficients = list(calibration.polynom_coeff)[: calibration.polynom_order + 1]
    region = {
        "frames": np.frombuffer(content, kind, size, _HEADER_BYTES).reshape(shape),
        "wavelength_nm": calibrated_nm(coefficients, first, binning, header.xdim),
    }
    housekeeping = {"exposure_s": header.exp_sec, "detector_temperature_c": header.DetTemperature}
    with suppress(ValueError):  # WinSpec writes the month in the computer's language
        day = header.date.decode()
        local, utc = (
            datetime.strptime(f"{day} {clock.decode()} +0000", "%d%b%Y %H%M%S %z").timestamp()
            for clock in (header.ExperimentTimeLocal, header.ExperimentTimeUTC)
        )
        zone_s = (local - utc + 11 * 3600) % 86400 - 11 * 3600  # the date is the local one
        housekeeping["time"] = local - zone_s
    return {
        "regions": [region],
        "tracks": max(header.NumROI, 1),
        "housekeeping": housekeeping,
        "corrected": bool(header.BackGrndApplied),
    }


def _version_3(path: Path, content: bytes, header: Any) -> dict[str, Any]:
    from spexread.parsing import _parse_tracked_metadata, parse_spe_data, parse_spe_metadata

    if not _HEADER_BYTES < header.XMLOffset < len(content):
        raise ValueError("its footer is missing")
    footer = ElementTree.fromstring(content[header.XMLOffset :])
    info = parse_spe_metadata(path)
    frame = info.FrameInfo
    filled, size = sum(area.stride for area in frame.ROIs), frame.count * frame.stride
    if not 0 < filled <= frame.stride or not 0 < size <= header.XMLOffset - _HEADER_BYTES:
        raise ValueError(f"it has no room for its {frame.count} frames")
    # spexread opens the file again for each frame, so it is asked only how the first one lies.
    first = info.model_copy(update={"FrameInfo": frame.model_copy(update={"count": 1})})
    frames = np.frombuffer(content, np.uint8, size, _HEADER_BYTES).reshape(frame.count, -1)
    parts = np.split(frames, np.cumsum([area.stride for area in frame.ROIs]), axis=1)
    regions = [
        _region(part.view(array.dtype).reshape(frame.count, area.height, area.width), array, area, info)
        for part, array, area in zip(parts, parse_spe_data(path, first), frame.ROIs, strict=False)
    ]
    corrected = _setting(footer, "BackgroundCorrection/Enabled") == "True"
    tracked = {} if frame.metaformat_index is None else _parse_tracked_metadata(path, info)
    housekeeping = _housekeeping(footer, info, tracked)
    return {"regions": regions, "tracks": 1, "housekeeping": housekeeping, "corrected": corrected}


def _region(frames: Counts, array: Any, area: Any, info: Any) -> dict[str, Any]:
    """The calibration lists either the region's own pixels, or all columns of the sensor."""
    if "wavelength" not in array.coords:
        return {"frames": frames, "wavelength_nm": None}
    (along,) = array["wavelength"].dims
    listed_nm, columns = info.Calibrations.wl, array[along].to_numpy()
    if len(listed_nm) != len(columns):
        even = area.sensor_mapping is not None and area.sensor_mapping.xBin % 2 == 0
        centres = columns - 0.5 * even
        listed_nm = np.interp(centres, np.arange(len(listed_nm)), listed_nm, np.nan, np.nan)
    return {"frames": np.moveaxis(frames, array.dims.index(along), -1), "wavelength_nm": listed_nm}


def _setting(footer: ElementTree.Element, name: str) -> str | None:
    return footer.findtext(".//{*}" + name.replace("/", "/{*}"))


def _housekeeping(footer: ElementTree.Element, info: Any, tracked: dict[str, Counts]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, (name, factor) in _SETTINGS.items():
        with suppress(ValueError):
            found[key] = float(_setting(footer, name) or "") * factor
    if (origin := footer.find(".//{*}Origin[@created]")) is not None:
        with suppress(ValueError):
            found["time"] = datetime.fromisoformat(origin.attrib["created"]).timestamp()
    if "exposure_start" in tracked:
        start_s = info.MetaFormat.MetaBlock[0].exposure_start.dt.timestamp()
        found["time"] = (start_s + tracked["exposure_start"]).tolist()
    # spexread takes the width to come first, whatever order the footer gives.
    gates = [tracked[name].tolist() for name in ("gate_width", "gate_delay") if name in tracked]
    for element, values in zip(footer.iterfind(".//{*}MetaBlock/{*}GateTracking"), gates, strict=False):
        found["delay_ns" if element.get("component") == "Delay" else "gate_ns"] = values
    return found
