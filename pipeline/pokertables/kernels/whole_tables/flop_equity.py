"""Counts each two-card combo's results against one random hand, on every flop.

At most one suit can make a flush, so a flop's results are those of playing every runout as if
flushes did not exist, plus a change for each suit, on the runouts that give it three cards.

Seen from one suit, a card has only a type: its rank, and whether it is in that suit. A combo's
results on a river follow from its pair of types, the board's ranks and the board's ranks in the
suit. Each such river is scored once, for all the flops that reach it.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT, five_card_values
from pokertables.kernels.evaluating.pair_tables import NO_SUIT, PairTables, pair_tables
from pokertables.kernels.indexing.board_ranks import flush_rank_sets, rank_counts, rank_multisets
from pokertables.kernels.jit import I16, I64, U8, U16, U32, Array, kernel
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, STREETS, SUITS
from pokertables.rules.combos import card_masks, card_sets, masks_of
from pokertables.rules.game import Game

# A type is its rank, plus `RANK_COUNT` in the suit. `[type]`:
_RANK = np.tile(np.arange(RANK_COUNT), 2)
_SUITED = np.repeat([0, 1], RANK_COUNT)
_FLUSH_RANK = np.where(_SUITED, _RANK, OFF_SUIT)
# `[pair]`: its two types. `[type, type]`: the pair. `[type, pair]`: its cards of that type.
_FIRST, _SECOND = np.triu_indices(len(_RANK))
_PAIR = np.zeros((len(_RANK), len(_RANK)), np.int64)
_PAIR[_FIRST, _SECOND] = _PAIR[_SECOND, _FIRST] = np.arange(len(_FIRST))
_HELD = np.equal.outer(range(len(_RANK)), [_FIRST, _SECOND]).sum(axis=1, dtype=np.int16)

_BOARDS_PER_TASK = 512
_FLOPS_PER_TASK = 104


class FlopResults(NamedTuple):
    """`[row]`: each flop in turn, with each combo that it leaves."""

    flop: I64
    combo_id: I64
    # The place in the game's order of the hand on the flop.
    category: U8
    # Points are two for each opponent beaten and one for each tied.
    points_now: I16
    # Summed over the runouts.
    wins: I64
    ties: I64
    squared_points: I64


def flop_results(game: Game, flops: U8, workers: Workers) -> Iterator[FlopResults]:
    """`flops` is `[flop, 3]`. Each result covers the next few of them."""
    cards = flops.astype(np.int64)
    # `[flop, suit, card]`. The last suit is `NO_SUIT`, which plays as if flushes did not exist.
    types = _types_of(cards[:, None, :], np.arange(NO_SUIT + 1)[:, None])
    tables = pair_tables(game, BOARD_CARDS)
    runouts = _runouts(game, tables, types.reshape(-1, flops.shape[1]))
    river_results = np.empty((len(runouts.rank_rows), 2, len(_FIRST)), np.int16)

    def score(rows: slice) -> None:
        boards = runouts.rank_rows[rows], runouts.flush_rows[rows]
        river_results[rows] = board_results(game, BOARD_CARDS, *boards)[1]

    list(workers.part(0, 0.3).map(score, slices(len(river_results), _BOARDS_PER_TASK)))
    combos = card_sets(game.deck, game.hole_cards).astype(np.int64)
    # `[suit, combo]`
    pair_of = _PAIR[*_types_of(combos.T[:, None, :], np.arange(NO_SUIT + 1)[:, None])]

    def add_up(rows: slice) -> FlopResults:
        views = slice(rows.start * len(pair_of), rows.stop * len(pair_of))
        totals = np.zeros((3, views.stop - views.start, len(_FIRST)), np.int64)
        starts = runouts.starts[views.start : views.stop + 1]
        _add_runouts(starts, runouts.terms, runouts.left[views], _HELD, river_results, *totals)
        by_suit = totals.reshape(3, -1, len(pair_of), len(_FIRST))
        by_combo = reduce(
            np.add, (by_suit[:, :, suit].take(pair, axis=2) for suit, pair in enumerate(pair_of))
        )
        live = masks_of(cards[rows])[:, None] & card_masks(game.deck, game.hole_cards) == 0
        flop, combo_id = np.nonzero(live)
        category, points = _on_the_flop(game, cards[rows], pair_of)
        wins, ties, squares = (counts[live] for counts in by_combo)
        return FlopResults(
            flop + rows.start, combo_id, category[live], points[live], wins, ties, squares
        )

    return workers.part(0.3, 1).map(add_up, slices(len(flops), _FLOPS_PER_TASK))


def _types_of(cards: I64, suit: I64) -> I64:
    types: I64 = cards // len(SUITS) + RANK_COUNT * (cards % len(SUITS) == suit)
    return types


def _on_the_flop(game: Game, flops: I64, pair_of: I64) -> tuple[U8, I16]:
    """`[flop, combo]`: the category, and the points."""
    size, suits = STREETS["flop"], flops % len(SUITS)
    suit = np.where((suits == suits[:, :1]).all(axis=1), suits[:, 0], NO_SUIT)
    tables = pair_tables(game, size)
    ranks, suited = _read(tables, _types_of(flops, suit[:, None]))
    values, results = board_results(game, size, ranks, tables.flush_row[suited])
    at = np.arange(len(flops))[:, None], pair_of[suit]
    points = 2 * results[:, 0] + results[:, 1]
    return five_card_values(game.order).category[values][at], points[at]


def _read(tables: PairTables, types: I64) -> tuple[U16, I64]:
    """From `[board, card]` types: the row of the ranks so far, and the mask of the suited ones."""
    ranks = np.zeros(len(types), np.uint16)
    for column in types.T:
        ranks = tables.add_rank[ranks, _RANK[column]]
    return ranks, (_SUITED[types] << _RANK[types]).sum(axis=1)


def _cards_left(game: Game, ranks: I64, suited_ranks: I64) -> I16:
    """`[board, type]`. A board with no suited ranks is seen from no suit."""
    in_deck = np.isin(np.arange(RANK_COUNT), game.deck.ranks)
    shown = rank_counts(suited_ranks)
    suited = (in_deck - shown) * shown.any(axis=1, keepdims=True)
    return np.hstack([len(SUITS) * in_deck - rank_counts(ranks) - suited, suited]).astype(np.int16)


class _Runouts(NamedTuple):
    """The pairs of types that can follow each view, which is a flop seen from one suit."""

    # `[view, type]`: the cards that the flop leaves.
    left: I16
    # `[view + 1]`: where each view's terms start.
    starts: I64
    # `[term]`: the two types, the river that they make, and that river without flushes.
    terms: U32
    # `[river]`: its rows of the pair tables.
    rank_rows: I64
    flush_rows: I64


def _runouts(game: Game, tables: PairTables, views: I64) -> _Runouts:
    """`views` is `[view, card]` types, with every suit of a flop and then `NO_SUIT`."""
    left = _cards_left(game, _RANK[views], _FLUSH_RANK[views])
    blind = np.arange(len(views)) % (NO_SUIT + 1) == NO_SUIT
    # `[view, pair]`
    possible = (left[:, _FIRST] > 0) & (left[:, _SECOND] > (_FIRST == _SECOND))
    flushing = _SUITED[views].sum(axis=1)[:, None] >= 3 - _SUITED[_FIRST] - _SUITED[_SECOND]
    view, pair = np.nonzero(possible & (flushing | blind[:, None]))

    ranks, suited = (each[view] for each in _read(tables, views))
    for drawn in _FIRST, _SECOND:
        ranks = tables.add_rank[ranks, _RANK[drawn][pair]]
        suited |= (_SUITED << _RANK)[drawn][pair]
    # Rivers are numbered in order of their two rows.
    blind_key = ranks.astype(np.int64) * len(tables.flush)
    key = blind_key + tables.flush_row[suited]
    keys, river = np.unique(key, return_inverse=True)
    blind_river = np.searchsorted(keys, blind_key)
    return _Runouts(
        left,
        np.searchsorted(view, np.arange(len(views) + 1)),
        np.column_stack([_FIRST[pair], _SECOND[pair], river, blind_river]).astype(np.uint32),
        *np.divmod(keys, len(tables.flush)),
    )


def board_results(game: Game, size: int, rank_rows: Array, flush_rows: Array) -> tuple[U16, I16]:
    """`[board, pair]` values, and `[board, (wins, ties), pair]` against every other two cards.

    Boards have `size` cards, and are given by their rows of the pair tables.
    """
    tables = pair_tables(game, size)
    values = np.maximum(
        tables.plain[rank_rows][:, _RANK[_FIRST], _RANK[_SECOND]],
        tables.flush[flush_rows][:, _FLUSH_RANK[_FIRST], _FLUSH_RANK[_SECOND]],
        order="C",
    )
    left = _cards_left(game, rank_multisets(size)[rank_rows], flush_rank_sets(size)[flush_rows])
    results = np.empty((len(values), 2, len(_FIRST)), np.int16)
    order = np.argsort(values, axis=1, kind="stable")
    _sweep(values, order, left, np.zeros(left.shape, np.int64), results)
    # With no flush possible, a suited card does as any other of its rank.
    blind = flush_rows == 0
    results[blind] = results[blind][:, :, _PAIR[_RANK[_FIRST], _RANK[_SECOND]]]
    return values, results


@kernel
def _sweep(values: U16, order: I64, left: I16, holding: I64, results: I16) -> None:
    """Pass the pairs from the weakest, a level at a time.

    `passed` counts the combos so far, and `holding[board, type]` those of them that hold one
    given card of the type, which a hero with that card cannot meet.
    """
    for board in range(len(values)):
        passed = start = 0
        while start < len(_FIRST):
            end, level = start, values[board, order[board, start]]
            while end < len(_FIRST) and values[board, order[board, end]] == level:
                pair = order[board, end]
                blocked = holding[board, _FIRST[pair]] + holding[board, _SECOND[pair]]
                results[board, 0, pair] = passed - blocked
                end += 1
            for place in range(start, end):
                a, b = _FIRST[order[board, place]], _SECOND[order[board, place]]
                if a == b:
                    passed += left[board, a] * (left[board, a] - 1) // 2
                    holding[board, a] += left[board, a] - 1
                else:
                    passed += left[board, a] * left[board, b]
                    holding[board, a] += left[board, b]
                    holding[board, b] += left[board, a]
            for place in range(start, end):
                pair = order[board, place]
                # The hero's own combo holds both cards, so it was taken off twice.
                blocked = holding[board, _FIRST[pair]] + holding[board, _SECOND[pair]] - 1
                results[board, 1, pair] = passed - blocked - results[board, 0, pair]
            start = end


@kernel
def _add_runouts(
    starts: I64, terms: U32, left: I16, held: I16, results: I16, wins: I64, ties: I64, squares: I64
) -> None:
    """The totals are `[view, pair]`. As three arrays, they let the inner loop be vectorised."""
    for view in range(len(wins)):
        for term in range(starts[view], starts[view + 1]):
            a, b, river, blind = terms[term, 0], terms[term, 1], terms[term, 2], terms[term, 3]
            same, is_change = a == b, river != blind
            left_a, left_b = left[view, a], left[view, b] - same
            for pair in range(held.shape[1]):
                # It is 0 where the hero's cards and the river cannot be dealt together.
                ways = (left_a - held[a, pair]) * (left_b - held[b, pair]) >> same
                won, tied = results[river, 0, pair], results[river, 1, pair]
                blind_won = is_change * results[blind, 0, pair]
                blind_tied = is_change * results[blind, 1, pair]
                points, blind_points = 2 * won + tied, 2 * blind_won + blind_tied
                wins[view, pair] += ways * (won - blind_won)
                ties[view, pair] += ways * (tied - blind_tied)
                squares[view, pair] += ways * (points * points - blind_points * blind_points)
