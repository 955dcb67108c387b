"""Exact wins of every two-card combo against every other.

The boards collapse as in `walk`, but the tally is by a pair of hand types. Cards are counted as
ordered draws: the hero's two, then the opponent's two. On a board with one ace and no king, `AK`
meets `AA` in 3 * 4 * 2 * 1 ways. Dividing by those of the whole deck then leaves one matchup.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, board_classes
from pokertables.kernels.indexing.hand_types import cards_by_type, hand_types
from pokertables.kernels.jit import I16, I32, I64, U8, kernel
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, SUITS
from pokertables.rules.game import Game

_RANK_MULTISETS_PER_TASK = 400


class _OnClass(NamedTuple):
    """Each is `[hand type]`, on the class in hand."""

    value: I16
    # The value that the suit-blind tally has counted already.
    blind_value: I16
    # The ways to draw its lower card, and then its higher.
    low_ways: I16
    high_ways: I16


def win_matrix(game: Game, combos: U8, workers: Workers) -> I64:
    """`[hero, opponent]`: the boards the hero wins. Meaningless where the two share a card."""
    types, classes = hand_types(game.hole_cards), board_classes(game, BOARD_CARDS)
    low, high = np.ascontiguousarray(types.hands.T, np.int16)
    hands = len(types.hands)

    def run(rows: slice) -> I32:
        # No cell passes 1,712,304 boards times 256 draws, so 32 bits hold it.
        tally, on = np.zeros((2, hands, hands), np.int32), _OnClass(*np.zeros((4, hands), np.int16))
        _tally_wins(rows.start, rows.stop, classes, low, high, types.blind_hands, on, tally)
        return tally

    tasks = slices(len(classes.plain), _RANK_MULTISETS_PER_TASK)
    blind, by_suit = sum(workers.map(run, tasks), np.zeros((2, hands, hands), np.int64))

    def share(tally: I64, suit: int | None) -> I64:
        hand, deck = types.hand_of(combos, suit), cards_by_type(game.deck, suit is not None)
        drawn = [low[:, None], high[:, None], low, high]
        draws = prod(deck[t] - sum(t == u for u in drawn[:i]) for i, t in enumerate(drawn))
        each: I64 = (tally // np.maximum(draws, 1))[hand][:, hand]
        return each

    return sum((share(by_suit, suit) for suit in range(len(SUITS))), share(blind, None))


@kernel
def _tally_wins(
    start: int,
    stop: int,
    classes: BoardClasses,
    low: I16,
    high: I16,
    blind_hands: int,
    on: _OnClass,
    tally: I32,
) -> None:
    """`tally[0]` gets suit-blind wins, and `tally[1]` what a flush suit changes in them."""
    value, blind_value, low_ways, high_ways = on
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
                low_ways[hand] = classes.left[row, low[hand]]
                high_ways[hand] = classes.left[row, high[hand]] - (low[hand] == high[hand])
            for hero in range(hands):
                credit = np.int32(classes.boards[row] * low_ways[hero] * high_ways[hero])
                if credit == 0:
                    continue
                a, b, mine, mine_blind = low[hero], high[hero], value[hero], blind_value[hero]
                wins = tally[int(suited), hero]
                # The opponent draws from what the hero leaves. The casts keep this in 16-bit lanes.
                for other in range(hands):
                    first = short(low_ways[other] - (low[other] == a) - (low[other] == b))
                    second = short(high_ways[other] - (high[other] == a) - (high[other] == b))
                    gain = short(mine > value[other]) - short(mine_blind > blind_value[other])
                    wins[other] += credit * short(first * second * gain)
