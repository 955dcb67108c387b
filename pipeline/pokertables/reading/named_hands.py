"""Finds the game, and the hands, that some cards, a name or a range stand for."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.range import Range
from pokertables.reading.ranges import as_range
from pokertables.rules.card_text import capitals, parse_cards, plain_spacing, try_cards
from pokertables.rules.combos import ids_of, suit_classes
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES, find_game, usual_game
from pokertables.store.folder import Folder

# No one hand's name is longer, however it is spaced.
_MAX_NAME = 200


class HeldHands(NamedTuple):
    """The hands that a range has combos of. The arrays are in step, in rising `hand_id`."""

    hand_ids: NDArray[np.int64]
    weights: NDArray[np.float64]


def held_hands(held: Range) -> HeldHands:
    hand_of_combo, _ = suit_classes(held.game.deck, held.game.hole_cards)
    weights = np.bincount(hand_of_combo[held.combo_ids], held.combo_weights)
    ids = np.flatnonzero(weights)
    return HeldHands(ids, weights[ids].astype(np.float64))


def named_range(
    text: str | Range, game: str | Game | None, notation: str | None, tables: Folder
) -> Range:
    """With no game named, it is the one with as many cards as the text's hands have."""
    named = None if game is None else find_game(game)
    if not isinstance(text, str):
        return as_range(text, named or getattr(text, "game", GAMES["holdem"]), notation, tables)
    if (one_combo := _as_cards(text, named, notation)) is not None:
        return one_combo
    start = capitals(plain_spacing(text[:_MAX_NAME]))
    if len(text) < _MAX_NAME and _is_one_name(start):
        sized = _game_of_size(_places(start), named)
        # A name may be spaced out, as in A A K K.
        with suppress(PokerTablesError):
            if sized:
                return as_range("".join(text.split()), sized, notation, tables)
    if named:
        return as_range(text, named, notation, tables)
    problems = {}
    for usual in dict.fromkeys(usual_game(each.hole_cards) or each for each in GAMES.values()):
        try:
            return as_range(text, usual, notation, tables)
        except PokerTablesError as problem:
            problems[usual.hole_cards] = problem
    first_term = re.split(r"[-\s,;:@!]", start.strip())[0]
    # A term of one place or three is an Omaha one.
    places = {1: 4, 3: 4}.get(_places(first_term), _places(first_term))
    raise problems.get(places, problems[min(problems)])


def _game_of_size(cards: int, named: Game | None) -> Game | None:
    game = named or usual_game(cards)
    return game if game and game.hole_cards == cards else None


def _as_cards(text: str, named: Game | None, notation: str | None) -> Range | None:
    """The range of one combo, if the text is one hand's cards."""
    cards = try_cards(text)
    if not cards:
        return None
    game = _game_of_size(len(cards), named)
    if game and game.hole_cards > 2 and re.fullmatch(r"\w{4}-\w{4}", text.strip()):
        # It may be a run, as KhQh-Kh9h must be. The parser has the note on that.
        return as_range(text, game, notation) if len(set(cards)) == len(cards) else None
    # AsKs,AsQs is two Hold'em combos, where AsKsAsQs is a slip.
    if game and (len(set(cards)) == len(cards) or "," not in text):
        combo = np.array([parse_cards(text, game.deck)])
        return Range(game, ids_of(game.deck, combo), np.ones(1))
    if not named and len(cards) % 2:
        raise PokerTablesError(
            f"{quoted(text)} is not one hand. Give two, four or five cards, such as AsKs or "
            "AsKsQhJh, or a name, such as AKs or AAKKds. For a range of hands that hold these "
            "cards, name the game."
        )
    return None


def _is_one_name(text: str) -> bool:
    """Ranks alone would take AKs QJs, or AK:0.25, for the four cards of an Omaha hand."""
    names = [word for word in text.split() if re.match(r"[2-9TJQKA][CDHS]?[2-9TJQKA]", word)]
    return len(names) < 2 and not re.search(r"[-+,;:@!%\[\n]", text.strip())


def _places(name: str) -> int:
    """The ranks and wildcards in a name. The T of the suffixes ts and tds is neither."""
    return len(re.findall(r"[2-9TJQKAX*]", re.sub(r"(?<=.{4})TD?S$", "", "".join(name.split()))))
