"""Many hands at once, as NumPy arrays. A card is `4 * rank + suit`: 2c is 0, and As is 51."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokertables.errors import PokerTablesError
from pokertables.reading.arrays import bad_row, card_array, game_for, read_hands
from pokertables.rules.cards import STREETS
from pokertables.rules.combos import hand_ids_of, ids_of
from pokertables.rules.game import Game
from pokertables.rules.games import OMAHA5_HILO, OMAHA_HILO

Ints = NDArray[np.int64]


def strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """The strength of each row of `hole`, shape (n, hole cards), on that row of `board`, shape
    (n, 3 to 5). Larger is better. In a hi-lo game these are the highs."""
    cards = card_array("hole", hole)
    return _values(game_for("hole", cards, game), cards, board, low=False)


def low_strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """As `strengths`, for the eight-or-better lows: 1 to 56, larger is better, and 0 for none."""
    cards = card_array("hole", hole)
    usual = OMAHA5_HILO if cards.shape[1] == OMAHA5_HILO.hole_cards else OMAHA_HILO
    rules = game_for("hole", cards, usual if game is None else game)
    if not rules.hi_lo:
        raise PokerTablesError(f"There is no low in {rules.title}. Name a game such as omaha_hilo.")
    return _values(rules, cards, board, low=True)


def combo_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """The `combo_id` of each row of cards, in any order, or of each text, such as `AsKs`."""
    rules, rows = read_hands(cards, game, names=False)
    return ids_of(rules.deck, rows)


def hand_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """As `combo_ids`, for the `hand_id`. A text may also be a name, such as `AKs` or `(AK)(QJ)`."""
    rules, rows = read_hands(cards, game, names=True)
    return hand_ids_of(rules.deck, rows)


def _values(game: Game, hole: NDArray[Any], board: ArrayLike, low: bool) -> Ints:
    shown = card_array("board", board)
    if len(shown) != len(hole) or shown.shape[1] not in STREETS.values():
        raise PokerTablesError(
            f"board must have the shape ({len(hole)}, 3 to 5), not {shown.shape}."
        )
    from pokertables.kernels.evaluating.strengths import values_of

    values, valued = values_of(game, hole, shown, low)
    if valued < len(values):
        raise bad_row(game, valued, hole[valued].tolist() + shown[valued].tolist())
    return values
