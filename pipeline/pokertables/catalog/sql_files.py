"""The SQL that ships with the package: macros and named queries."""

import hashlib
import re
from collections.abc import Collection
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from pokertables.catalog.tables import TABLES

_PACKAGE = Path(__file__).parents[1]
# A wheel has the folder inside the package; a checkout has it at the top.
QUERIES = (_PACKAGE if (_PACKAGE / "queries").is_dir() else _PACKAGE.parents[1]) / "queries"


class MacroFile(NamedTuple):
    sql: str

    @property
    def macros(self) -> list[str]:
        """And its views."""
        return re.findall(r"^CREATE (?:MACRO|VIEW) (\w+)", self.sql, re.MULTILINE)

    @property
    def needs(self) -> list[str]:
        """The tables that its `-- Needs:` line names."""
        line = "".join(re.findall(r"^-- Needs:.*", self.sql, re.MULTILINE))
        return [word for word in re.findall(r"\w+", line) if word in TABLES]


def macro_file(name: str) -> MacroFile:
    return MacroFile((QUERIES / "macros" / f"{name}.sql").read_text(encoding="utf-8"))


def macro_files(tables: Collection[str] = TABLES) -> list[MacroFile]:
    """The files that can be installed beside `tables`, each after those that it calls."""
    files = {path.stem: macro_file(path.stem) for path in sorted(QUERIES.glob("macros/*.sql"))}
    home = {macro: name for name, file in files.items() for macro in file.macros}
    calls = {
        name: sorted(
            {home[word] for word in re.findall(r"(\w+)\(", file.sql) if word in home} - {name}
        )
        for name, file in files.items()
    }
    ready: dict[str, MacroFile] = {}
    for name in TopologicalSorter(calls).static_order():
        if set(files[name].needs) <= set(tables) and set(calls[name]) <= set(ready):
            ready[name] = files[name]
    return list(ready.values())


def macros_checksum() -> str:
    """Changes whenever a database's macros would."""
    sources = (path.read_bytes() for path in sorted(QUERIES.glob("macros/*.sql")))
    return hashlib.sha256(b"".join(sources)).hexdigest()
