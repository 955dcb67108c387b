"""The README of an exported data set: a Hugging Face card, and then its tables' dictionary."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pokertables import __version__
from pokertables.catalog.dictionary import TERMS, section
from pokertables.catalog.links import links_of
from pokertables.catalog.schema import Table
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES
from pokertables.rules.hand_order import USUAL_ORDER
from pokertables.store.manifest import TableEntry

# Macros and views stay behind, in the database.
_CITES_SQL = re.compile(r" The (macro|view) `.*?\.(?= |$)")

_ABOUT = """\
# Poker tables

Equities and frequencies of poker hands, exported by pokertables {version}. They are Parquet files
with flat columns and zstd compression, and need no pokertables to read. The licence is
[MIT](LICENSE). To check a copy, run `sha256sum -c SHA256SUMS` in this folder.

{terms}
{games}| Table | Rows | Method | Built by |
|---|--:|---|---|
{overview}

## How it was counted

An **exact** table counts every possible deal, with card removal and with each deal equally likely.
Deals that differ only by suit names are counted once and weighted. The counts are whole numbers,
and each chance is a ratio of them. Before it was published, each table was checked for its number
of rows, its key, its columns' bounds and the sums that must hold.
"""
# Each is said only if the export has a column or a table of one of those names.
_REMARKS = {
    "method": """\
A **simulated** table estimates figures from random deals, in the rows whose `method` says so. A
column that ends in `std_error` is the standard error of one figure, and not of the others in its
row. Ranks that follow from simulated figures are approximate. `effort` multiplies the default
number of deals, and `seed` chooses them.
""",
    "frequency": """\
A **solved** table approximates an equilibrium, so its frequencies and gains are not counts. They
may differ in the last digit between processors. Any rows with a `gain_std_error` above 0 were
solved on random deals.
""",
    "flop_id turn_id river_id": """\
A table by board has one example of the boards that differ only by suit names. To look up another,
rename the suits of the board and of the combo alike. Weight by the board's `combos` when you
average over boards.
""",
    "omaha_vs_ranges": """\
As a range, `AA` is every hand with two or more aces, and `AA,KK` adds those with two or more kings.
`15%` is the hands whose `top_share` in `omaha_hands` is at most 0.15.
""",
}
_LOADING = """\
## Loading it

Run these in this folder. A table is `data/NAME.parquet`, or else the parts in `data/NAME/`, which
together may be larger than memory. Each example reads one file. DuckDB and polars also take a
pattern, such as `data/NAME/*.parquet`. Join tables of one game by `hand_id` or `combo_id`. Games
that deal the same cards share those numbers, and no others do.

```sql
FROM '{file}' a{sql}
LIMIT 5;
```

```python
import polars as pl

rows = pl.scan_parquet("{file}"){polars}
print(rows.head().collect())
```

```python
import pandas as pd

rows = pd.read_parquet("{file}"){pandas}
print(rows.head())
```

```r
rows <- nanoparquet::read_parquet("{file}"){r}
head(rows)
```

Hugging Face's `datasets` reads a whole table:

