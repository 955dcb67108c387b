"""Figures and tables as plain text. Nothing is ever read as markup."""

import codecs
import io
import math
import re
import shutil
import sys
import textwrap
import threading
from collections.abc import Sequence
from itertools import zip_longest

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN_SYNTAX = re.compile(r"[\\|*`<\[\]~&]|(?<![^\W_])_|_(?![^\W_])")
# For a terminal whose encoding lacks these.
_PLAIN_SIGNS = dict(zip("♠♤♥♡♦♢♣♧─│", "sshhddcc-|", strict=True)) | {"±": "+-"}
_PLAIN_SIGNS |= dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+")

_status_lock = threading.RLock()
_status = ""


def printable(text: str) -> str:
    """Control characters are spelled out, so that text cannot steer the terminal."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def survive_any_encoding() -> None:
    """What the terminal cannot show becomes a plain sign, or else an escape."""

    def replace(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        sign = error.object[error.start]
        return _PLAIN_SIGNS.get(sign, ascii(sign)[1:-1]), error.start + 1

    codecs.register_error("plain_signs", replace)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_signs")


def say(message: str) -> None:
    """A line on standard error, above the status line if there is one."""
    with _status_lock:
        status = _status
        show_status("")
        print(printable(message), file=sys.stderr, flush=True)
        show_status(status)


def show_status(status: str) -> None:
    """Rewrites the terminal's last line. An empty status clears it."""
    global _status
    with _status_lock:
        if status != _status:
            line = printable(status)[: shutil.get_terminal_size().columns - 1]
            print(f"\r{' ' * len(_status)}\r{line}", end="", file=sys.stderr, flush=True)
            _status = line


def percent(share: float) -> str:
    """Two decimals, and more where that would round a chance to nothing or to certainty."""
    margin = 100 * min(abs(share), abs(1 - share))
    if 0 < 100 * abs(share) < 1e-6:
        return f"{100 * share:.1e}%"
    decimals = 2 if margin >= 0.1 or margin < 1e-12 else 1 - math.floor(math.log10(margin))
    return f"{100 * share:.{decimals}f}%"


def standard_error(error: float) -> str:
    return f"±{percent(error)}" if error else "exact"


def number(value: float) -> str:
    """For reading: whole from 1,000 up, else four significant digits."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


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
    widths = [max(3, *map(_width, column)) for column in zip(*cells, strict=True)]
    ends = [":" if markdown and is_right else "-" for is_right in right]
    cells.insert(1, ["-" * (width - 1) + end for width, end in zip(widths, ends, strict=True)])

    def line(row: list[str]) -> str:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [g + c if r else c + g for c, g, r in zip(row, gaps, right, strict=True)]
        return f"| {' | '.join(padded)} |" if markdown else "  ".join(padded).rstrip()

    return [line(row) for row in cells]


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    width = max(map(len, left), default=-3) + 3
    return [(a.ljust(width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]
