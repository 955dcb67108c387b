"""Ranges, from text."""

import numpy as np

from pokertables.api.database import Database
from pokertables.ranges.range import Range
from pokertables.rules.game import Game
from pokertables.rules.games import find_game
from pokertables.store.folder import Folder


def parse_range(
    text: str,
    game: str | Game = "holdem",
    dead: str = "",
    notation: str | None = None,
    tables: Folder = None,
) -> Range:
    rules = find_game(game)
    rows = Database.open(tables).relation(
        f"SELECT combo_id, weight FROM {rules.dealt_as}_range($text, dead := $dead) ORDER BY 1",
        text=text,
        dead=dead,
    )
    ids, weights = rows.fetchnumpy().values()
    return Range(rules, np.asarray(ids), np.asarray(weights))


def as_range(
    held: str | Range, game: Game, notation: str | None = None, tables: Folder = None
) -> Range:
    """What every question does with a range that it is given."""
    return held if isinstance(held, Range) else parse_range(held, game, "", notation, tables)


def reading_of(held: Range, label: str) -> list[str]:
    """How the range was read, then its notes."""
    return list(held.notes)
