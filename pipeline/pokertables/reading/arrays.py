"""Arrays of cards, and columns of texts, checked row by row."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.game import game_with
from pokertables.rules.card_text import example_of_name, parse_cards, try_cards
from pokertables.rules.cards import CARDS
from pokertables.rules.combos import masks_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, find_game


def _array(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(given)
    except (ValueError, TypeError):
        raise PokerTablesError(f"{name} must be an array whose rows have one length.") from None


def card_array(name: str, given: ArrayLike) -> NDArray[Any]:
    array = _array(name, given)
    if array.ndim != 2:
        raise PokerTablesError(
            f"{name} must have a row for each hand, not the shape {array.shape}."
        )
    if (array.size and array.dtype.kind not in "iu") or np.ma.is_masked(given):
        raise PokerTablesError(
            f"{name} must hold a whole number, 4 * rank + suit, for every card. It has "
            f"{'missing values' if np.ma.is_masked(given) else array.dtype.name}."
        )
    # Each type is compiled on its own, so only the two usual ones pass as they are.
    return array if array.dtype == np.uint8 else array.astype(np.int64, copy=False)


def game_for(name: str, cards: NDArray[Any], game: str | Game | None) -> Game:
    rules = game_with(cards.shape[1]) if game is None else find_game(game)
    if cards.shape[1] != rules.hole_cards:
        raise PokerTablesError(
            f"{name} has {cards.shape[1]} cards in a row, and a hand of {rules.title} is "
            f"{rules.hole_cards}."
        )
    return rules


def bad_row(game: Game, row: int, cards: list[int]) -> PokerTablesError:
    deck = game.deck.cards
    if strays := [card for card in cards if card not in deck]:
        return PokerTablesError(
            f"Row {row} holds {strays[0]}, and {game.title} has cards {deck[0]} to {deck[-1]}."
        )
    twice = max(cards, key=cards.count)
    return PokerTablesError(f"Row {row} holds {CARDS[twice]} (card {twice}) twice.")


def read_hands(given: ArrayLike, game: str | None, names: bool) -> tuple[Game, NDArray[Any]]:
    array = _array("cards", given)
    if array.ndim == 1 and (array.dtype.kind in "OUT" or not array.size):
        array = _read_texts(array.tolist(), HOLDEM if game is None else find_game(game), names)
    cards = card_array("cards", array)
    rules = game_for("cards", cards, game)
    check_rows(rules, cards)
    return rules, cards


def check_rows(game: Game, cards: NDArray[Any]) -> None:
    """Each row must be different cards of the deck."""
    deck = game.deck.cards
    good = ((cards >= deck.start) & (cards < deck.stop)).all(axis=1)
    good &= np.bitwise_count(masks_of(cards & 63).view(np.uint64)) == cards.shape[1]
    if not good.all():
        row = int(good.argmin())
        raise bad_row(game, row, cards[row].tolist())


def _read_texts(texts: list[Any], game: Game, names: bool) -> NDArray[np.uint8]:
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
