"""Exact results against two random opponents, for games with two hole cards.

Hands are edges between cards. Among m edges, the ordered pairs that share no card number
m * (m - 1), less d * (d - 1) for each card that d of the edges meet. The sweep keeps two graphs:
the hands below the hero's level, and those up to it.

If only `AsKs`, `AsQs` and `JhTh` are weaker, that is 3 * 2 ordered pairs, less 2 * 1 for the `As`.
So the hero beats both opponents in 4 deals.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.hand_types import CARD_TYPES, hand_types
from pokertables.kernels.jit import I32, I64, U8, Records, inlined, kernel, step
from pokertables.kernels.lanes import Lanes, dot, load, new_lanes, store
from pokertables.kernels.whole_tables.layout import Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

COLUMNS = WINS, TWO_WAY_TIES, THREE_WAY_TIES = range(3)
# A graph has a row `a * CARD_TYPES + b` that is 1 where cards of types a and b are joined, and a
# row `_DEGREE + a` for the edges that meet one card of type a.
_DEGREE = CARD_TYPES * CARD_TYPES


class _Graphs(NamedTuple):
    # `[hand type, 2]`: its card types.
    pairs: U8
    # `[row, lane]`: the hands below the level in hand, and those up to it.
    weaker: I32
    unbeaten: I32


def against_two(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, column]`, over all boards and ordered pairs of opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game), combos, workers)


def scorer(game: Game) -> Scorer:
    pairs, rows = hand_types(game.hole_cards).hands.astype(np.uint8), _DEGREE + CARD_TYPES
    return Scorer(_score, lambda: _Graphs(pairs, new_lanes(rows), new_lanes(rows)), len(COLUMNS))


@kernel
def _score(layout: Layout, levels: Records, _ranks: int, scratch: _Graphs, tally: I64) -> None:
    pairs, weaker, unbeaten = scratch
    for row in range(len(weaker)):
        store(weaker, row, 0)
        store(unbeaten, row, 0)

    for level in levels:
        start, end = level.first_entry, level.end_entry
        _join(unbeaten, layout, pairs, start, end)
        for entry in range(start, end):
            hand, credit = layout.hand[entry], credit_of(layout.credits, load(layout.combos, entry))
            a, b = pairs[hand, 0], pairs[hand, 1]
            # Summed over the cards that the hero leaves: the hands that hold the card, and the
            # square of that. Each is among the hands that are weaker, that tie, and either.
            weak = tied = weak_squares = tied_squares = either_squares = credit * 0
            for t in range(CARD_TYPES):
                cards = load(layout.left, t) - (t == a) - (t == b)
                w, e = _degree_without(weaker, t, a, b), _degree_without(unbeaten, t, a, b)
                weak = weak + cards * w
                tied = tied + cards * (e - w)
                weak_squares = weak_squares + cards * w * w
                tied_squares = tied_squares + cards * (e - w) * (e - w)
                either_squares = either_squares + cards * e * e
            wins = dot(credit, _disjoint_pairs(weak, weak_squares))
            three_way = dot(credit, _disjoint_pairs(tied, tied_squares))
            either = dot(credit, _disjoint_pairs(weak + tied, either_squares))
            tally[hand, WINS] += wins
            tally[hand, TWO_WAY_TIES] += either - wins - three_way
            tally[hand, THREE_WAY_TIES] += three_way
        _join(weaker, layout, pairs, start, end)


@step
def _join(graph: I32, layout: Layout, pairs: U8, start: int, end: int) -> None:
    """Add entries `start` to `end` to the graph."""
    for entry in range(start, end):
        hand, joined = layout.hand[entry], load(layout.combos, entry) > 0
        # Each end of the edge in turn, or one if they are of the same type.
        for side in range(1 + (pairs[hand, 0] != pairs[hand, 1])):
            a, b = pairs[hand, side], pairs[hand, 1 - side]
            others = load(layout.left, b) - (a == b)
            store(graph, a * CARD_TYPES + b, load(graph, a * CARD_TYPES + b) + joined)
            store(graph, _DEGREE + a, load(graph, _DEGREE + a) + joined * others)


@inlined
def _degree_without(graph: I32, t: int, a: int, b: int) -> Lanes:
    """The edges that meet one card of type t, but not the hero's cards, of types a and b."""
    lost = load(graph, a * CARD_TYPES + t) + load(graph, b * CARD_TYPES + t)
    return load(graph, _DEGREE + t) - lost


@inlined
def _disjoint_pairs(degrees: Lanes, squared_degrees: Lanes) -> Lanes:
    edges = degrees >> 1
    return edges * (edges - 1) - (squared_degrees - degrees)
