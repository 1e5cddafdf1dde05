"""Users' text, made safe to show."""

import re

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def spell_controls(text: str) -> str:
    """The text with escapes for what could steer a terminal or reorder a line, and for undecodable bytes.

    Tabs and line feeds stay.
    """
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def as_text(cell: object) -> object:
    """A cell that steers neither a terminal nor a spreadsheet, which would run what starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = spell_controls(cell.replace("\r", "\n"))
    return f"'{text}" if cell.lstrip().startswith(("=", "+", "-", "@")) else text
