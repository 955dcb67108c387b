"""How many combos a range holds, and which, before and after blockers."""

from math import comb
from typing import NamedTuple

from pokertables.ranges.range import Range
from pokertables.ranges.writing import combo_columns
from pokertables.reading.ranges import as_range, range_label
from pokertables.rows import Chance, Rows
from pokertables.rules.card_text import parse_cards, try_cards
from pokertables.rules.cards import mask_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, find_game, usual_game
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


class Combo(NamedTuple):
    combo_id: int
    combo: str
    hand: str
    weight: float


def combos(
    held: str | Range,
    dead: str = "",
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> ComboCount:
    """Count a range's combos. A live combo holds none of the `dead` cards."""
    rules = _game_of(held) if game is None else find_game(game)
    dead_cards = parse_cards(dead, rules.deck)
    whole = as_range(held, rules, notation, tables)
    live = whole.without_cards(mask_of(dead_cards))
    live_weight = float(live.combo_weights.sum())
    still_live = comb(rules.deck.size - len(dead_cards), rules.hole_cards)
    return ComboCount(
        range_label(held),
        len(whole),
        len(live),
        live_weight,
        share=float(whole.combo_weights.sum()) / rules.combos,
        live_share=live_weight / still_live if still_live else None,
    )


def combo_rows(held: Range, notes: list[str]) -> Rows[Combo]:
    """Highest cards first."""
    return Rows(Combo, list(map(Combo, *combo_columns(held)))[::-1], tuple(notes))


def _game_of(held: object) -> Game:
    if isinstance(held, Range):
        return held.game
    is_one_term = isinstance(held, str) and not {",", ";", " "} & set(held.strip())
    return (is_one_term and usual_game(len(try_cards(str(held)) or []))) or HOLDEM
