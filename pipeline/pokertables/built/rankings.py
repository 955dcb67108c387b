"""Where the tables hold each hand's results against random hands."""

from numbers import Integral

from pokertables.built.connection import is_built
from pokertables.built.database import Database
from pokertables.built.figures import stored_figures
from pokertables.built.multiway import multiway_rows
from pokertables.catalog.costs import not_built
from pokertables.catalog.omaha_matchups import STANDARD_RANGES
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import random_hands_note
from pokertables.ranges.percentages import Percentages, Ranking
from pokertables.ranges.range import Range
from pokertables.ranges.reading import range_from
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.game import Game
from pokertables.store.folder import Folder, tables_folder


def open_for(game: Game, tables: Folder) -> Database:
    """An empty folder must not be sent to the plain build, which leaves the extra tables out."""
    table = TABLES[f"{game.name}_hands"]
    if table.storage.extra and not is_built(table.name, tables):
        raise PokerTablesError(not_built(table.name))
    return Database.open(tables)


def percentages(game: Game, tables: Folder) -> Percentages:
    """What a range's terms such as 15% are read by."""
    return Percentages(game, lambda opponents: _ranking(game, opponents, tables))


def _ranking(game: Game, opponents: int, tables: Folder) -> Ranking:
    hands = f"{game.name}_hands"
    table = hands if opponents == 1 else f"{game.name}_multiway"
    sql = f"SELECT top_share FROM {hands} ORDER BY hand_id"
    if opponents > 1:
        sql = f"""SELECT {top_share(game)} FROM {table} r JOIN {hands} USING (hand_id)
            WHERE opponents = {opponents} ORDER BY hand_id"""
    if (shares := stored_figures(sql, [hands, table], tables)) is not None:
        return Ranking.from_hands(game, shares[:, 0])
    raise PokerTablesError(
        f"A percentage needs the hands' ranks. {not_built(table)} The tables' folder is "
        f"{tables_folder(tables)}."
    )


def top_share(game: Game) -> str:
    """SQL on results `r` joined to their hands. Format 1's multiway tables lack the column."""
    return f"sum(combos) OVER (ORDER BY r.equity DESC) / {game.combos}"


def standard_name(held: Range, tables: Folder) -> str | None:
    """The Omaha range's name in `omaha_vs_ranges`, however it was written."""
    best = percentages(held.game, tables)
    alike = (name for name in STANDARD_RANGES if range_from(name, held.game, None, best) == held)
    return next(alike, None)


def hands_table(database: Database, game: Game) -> str:
    """Its name, once it is known to be built."""
    table = f"{game.name}_hands"
    if table not in database.built_tables():
        raise PokerTablesError(not_built(table))
    return table


def low_chances(game: Game, opponents: int = 1) -> tuple[str, str]:
    """SQL for the chances of winning, and of sharing, the low half. Only heads-up has them."""
    is_held = game.hi_lo and opponents == 1
    return ("low_wins / deals", "low_ties / deals") if is_held else ("NULL", "NULL")


def against_random(game: Game, opponents: int) -> str:
    """SQL for each hand's results against this many random hands."""
    check_opponents(game, opponents)
    columns = "hand, win, tie, equity, equity_rank"
    errors = "std_error", "win_std_error", "tie_std_error"
    if opponents == 1:
        zeros = ", ".join(f"0::DOUBLE AS {name}" for name in errors)
        return f"(SELECT {columns}, {zeros} FROM {game.name}_hands)"
    rows = multiway_rows(f"{game.name}_multiway", opponents)
    return f"(SELECT {columns}, {', '.join(errors)} FROM {rows})"


def method_note(game: Game, opponents: int) -> str:
    return random_hands_note(opponents, simulated=opponents > exact_opponents(game))


def check_opponents(game: Game, opponents: int) -> None:
    if not isinstance(opponents, Integral) or not 1 <= int(opponents) <= max_opponents(game):
        raise PokerTablesError(
            f"{game.title} tables have 1 to {max_opponents(game)} opponents, "
            f"not {quoted(opponents)}. Write, say, --opponents 5."
        )
