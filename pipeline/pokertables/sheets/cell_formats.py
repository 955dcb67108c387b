"""What calamine does not tell of a worksheet: its percentages, stale formulas, and size.

Only such cells are looked for. To parse every cell in Python takes four times as long.
"""

import re
from collections.abc import Iterator
from functools import reduce
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

# The row and the column, from 0.
Place = tuple[int, int]

# calamine keeps every cell up to the last that is filled.
_MAX_EMPTY_CELLS = 5_000_000
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|\\.')
_PADDING = re.compile(r"[_*].|\[[^\]]*\]")
_ADDRESS = re.compile(r"""\sr=["']([A-Z]+)([0-9]+)""")
_FILLED_ROW = re.compile(r"""r=["'][A-Z]++([0-9]++)[^>]*+(?<!/)>""")
_FILLED_COLUMN = re.compile(r"""r=["']([A-Z]++)[0-9][^>]*+(?<!/)>""")
_FORMULA = re.compile(r"<c(\s[^<>]*+|)>\s*<f\b(.*?)</c>", re.S)
_VALUE = re.compile(r"<v\b[^>]*>([^<]+)</v>")
_GIVES_TEXT = re.compile(r"""\st=["'](str|inlineStr)""")


class CellFormats:
    """Of one worksheet. A file that is not sound xlsx raises `LookupError`, or a parser's error."""

    def __init__(self, book: ZipFile, name: str) -> None:
        self._book, self._contents = book, fromstring(book.read("xl/workbook.xml"))
        sheet = {each.get("name"): each for each in self._contents.iterfind(".//{*}sheet")}[name]
        [link] = [value for key, value in sheet.items() if key.endswith("}id")]
        links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
        target = {each.get("Id"): each.get("Target", "") for each in links}[link]
        self._xml = book.read(target[1:] if target.startswith("/") else f"xl/{target}").decode()
        if prefix := re.search(r"<(\w+:)worksheet\b", self._xml[:1000]):
            self._xml = re.sub(f"(</?){prefix[1]}", r"\1", self._xml)

    def stray_corner(self) -> Place | None:
        """The last row and column that are filled, if far too many cells before them are empty."""
        height = max(map(int, _FILLED_ROW.findall(self._xml)), default=0)
        width = max(map(_column, {*_FILLED_COLUMN.findall(self._xml)}), default=0) + 1
        is_stray = width * height > _MAX_EMPTY_CELLS + len(self._xml) // 10
        return (height - 1, width - 1) if is_stray else None

    def percentages(self) -> Iterator[tuple[Place, int]]:
        """Each cell that shows a % sign, and the power of ten by which it shows its value."""
        if "xl/styles.xml" not in self._book.namelist():
            return
        styles = fromstring(self._book.read("xl/styles.xml"))
        codes = _BUILT_IN_FORMATS | {
            each.get("numFmtId", ""): _PADDING.sub("", each.get("formatCode", ""))
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        powers = {
            str(number): 2 if "%" in _LITERAL.sub("", code) else 0
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if "%" in (code := codes.get(style.get("numFmtId", ""), ""))
        }
        if powers:
            styled = rf"""<c([^<>]*?\ss=["']({"|".join(powers)})["'][^>]*+)(?<!/)>"""
            for attributes, style in re.findall(styled, self._xml):
                yield _place(attributes), powers[style]

    def never_calculated(self) -> Iterator[Place]:
        """A program that writes a formula saves no value, or 0 and a request to calculate."""
        settings = self._contents.find("{*}calcPr")
        is_stale = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
        for attributes, rest in _FORMULA.findall(self._xml) if "<f" in self._xml else ():
            saved = _VALUE.search(rest)
            if saved[1] == "0" and is_stale if saved else not _GIVES_TEXT.search(attributes):
                yield _place(attributes)


def address(row: int, column: int) -> str:
    """As in C2."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _place(attributes: str) -> Place:
    letters, row = _ADDRESS.findall(attributes)[0]
    return int(row) - 1, _column(letters)


def _column(letters: str) -> int:
    return reduce(lambda before, letter: 26 * before + ord(letter) - ord("A") + 1, letters, 0) - 1
