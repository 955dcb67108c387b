"""Cards and decks. A card is the number `4 * rank + suit`, whatever the deck."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
# The lengths of arrays by rank and by card. A short deck leaves their first places unused.
RANK_COUNT, CARD_COUNT = len(RANKS), len(CARDS)
ACE = RANKS.index("A")

BOARD_CARDS = 5
STREETS = {"flop": 3, "turn": 4, "river": BOARD_CARDS}


@dataclass(frozen=True)
class Deck:
    lowest_rank: int

    @property
    def ranks(self) -> range:
        return range(self.lowest_rank, RANK_COUNT)

    @cached_property
    def cards(self) -> range:
        return range(len(SUITS) * self.lowest_rank, CARD_COUNT)

    @cached_property
    def size(self) -> int:
        return len(self.cards)

    @cached_property
    def mask(self) -> int:
        return (1 << self.cards.stop) - (1 << self.cards.start)

    @cached_property
    def straights(self) -> list[tuple[int, ...]]:
        """The ranks of each straight from its top, lowest straight first. The ace plays low too."""
        ladder = [ACE, *self.ranks]
        return [tuple(ladder[start : start + 5][::-1]) for start in range(len(ladder) - 4)]


FULL_DECK = Deck(RANKS.index("2"))
SIX_PLUS_DECK = Deck(RANKS.index("6"))


def mask_of(cards: Iterable[int]) -> int:
    return sum([1 << card for card in cards])


def cards_in(mask: int) -> list[int]:
    """Highest first, as a combo is written."""
    return [card for card in reversed(range(CARD_COUNT)) if mask >> card & 1]


def spelled(cards: Iterable[int]) -> str:
    return "".join(CARDS[card] for card in cards)
