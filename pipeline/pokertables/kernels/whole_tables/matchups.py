"""Exact wins of every two-card combo against every other.

The boards collapse as in `walk`, but the tally is by a pair of hand types. Cards are counted as
ordered draws: the hero's two, then the opponent's two.
"""

from math import prod

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, board_classes
from pokertables.kernels.indexing.hand_types import cards_by_type, hand_types
from pokertables.kernels.jit import Array, kernel
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

_RANK_MULTISETS_PER_TASK = 400


def win_matrix(game: Game, combos: Array, workers: Workers) -> Array:
    """`[hero, opponent]`: the boards the hero wins. Meaningless where the two share a card."""
    types, classes = hand_types(game.hole_cards), board_classes(game, BOARD_CARDS)
    low, high = np.ascontiguousarray(types.hands.T, np.int16)
    hands = len(types.hands)

    def run(rows: slice) -> Array:
        # No cell passes 1,712,304 boards times 256 draws, so 32 bits hold it.
        tally = np.zeros((2, hands, hands), np.int32)
        scratch = np.zeros((4, hands), np.int16)
        _tally_wins(rows.start, rows.stop, classes, low, high, types.blind_hands, scratch, tally)
        return tally

    tasks = slices(len(classes.plain), _RANK_MULTISETS_PER_TASK)
    blind, by_suit = sum(workers.map(run, tasks), np.zeros((2, hands, hands), np.int64))

    def share(tally: Array, suit: int | None) -> Array:
        hand, deck = types.hand_of(combos, suit), cards_by_type(game.deck, suit is not None)
        drawn = [low[:, None], high[:, None], low, high]
        draws = prod(deck[t] - sum(t == u for u in drawn[:i]) for i, t in enumerate(drawn))
        each: Array = (tally // np.maximum(draws, 1))[hand][:, hand]
        return each

    return sum((share(by_suit, suit) for suit in range(4)), share(blind, None))


@kernel
def _tally_wins(
    start: int,
    stop: int,
    classes: BoardClasses,
    low: Array,
    high: Array,
    blind_hands: int,
    scratch: Array,
    tally: Array,
) -> None:
    """`tally[0]` gets suit-blind wins, and `tally[1]` what a flush suit changes in them."""
    value, blind_value, low_left, high_left = scratch[0], scratch[1], scratch[2], scratch[3]
    short = np.int16
    for ranks in range(start, stop):
        for row in range(classes.first[ranks], classes.first[ranks + 1]):
            suited = row != classes.first[ranks]
            hands = len(low) if suited else blind_hands
            for hand in range(hands):
                plain = classes.plain[ranks, hand]
                value[hand] = max(plain, classes.flush[classes.flush_row[row], hand])
                # On a suit-blind class there is nothing to take away: 0 never beats 0.
                blind_value[hand] = plain if suited else 0
                low_left[hand] = classes.left[row, low[hand]]
                high_left[hand] = classes.left[row, high[hand]] - (low[hand] == high[hand])
            for hero in range(hands):
                credit = np.int32(classes.boards[row] * low_left[hero] * high_left[hero])
                if credit == 0:
                    continue
                a, b, mine, mine_blind = low[hero], high[hero], value[hero], blind_value[hero]
                wins = tally[int(suited), hero]
                # The casts keep this loop in 16-bit lanes.
                for other in range(hands):
                    first = short(low_left[other] - (low[other] == a) - (low[other] == b))
                    second = short(high_left[other] - (high[other] == a) - (high[other] == b))
                    gain = short(mine > value[other]) - short(mine_blind > blind_value[other])
                    wins[other] += credit * short(first * second * gain)
