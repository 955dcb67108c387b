"""Boards of real cards: running them out, renaming their suits, and numbering them."""

from math import comb

import numpy as np

from pokertables.kernels.jit import U8, Whole, count_bits, inlined, lowest_bit
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, RANK_COUNT

_CLUBS = int("1" * RANK_COUNT, 16)
# `[r, n]`: the ways to choose r of n.
_CHOOSE = np.array([[comb(n, r) for n in range(CARD_COUNT)] for r in range(BOARD_CARDS + 1)])


@inlined
def run_out(board: U8, runout: U8, river: U8) -> int:
    """Put the two together in `river`. The result is its mask, or 0 if they share a card."""
    mask = 0
    for i in range(BOARD_CARDS):
        river[i] = board[i] if i < len(board) else runout[i - len(board)]
        mask |= 1 << river[i]
    return mask if count_bits(mask) == BOARD_CARDS else 0


def renamed(masks: Whole, names: Whole) -> Whole:
    """Each suit `s` becomes `names[s]`."""
    result = masks & 0
    for suit in range(len(names)):
        result |= (masks >> suit & _CLUBS) << names[suit]
    return result


@inlined
def number_of(mask: Whole, cards: int, without: Whole) -> int:
    """A set's place in ascending mask, among sets of as many cards with none of `without`."""
    number = 0
    for nth in range(1, cards + 1):
        card = lowest_bit(mask) - count_bits(without & (mask & -mask) - 1)
        number += _CHOOSE[nth, card]
        mask &= mask - 1
    return number
