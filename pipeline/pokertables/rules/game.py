"""What a game declares. The games themselves are in `games.py`, which no stage imports."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

from pokertables.rules.cards import BOARD_CARDS, Deck
from pokertables.rules.hand_order import USUAL_ORDER, HandOrder

MAX_PLAYERS = 10
MAX_HOLE_CARDS = 6


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    hole_cards: int
    # How many hole cards a five-card hand may use.
    hole_cards_played: tuple[int, ...]
    # Combos that differ only by suit names are one hand.
    hands: int
    # The name of the first game that deals these combos. Its table of them serves all.
    dealt_as: str
    order: HandOrder = USUAL_ORDER
    # Whether the best eight-or-better low, if there is one, takes half the pot.
    hi_lo: bool = False

    def __post_init__(self) -> None:
        if self.hole_cards not in (2, 4, 5, 6):
            raise ValueError("Hands have names only for two, four, five or six cards.")

    @property
    def deck(self) -> Deck:
        return self.order.deck

    @property
    def combos(self) -> int:
        return comb(self.deck.size, self.hole_cards)

    @property
    def listed(self) -> bool:
        """Whether the combos are few enough to have a table."""
        return self.hole_cards < MAX_HOLE_CARDS

    def legal_hands(self, hole: Sequence[int], board: Sequence[int]) -> list[tuple[int, ...]]:
        """Every five of these that may be played together."""
        return [
            from_hole + from_board
            for played in self.hole_cards_played
            for from_hole in combinations(hole, played)
            for from_board in combinations(board, 5 - played)
        ]

    def boards(self, cards: int = BOARD_CARDS) -> int:
        """Boards that one combo can meet."""
        return comb(self.deck.size - self.hole_cards, cards)

    def deals(self, opponents: int = 1) -> int:
        """Boards times ordered opposing hands that one combo can meet."""
        deals = self.boards()
        for seated in range(1, opponents + 1):
            deals *= comb(self.deck.size - BOARD_CARDS - seated * self.hole_cards, self.hole_cards)
        return deals
