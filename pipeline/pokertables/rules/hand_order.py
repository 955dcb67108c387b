"""Which five cards beat which."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pokertables.rules.cards import ACE, FULL_DECK, RANKS, Deck

# Weakest first, in the usual order.
CATEGORIES = (
    "high_card",
    "one_pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
)
SUITED_CATEGORIES = ("flush", "straight_flush", "royal_flush")

# The ranks that count towards an eight-or-better low, from the lowest.
LOW_RANKS = tuple(map(RANKS.index, "A2345678"))
# Each low's ranks from its top, worst low first. A low's value is its place here, from 1.
LOWS = tuple(combinations(LOW_RANKS[::-1], 5))


@dataclass(frozen=True)
class HandOrder:
    deck: Deck
    # Weakest first.
    categories: tuple[str, ...]

    def swapping(self, category: str, other: str) -> "HandOrder":
        swap = {category: other, other: category}
        return HandOrder(self.deck, tuple(swap.get(name, name) for name in self.categories))


USUAL_ORDER = HandOrder(FULL_DECK, CATEGORIES)


class FiveCards(NamedTuple):
    """All the five-card hands that tie with each other."""

    category: str
    # In the order that breaks ties: a pair comes before its kickers, and a low ace last.
    ranks: tuple[int, ...]


@cache
def ranked_hands(order: HandOrder) -> list[FiveCards]:
    """Weakest first. A hand's value is its place here, from 1."""
    ranks, straights = order.deck.ranks[::-1], order.deck.straights

    def with_kickers(*made: int) -> list[tuple[int, ...]]:
        others = [rank for rank in ranks if rank not in made]
        return [made + kickers for kickers in combinations(others, 5 - len(made))]

    connected = {tuple(sorted(straight, reverse=True)) for straight in straights}
    unconnected = [five for five in with_kickers() if five not in connected]
    strongest_first: dict[str, list[tuple[int, ...]]] = {
        "high_card": unconnected,
        "one_pair": [five for a in ranks for five in with_kickers(a, a)],
        "two_pair": [five for a, b in combinations(ranks, 2) for five in with_kickers(a, a, b, b)],
        "three_of_a_kind": [five for a in ranks for five in with_kickers(a, a, a)],
        "straight": straights[::-1],
        "flush": unconnected,
        "full_house": [(a, a, a, b, b) for a in ranks for b in ranks if a != b],
        "four_of_a_kind": [five for a in ranks for five in with_kickers(a, a, a, a)],
        "straight_flush": [five for five in straights[::-1] if five[0] != ACE],
        "royal_flush": straights[-1:],
    }
    return [
        FiveCards(category, five)
        for category in order.categories
        for five in strongest_first[category][::-1]
    ]
