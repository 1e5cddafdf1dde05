"""Pairs of a pixel and the wavelength of the line there, as a user types or saves them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from shotline.arguments import as_list
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers.text.cells import read_text
from shotline.models.plasma.atomic import atomic_masses_u

MAX_PAIRS = 200
_NUMBER = r"\d{1,7}(?:[.,]\d*)?"
_LINE = rf"(?:(?P<symbol>[A-Z][a-z]?)\s*(?:I{{1,3}}\s*)?)?(?P<nm>{_NUMBER})(?:\s*nm)?"
_PAIR = re.compile(rf"(?:(?P<channel>.+):)?\s*(?P<pixel>{_NUMBER})\s*=\s*{_LINE}")


@dataclass(frozen=True)
class Pair:
    """A line of `line_nm`, in the instrument's medium, that lies at or near `pixel`.

    With a `channel`, the pixel counts from 0 in that channel's read-out. Without, it counts from 0 through
    the whole frame in the file, as `inspect --plot` labels it. The element's `symbol` is only a label.
    """

    pixel: float
    line_nm: float
    channel: str | None = None
    symbol: str = ""

    def __str__(self) -> str:
        return f"{f'{self.channel}:' if self.channel else ''}{self.pixel:g}={self.symbol}{self.line_nm:.9g}"


Pairs = str | Path | Iterable[str | Path | Pair | tuple[float, float]]


def as_pairs(given: Pairs) -> list[Pair]:
    """From texts such as "812=Mg279.55", tuples of pixel and nm, and the paths of tables."""
    pairs: list[Pair] = []
    for each in as_list(given):
        if isinstance(each, Pair):
            pairs.append(each)
        elif not isinstance(each, str | Path):
            pairs.append(_parse("=".join(map(str, each)), "pair"))
        elif isinstance(each, Path) or Path(each[:255]).is_file():
            pairs += _read(Path(each))
        else:
            pairs.append(_parse(each, "--pair", ", or a file of pairs"))
    if len(pairs) > MAX_PAIRS:
        raise InputError(f"found {len(pairs)} pairs, expected at most {MAX_PAIRS}")
    return pairs


def _parse(text: str, origin: str, otherwise: str = "") -> Pair:
    if not (found := _PAIR.fullmatch(text.strip())):
        raise InputError(
            f"{origin}: found {text!r:.60}, expected a pixel and its nm, such as 812=279.55{otherwise}"
        )
    if found["symbol"] and found["symbol"] not in atomic_masses_u():
        raise InputError(f"{origin}: found {found['symbol']!r} in {text!r:.60}, expected an element's symbol")
    pixel, line_nm = (float(found[name].replace(",", ".")) for name in ("pixel", "nm"))
    return Pair(pixel, line_nm, found["channel"], found["symbol"] or "")


def _read(path: Path) -> list[Pair]:
    """Pixel and wavelength are the first two columns, unless a heading says where they and `channel` are."""
    text = read_text(path)
    lines = [(at, row) for at, row in enumerate(text.splitlines(), 1) if re.match(r"\s*[^#\s]", row)]
    gap = next((each for each in ";\t," if lines and each in lines[0][1]), None)
    rows = [(at, [cell.strip(' "') for cell in row.split(gap)]) for at, row in lines]
    rows = [(at, cells) for at, cells in rows if any(cells)]
    titles = [] if not rows or re.match(r"[-\d]", rows[0][1][0]) else rows.pop(0)[1]

    def column(pattern: str, default: int) -> int:
        return next((at for at, title in enumerate(titles) if re.search(pattern, title.lower())), default)

    pixel = column("pix|px", 0)
    line, channel = column(r"wave|lambda|λ|nm", 0 if pixel else 1), column("channel", -1)
    pairs = []
    for at, cells in rows:
        cell = dict(enumerate(cells))
        prefix = f"{cell[channel]}:" if cell.get(channel) and channel != pixel else ""
        pairs.append(_parse(f"{prefix}{cell.get(pixel, '')}={cell.get(line, '')}", f"{path}, line {at}"))
    if not pairs:
        raise InputError(f"{path}: found no rows, expected a pixel and a wavelength in each")
    return pairs


def by_channel(pairs: Iterable[Pair], instrument: Instrument, full_readout: bool) -> list[dict[Pair, float]]:
    """Each channel's pairs, with their places among its active pixels.

    `full_readout` says that the file's frames hold more than the active pixels.
    """
    names = [channel.name for channel in instrument.channels]
    starts = (instrument.active[instrument.edges[:-1]] if full_readout else instrument.edges[:-1]).tolist()
    found: list[dict[Pair, float]] = [{} for _ in names]
    for pair in pairs:
        if pair.channel is not None and pair.channel not in names:
            raise InputError(f"pair {pair}: expected one of the channels {', '.join(names)}")
        spans = {
            index: channel.span if pair.channel else range(starts[index], starts[index] + len(channel.span))
            for index, channel in enumerate(instrument.channels)
            if pair.channel in (None, channel.name)
        }
        index = next((at for at, span in spans.items() if span[0] <= pair.pixel <= span[-1]), None)
        if index is None:
            active = ", ".join(f"{span[0]} to {span[-1]}" for span in list(spans.values())[:8])
            raise InputError(f"pair {pair}: expected an active pixel before the =, which are {active}")
        found[index][pair] = pair.pixel - spans[index].start
    return found
