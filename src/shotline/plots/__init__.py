"""Figures, drawn with matplotlib's object API so that no window or global state is involved."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.text import Text

from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.escapes import spell_controls

BLUE, ORANGE, GREY, PALE = "#1f6aa5", "#c8551b", "#8792a0", "#b9d3e8"


def shortened(text: str, most: int = 26) -> str:
    """Both ends stay, since files' names often differ only at one."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def save(figure: Figure, path: Path) -> None:
    """In the format that the suffix names."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: expected a name that ends in .png, .svg or .pdf")
    for text in figure.findobj(Text):  # matplotlib would print a control character in a warning
        text.set_text(spell_controls(text.get_text()))
    with draft_of(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=130)
