"""Hands and boards for the array functions: rows of cards, or texts, or a single one of either."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.game import game_with
from pokertables.rules.card_text import example_of_name, parse_cards, try_cards
from pokertables.rules.cards import CARDS, STREETS
from pokertables.rules.combos import masks_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, find_game


class CardRows(NamedTuple):
    # `[row, card]`, as whole numbers that have not been checked.
    cards: NDArray[Any]
    # Whether one hand or board was given by itself. Its result then has no row either.
    is_single: bool


def as_array(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(given)
    except (ValueError, TypeError):
        raise PokerTablesError(f"{name} must be an array whose rows have one length.") from None


def read_cards(
    name: str, given: ArrayLike, game: str | Game | None, names: bool = False
) -> CardRows:
    """With `names`, a text may be the name of a hand, such as `AKs`."""
    array = as_array(name, given)
    if isinstance(given, str) or (array.ndim and array.dtype.kind in "OUT") or array.shape == (0,):
        return _read_texts(name, array, HOLDEM if game is None else find_game(game), names)
    if array.ndim not in (1, 2):
        raise PokerTablesError(
            f"{name} must be cards, or have a row of them for each, not the shape {array.shape}."
        )
    if (array.size and array.dtype.kind not in "iu") or np.ma.is_masked(given):
        raise PokerTablesError(
            f"{name} must hold a whole number, 4 * rank + suit, for every card. It has "
            f"{'missing values' if np.ma.is_masked(given) else array.dtype.name}."
        )
    # Each type is compiled on its own, so only the two usual ones pass as they are.
    cards = array if array.dtype == np.uint8 else array.astype(np.int64, copy=False)
    return CardRows(np.atleast_2d(cards), array.ndim == 1)


def game_for(name: str, cards: NDArray[Any], game: str | Game | None) -> Game:
    rules = game_with(cards.shape[1]) if game is None else find_game(game)
    if cards.shape[1] != rules.hole_cards:
        raise PokerTablesError(
            f"{name} has {cards.shape[1]} cards in a row, and a hand of {rules.title} is "
            f"{rules.hole_cards}."
        )
    return rules


def on_boards(hole: CardRows, board: ArrayLike, game: Game) -> tuple[CardRows, NDArray[Any]]:
    """The hole cards and the boards, row for row. A single one of either serves every row."""
    (held, one_hand), (shown, one_board) = hole, read_cards("board", board, game)
    if not len(shown) and np.ndim(board) == 1:
        shown = np.zeros((0, STREETS["river"]), np.uint8)
    if shown.shape[1] not in STREETS.values() or not (
        one_hand or one_board or len(shown) == len(held)
    ):
        raise PokerTablesError(
            f"A board is 3 to 5 cards, not {shown.shape[1]}."
            if one_hand or one_board
            else f"board must have the shape ({len(held)}, 3 to 5), not {shown.shape}."
        )
    held = held.repeat(len(shown), axis=0) if one_hand else held
    shown = shown.repeat(len(held), axis=0) if one_board else shown
    return CardRows(held, one_hand and one_board), shown


def by_row(values: NDArray[Any], is_single: bool) -> NDArray[Any]:
    """What a single hand or board gives is a plain number, or an array with one axis fewer."""
    found: NDArray[Any] = (
        (values.item() if values.ndim == 1 else values[0]) if is_single else values
    )
    return found


def bad_row(game: Game, row: int, cards: list[int]) -> PokerTablesError:
    deck = game.deck.cards
    if strays := [card for card in cards if card not in deck]:
        return PokerTablesError(
            f"Row {row} holds {strays[0]}, and {game.title} has cards {deck[0]} to {deck[-1]}."
        )
    twice = max(cards, key=cards.count)
    return PokerTablesError(f"Row {row} holds {CARDS[twice]} (card {twice}) twice.")


def check_rows(game: Game, cards: NDArray[Any]) -> None:
    """Each row must be different cards of the deck."""
    deck = game.deck.cards
    good = ((cards >= deck.start) & (cards < deck.stop)).all(axis=1)
    good &= np.bitwise_count(masks_of(cards & 63).view(np.uint64)) == cards.shape[1]
    if not good.all():
        row = int(good.argmin())
        raise bad_row(game, row, cards[row].tolist())


def _read_texts(name: str, array: NDArray[Any], game: Game, names: bool) -> CardRows:
    """A text is a whole hand or board, or one card of it, as in `["As", "Ks"]`."""
    texts = np.atleast_1d(array).tolist()
    if array.ndim > 1:
        if not all(isinstance(card, str) for card in array.flat) or array.ndim > 2:
            raise PokerTablesError(
                f"{name} must hold a whole number, 4 * rank + suit, or a text for every card."
            )
        texts = [" ".join(cards) for cards in texts]
    cards = _cards_of(texts, game, names)
    if array.ndim == 1 and cards.shape[1] == 1:
        return CardRows(cards.reshape(1, -1), True)
    return CardRows(cards, array.ndim == 0)


def _cards_of(texts: list[Any], game: Game, names: bool) -> NDArray[np.uint8]:
    """Each different text is read once."""
    places: dict[str, int] = {}
    hands: list[list[int]] = []
    for row, text in enumerate(texts):
        if isinstance(text, str) and text in places:
            continue
        try:
            example = (
                names and isinstance(text, str) and not try_cards(text) and example_of_name(text)
            )
            hands.append(parse_cards(example or text, game.deck))
        except PokerTablesError as error:
            raise PokerTablesError(f"Row {row}: {error}") from None
        if len(hands[-1]) != len(hands[0]):
            raise PokerTablesError(
                f"Row {row}: {quoted(text)} is not {len(hands[0])} cards, as row 0 is."
            )
        places[text] = len(places)
    if not hands:
        return np.zeros((0, game.hole_cards), np.uint8)
    return np.array(hands, np.uint8).take([places[text] for text in texts], axis=0)
