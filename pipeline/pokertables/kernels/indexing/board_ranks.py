"""Numbers the ranks that a board can have, and those of its flush suit. All ranks count, whatever
the deck."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.jit import I64, U16
from pokertables.rules.cards import RANK_COUNT, SUITS


@cache
def rank_multisets(cards: int) -> I64:
    """`[row, cards]`, each row rising."""
    ranks = np.array(list(combinations_with_replacement(range(RANK_COUNT), cards)))
    possible: I64 = ranks[rank_counts(ranks).max(axis=1) <= len(SUITS)]
    return possible


@cache
def flush_rank_sets(cards: int) -> I64:
    """`[row, cards]`: a flush suit's ranks on a board, padded with `OFF_SUIT`. Row 0 has none.

    They rise by mask. Neighbours so share their top ranks, which no hand can then hold in the suit.
    """
    sets = rank_sets((0, *range(3, cards + 1)), cards)
    by_mask: I64 = sets[np.argsort(rank_masks(sets))]
    return by_mask


def rank_sets(sizes: Iterable[int], width: int) -> I64:
    """`[row, width]`: every set of different ranks of each size, padded with `OFF_SUIT`."""
    sets = [ranks for size in sizes for ranks in combinations(range(RANK_COUNT), size)]
    return np.array([ranks + (OFF_SUIT,) * (width - len(ranks)) for ranks in sets])


@cache
def rank_steps(cards: int) -> U16:
    """`[row, rank]`: from a board's ranks so far to the next, starting at row 0.

    The last of `cards` steps gives a row of `rank_multisets`.
    """
    rank_key = 6 ** np.arange(RANK_COUNT)
    keys = [np.zeros(1, np.int64)]
    keys += [rank_key[rank_multisets(size)].sum(axis=1) for size in range(1, cards + 1)]
    steps, offset = [], 0
    for size in range(cards):
        order = np.argsort(keys[size + 1])
        place = np.searchsorted(keys[size + 1][order], keys[size][:, None] + rank_key)
        offset = 0 if size == cards - 1 else offset + len(keys[size])
        steps.append(offset + order.take(place, mode="clip"))
    return np.concatenate(steps).astype(np.uint16)


def rank_counts(ranks: I64) -> I64:
    """`[row, rank]`, from rows of ranks."""
    counts: I64 = (ranks[:, :, None] == np.arange(RANK_COUNT)).sum(axis=1)
    return counts


def rank_masks(ranks: I64) -> U16:
    masks: I64 = (rank_counts(ranks) > 0) @ (1 << np.arange(RANK_COUNT))
    return masks.astype(np.uint16)
