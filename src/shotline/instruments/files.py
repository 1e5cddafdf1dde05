"""From a preset's name or a TOML file to an `Instrument`, with the tables it refers to read in."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.inputs import SpectrumFile
from shotline.instruments.readers.meaning.axis import RANGE_NM
from shotline.instruments.readers.registry import read_recording
from shotline.settings import Tables, locate, read_settings, validate

PRESETS = Path(__file__).parent / "presets"
_WAVELENGTH_TABLE = re.compile(rb'(\xef\xbb\xbf)?"?pixel"?[,;\t]"?wavelength_nm"?[\r\n]')
_NOT_FILES = {"reference": ("none", "rock"), "titanium": ("simulated",)}


def load_instrument(name: str | Path) -> Instrument:
    """Load the description of a spectrometer.

    Args:
        name: a preset ("marscode", "chemcam" or "supercam"), or the path of a TOML file such as
            `shotline instrument init` writes. Files that it names are relative to it.

    Returns:
        The `Instrument`, with its wavelength tables, gain and drift references read in.

    Raises:
        InputError: a file is missing, or a key is unknown or has a wrong value.
    """
    path = locate(name, PRESETS, ".toml")
    tables = read_settings(path, PRESETS, _resolve_paths)
    gain = tables.pop("gain", None)
    drift = _table(tables, "drift")
    spectra = {key: drift.pop(key) for key in _NOT_FILES if isinstance(drift.get(key), Path)}
    tables["channels"] = [{"name": key} | _with_axis(table) for key, table in _channels(tables, path).items()]
    instrument = validate(Instrument, tables, path)
    _check_range(instrument, path)

    if gain is not None:
        tables["gain_known"] = True
        for channel, part in zip(tables["channels"], _gains(gain, instrument, path), strict=True):
            channel["gain"] = part
    for key, file in spectra.items():
        drift[key] = _mean_spectrum(file, instrument)
    return validate(Instrument, tables, path)


def _check_range(instrument: Instrument, path: Path) -> None:
    """A polynomial that leaves the range which files may have is one in pixels or ångströms."""
    for channel in instrument.channels if instrument.wavelengths_known else ():
        low, high = channel.wavelength_nm.min(), channel.wavelength_nm.max()
        terms = channel.polynomial_nm if channel.table_nm is None else None
        is_drafted = terms and terms[0] >= 1 and terms[1:] == (1,)  # pixel numbers, still to be calibrated
        if terms and not is_drafted and not RANGE_NM[0] <= low <= high <= RANGE_NM[1]:
            raise InputError(
                f"{path}: channels.{channel.name}: polynomial_nm runs from {low:.5g} to {high:.5g}, expected "
                f"{RANGE_NM[0]:g} to {RANGE_NM[1]:g} nm. If it counts pixels, set wavelengths_known = false. "
                "If the wavelengths are right, give them as table_nm"
            )


def with_instrument(tables: Tables, path: Path) -> Tables:
    """The tables of the file at `path`, with the instrument that they name loaded."""
    name = tables.get("instrument")
    if isinstance(name, str):
        return tables | {"instrument": load_instrument(locate(name, PRESETS, ".toml", path.parent))}
    return tables


def _table(tables: Tables, key: str) -> Tables:
    """The table of that name. Anything else in its place is left for validation to report."""
    table = tables.get(key)
    return table if isinstance(table, dict) else {}


def _channels(tables: Tables, path: Path) -> dict[str, Tables]:
    channels = _table(tables, "channels")
    if not channels or not all(isinstance(table, dict) for table in channels.values()):
        raise InputError(f'{path}: expected a [channels.NAME] table for each channel, or extends = "PRESET"')
    return channels


def _resolve_paths(tables: Tables, path: Path) -> Tables:
    """Make file names relative to the TOML file that gives them."""

    def resolve(table: Tables, key: str, words: tuple[str, ...] = ()) -> None:
        if isinstance(table.get(key), str) and table[key] not in words:
            table[key] = path.parent / table[key]

    resolve(tables, "gain")
    if isinstance(lines := tables.get("lines"), dict):
        if lines.keys() - {"names"}:
            raise InputError(
                f"{path}: [lines]: found the key {min(lines.keys() - {'names'})!r:.40}, "
                'expected names = ["Li 670.8", ...]'
            )
        tables["lines"] = lines.get("names", [])
    for key, words in _NOT_FILES.items():
        resolve(_table(tables, "drift"), key, words)
    for name in _table(tables, "channels"):
        resolve(_table(tables["channels"], name), "table_nm")
    if isinstance(tables.get("models"), list):
        tables["models"] = [
            str(path.parent.resolve() / name) if str(name).endswith(".npz") else name
            for name in tables["models"]
        ]
    return tables


def _with_axis(channel: Tables) -> Tables:
    """A channel's keys, with the wavelengths in place of the file that `table_nm` names."""
    if not isinstance(path := channel.get("table_nm"), Path):
        return channel
    file = SpectrumFile(path)
    if _WAVELENGTH_TABLE.match(file.start):
        pixel, wavelength_nm = file.block.numbers([0, 1]).T
        return channel | {"table_nm": wavelength_nm[pixel.argsort()].tolist()}
    recording = read_recording(path)
    axis = recording.shots[0] if recording.wavelength_nm is None else recording.wavelength_nm
    return channel | {"table_nm": axis.tolist()}


def _gains(gain: Any, instrument: Instrument, path: Path) -> list[list[float]]:
    """Each channel's share of a gain: one number for all, or a file that is matched by pixel."""
    if isinstance(gain, int | float):
        return [[gain]] * len(instrument.channels)
    if not isinstance(gain, Path):
        raise InputError(f"{path}: gain: expected a number or a file name (found {gain!r:.60})")
    columns = read_recording(gain).shots
    if columns.shape not in ((1, len(instrument.active)), (1, instrument.pixels)):
        raise InputError(
            f"{gain}: expected one gain for each of {len(instrument.active)} active pixels, "
            f"found {columns.shape[0]} for each of {columns.shape[1]}"
        )
    values = columns[0] if columns.shape[1] == len(instrument.active) else columns[0, instrument.active]
    return [part.tolist() for part in np.split(values, instrument.edges[1:-1])]


def _mean_spectrum(file: Path, instrument: Instrument) -> list[float]:
    """The mean of a file's shots on the active pixels, with the gain applied unless it is calibrated."""
    recording = match_recording(read_recording(file), instrument, file)
    mean = recording.mean_less_dark()
    if len(mean) != len(instrument.active):
        mean = mean[instrument.active]
    return list((mean if recording.level == "calibrated" else mean * instrument.gain).tolist())
