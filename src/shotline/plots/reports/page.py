"""A page in one HTML file, with no script and no outside request. All text is escaped."""

import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Literal

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray
from PIL import Image

from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.escapes import spell_controls

Tone = Literal["plain", "note", "good", "bad"]
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2733; background: #fff; max-width: 1240px;
  margin: 2.5rem auto; padding: 0 1.2rem; overflow-wrap: break-word }
h1 { font-size: 2rem; margin: 0 0 .5rem }
h2 { margin: 2.8rem 0 .8rem; padding-bottom: .3rem; border-bottom: 2px solid #1f6aa5 }
h3 { margin: 1.8rem 0 .5rem }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.3rem; margin-bottom: 1.5rem }
a { color: #1f6aa5; text-decoration: none }
.good { background: #e9f6ee } .bad { background: #fdecea }
p.good, p.bad { padding: .7rem 1rem; border-left: 4px solid #23814b; border-radius: 4px }
p.bad { border-color: #b3261e } tr.good > :first-child { font-weight: 600 }
.note, figcaption { color: #566270; font-size: .875rem }
.table { overflow-x: auto; margin: .8rem 0 }
table { border-collapse: collapse; font-size: .82rem; font-variant-numeric: tabular-nums; min-width: 55% }
th, td { padding: .35rem .55rem; text-align: right; border-bottom: 1px solid #dfe4ea }
th { color: #566270; font-weight: 600; vertical-align: bottom }
th[colspan] { text-align: center; color: #1d2733; border-inline: 8px solid #fff }
th:empty { border: 0 } tr > :first-child { text-align: left }
details { border-bottom: 1px solid #dfe4ea; padding: .3rem 0 } summary { cursor: pointer; color: #1f6aa5 }
.words td, .words th { text-align: left; vertical-align: top } .words table { width: 100% }
figure { margin: 1.2rem 0; break-inside: avoid } img { width: 100% }
"""


class Page:
    """Parts stand in the order in which they are added."""

    def __init__(self, title: str) -> None:
        self._title, self._parts, self._links = escape(title), list[str](), list[str]()

    def section(self, text: str) -> None:
        """A heading, with a link to it under the title."""
        self._parts.append(f'<h2 id="s{len(self._links)}">{escape(text)}</h2>')
        self._links.append(f'<a href="#s{len(self._links)}">{escape(text)}</a>')

    def heading(self, text: str) -> None:
        self._parts.append(f"<h3>{escape(text)}</h3>")

    @contextmanager
    def folded(self, text: str, is_open: bool = False) -> Iterator[None]:
        """What is added within shows once its `text` is clicked."""
        self._parts.append(f"<details{' open' if is_open else ''}><summary>{escape(text)}</summary>")
        yield
        self._parts.append("</details>")

    def paragraph(self, text: str, tone: Tone = "plain") -> None:
        self._parts.append(f'<p class="{tone}">{escape(text)}</p>')

    def table(
        self,
        columns: Sequence[str],
        rows: Iterable[Sequence[str]],
        tones: Sequence[Tone] = (),
        groups: Sequence[tuple[str, int]] = (),
        of_words: bool = False,
    ) -> None:
        """`tones` colour the rows. `groups` stand above the columns, each with how many it spans.

        A table `of_words` is aligned to the left.
        """
        above = "".join(f'<th colspan="{span}">{escape(text)}</th>' for text, span in groups)
        head = (f"<tr>{above}</tr>" if groups else "") + f"<tr>{_cells('th', columns)}</tr>"
        body = "\n".join(
            f'<tr class="{tones[at] if tones else "plain"}">{_cells("td", row)}</tr>'
            for at, row in enumerate(rows)
        )
        look = "table words" if of_words else "table"
        self._parts.append(f'<div class="{look}"><table><thead>{head}</thead>{body}</table></div>')

    def figure(self, figure: Figure, caption: str) -> None:
        """As a PNG of 256 colours, whose size hardly depends on the number of points. `$` stays a `$`."""
        for text in figure.findobj(Text):
            text.set_parse_math(False)
            text.set_text(spell_controls(text.get_text()))
        figure.set_dpi(140)
        canvas, packed = FigureCanvasAgg(figure), BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            canvas.draw()  # type: ignore[no-untyped-call]  # `savefig` would draw twice, and pack a PNG too
        _in_256_colours(np.asarray(canvas.buffer_rgba())).save(packed, "png")  # type: ignore[no-untyped-call]
        source = f"data:image/png;base64,{b64encode(packed.getvalue()).decode()}"
        self._parts.append(
            f'<figure><img src="{source}" alt="{escape(caption.split(". ")[0])}">'
            f"<figcaption>{escape(caption)}</figcaption></figure>"
        )

    def write(self, path: Path) -> None:
        lines = [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{self._title}</title><style>{STYLE}</style></head>",
            f"<body><h1>{self._title}</h1><nav>{''.join(self._links)}</nav>",
            *self._parts,
            "</body></html>\n",
        ]
        try:
            with draft_of(path) as draft:
                draft.write_text(spell_controls("\n".join(lines)), encoding="utf-8", errors="replace")
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _in_256_colours(rgba: NDArray[np.uint8]) -> Image.Image:
    """Most of a figure is white, so the slow choice of colours is shown only the other pixels."""
    inked = rgba.view(np.uint32)[..., 0] != 0xFFFFFFFF
    ink = Image.fromarray(rgba[inked][None, :, :3]).quantize(255, Image.Quantize.MAXCOVERAGE)
    colours = np.zeros(inked.shape, np.uint8)
    colours[inked] = np.asarray(ink)[0] + 1
    image = Image.fromarray(colours)
    image.putpalette([255, 255, 255, *(ink.getpalette() or ())])
    return image


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
