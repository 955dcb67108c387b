"""A long list of single combos, read all at once. Term by term, it takes ten times as long."""

import re

import numpy as np

from pokertables.ranges.range import Range
from pokertables.ranges.terms import weight_of
from pokertables.rules.cards import RANKS, SUITS
from pokertables.rules.combos import ids_of, masks_of
from pokertables.rules.game import Game

_LONG = 5_000
# The weights that have no other reading.
_PLAIN_WEIGHT = re.compile(r":[0-9.eE-]+|@[1-9][0-9.]*")
_NUMBERS = bytes.maketrans(
    (RANKS.lower() + SUITS).encode(), bytes([*range(len(RANKS)), *range(len(SUITS))])
)


def read(text: str, game: Game) -> Range | None:
    """None for any other text, and for a list that needs an error or a note."""
    if len(text) < _LONG or not text.isascii():
        return None
    words, width = text.lower().replace(",", " ").replace(";", " ").split(), 2 * game.hole_cards
    letters, endings = "".join([word[:width] for word in words]), [word[width:] for word in words]
    card = f"[{RANKS[game.deck.lowest_rank :].lower()}][{SUITS}]"
    if len(letters) != width * len(words) or not re.fullmatch(f"(?:{card})++", letters):
        return None
    weights = {end: weight_of(end) for end in set(endings) if _PLAIN_WEIGHT.fullmatch(end)}
    weights[""] = 1.0
    if any(weights.get(end) is None for end in set(endings)):
        return None

    ranks, suits = np.frombuffer(letters.encode().translate(_NUMBERS), np.uint8).reshape(-1, 2).T
    cards = (len(SUITS) * ranks + suits).reshape(len(words), -1)
    if (np.bitwise_count(masks_of(cards)) < game.hole_cards).any():
        return None
    ids, given = ids_of(game.deck, cards), np.array([weights[end] for end in endings])
    by_id = np.zeros(game.combos)
    by_id[ids] = given
    return Range.from_weights(game, by_id) if (by_id[ids] == given).all() else None
