"""Figures and tables as plain text. Nothing is ever read as markup."""

import math
import re
import sys
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN_SYNTAX = re.compile(r"[\\|*`<\[\]~&]|(?<![^\W_])_|_(?![^\W_])")


def printable(text: str) -> str:
    """Control characters are spelled out, so that text cannot steer the terminal."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def percent(share: float) -> str:
    if 0 < 100 * abs(share) < 1e-6:
        return f"{100 * share:.1e}%"
    return f"{100 * share:.{percent_decimals(share)}f}%"


def percent_decimals(share: float) -> int:
    """Two, and more where that would round a chance to nothing or to certainty."""
    margin = 100 * min(abs(share), abs(1 - share))
    return 2 if margin >= 0.1 or margin < 1e-12 else 1 - math.floor(math.log10(margin))


def standard_error(error: float) -> str:
    return f"±{percent(error)}" if error else "exact"


def number(value: float) -> str:
    """For reading: whole from 1,000 up, else four significant digits."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def money(value: float) -> str:
    """With its cents, and under 10 with up to four decimals."""
    return f"{value:z,.2f}" if abs(value) >= 10 else re.sub("0?0$", "", f"{value:z.4f}")


def one_in(chance: float) -> str:
    return f"1 in {number(1 / chance)}" if chance else "never"


def wrapped(note: str) -> list[str]:
    return textwrap.wrap(printable(note), 80, break_on_hyphens=False)


def markdown_text(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(lambda match: f"\\{match[0]}", printable(text))


def text_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    right: Sequence[bool],
    markdown: bool = False,
) -> list[str]:
    """Aligned lines. Unlike a rich table, it never cuts a number to fit the screen."""
    escape = markdown_text if markdown else printable
    cells = [[escape(cell) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(width, column)) for column in zip(*cells, strict=True)]
    ends = [":" if markdown and is_right else "-" for is_right in right]
    cells.insert(1, ["-" * (room - 1) + end for room, end in zip(widths, ends, strict=True)])

    def line(row: list[str]) -> str:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        padded = [g + c if r else c + g for c, g, r in zip(row, gaps, right, strict=True)]
        return f"| {' | '.join(padded)} |" if markdown else "  ".join(padded).rstrip()

    return [line(row) for row in cells]


def width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    room = max(map(len, left), default=-3) + 3
    return [(a.ljust(room) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]
