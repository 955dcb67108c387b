"""The SQL that ships with the package: macros and named queries."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pokertables.catalog.tables import TABLES

_PACKAGE = Path(__file__).parents[1]
# A wheel has the folder inside the package; a checkout has it at the top.
QUERIES = (_PACKAGE if (_PACKAGE / "queries").is_dir() else _PACKAGE.parents[1]) / "queries"

# Each file may use the ones before it.
_MACRO_FILES = (
    "arguments",
    "counting",
    "chances",
    "cards",
    "hand_names",
    "range_terms",
    "range_patterns",
    "range_combos",
    "holdem_range",
    "omaha_range",
    "range_equity",
)


class MacroFile(NamedTuple):
    sql: str

    @property
    def macros(self) -> list[str]:
        return re.findall(r"^CREATE MACRO (\w+)", self.sql, re.MULTILINE)

    @property
    def needs(self) -> list[str]:
        """The tables that its `-- Needs:` line names."""
        line = "".join(re.findall(r"^-- Needs:.*", self.sql, re.MULTILINE))
        return [word for word in re.findall(r"\w+", line) if word in TABLES]


def macro_file(name: str) -> MacroFile:
    return MacroFile((QUERIES / "macros" / f"{name}.sql").read_text(encoding="utf-8"))


def macro_files(tables: Collection[str] = TABLES) -> list[MacroFile]:
    """The files that can be installed beside `tables`, in order."""
    files = map(macro_file, _MACRO_FILES)
    return [file for file in files if all(table in tables for table in file.needs)]