```python
import os

from datasets import load_dataset

print(load_dataset(os.getcwd(), "{name}", split="train")[0])
```
"""
# What each example adds, where there is a table to join.
_JOINS = {
    "sql": "\nJOIN '{other}' b ON a.{left} = b.{right}",
    "polars": '\nother = pl.scan_parquet("{other}")'
    '\nrows = rows.join(other, left_on="{left}", right_on="{right}")',
    "pandas": '\nother = pd.read_parquet("{other}")'
    '\nrows = rows.merge(other, left_on="{left}", right_on="{right}")',
    "r": '\nother <- nanoparquet::read_parquet("{other}")'
    '\nrows <- merge(rows, other, by.x = "{left}", by.y = "{right}")',
}


class Exported(NamedTuple):
    # With only the columns that its files have.
    table: Table
    entry: TableEntry
    built_by: str

    @property
    def files(self) -> list[str]:
        return [f"data/{file}" for file in self.entry.checksums(self.table.name)]


def card(exported: Sequence[Exported]) -> str:
    tables = [each.table for each in exported]
    overview = "\n".join(map(_overview, exported))
    held = {t.name for t in tables} | {column.name for t in tables for column in t.columns}
    games = "".join(_rules(game) for game in GAMES.values() if any(t.game == game for t in tables))
    parts = [
        _metadata(exported),
        _ABOUT.format(
            version=__version__, terms=TERMS, games=games and games + "\n", overview=overview
        ),
        *(text for names, text in _REMARKS.items() if held & set(names.split())),
        _loading(exported),
        *("\n".join([*section(_standing_alone(t))[1:], *_naming(t), ""]) for t in tables),
    ]
    return "\n".join(parts)


def _metadata(exported: Sequence[Exported]) -> str:
    lines = ["---", "license: mit", "pretty_name: Poker tables", "tags:", "- poker", "configs:"]
    for each in exported:
        lines += [
            f"- config_name: {each.table.name}",
            # datasets keys its cache on the card, and not on the data.
            f"  description: Digest {each.entry.sha256}",
            "  data_files:",
            "  - split: train",
            "    path:",
            # A pattern would load a table that lacks a part, without a word.
            *(f"    - {file}" for file in each.files),
        ]
    return "\n".join([*lines, "---", ""])


def _overview(each: Exported) -> str:
    name, entry = each.table.name, each.entry
    method = entry.method_in_full
    if any(column.name == "frequency" for column in each.table.columns):
        method = f"solved, {method}" if each.table.simulated else "solved"
    return f"| [`{name}`](#{name}) | {entry.rows:,} | {method} | {each.built_by} |"


def _rules(game: Game) -> str:
    rules = [f"{game.hole_cards} hole cards from a deck of {game.deck.size}"]
    if game.hole_cards_played == (2,):
        rules.append("exactly two of them play, with three of the board")
    if game.hi_lo:
        rules.append("the best eight-or-better low, if there is one, takes half the pot")
    if game.order != USUAL_ORDER:
        order = ", ".join(f"`{category}`" for category in game.order.categories)
        rules += ["A-6-7-8-9 is a straight", f"from the weakest, the order is {order}"]
    return f"- `{game.name}` is {game.title}: {'; '.join(rules)}.\n"


def _loading(exported: Sequence[Exported]) -> str:
    """Its example is the smallest table that joins another here, or else the smallest."""
    names = {each.table.name for each in exported}
    by_size = sorted(exported, key=lambda each: each.entry.rows)
    joins = [(each, to) for each in by_size for to in links_of(each.table) if to.table in names]
    example, link = joins[0] if joins else (by_size[0], None)
    joined = dict.fromkeys(_JOINS, "")
    if link:
        other, left, right = f"data/{link.table}.parquet", f"{link.stored}_id", f"{link.kind}_id"
        joined = {tool: t.format(other=other, left=left, right=right) for tool, t in _JOINS.items()}
    return _LOADING.format(name=example.table.name, file=example.files[0], **joined)


def _naming(table: Table) -> list[str]:
    """For a table that stores only ids, the join that names them."""
    links = [link for link in links_of(table) if link.is_needed]
    if not links:
        return []
    files = f"{table.name}/*.parquet" if table.storage.parts else table.file_name
    names = ", ".join(f"{to.stored}s.{to.kind} AS {to.stored}" for to in links)
    joins = [
        f"JOIN 'data/{home}.parquet' {stored}s ON {stored}s.{kind}_id = t.{stored}_id"
        for stored, home, kind, _ in links
    ]
    sql = [f"SELECT {names}, t.*", f"FROM 'data/{files}' t", *joins, "LIMIT 5;"]
    return ["", "To name its ids:", "", "```sql", *sql, "```"]


def _standing_alone(table: Table) -> Table:
    columns = (c._replace(description=_CITES_SQL.sub("", c.description)) for c in table.columns)
    return replace(table, description=_CITES_SQL.sub("", table.description), columns=tuple(columns))
