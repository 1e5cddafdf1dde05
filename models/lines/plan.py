"""The lines that an instrument's description names, made ready to measure."""

import numpy as np

from shotline.errors import InputError
from shotline.instruments.description import MAX_LINES, Instrument
from shotline.models.lines.catalogue import UNRESOLVED, Catalogue, Line
from shotline.models.lines.filters import FIRST, NOISE_REACH, POINTS, STEP_NM, WEIGHTS
from shotline.models.lines.names import LineName, parse_name

WINDOW_WIDTHS = 5.0
"""A window reaches so many expected widths to each side, so that a line twice as wide has a baseline."""
MOST_KNOWN = 4


class LinePlan:
    """Where an instrument's lines lie, and the arrays with which a `LineMeter` measures them.

    Attributes:
        lines: by the name that results give them. Both lines of a ratio are among them.
        symbols: each line's element.
        ratios: the names of each one's two lines.
        notes: for the user: which lines were picked, and what overlaps them.
        filters, known: as `fit_filters` takes them, before any fit.
        spans: (lines, 2), the active pixels around each line that tell its noise.
        gain, channels: (lines,), at each one's place.
        cores: (lines, points), the points whose saturation spoils each line.
    """

    def __init__(self, instrument: Instrument) -> None:
        self.instrument = instrument
        self.lines: dict[str, Line] = {}
        self.symbols: dict[str, str] = {}
        self.ratios: dict[str, tuple[str, str]] = {}
        self.notes: list[str] = []
        catalogue = Catalogue(instrument)
        for text in instrument.lines:
            sides = parse_name(text)
            names = [self._add(side, catalogue.find(side)[: 1 if len(sides) > 1 else None]) for side in sides]
            if len(names) > 1:
                self.ratios[text] = names[0], names[1]
        if (count := len(self.lines) + len(self.ratios)) > MAX_LINES:
            raise InputError(f"these names make {count} lines and ratios, and the limit is {MAX_LINES}")
        for name, line in self.lines.items():
            self._note_overlaps(name, line, catalogue.blends(line))
        self.notes = list(dict.fromkeys(self.notes))
        self._lay_out(list(self.lines.values()))

    def _add(self, name: LineName, found: list[Line]) -> str:
        """Returns the name in results of the first of them."""
        if name.wavelength_nm is None:
            self.lines |= {line.label: line for line in found}
            self.symbols |= {line.label: name.symbol for line in found}
            labels = ", ".join(line.label for line in found)
            self.notes.append(f"For {name.text}, measuring {labels} (nm in {self.instrument.medium}).")
            return found[0].label
        self.lines[name.text], self.symbols[name.text] = found[0], name.symbol
        if found[0].row is None:
            self.notes.append(f"{name.text} is not in the table of lines, so it is measured where it says.")
        return name.text

    def _note_overlaps(self, name: str, line: Line, in_rock: list[str]) -> None:
        asked = [
            other
            for other, each in self.lines.items()
            if each.label != line.label and abs(each.place - line.place) < UNRESOLVED * line.width
        ]
        if asked:
            self.notes.append(f"{name} cannot be parted from {' and '.join(asked)}: its area holds both.")
        elif in_rock:
            self.notes.append(
                f"In a rock, {name} overlaps {' and '.join(in_rock)}, which may add to its area."
            )

    def _lay_out(self, lines: list[Line]) -> None:
        instrument, grid = self.instrument, self.instrument.grid
        places, widths = np.array([(line.place, line.width) for line in lines]).T
        starts, stops = np.array([line.run for line in lines]).T
        points, reach = places.round().astype(np.intp), (WINDOW_WIDTHS * widths + 1).round()
        first, stop = np.maximum(points - reach, starts), np.minimum(points + reach, stops)
        self.filters = np.zeros((len(lines), WEIGHTS + 2 * int((stop - first).max())))
        self.filters[:, FIRST], self.filters[:, POINTS] = first, stop - first
        self.filters[:, STEP_NM] = (grid.wavelength_nm[points + 1] - grid.wavelength_nm[points - 1]) / 2
        self.known = np.zeros((len(lines), MOST_KNOWN, 2))
        for row in range(len(lines)):
            kept = [row]
            for other in np.argsort(abs(places - places[row]), kind="stable").tolist():
                is_apart = (abs(places[kept] - places[other]) >= UNRESOLVED * widths[kept]).all()
                if is_apart and first[row] <= places[other] < stop[row] and len(kept) < MOST_KNOWN:
                    kept.append(other)
            self.known[row, : len(kept)] = np.column_stack([places[kept] - first[row], widths[kept]])
        ends = np.maximum(points - NOISE_REACH, starts), np.minimum(points + NOISE_REACH, stops) - 1
        self.spans = np.sort(grid.pixel[np.column_stack(ends)]) + np.array([0, 1])
        self.gain = instrument.gain[grid.pixel[points]]
        self.channels = grid.channel[points]
        half = np.ceil(widths).astype(np.intp)[:, None]
        around = np.arange(-half.max(), half.max() + 1).clip(-half, half)
        self.cores = (points[:, None] + around).clip(starts[:, None], stops[:, None] - 1)
