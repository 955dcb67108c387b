"""The ranks that the cards still to come can have, and the ways to draw them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.board_ranks import rank_counts, rank_masks, rank_multisets
from pokertables.kernels.indexing.hand_types import CHOOSE
from pokertables.kernels.jit import I32, I64, U8, U16, Whole, inlined
from pokertables.rules.cards import BOARD_CARDS, Deck


class Runouts(NamedTuple):
    """Every multiset of up to five ranks, numbered by size. Runout 0 is the empty one."""

    # `[size]`: the first runout of that size.
    first: U16
    # A runout is one card of its highest rank `top` added to `parent`, and all its `copies` of
    # that rank added to `stem`.
    top: U8
    parent: U16
    copies: U8
    stem: U16
    rank_mask: U16
    # The runouts whose ranks all differ, which one suit can supply, and the first of each size.
    distinct: U16
    first_distinct: U16


@cache
def runouts(deck: Deck) -> Runouts:
    by_size = [rank_multisets(size) for size in range(1, BOARD_CARDS + 1)]
    by_size = [ranks[ranks[:, 0] >= deck.lowest_rank] for ranks in by_size]

    def for_all(figure: list[I64]) -> I64:
        return np.concatenate([[0], *figure])

    top = for_all([ranks[:, -1] for ranks in by_size])
    copies = for_all([(ranks == ranks[:, -1:]).sum(axis=1) for ranks in by_size])
    # Keys add up to a multiset's key, as no rank occurs five times.
    keys = for_all([(5**ranks).sum(axis=1) for ranks in by_size])
    order = np.argsort(keys)

    def without(removed: I64) -> U16:
        return order[np.searchsorted(keys[order], keys - removed * 5**top)].astype(np.uint16)

    first = np.cumsum([0, 1, *map(len, by_size)])
    distinct = np.flatnonzero(for_all([rank_counts(ranks).max(axis=1) for ranks in by_size]) <= 1)
    return Runouts(
        first=first.astype(np.uint16),
        top=top.astype(np.uint8),
        parent=without(np.minimum(copies, 1)),
        copies=copies.astype(np.uint8),
        stem=without(copies),
        rank_mask=np.concatenate([[0], *map(rank_masks, by_size)]).astype(np.uint16),
        distinct=distinct.astype(np.uint16),
        first_distinct=np.searchsorted(distinct, first).astype(np.uint16),
    )


@inlined
def count_ways(runouts: Runouts, size: int, left: U8, ways: I32) -> None:
    """`ways[runout]`, up to `size` cards, when `left[rank]` cards remain."""
    ways[0] = 1
    for s in range(np.uint16(1), runouts.first[size + 1]):
        ways[s] = ways[runouts.stem[s]] * CHOOSE[left[runouts.top[s]], runouts.copies[s]]


@inlined
def extend_board(runouts: Runouts, size: int, add_rank: U16, start: Whole, rows: U16) -> None:
    """`rows[runout]`, up to `size` cards: the board's rank row when it follows row `start`."""
    rows[0] = start
    for s in range(np.uint16(1), runouts.first[size + 1]):
        rows[s] = add_rank[rows[runouts.parent[s]], runouts.top[s]]
