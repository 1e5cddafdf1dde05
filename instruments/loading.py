"""From a preset's name or a TOML file to an `Instrument`."""

from pathlib import Path

from shotline.instruments.description import Instrument
from shotline.instruments.settings import Tables, locate, read_settings, validate

PRESETS = Path(__file__).parent / "presets"


def load_instrument(name: str | Path) -> Instrument:
    path = locate(name, PRESETS, ".toml")
    tables: Tables = read_settings(path, PRESETS, lambda tables, path: tables)
    tables["channels"] = [{"name": name} | table for name, table in tables["channels"].items()]
    return validate(Instrument, tables, path)
