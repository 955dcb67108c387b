"""A spot: the cards that are known, and what each player may hold."""

from math import comb, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.rules.card_text import refuse_clashes
from pokertables.rules.cards import BOARD_CARDS, cards_in, mask_of, spelled
from pokertables.rules.combos import (
    card_masks,
    card_sets,
    cards_of_masks,
    hand_ids_of,
    hand_masks,
    hand_sizes,
    ids_of,
    suit_classes,
)
from pokertables.rules.game import MAX_PLAYERS, Game


class Holding(NamedTuple):
    """One player's possible combos, in ascending order. None holds a card known to be elsewhere.

    A random player is `ANY_CARDS`, with no combos: six cards would have twenty million.
    """

    combo_ids: NDArray[np.int64]
    # `[combo, hole card]`.
    cards: NDArray[np.uint8]
    masks: NDArray[np.int64]
    weights: NDArray[np.float64]

    def only(self, kept: NDArray[np.bool_ | np.int64]) -> "Holding":
        places = np.flatnonzero(kept) if kept.dtype == bool else kept
        return Holding._make(each.take(places, axis=0) for each in self)

    @property
    def certain(self) -> int:
        """The mask of the cards that every combo holds."""
        return int(np.bitwise_and.reduce(self.masks)) if len(self.masks) else 0

    @property
    def order(self) -> tuple[float, int, float]:
        """Sorts holdings, narrowest first."""
        return len(self.weights) or inf, int(self.combo_ids.sum()), float(self.weights.sum())


ANY_CARDS = Holding(np.zeros(0, int), np.zeros((0, 0), np.uint8), np.zeros(0, int), np.zeros(0))


class Spot(NamedTuple):
    game: Game
    board: tuple[int, ...]
    # A card mask.
    dead: int
    players: tuple[Holding, ...]
    # The first so many players can win the pot. The others, as in a side pot, only hold cards.
    in_pot: int
    # Each of two boards takes half of the pot. Cards that they share are in both, so a board that
    # is run twice is its own second. What is still to come is dealt for each, from the one deck.
    board2: tuple[int, ...] | None = None

    @property
    def each_board(self) -> tuple["Spot", ...]:
        """A spot of one board for each, in which the other's own cards are dead."""
        if self.board2 is None:
            return (self,)
        gone = self.dead | self.shown
        return tuple(
            self._replace(board=board, dead=gone & ~mask_of(board), board2=None)
            for board in (self.board, self.board2)
        )

    @property
    def shown(self) -> int:
        """The mask of the cards on either board."""
        return mask_of(self.board) | mask_of(self.board2 or ())

    @property
    def to_come(self) -> int:
        return BOARD_CARDS - len(self.board)

    @property
    def unseen(self) -> int:
        """The mask of the cards that are neither on a board nor dead."""
        return self.game.deck.mask & ~self.dead & ~self.shown

    @property
    def is_known(self) -> bool:
        return {len(player.weights) for player in self.players} == {1}

    @property
    def is_plain_preflop(self) -> bool:
        """With no board, no dead cards and no player outside the pot, as in the tables."""
        is_bare = not (self.board or self.dead) and self.board2 is None
        return is_bare and self.in_pot == len(self.players)

    @property
    def first_players_hands(self) -> NDArray[np.int64]:
        """The `hand_id` of each of that player's combos."""
        game, player = self.game, self.players[0]
        if len(player.weights) < game.combos / 10:
            return hand_ids_of(game.deck, player.cards)
        return suit_classes(game.deck, game.hole_cards)[0][player.combo_ids]

    @property
    def free(self) -> int:
        """The mask of the cards that a random player can hold."""
        return self.unseen & ~sum(player.certain for player in self.players)

    def is_random(self, seat: int) -> bool:
        """Whether the player holds any of the cards that the others leave, all equally likely."""
        return not len(self.players[seat].masks)

    def combos(self, seat: int) -> int:
        return len(self.players[seat].masks) or comb(self.free.bit_count(), self.game.hole_cards)

    def listed(self, seats: int = MAX_PLAYERS) -> "Spot":
        """With the combos of any random player among the first so many."""
        if not any(map(self.is_random, range(len(self.players))[:seats])):
            return self
        deck, size = self.game.deck, self.game.hole_cards
        ids = np.flatnonzero(card_masks(deck, size) & ~self.free == 0)
        cards, masks = card_sets(deck, size).take(ids, axis=0), card_masks(deck, size)[ids]
        every = Holding(ids, cards, masks, np.ones(len(ids)))
        players = [player if len(player.masks) else every for player in self.players[:seats]]
        return self._replace(players=(*players, *self.players[seats:]))

    def first_listed_by_hand(self) -> "Spot":
        """For a random first player, where nothing tells the suits apart: one combo stands for
        each hand, and weighs as much as all its combos."""
        deck, size = self.game.deck, self.game.hole_cards
        cards = cards_of_masks(masks := hand_masks(deck, size), size)
        hands = Holding(ids_of(deck, cards), cards, masks, hand_sizes(deck, size).astype(float))
        return self._replace(players=(hands, *self.players[1:]))

    def without_blocked_combos(self) -> "Spot":
        """Drops each combo with a card that is on the board, dead, or surely another player's.
        A range that is then all the combos left is random."""
        players = list(self.players)
        while True:
            certain = [player.certain for player in players]
            refuse_clashes(self.shown, self.dead, certain)
            for seat, player in enumerate(players):
                elsewhere = self.game.deck.mask & ~self.unseen | sum(certain) - certain[seat]
                blocked = player.masks & elsewhere
                if len(blocked) and blocked.all():
                    cards = spelled(cards_in(int(np.bitwise_or.reduce(blocked))))
                    raise PokerTablesError(
                        f"Player {seat + 1} cannot be dealt: every combo holds one of {cards}, "
                        "which are elsewhere."
                    )
                players[seat] = player.only(blocked == 0) if blocked.any() else player
            if certain == [player.certain for player in players]:
                break
        spot = self._replace(players=tuple(players))
        every_combo = comb(spot.free.bit_count(), self.game.hole_cards)
        for seat, player in enumerate(players):
            is_all = len(player.masks) == every_combo and not certain[seat]
            players[seat] = ANY_CARDS if is_all and not np.ptp(player.weights) else player
        return self._replace(players=tuple(players))
