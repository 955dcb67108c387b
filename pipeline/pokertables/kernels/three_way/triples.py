"""Groups triples of hands by their ranks, and counts the ways to give them suits.

A pattern says which of the six cards are in one suit: bit `2 * seat + card`.
"""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, Array
from pokertables.kernels.three_way.boards import RANK_PAIRS
from pokertables.rules.cards import SUITS

CARDS = 6
PATTERNS = 1 << CARDS
_SUITS = len(SUITS)
_EVERY_SUITING = np.array(list(product(range(_SUITS), repeat=CARDS))).T


class Triples(NamedTuple):
    # `[group, seat]`: rows of `RANK_PAIRS`. `[group]`: where it starts in `members`.
    pairs: I64
    start: I64
    members: I64
    # `[triple]`: its shape, which says which ranks are equal and which hands are suited.
    shape: I64
    # `[shape]`: the ways to deal it. `[shape, pattern]`: over them all, the suits that show it.
    combos: I64
    occurrences: I64


def grouped(hands: U8, triples: I64) -> Triples:
    ranks, suits = np.divmod(hands[:, ::-1], _SUITS)
    pair_of = (ranks[:, None] == RANK_PAIRS).all(axis=2).argmax(axis=1)[triples]
    groups = np.ravel_multi_index(tuple(pair_of.T), [len(RANK_PAIRS)] * 3)
    members = np.argsort(groups, kind="stable")
    start = np.flatnonzero(np.diff(groups[members], prepend=-1, append=-1))

    six, suited = ranks[triples].reshape(-1, CARDS), (suits[:, 0] == suits[:, 1])[triples]
    traits = [*(a == b for a, b in combinations(six.T, 2)), *suited.T]
    keys = np.ravel_multi_index(tuple(traits), [2] * len(traits))
    _, examples, shape = np.unique(keys, return_index=True, return_inverse=True)
    occurrences = np.array([_occurrences(six[row], suited[row]) for row in examples])
    combos = occurrences.sum(axis=1) // _SUITS
    return Triples(pair_of[members[start[:-1]]], start, members, shape, combos, occurrences)


def _occurrences(ranks: Array, suited: Array) -> I64:
    """`[pattern]`. The suits are alike, so it counts the first."""
    suits, dealt = _EVERY_SUITING, np.ones(_EVERY_SUITING.shape[1], bool)
    for a, b in combinations(range(CARDS), 2):
        one_hand = a // 2 == b // 2
        if ranks[a] == ranks[b]:
            dealt &= suits[a] < suits[b] if one_hand else suits[a] != suits[b]
        elif one_hand:
            dealt &= (suits[a] == suits[b]) == suited[a // 2]
    patterns = (1 << np.arange(CARDS)) @ (suits[:, dealt] == 0)
    return _SUITS * np.bincount(patterns, minlength=PATTERNS)
