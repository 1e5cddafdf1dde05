"""Figures, drawn with matplotlib's object API so that no window or global state is involved."""

from pathlib import Path

from matplotlib.figure import Figure

from shotline.instruments.errors import InputError


def save(figure: Figure, path: Path) -> None:
    """In the format that the suffix names."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: expected a name that ends in .png, .svg or .pdf")
    figure.savefig(path, dpi=130)
