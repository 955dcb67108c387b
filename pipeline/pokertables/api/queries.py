"""Named queries: the SQL files in `queries/`.

A file's first comment line is its question. It reads a parameter with
`coalesce(getvariable('name'), 'default')`, so it also runs as it stands in a DuckDB shell. People
copy these files, so they use no private macro.

Lines such as `-- Percentages: equity, win` declare how columns are shown (`Percentages`,
`Errors`, `Signed`) and what parameters take (`Ranges`, `Hands`, `Chances`). Ranges and hands are
of the game that starts the file's name. Other unindented comments are printed under the rows.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import starmap
from typing import Any, NamedTuple

import duckdb

from pokertables.built.database import Database, explained, require_unicode
from pokertables.built.rankings import standard_name
from pokertables.catalog.sql_files import QUERIES
from pokertables.errors import PokerTablesError, as_text, quoted
from pokertables.ranges.range import Range
from pokertables.reading.game import Player, Saved
from pokertables.reading.hands import named_range, only_hand
from pokertables.reading.numbers import chance_of
from pokertables.reading.ranges import as_range
from pokertables.rows import Field, Rows, Style, row_type_of
from pokertables.rules.cards import spelled
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES, HOLDEM, find_game
from pokertables.store.folder import Folder

Value = str | float | Range

_STYLES = {"Percentages": Style.PERCENT, "Errors": Style.STD_ERROR, "Signed": Style.SIGNED}
_DECLARATIONS = (*_STYLES, "Ranges", "Hands", "Chances")
_SHORT_RANGE = 200
_PYTHON_TYPES = {"varchar": str, "boolean": bool, "double": float, "float": float, "decimal": float}


class QueryListing(NamedTuple):
    query: str
    question: str
    # With their defaults, as in `hand=A8o against=ATo+`.
    parameters: str


class NamedQuery(NamedTuple):
    name: str
    sql: str

    @property
    def question(self) -> str:
        return self.sql.splitlines()[0].removeprefix("-- ")

    @property
    def remarks(self) -> list[str]:
        return re.findall(rf"(?m)^-- (?!(?:{'|'.join(_DECLARATIONS)}):)(.*)", self.sql)[1:]

    @property
    def defaults(self) -> dict[str, str]:
        return dict(re.findall(r"coalesce\(getvariable\('(\w+)'\), '([^']*)'\)", self.sql))

    @property
    def parameters(self) -> str:
        return " ".join(f"{name}={default}" for name, default in self.defaults.items())

    @property
    def own_game(self) -> Game | None:
        names = [name for name in GAMES if self.name.startswith(f"{name}_")]
        return GAMES[max(names, key=len)] if names else None

    @property
    def game(self) -> Game:
        """The one in which its ranges and hands are read."""
        return self.own_game or HOLDEM

    def require_game(self, wanted: Game) -> None:
        """A query's game is in its name, so the answer to another game is another query."""
        if self.own_game == wanted:
            return
        alike = queries_of(wanted)
        other = self.own_game and self.name.replace(self.own_game.name, wanted.name, 1)
        if other in alike:
            advice = f"For {wanted.title}, run `pokertables query {other}`."
        elif not self.own_game:
            advice = "Leave out the game."
        elif alike:
            advice = f"The queries for {wanted.title} are {', '.join(alike)}."
        else:
            advice = f"`pokertables top`, `hand` and `equity` take --game {wanted.name}."
        about = f"is for {self.own_game.title}" if self.own_game else "is not for one game"
        raise PokerTablesError(f"{self.name} {about}. {advice}")

    def declared(self, kind: str) -> list[str]:
        return re.findall(r"\w+", " ".join(re.findall(rf"(?m)^-- {kind}:(.*)", self.sql)))

    def run(
        self, values: Mapping[str, Value | Saved], notation: str | None, tables: Folder
    ) -> Rows[Any]:
        if "game" in values:
            self.require_game(find_game(as_text(values["game"])))
            values = {name: value for name, value in values.items() if name != "game"}
        for name in values.keys() - self.defaults.keys():
            raise PokerTablesError(
                f"{quoted(f'{name}={as_text(values[name])}')} is not a parameter of {self.name}, "
                f"which takes {self.parameters or 'none'}."
            )
        database, notes = Database.open(tables), self.remarks
        for name, value in values.items():
            given = value if isinstance(value, Range | Saved) else as_text(value)
            if name in self.declared("Ranges"):
                held = as_range(given, self.game, notation, tables)
                as_typed = notation is None and self._macros_read(database, given)
                text = str(given) if as_typed else held.to_text()
                if "omaha_vs_ranges" in self.sql:
                    text = standard_name(held, tables) or text
                notes += held.notes
            elif name in self.declared("Hands"):
                text = self._one_hand(database, given, notation, tables)
            else:
                text = str(chance_of(given) if name in self.declared("Chances") else given)
            database.connection.execute(f"SET VARIABLE {name} = ?", [require_unicode(text)])
        if left_out := [f"{k}={v}" for k, v in self.defaults.items() if v and k not in values]:
            notes.append(f"By default, {' and '.join(left_out)}.")
        with explained():
            relation = database.relation(self.sql)
            row_type, found = self._row_type(relation), relation.fetchall()
        return Rows(row_type, list(starmap(row_type, found)), tuple(dict.fromkeys(notes)))

    def _macros_read(self, database: Database, given: Player) -> bool:
        """They give the parser's answer or refuse. A query may show, or look up, what was typed."""
        if isinstance(given, str) and len(given) <= _SHORT_RANGE:
            with suppress(PokerTablesError):
                database.row(f"SELECT count(*) FROM {self.game.dealt_as}_range($t)", t=given)
                return True
        return False

    def _one_hand(
        self, database: Database, given: Player, notation: str | None, tables: Folder
    ) -> str:
        """A name keeps the meaning that it has in SQL, where four bare ranks are rainbow."""
        is_name = f"SELECT try_{self.game.name}_hand($t) AS hand"
        if isinstance(given, str) and database.row(is_name, t=given)["hand"]:
            return given
        return spelled(only_hand(named_range(given, self.game, notation, tables), given))

    def _row_type(self, relation: duckdb.DuckDBPyRelation) -> Any:
        styles = {name: style for kind, style in _STYLES.items() for name in self.declared(kind)}
        fields = (
            Field(name, _PYTHON_TYPES.get(kind.id, int), styles.get(name, Style.PLAIN))
            for name, kind in zip(relation.columns, relation.types, strict=True)
        )
        return row_type_of(tuple(fields))


def query(
    name: str | None = None, /, notation: str | None = None, tables: Folder = None, **values: Value
) -> Rows[Any]:
    """The rows of a named query, such as `query("holdem_matchup", hand="AA", against="15%")`.

    With no name, it lists the queries and their parameters.
    """
    if name is not None:
        return find_query(name).run(values, notation, tables)
    queries = named_queries().values()
    return Rows(QueryListing, [QueryListing(q.name, q.question, q.parameters) for q in queries])


def named_queries() -> dict[str, NamedQuery]:
    paths = sorted(QUERIES.glob("*.sql"))
    return {path.stem: NamedQuery(path.stem, path.read_text(encoding="utf-8")) for path in paths}


def queries_of(game: Game) -> list[str]:
    return [name for name, each in named_queries().items() if each.own_game == game]


def find_query(name: str) -> NamedQuery:
    queries = named_queries()
    stem = as_text(name).lower().removesuffix(".sql").replace("-", "_")
    if stem in queries:
        return queries[stem]
    close = get_close_matches(stem, queries, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise PokerTablesError(
        f"There is no query {quoted(name)}.{hint} `pokertables query` lists them."
    )
