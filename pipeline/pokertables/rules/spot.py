"""A spot: the cards that are known, and what each player may hold."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.rules.card_text import refuse_clashes
from pokertables.rules.cards import BOARD_CARDS, cards_in, mask_of, spelled
from pokertables.rules.combos import hand_ids_of, suit_classes
from pokertables.rules.game import Game


class Holding(NamedTuple):
    """One player's possible combos, in ascending order. None holds a card known to be elsewhere."""

    combo_ids: NDArray[np.int64]
    # `[combo, hole card]`.
    cards: NDArray[np.uint8]
    masks: NDArray[np.int64]
    weights: NDArray[np.float64]

    def only(self, kept: NDArray[np.bool_]) -> "Holding":
        return Holding(self.combo_ids[kept], self.cards[kept], self.masks[kept], self.weights[kept])

    @property
    def certain(self) -> int:
        """The mask of the cards that every combo holds."""
        return int(np.bitwise_and.reduce(self.masks))

    @property
    def order(self) -> tuple[int, int, float]:
        """Sorts holdings, narrowest first."""
        return len(self.weights), int(self.combo_ids.sum()), float(self.weights.sum())


class Spot(NamedTuple):
    game: Game
    board: tuple[int, ...]
    # A card mask.
    dead: int
    players: tuple[Holding, ...]
    # The first so many players can win the pot. The others, as in a side pot, only hold cards.
    contenders: int

    @property
    def to_come(self) -> int:
        return BOARD_CARDS - len(self.board)

    @property
    def unseen(self) -> int:
        """The mask of the cards that are neither on the board nor dead."""
        return self.game.deck.mask & ~self.dead & ~mask_of(self.board)

    @property
    def is_known(self) -> bool:
        return all(len(player.weights) == 1 for player in self.players)

    @property
    def is_plain_preflop(self) -> bool:
        """With no board, no dead cards and no player outside the pot, as in the tables."""
        return not (self.board or self.dead) and self.contenders == len(self.players)

    @property
    def first_players_hands(self) -> NDArray[np.int64]:
        """The `hand_id` of each of that player's combos."""
        game, player = self.game, self.players[0]
        if len(player.weights) < game.combos / 20:
            return hand_ids_of(game.deck, player.cards)
        return suit_classes(game.deck, game.hole_cards)[0][player.combo_ids]

    def is_random(self, seat: int) -> bool:
        """Whether the player holds any of the cards that the others leave, all equally likely."""
        weights, free = self.players[seat].weights, self.unseen
        for player in self.players:
            if len(player.masks) < len(weights):
                free &= ~player.certain
        every_combo = comb(free.bit_count(), self.game.hole_cards)
        return len(weights) == every_combo and bool(weights.min() == weights.max())

    def without_blocked_combos(self) -> "Spot":
        """Drops each combo with a card that is on the board, dead, or surely another player's."""
        players = list(self.players)
        while True:
            certain = [player.certain for player in players]
            refuse_clashes(mask_of(self.board), self.dead, certain)
            for seat, player in enumerate(players):
                elsewhere = self.game.deck.mask & ~self.unseen | sum(certain) - certain[seat]
                blocked = player.masks & elsewhere
                if blocked.all():
                    cards = spelled(cards_in(int(np.bitwise_or.reduce(blocked))))
                    raise PokerTablesError(
                        f"Player {seat + 1} cannot be dealt: every combo holds one of {cards}, "
                        "which are elsewhere."
                    )
                players[seat] = player.only(blocked == 0) if blocked.any() else player
            if certain == [player.certain for player in players]:
                return self._replace(players=tuple(players))
