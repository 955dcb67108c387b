"""Ranges, from text and files."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.percentages import Percentages, Ranking
from pokertables.ranges.range import Range
from pokertables.ranges.reading import range_from
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import mask_of
from pokertables.rules.game import Game
from pokertables.rules.games import find_game
from pokertables.sheets.files import text_of_file
from pokertables.store.folder import DATABASE, Folder, tables_folder


def parse_range(
    text: str,
    game: str | Game = "holdem",
    dead: str = "",
    notation: str | None = None,
    tables: Folder = None,
) -> Range:
    """The range that `text` writes, or that another tool exported, without the `dead` cards.

    `notation="ppt"` reads ProPokerTools' language. Only percentages need the built tables.
    """
    rules = find_game(game)
    if not isinstance(text, str):
        raise PokerTablesError(f"A range is text, such as 'QQ+,AKs', not {quoted(text, repr)}.")
    dead_mask = 0 if isinstance(dead, str) and not dead else mask_of(parse_cards(dead, rules.deck))
    percentages = Percentages(rules, lambda opponents: _ranking(rules, opponents, tables))
    return range_from(text, rules, notation, percentages).without_cards(dead_mask)


def read_range(
    path: str | os.PathLike[str],
    game: str | Game = "holdem",
    dead: str = "",
    notation: str | None = None,
    tables: Folder = None,
) -> Range:
    """As `parse_range`, from a UTF-8 or UTF-16 file."""
    return parse_range(text_of_file(path), game, dead, notation, tables)


def as_range(
    held: str | Range, game: Game, notation: str | None = None, tables: Folder = None
) -> Range:
    """What every question does with a range that it is given."""
    if not isinstance(held, Range):
        return parse_range(held, game, "", notation, tables)
    if held.game.dealt_as != game.dealt_as:
        raise PokerTablesError(
            f"The range is one of {held.game.title}, but the game is {game.title}. Give both "
            "the same game=."
        )
    return held if held.game is game else replace(held, game=game)


def reading_of(held: Range, label: str) -> list[str]:
    """How the range was read, then its notes."""
    return [f"Read {label} as {held.summary()}.", *held.notes]


def range_label(held: str | Range) -> str:
    """A range as it is named in a row or a note."""
    one_line = " ".join((held if isinstance(held, str) else held.summary())[:200].split())
    return one_line if len(one_line) <= 30 else one_line[:27] + "..."


def _ranking(game: Game, opponents: int, tables: Folder) -> Ranking:
    folder = tables_folder(tables)
    try:
        built_at = (folder / DATABASE).stat().st_mtime_ns
    except (OSError, ValueError):
        built_at = 0
    return _stored_ranking(game, opponents, folder.absolute(), built_at)


@lru_cache(16)
def _stored_ranking(game: Game, opponents: int, folder: Path, built_at: int) -> Ranking:
    """`built_at` is there so that a rebuild is seen."""
    import duckdb

    from pokertables.built.connection import connect
    from pokertables.catalog.costs import not_built
    from pokertables.catalog.tables import TABLES

    table = f"{game.name}_{'hands' if opponents == 1 else 'multiway'}"
    if table not in TABLES:
        against = "" if opponents == 1 else " against several opponents"
        raise PokerTablesError(
            f"No table ranks the hands of {game.title}{against}, so a percentage cannot be read. "
            "Name the hands instead."
        )
    # Release 1's multiway tables have no top_share.
    sql = f"""SELECT sum(combos) OVER (ORDER BY m.equity DESC) / {game.combos}
        FROM {table} m JOIN {game.name}_hands USING (hand_id)
        WHERE opponents = {opponents} ORDER BY hand_id"""
    with connect(folder) as database:
        try:
            shares = database.sql(
                sql if opponents > 1 else f"SELECT top_share FROM {table} ORDER BY hand_id"
            ).fetchall()
        except duckdb.CatalogException:
            raise PokerTablesError(
                f"A percentage needs the hands' ranks. {not_built(table)}"
            ) from None
    return Ranking.from_hands(game, np.array(shares)[:, 0])
