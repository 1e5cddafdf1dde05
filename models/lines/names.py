"""The names of lines, as users type them."""

import re
from typing import NamedTuple

from shotline.errors import InputError
from shotline.models.plasma.atomic import atomic_masses_u

MAX_LETTERS = 60
_NAME = re.compile(
    r"([a-z]{1,2}?)(?:[\s_-]*\(?(i{1,3})\)?)?(?:[\s_:@-]*(\d{1,5})(?:[.,](\d{0,6}))?\s*(?:nm)?)?", re.ASCII
)
_ENDING_IN_I = ("li", "si", "ti", "ni", "bi")


class LineName(NamedTuple):
    """One line's name, taken apart.

    Attributes:
        charge: 0 for "I", 1 for "II", and None where the name leaves it open.
        wavelength_nm: in air or in vacuum. None for a bare symbol.
        last_digit_nm: the unit of the wavelength's last digit.
    """

    text: str
    symbol: str
    charge: int | None
    wavelength_nm: float | None
    last_digit_nm: float


def parse_name(text: str) -> list[LineName]:
    """One line, as in "Fe II 259.94", or the two of a ratio, as in "Zn 481.05/Cu 521.82"."""
    if len(text) > MAX_LETTERS:
        raise InputError(f"line {text!r:.40}: longer than the limit of {MAX_LETTERS} characters")
    sides = text.split("/")
    if len(sides) > 2:
        raise InputError(f"line {text!r:.60}: a ratio has two lines, as in 'Zn 481.05/Cu 521.82'")
    return [_parse_line(side.strip(), text) for side in sides]


def _parse_line(text: str, whole_text: str) -> LineName:
    lower = " ".join(text.lower().split())
    if not (match := _NAME.fullmatch(lower)):
        raise InputError(
            f"line {whole_text!r:.60}: expected an element and a wavelength in nm, such as 'Li 670.8' or "
            "'Fe II 259.94', an element alone, or a ratio such as 'Zn 481.05/Cu 521.82'"
        )
    symbol, stage, whole, decimals = match.groups("")
    # "si" is silicon and "NI" nickel, but "SII" and "NII" are the ions of sulphur and nitrogen.
    if len(symbol) == 1 and lower.startswith(_ENDING_IN_I) and not text.startswith(("SII", "NII", "BII")):
        symbol, stage = lower[:2], stage[1:]
    if (symbol := symbol.capitalize()) not in atomic_masses_u():
        raise InputError(f"line {whole_text!r:.60}: found {symbol!r}, expected an element from H to U")
    wavelength_nm = float(f"{whole}.{decimals}") if whole else None
    return LineName(text, symbol, len(stage) - 1 if stage else None, wavelength_nm, 10.0 ** -len(decimals))
