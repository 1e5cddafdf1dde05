"""What a row or column of a table is: an axis, a shot, a dark or a summary."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.errors import InputError

Axis = Literal["wavelength", "pixel", "none"]
Role = Literal["wavelength", "pixel", "foreign", "shot", "dark", "centre", "other", "unknown"]

RANGE_NM = (50.0, 3000.0)

_FILLER = r"intensit(y|ies)|counts?|spectr(um|a)|signal|values?|of|all|shots?|frames?|raw"
_ROLES: dict[Role, str] = {
    "wavelength": r"(wave ?lengths?|waves?|wl|wvl|wav|lambda|λ|nm|wellenl\S+nge|longueur d onde)"
    r"( (in|nm|um|µm|μm|å|a|angstroms?|air|vac|vacuum))*",
    "pixel": r"(pixels?|px|pix)( (number|no|nr|index))?",
    "foreign": r"wave ?numbers?( cm)?|raman shift( cm)?|frequency|(photon )?energy( ev)?",
    "dark": r"darks?|backgrounds?|bg|bkg",
    "centre": r"mean|average|avg|median|sum|total|.*(corrected|subtracted)( .*)?",
    "other": r"r?sd|std|st ?d? ?dev|standard (deviation|error)|sigma|var|variance|sem|err|error|uncertainty"
    r"|min|max|minimum|maximum|reference|reflectance|transmittance|absorbance|irf|index|unnamed",
}


@lru_cache(maxsize=4096)
def role(name: str) -> Role:
    """What a label says. All of it must fit, so that a rock named `dark basalt` is no dark."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"[(\[].*", "", name[:200].lower()))
    if re.fullmatch(r"(shot|spec|spectrum|scan|frame|pulse)[ _#]*\d{1,9}( \(.*)?", name.lower()):
        return "shot"
    if re.fullmatch(r"(std|reference)[ _#-]*\d+", name.lower()):
        return "unknown"  # a numbered standard, not a standard deviation
    text = " ".join(word for word in words if not re.fullmatch(_FILLER, word))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, text)), "unknown")


def names_axis(cells: list[str]) -> bool:
    """Whether a header row names an axis among its columns. `Pixels,2048` is a setting."""
    setting = len(cells) == 2 and bool(re.fullmatch(r"\d\d[\d.,]*", cells[1]))
    return not setting and any(role(cell) in ("wavelength", "pixel") for cell in [*cells[:2], *cells[-1:]])


def is_count(values: Counts) -> bool:
    """Whether these are 0, 1, 2… or 1, 2, 3…, either way round, but for a few flaws."""
    steps = np.diff(values.astype(np.float64))
    return len(steps) > 0 and 0 <= values.min() <= 1 and any(np.mean(steps == way) >= 0.8 for way in (1, -1))


def is_axis(values: Counts) -> bool:
    """Whether values run one way in smooth steps, as no measured spectrum does. Flaws are judged later."""
    if len(values) < 3:
        return False
    steps = np.diff(values.astype(np.float64))
    step = np.median(steps)
    one_way = step != 0 and np.mean(steps * np.sign(step) >= 0) >= 0.85
    return bool(one_way and np.median(np.abs(np.diff(steps))) <= 0.51 * abs(step))


def read_axis(values: Counts, name: str, axis: Axis | None, place: Callable[[int], str]) -> Floats | None:
    """Check an axis, and give it in nm, or None for pixel numbers. `place` words where a point stands."""
    points = values.astype(np.float64)
    steps = np.diff(points)
    if role(name) == "foreign" or re.search(r"cm\W{0,2}1|1/cm|\bev\b", name.lower()):
        raise InputError(f"{place(0)}: the axis is {name!r}, expected wavelengths or pixel numbers")
    if axis == "pixel" or (axis is None and (role(name) == "pixel" or is_count(points))):
        if (uneven := np.flatnonzero((steps != np.median(steps)) | (steps == 0))).size:
            at = int(uneven[0]) + 1
            found = f"pixel {points[at]:g} follows {points[at - 1]:g}"
            raise InputError(f"{place(at)}: {found}, expected even steps")
        return None
    if axis is None and role(name) != "wavelength" and (np.abs(steps) == 1).all() and points[0] % 1 == 0:
        raise InputError(
            f"{place(0)}: the axis {points[0]:g}, {points[1]:g}… could be nanometres or pixel numbers. "
            "Give --axis wavelength or --axis pixel"
        )
    wavelength_nm = points * _unit_nm(name)
    if (outside := np.flatnonzero((wavelength_nm < RANGE_NM[0]) | (wavelength_nm > RANGE_NM[1]))).size:
        raise InputError(
            f"{place(int(outside[0]))}: found {points[outside[0]]:g} on the axis, expected "
            f"{RANGE_NM[0]:g} to {RANGE_NM[1]:g} nm. Name another unit in the header, "
            "as in `wavelength (Å)`, or give --axis pixel or --axis none"
        )
    _check_order(points, place)
    return wavelength_nm


def descends(values: Counts) -> bool:
    return bool(values[0] > values[-1] and np.median(np.diff(values.astype(np.float64))) < 0)


def _unit_nm(name: str) -> float:
    words = set(re.findall(r"[^\W\d_]+", name.lower()))
    if words & {"å", "angstrom", "angstroms", "ångström"} or re.search(r"[(\[_]A\b", name):
        return 0.1
    return 1000.0 if words & {"um", "µm", "μm", "micron", "microns"} else 1.0


def _check_order(points: Floats, place: Callable[[int], str]) -> None:
    """An axis may step back where the next channel overlaps, but not around a stray value or to its start."""
    steps = np.diff(points)
    if (step := np.median(steps)) == 0:
        raise InputError(f"{place(1)}: most wavelengths repeat, expected each once and with all its decimals")
    steps = steps / step
    for back in map(int, np.flatnonzero(steps < 0)):
        if points[back + 1] == points[0]:
            raise InputError(
                f"{place(back + 1)}: the axis starts again at {points[0]:g}, expected shots side by side"
            )
        around = np.r_[steps[max(back - 3, 0) : back], steps[back + 1 : back + 4]]
        if len(around) < 6 or around.min() < 0 or around.max() > 20:
            raise InputError(
                f"{place(back + 1)}: wavelength {points[back + 1]:g} follows {points[back]:g}, out of order"
            )
