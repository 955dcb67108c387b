"""Many hands at once, as NumPy arrays. A card is `4 * rank + suit`: 2c is 0, and As is 51.

Hands and boards are rows of cards, or texts such as `AsKs`. A single one gives a single number.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokertables.errors import PokerTablesError
from pokertables.reading.arrays import (
    CardRows,
    as_array,
    bad_row,
    by_row,
    check_rows,
    game_for,
    on_boards,
    read_cards,
)
from pokertables.rules.combos import hand_ids_of, ids_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA5_HILO, OMAHA_HILO, find_game
from pokertables.rules.hand_order import ranked_hands

Ints = NDArray[np.int64]


def strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """The strength of each hand of `hole` on its board, or on the one `board`, of 3 to 5 cards.
    Larger is better. In a hi-lo game these are the highs."""
    hands = read_cards("hole", hole, game)
    return _values(game_for("hole", hands.cards, game), hands, board, low=False)


def low_strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """As `strengths`, for the eight-or-better lows: 1 to 56, larger is better, and 0 for none."""
    hands = read_cards("hole", hole, OMAHA_HILO if game is None else game)
    usual = OMAHA5_HILO if hands.cards.shape[1] == OMAHA5_HILO.hole_cards else OMAHA_HILO
    rules = game_for("hole", hands.cards, usual if game is None else game)
    if not rules.hi_lo:
        raise PokerTablesError(f"There is no low in {rules.title}. Name a game such as omaha_hilo.")
    return _values(rules, hands, board, low=True)


def categories(strengths: ArrayLike, game: str | None = None) -> NDArray[np.str_]:
    """The category of each of `strengths`, such as `two_pair`. Short deck's are numbered apart, so
    name that `game`."""
    rules = HOLDEM if game is None else find_game(game)
    names, values = _names_by_strength(rules), as_array("strengths", strengths)
    if (values.size and values.dtype.kind not in "iu") or np.ma.is_masked(strengths):
        raise PokerTablesError("Strengths are whole numbers, as `strengths` gives them.")
    if (strays := values[(values < 1) | (values > len(names))]).size:
        raise PokerTablesError(
            f"A strength in {rules.title} is from 1 to {len(names):,}, not {strays[0]}."
        )
    found = names[values.astype(np.intp).ravel() - 1]
    return found.reshape(values.shape) if values.ndim else by_row(found, is_single=True)


def combo_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """The `combo_id` of each hand, with its cards in any order."""
    rules, hands = _checked(read_cards("cards", cards, game), game)
    return by_row(ids_of(rules.deck, hands.cards), hands.is_single)


def hand_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """As `combo_ids`, for the `hand_id`. A text may also be a name, such as `AKs` or `(AK)(QJ)`."""
    rules, hands = _checked(read_cards("cards", cards, game, names=True), game)
    return by_row(hand_ids_of(rules.deck, hands.cards), hands.is_single)


@cache
def _names_by_strength(game: Game) -> NDArray[np.str_]:
    return np.array([hand.category for hand in ranked_hands(game.order)])


def _checked(hands: CardRows, game: str | None) -> tuple[Game, CardRows]:
    check_rows(rules := game_for("cards", hands.cards, game), hands.cards)
    return rules, hands


def _values(game: Game, hole: CardRows, board: ArrayLike, low: bool) -> Ints:
    hole, shown = on_boards(hole, board, game)
    from pokertables.kernels.evaluating.strengths import values_of

    values, valued = values_of(game, hole.cards, shown, low)
    if valued < len(values):
        raise bad_row(game, valued, hole.cards[valued].tolist() + shown[valued].tolist())
    return by_row(values, hole.is_single)
