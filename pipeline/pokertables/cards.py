"""Cards and hand categories. A card is the number `4 * rank + suit`."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)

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

BOARD_CARDS = 5
STREETS = {"flop": 3, "turn": 4, "river": BOARD_CARDS}
