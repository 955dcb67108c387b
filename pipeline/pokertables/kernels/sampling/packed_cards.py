"""A hand as one number, with a byte for each card.

A loop that stores would read an array of cards again at every step, in case it had changed, and so
could not be vectorised. A number stays in a register.
"""

import numpy as np

from pokertables.kernels.jit import I64, U8, Whole, inlined


def packed(cards: U8) -> I64:
    """From `[hand, card]`."""
    hands = np.zeros((len(cards), 8), np.uint8)
    hands[:, : cards.shape[1]] = cards
    return hands.view("<i8")[:, 0].astype(np.int64)


@inlined
def card_at(hand: Whole, place: int) -> Whole:
    return np.uint64(hand >> 8 * place & 255)
