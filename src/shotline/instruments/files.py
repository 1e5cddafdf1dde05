"""From a preset's name or a TOML file to an `Instrument`, with the tables it refers to read in."""

from pathlib import Path
from typing import Any

import numpy as np

from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.registry import read_recording
from shotline.settings import Tables, locate, read_settings, validate

PRESETS = Path(__file__).parent / "presets"
_NOT_FILES = {"reference": ("none", "rock"), "titanium": ("simulated",)}


def load_instrument(name: str | Path) -> Instrument:
    """A preset (`marscode`, `chemcam`, `supercam`) or a TOML file."""
    path = locate(name, PRESETS, ".toml")
    tables = read_settings(path, PRESETS, _anchor)
    gain = tables.pop("gain", None)
    drift = _table(tables, "drift")
    spectra = {key: drift.pop(key) for key in _NOT_FILES if isinstance(drift.get(key), Path)}
    tables["channels"] = [{"name": key} | _channel(table) for key, table in _channels(tables, path).items()]
    instrument = validate(Instrument, tables, path)

    if gain is not None:
        tables["gain_known"] = True
        for channel, part in zip(tables["channels"], _gains(gain, instrument, path), strict=True):
            channel["gain"] = part
    for key, file in spectra.items():
        drift[key] = _mean_spectrum(file, instrument)
    return validate(Instrument, tables, path)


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


def _anchor(tables: Tables, path: Path) -> Tables:
    """Make file names relative to the TOML file that gives them."""

    def anchor(table: Tables, key: str, words: tuple[str, ...] = ()) -> None:
        if isinstance(table.get(key), str) and table[key] not in words:
            table[key] = path.parent / table[key]

    anchor(tables, "gain")
    for key, words in _NOT_FILES.items():
        anchor(_table(tables, "drift"), key, words)
    for name in _table(tables, "channels"):
        anchor(_table(tables["channels"], name), "table_nm")
    if isinstance(tables.get("models"), list):
        tables["models"] = [
            str(path.parent.resolve() / name) if str(name).endswith(".npz") else name
            for name in tables["models"]
        ]
    return tables


def _channel(table: Tables) -> Tables:
    if isinstance(table.get("table_nm"), Path):
        recording = read_recording(table["table_nm"])
        axis = recording.shots[0] if recording.wavelength_nm is None else recording.wavelength_nm
        return table | {"table_nm": axis.tolist()}
    return table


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
    mean = recording.shots.mean(axis=0, dtype=np.float64)
    if recording.darks:
        mean -= np.mean([dark for _, dark in recording.darks], axis=0)
    if len(mean) != len(instrument.active):
        mean = mean[instrument.active]
    return list((mean if recording.level == "calibrated" else mean * instrument.gain).tolist())
