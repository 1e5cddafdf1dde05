"""The level 0 tables of the LIBS on Chandrayaan-3, whose rows are shots and backgrounds in turn."""

import re
from dataclasses import replace

from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.margins import with_notes
from shotline.instruments.readers.text.block import Block
from shotline.instruments.readers.text.table import frame_rows, has_heading
from shotline.instruments.recording import Recording

_KINDS = {(1.0, 0.0): "frame", (0.0, 1.0): "dark"}
_UNITS = {
    "time": "UTC",
    "delay time": "us",
    "integration time": "us",
    "laser energy": "V",
    "laser pump current": "A",
    "prr": "Hz",
}
"""From the products' PDS4 labels. The laser's energy is given as a monitor's voltage."""


def detect(file: SpectrumFile) -> bool:
    return bool(_status_columns(file.block)) and has_heading(file.block)


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    rows, columns = frame_rows(file.block), _status_columns(file.block)
    if len(columns) < 2:
        raise InputError(
            f"{file.path}, line {rows.heading.line}: expected Laser Fire Status and Force Reset Status"
        )
    states = [(fire, reset) for fire, reset in rows.block.numbers(columns).tolist()]
    for line, state in zip(rows.block.lines.numbers, states, strict=True):
        if state not in _KINDS:
            raise InputError(
                f"{file.path}, line {line}: Laser Fire Status is {state[0]:g} and Force Reset Status "
                f"{state[1]:g}, expected 1 for one of them and 0 for the other"
            )
    words = (re.sub(r"[\W_]+", " ", cell.lower()) for cell in rows.heading.cells)
    titles = [f"{title} {_UNITS.get(title, '')}" for title in words]
    rows = replace(rows, heading=replace(rows.heading, cells=titles))
    recording = rows.recording([_KINDS[state] for state in states], options.axis, in_time_order=True)
    return with_notes(replace(recording, format="Chandrayaan-3 level 0", targets=None), file.block)


def _status_columns(block: Block) -> list[int]:
    names = r"laser[\W_]+fire[\W_]+status", r"force[\W_]+reset[\W_]+status"
    return [at for name in names for at in block.top.columns(name)[:1]]
