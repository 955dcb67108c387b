"""Many hands at once, as NumPy arrays. A card is `4 * rank + suit`: 2c is 0, and As is 51."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.card_text import example_of_name, parse_cards, try_cards
from pokertables.rules.cards import CARDS, STREETS
from pokertables.rules.combos import ids_of, masks_of, suit_classes
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA5_HILO, OMAHA_HILO, find_game, usual_game

Ints = NDArray[np.int64]


def strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """The strength of each row of `hole`, shape (n, hole cards), on that row of `board`, shape
    (n, 3 to 5). Larger is better. In a hi-lo game these are the highs."""
    cards = _whole_numbers("hole", hole)
    return _values(_game_for("hole", cards, game), cards, board, low=False)


def low_strengths(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> Ints:
    """As `strengths`, for the eight-or-better lows: 1 to 56, larger is better, and 0 for none."""
    cards = _whole_numbers("hole", hole)
    usual = OMAHA5_HILO if cards.shape[1] == OMAHA5_HILO.hole_cards else OMAHA_HILO
    rules = _game_for("hole", cards, usual if game is None else game)
    if not rules.hi_lo:
        raise PokerTablesError(f"There is no low in {rules.title}. Name a game such as omaha_hilo.")
    return _values(rules, cards, board, low=True)


def combo_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """The `combo_id` of each row of cards, in any order, or of each text, such as `AsKs`."""
    rules, rows = _hands(cards, game, names=False)
    return ids_of(rules.deck, rows)


def hand_ids(cards: ArrayLike, game: str | None = None) -> Ints:
    """As `combo_ids`, for the `hand_id`. A text may also be a name, such as `AKs` or `(AK)(QJ)`."""
    rules, rows = _hands(cards, game, names=True)
    return suit_classes(rules.deck, rules.hole_cards)[0][ids_of(rules.deck, rows)]


def _values(game: Game, hole: NDArray[Any], board: ArrayLike, low: bool) -> Ints:
    shown = _whole_numbers("board", board)
    if len(shown) != len(hole) or shown.shape[1] not in STREETS.values():
        raise PokerTablesError(
            f"board must have the shape ({len(hole)}, 3 to 5), not {shown.shape}."
        )
    from pokertables.kernels.evaluating.strengths import values_of

    values, valued = values_of(game, hole, shown, low)
    if valued < len(values):
        raise _bad_row(game, valued, hole[valued].tolist() + shown[valued].tolist())
    return values


def _array(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(given)
    except (ValueError, TypeError):
        raise PokerTablesError(f"{name} must be an array whose rows have one length.") from None


def _whole_numbers(name: str, given: ArrayLike) -> NDArray[Any]:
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


def _game_for(name: str, cards: NDArray[Any], game: str | Game | None) -> Game:
    rules = (usual_game(cards.shape[1]) or HOLDEM) if game is None else find_game(game)
    if cards.shape[1] != rules.hole_cards:
        raise PokerTablesError(
            f"{name} has {cards.shape[1]} cards in a row, and a hand of {rules.title} is "
            f"{rules.hole_cards}."
        )
    return rules


def _bad_row(game: Game, row: int, cards: list[int]) -> PokerTablesError:
    deck = game.deck.cards
    if strays := [card for card in cards if card not in deck]:
        return PokerTablesError(
            f"Row {row} holds {strays[0]}, and {game.title} has cards {deck[0]} to {deck[-1]}."
        )
    twice = max(cards, key=cards.count)
    return PokerTablesError(f"Row {row} holds {CARDS[twice]} (card {twice}) twice.")


def _hands(given: ArrayLike, game: str | None, names: bool) -> tuple[Game, NDArray[Any]]:
    array = _array("cards", given)
    if array.ndim == 1 and (array.dtype.kind in "OUT" or not array.size):
        array = _read_texts(array.tolist(), HOLDEM if game is None else find_game(game), names)
    cards = _whole_numbers("cards", array)
    rules = _game_for("cards", cards, game)
    deck = rules.deck.cards
    good = ((cards >= deck.start) & (cards < deck.stop)).all(axis=1)
    good &= np.bitwise_count(masks_of(cards & 63).view(np.uint64)) == rules.hole_cards
    if not good.all():
        row = int(good.argmin())
        raise _bad_row(rules, row, cards[row].tolist())
    return rules, cards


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
