"""The ranks that the cards still to come can have, and the ways to draw them."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I32, I64, U8, U16, Whole, inlined
from pokertables.rules.cards import SUITS, Deck

# `[n, r]`: the ways to draw r of a rank's n cards.
_CHOOSE = np.array([[comb(n, r) for r in range(6)] for n in range(len(SUITS) + 1)], np.uint8)
# A flush needs three suited cards on the board, so at most two are of other suits.
_MOST_OFF_SUIT = 2


class Runouts(NamedTuple):
    """The *draws* are all multisets of ranks, up to the number of cards to come. They are numbered
    by size from the empty one, and those of the full size are the runouts."""

    # `[size]`: the first draw of that size.
    first: U16
    # `[draw]`. The draw 9,J,J is one card of its `top` rank J added to the `parent` 9,J. It is
    # also its 2 `copies` of that rank added to `lower`, which is 9.
    top: U8
    parent: U16
    copies: U8
    lower: U16
    # `[suited set]`: the masks of the ranks that can come in a flush suit, from the most cards to
    # the fewest. `[n]`: the first set that leaves n cards to be of other suits.
    suited: U16
    first_suited: U16
    # `[first_joined[suited set] + draw of the other cards]`: the runout that they make together.
    # Both the draw and the runout are counted from the first of their size.
    joined: U16
    first_joined: U16


@cache
def runouts(deck: Deck, to_come: int) -> Runouts:
    by_size = [_draws(deck, size) for size in range(to_come + 1)]
    # A key has a digit for the cards of each rank, so the keys of two draws add up.
    keys_by_size = [(6**ranks).sum(axis=1) for ranks in by_size]
    keys, first = np.concatenate(keys_by_size), np.cumsum([0, *map(len, by_size)])
    order = np.argsort(keys)

    def numbers(of_keys: I64) -> U16:
        return order[np.searchsorted(keys[order], of_keys)].astype(np.uint16)

    top = np.concatenate([ranks.max(axis=1, initial=0) for ranks in by_size])
    copies = keys // 6**top
    suited, joined = [], []
    for off_suit in range(min(to_come, _MOST_OFF_SUIT) + 1):
        ranks = by_size[to_come - off_suit]
        ranks = ranks[(np.diff(ranks) > 0).all(axis=1)]
        suited.append((1 << ranks).sum(axis=1))
        both = numbers((6**ranks).sum(axis=1)[:, None] + keys_by_size[off_suit]) - first[to_come]
        joined.extend(both)
    return Runouts(
        first=first.astype(np.uint16),
        top=top.astype(np.uint8),
        parent=numbers(keys - np.minimum(copies, 1) * 6**top),
        copies=copies.astype(np.uint8),
        lower=numbers(keys - copies * 6**top),
        suited=np.concatenate(suited).astype(np.uint16),
        first_suited=np.cumsum([0, *map(len, suited)]).astype(np.uint16),
        joined=np.concatenate(joined).astype(np.uint16),
        first_joined=np.cumsum([0, *map(len, joined)]).astype(np.uint16),
    )


def _draws(deck: Deck, size: int) -> I64:
    """`[draw, size]`, each rising. There are no ways to draw five of a rank."""
    return np.array(list(combinations_with_replacement(deck.ranks, size)), np.int64)


@inlined
def count_ways(runouts: Runouts, size: int, left: U8, ways: I32) -> None:
    """`ways[draw]`, up to `size` cards, when `left[rank]` cards remain."""
    ways[0] = 1
    for draw in range(np.uint16(1), runouts.first[size + 1]):
        of_top = _CHOOSE[left[runouts.top[draw]], runouts.copies[draw]]
        ways[draw] = ways[runouts.lower[draw]] * of_top


@inlined
def extend_board(runouts: Runouts, add_rank: U16, start: Whole, rows: U16) -> None:
    """`rows[draw]`: the board's rank row when the draw follows row `start`."""
    rows[0] = start
    for draw in range(1, len(rows)):
        rows[draw] = add_rank[rows[runouts.parent[draw]], runouts.top[draw]]
