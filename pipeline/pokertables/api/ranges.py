"""Ranges from text and files, and how many combos they hold."""

import os
from math import comb
from typing import NamedTuple

from pokertables.ranges.range import Range
from pokertables.reading.game import Player
from pokertables.reading.ranges import range_file, range_label, read_ranges, without_dead
from pokertables.rows import Chance
from pokertables.rules.card_text import parse_cards
from pokertables.rules.game import Game
from pokertables.store.folder import Folder


class ComboCount(NamedTuple):
    range: str
    combos: int
    live_combos: int
    live_weight: float
    # The range's weight, over all the game's combos.
    share: Chance
    # Its live weight, over the combos that are still live. None if there are none.
    live_share: Chance | None


def parse_range(
    text: str,
    game: str | Game | None = None,
    dead: str = "",
    notation: str | None = None,
    tables: Folder = None,
) -> Range:
    """The range that `text` writes, or that another tool exported, without the `dead` cards.

    `notation="ppt"` reads ProPokerTools' language. Only percentages need the built tables.
    """
    return without_dead(read_ranges([text], game, notation, tables)[0], dead)


def read_range(
    path: str | os.PathLike[str],
    game: str | Game | None = None,
    dead: str = "",
    notation: str | None = None,
    tables: Folder = None,
) -> Range:
    """As `parse_range`, from a text file or a workbook."""
    return parse_range(range_file(path), game, dead, notation, tables)


def combos(
    held: Player,
    dead: str = "",
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> ComboCount:
    """Count a range's combos. A live combo holds none of the `dead` cards."""
    [whole] = read_ranges([held], game, notation, tables)
    return count_combos(whole, dead, range_label(held))


def count_combos(whole: Range, dead: str, label: str) -> ComboCount:
    game, live = whole.game, without_dead(whole, dead)
    live_weight = float(live.combo_weights.sum())
    still_live = comb(game.deck.size - len(parse_cards(dead)), game.hole_cards)
    return ComboCount(
        label,
        len(whole),
        len(live),
        live_weight,
        share=float(whole.combo_weights.sum()) / game.combos,
        live_share=live_weight / still_live if still_live else None,
    )
