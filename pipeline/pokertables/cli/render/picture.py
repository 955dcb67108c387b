"""Charts as an SVG picture: a title, a legend, the grids, and notes."""

import re
import textwrap
from collections.abc import Sequence
from html import escape
from pathlib import Path

from pokertables.cli.render.chart import LAYOUT, SCALE, Chart, ink_on
from pokertables.cli.render.text import printable
from pokertables.errors import PokerTablesError

_CELL, _MARGIN, _LINE = 40, 24, 18
# SVG wraps no text. In the usual fonts, a line's characters average under this share of its size.
_CHARACTER = 0.6
_HELD, _NOT_HELD, _FAINT = "#6ece58", "#ececec", "#666666"


def picture_file(file: Path | None, or_rows: bool = False) -> Path | None:
    """The file, if it is to be a picture. Unless the command can write rows, it must be."""
    if file is None or file.suffix.lower() == ".svg":
        return file
    if or_rows and file.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".pdf"):
        return None
    raise PokerTablesError(f"Cannot draw '{file}'. A picture is SVG: end its name in .svg.")


def picture(title: str, charts: Sequence[Chart], notes: Sequence[str]) -> str:
    """The charts share a deck and a scale. One whose title is the picture's does not repeat it."""
    side = _CELL * len(charts[0].deck.ranks)
    across = 3 if len(charts) > 4 else min(len(charts), 2)
    width = max(across * (side + _MARGIN) - _MARGIN, 13 * _CELL)
    page = _Page()
    top = page.paragraph(0, 0, width, title, size=18, bold=True)
    top = page.legend(top + 10, charts[0]) + _LINE
    for first in range(0, len(charts), across):
        bottoms = []
        for column, chart in enumerate(charts[first : first + across]):
            x, y = column * (side + _MARGIN), top
            if chart.title != title:
                y = page.paragraph(x, y, side, chart.title, size=13, bold=True) + 6
            y = page.grid(x, y, chart) + 6
            for note in chart.notes:
                y = page.paragraph(x, y, side, note)
            bottoms.append(y)
        top = max(bottoms) + _LINE * (len(charts) > 1)
    for note in (LAYOUT, *notes):
        top = page.paragraph(0, top, width, note)

    width, height = width + 2 * _MARGIN, top + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(printable(title))}</title>",
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            f'<g transform="translate({_MARGIN} {_MARGIN})">',
            *page.shapes,
            "</g></svg>\n",
        ]
    )


class _Page:
    """What draws a block is given its top, and returns its bottom."""

    def __init__(self) -> None:
        self.shapes: list[str] = []

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self.shapes.append(
            f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"/>'
        )

    def words(
        self,
        x: float,
        y: float,
        words: str,
        size: int,
        ink: str,
        bold: bool = False,
        anchor: str = "middle",
    ) -> None:
        weight = ' font-weight="bold"' * bold
        self.shapes.append(
            f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{ink}" text-anchor="{anchor}"'
            f"{weight}>{escape(printable(words))}</text>"
        )

    def paragraph(
        self, x: int, y: int, width: int, words: str, size: int = 12, bold: bool = False
    ) -> int:
        # A range can then break between its terms.
        spaced = re.sub(r",(?=[2-9TJQKA]{2}(?!\d))", ", ", words)
        for line in textwrap.wrap(spaced, int(width / size / _CHARACTER), break_on_hyphens=False):
            self.words(x, y + size, line, size, "#000000", bold, "start")
            y += size * 3 // 2
        return y

    def legend(self, y: int, chart: Chart) -> int:
        if chart.parts:
            held, not_held = chart.parts
            for place, (share, label) in enumerate([(1, held), (0, not_held), (0.5, "Mixed")]):
                self.filled(130 * place, y, 20, share)
                self.words(130 * place + 26, y + 14, label, 12, "#000000", anchor="start")
        else:
            for step, start in enumerate(chart.legend()):
                self.box(64 * step, y, 64, 20, SCALE[step])
                self.words(64 * step + 32, y + 14, start, 12, ink_on(step))
        return y + 20

    def filled(self, x: int, y: int, side: int, share: float) -> None:
        """A square, filled from the left."""
        self.box(x, y, side, side, _HELD if share == 1 else _NOT_HELD)
        if 0 < share < 1:
            self.box(x, y, side * share, side, _HELD)

    def grid(self, left: int, y: int, chart: Chart) -> int:
        side = _CELL - 1
        for row in chart.rows():
            for column, hand in enumerate(row):
                x, ink = left + column * _CELL, "#000000" if hand in chart.cells else _FAINT
                value, figure = chart.cells.get(hand, (0, ""))
                if chart.parts or hand not in chart.cells:
                    self.filled(x, y, side, value)
                else:
                    step = chart.step_of(value)
                    self.box(x, y, side, side, SCALE[step])
                    ink = ink_on(step)
                self.words(
                    x + side / 2, y + (17 if figure else 24), hand, 12, ink, hand in chart.cells
                )
                if figure:
                    self.words(x + side / 2, y + 32, figure, 11, ink)
            y += _CELL
        return y
