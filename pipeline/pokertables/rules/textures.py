"""What players call a board."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pokertables.rules.cards import RANKS, SUITS, Deck

_PAIRINGS = {
    (1,): "unpaired",
    (2,): "one_pair",
    (2, 2): "two_pair",
    (2, 2, 2): "three_pair",
    (3,): "trips",
    (3, 2): "full_house",
    (3, 3): "two_trips",
    (4,): "quads",
    (4, 2): "quads_and_pair",
}
# By the most cards of one suit on a flop.
SUIT_PATTERNS = {1: "rainbow", 2: "two_tone", 3: "monotone"}


class Texture(NamedTuple):
    ranks: str
    pairing: str
    high_card: str
    straight_possible: bool
    flush_possible: bool
    # Only a flop has one.
    suit_pattern: str | None


def pairing(ranks: Sequence[int]) -> str:
    repeats = sorted((n for n in map(ranks.count, set(ranks)) if n > 1), reverse=True)
    return _PAIRINGS[tuple(repeats) or (1,)]


def texture(board: Sequence[int], deck: Deck) -> Texture:
    """`board` is descending."""
    suits = [card % len(SUITS) for card in board]
    ranks = tuple(card // len(SUITS) for card in board)
    return _texture(ranks, max(map(suits.count, suits)), deck)


@cache
def _texture(ranks: tuple[int, ...], suited: int, deck: Deck) -> Texture:
    return Texture(
        ranks="".join(RANKS[rank] for rank in ranks),
        pairing=pairing(ranks),
        high_card=RANKS[ranks[0]],
        straight_possible=any(len({*ranks} & {*straight}) >= 3 for straight in deck.straights),
        flush_possible=suited >= 3,
        suit_pattern=SUIT_PATTERNS[suited] if len(ranks) == 3 else None,
    )
