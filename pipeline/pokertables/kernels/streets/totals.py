"""Adds up each combo's results against one random hand over the runouts of flops, turns or rivers.

At most one suit can make a flush, so a board's totals are those of playing every runout as if
flushes did not exist, plus a change for each suit, on the runouts that give it three cards.

An *outline* is a board as card types, with one suit set apart or with none. `Ks7s2h` has one with
the K and 7 in the suit, one with the 2, and one with no suit. Clubs and diamonds can reach no
flush, and change nothing. Boards share their outlines, and outlines share the classes that their
runouts reach. Each class is scored once, and added by hand type to every outline that reaches it.
A combo's total is then five lookups.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import NO_SUIT, pair_tables
from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import CARD_TYPES, IN_SUIT, cards_by_type, hand_types
from pokertables.kernels.jit import I16, I32, I64, U8, U32, kernel
from pokertables.kernels.streets.class_results import TIES, WINS, class_results, types_of_combos
from pokertables.kernels.whole_tables.walk import for_sweeps
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import SUITS
from pokertables.rules.combos import card_masks, masks_of
from pokertables.rules.game import Game

# From wins and ties at one showdown, the figures to add up. Each total must fit in 32 bits,
# unsigned: they are added modulo 2 ** 32.
Figures = Callable[[I32, I32], Sequence[I32]]

_FLUSH_CARDS = 3
# Types that stand for a card that is not drawn. There is one of each, and no hand holds it.
_UNDRAWN = (CARD_TYPES, CARD_TYPES + 1)
# Rank multisets times hand types.
_TASK_SIZE = 100_000


class _Terms(NamedTuple):
    """Each pair of card types that can follow each outline, by the class that it reaches."""

    outline: I64
    # `[term, 2]`
    drawn: I64
    reached: I64


class StreetTotals:
    """For `boards`, `[board, card]`, each dealt on to `showdown_cards` cards."""

    def __init__(
        self, game: Game, boards: U8, showdown_cards: int, figures: Figures, workers: Workers
    ) -> None:
        self._game, self._masks = game, masks_of(boards)
        outlines, self._outline_of = _outlines(boards, showdown_cards - boards.shape[1])
        left = _cards_left(game, outlines)
        terms = _terms(game, outlines, left, showdown_cards)
        first, hands = board_classes(game, showdown_cards).first, hand_types(game.hole_cards).hands
        held = np.ascontiguousarray(_counts(hands).T)
        rank_rows = np.unique(np.searchsorted(first, terms.reached, "right") - 1)

        def changes(some: slice) -> tuple[I64, I32]:
            """The classes of some ranks, and their figures. A flush class has only its change."""
            rows = rank_rows[some]
            results, sizes = class_results(game, showdown_cards, rows), np.diff(first)[rows]
            change = np.stack(figures(results[:, WINS], results[:, TIES]), axis=1)
            for start, size in zip(np.cumsum(sizes) - sizes, sizes, strict=True):
                change[start + 1 : start + size] -= change[start]
            return np.concatenate([np.arange(first[row], first[row + 1]) for row in rows]), change

        # `[outline, figure, hand type]`. The last outline stands for those that reach no flush.
        shape = len(outlines) + 1, len(figures(held[0], held[0])), len(hands)
        self._totals = np.zeros(shape, np.uint32)
        tasks = slices(len(rank_rows), _TASK_SIZE // len(hands) + 1)
        for classes, change in for_sweeps(game, workers).map(changes, tasks):
            some = np.arange(*np.searchsorted(terms.reached, [classes[0], classes[-1] + 1]))
            # An outline's totals then stay in the processor's cache for all of its terms.
            some = some[np.argsort(terms.outline[some], kind="stable")]
            rows = np.searchsorted(classes, terms.reached[some])
            _add(terms.outline[some], terms.drawn[some], rows, left, held, change, self._totals)

    def rows(self, boards: slice) -> I64:
        """`[combo_id and then each figure, row]`: each board in turn, with each combo it leaves."""
        game, masks = self._game, self._masks[boards]
        combos = card_masks(game.deck, game.hole_cards)
        count = len(masks) * np.count_nonzero(combos & masks[0] == 0)
        rows = np.empty((1 + self._totals.shape[1], count), np.int64)
        _look_up(self._totals, self._outline_of[boards], masks, types_of_combos(game), combos, rows)
        return rows


def _outlines(boards: U8, to_come: int) -> tuple[I64, I64]:
    """`[outline, card]` types, and `[board, suit or NO_SUIT]` outlines."""
    ranks, suits = np.divmod(boards.astype(np.int64)[:, None, :], len(SUITS))
    suited = suits == np.arange(NO_SUIT + 1)[:, None]
    counts = suited.sum(axis=2) + to_come >= _FLUSH_CARDS
    counts[:, NO_SUIT] = True
    types = np.sort((ranks + IN_SUIT * suited)[counts], axis=1)
    keys = types @ CARD_TYPES ** np.arange(boards.shape[1])
    _, examples, numbers = np.unique(keys, return_index=True, return_inverse=True)
    outline_of = np.full(counts.shape, len(examples))
    outline_of[counts] = numbers
    return types[examples], outline_of


def _counts(types: I64) -> I16:
    """`[row, type or _UNDRAWN]`, from rows of card types."""
    counts: I16 = (types[:, :, None] == np.arange(_UNDRAWN[-1] + 1)).sum(axis=1, dtype=np.int16)
    return counts


def _cards_left(game: Game, outlines: I64) -> I16:
    """`[outline, type or _UNDRAWN]`. An outline with no suited card is seen from no suit."""
    decks = np.array([[*cards_by_type(game.deck, suited), 1, 1] for suited in (False, True)])
    left: I64 = decks[(outlines[:, -1] >= IN_SUIT).astype(int)] - _counts(outlines)
    return left.astype(np.int16)


def _terms(game: Game, outlines: I64, left: I16, showdown_cards: int) -> _Terms:
    to_come = showdown_cards - outlines.shape[1]
    draws = np.array(
        [
            (*types, *_UNDRAWN[to_come:])
            for types in combinations_with_replacement(range(CARD_TYPES), to_come)
        ]
    )
    a, b = draws.T
    suited = (outlines >= IN_SUIT).sum(axis=1)[:, None]
    flushing = suited + (draws[:, :to_come] >= IN_SUIT).sum(axis=1) >= _FLUSH_CARDS
    outline, draw = np.nonzero(
        (left[:, a] > 0) & (left[:, b] > (a == b)) & (flushing | (suited == 0))
    )

    tables, classes = pair_tables(game, showdown_cards), board_classes(game, showdown_cards)
    ranks, suited_ranks = np.zeros(len(outline), np.uint16), np.zeros(len(outline), np.int64)
    for types in (*outlines[outline].T, *draws[draw, :to_come].T):
        in_suit, rank = np.divmod(types, IN_SUIT)
        ranks, suited_ranks = tables.add_rank[ranks, rank], suited_ranks | in_suit << rank
    # Classes are in order of their ranks, and then of their flush rows.
    rank_of_class = np.repeat(np.arange(len(tables.plain)), np.diff(classes.first))
    reached = np.searchsorted(
        rank_of_class * len(tables.flush) + classes.flush_row,
        ranks.astype(np.int64) * len(tables.flush) + tables.flush_row[suited_ranks],
    )
    order = np.argsort(reached)
    return _Terms(outline[order], draws[draw[order]], reached[order])


@kernel
def _add(
    outlines: I64, drawn: I64, rows: I64, left: I16, held: I16, change: I32, totals: U32
) -> None:
    """Each term adds its class's figures, times the ways to draw its cards around each hand."""
    for term in range(len(outlines)):
        outline, a, b = outlines[term], drawn[term, 0], drawn[term, 1]
        left_a, left_b = left[outline, a], left[outline, b] - (a == b)
        for figure in range(totals.shape[1]):
            total, added = totals[outline, figure], change[rows[term], figure]
            for hand in range(len(total)):
                # It is 0 where the hero's cards and the runout cannot be dealt together.
                ordered = np.int16((left_a - held[a, hand]) * (left_b - held[b, hand]))
                total[hand] += np.int16(ordered >> 1 if a == b else ordered) * added[hand]


@kernel
def _look_up(totals: U32, outline_of: I64, boards: I64, types: I64, combos: I64, rows: I64) -> None:
    row = 0
    for board in range(len(boards)):
        for combo in range(len(combos)):
            if combos[combo] & boards[board] == 0:
                rows[0, row] = combo
                for figure in range(totals.shape[1]):
                    total = 0
                    for suit in range(NO_SUIT + 1):
                        outline, hand = (
                            np.uint32(outline_of[board, suit]),
                            np.uint32(types[suit, combo]),
                        )
                        total += totals[outline, figure, hand]
                    rows[1 + figure, row] = np.uint32(total)
                row += 1
