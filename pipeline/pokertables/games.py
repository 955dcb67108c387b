"""The games, as declared values."""

from dataclasses import dataclass
from math import comb

from pokertables.cards import BOARD_CARDS


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    hole_cards: int
    # How many hole cards a five-card hand may use.
    hole_cards_played: tuple[int, ...]
    hands: int
    max_opponents: int
    # Equity against more opponents than this is simulated, to within `max_std_error`.
    exact_opponents: int
    max_std_error: float

    @property
    def combos(self) -> int:
        return comb(52, self.hole_cards)

    def boards(self, cards: int = BOARD_CARDS) -> int:
        """Boards that one combo can meet."""
        return comb(52 - self.hole_cards, cards)

    def deals(self, opponents: int = 1) -> int:
        """Boards times ordered opposing hands that one combo can meet."""
        deals = self.boards()
        for seated in range(1, opponents + 1):
            deals *= comb(52 - BOARD_CARDS - seated * self.hole_cards, self.hole_cards)
        return deals


HOLDEM = Game(
    name="holdem",
    title="Hold'em",
    hole_cards=2,
    hole_cards_played=(0, 1, 2),
    hands=169,
    max_opponents=9,
    exact_opponents=2,
    max_std_error=0.0002,
)
OMAHA = Game(
    name="omaha",
    title="Omaha",
    hole_cards=4,
    hole_cards_played=(2,),
    hands=16_432,
    max_opponents=8,
    exact_opponents=1,
    max_std_error=0.001,
)
GAMES = {game.name: game for game in (HOLDEM, OMAHA)}

# Deals that are counted as a whole: the game whose rules apply, and the cards on the board.
DEALS = {
    "five_card": (HOLDEM, 3),
    "six_card": (HOLDEM, 4),
    "seven_card": (HOLDEM, 5),
    "omaha": (OMAHA, 5),
}
