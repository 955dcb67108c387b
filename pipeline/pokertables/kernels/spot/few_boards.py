"""Exact results of a few deals on a board, by dealing every runout in NumPy.

That takes about a millisecond, and nothing is compiled or loaded. The kernel of `known_hands`
gives the very same figures, and is quicker once a process has asked many such questions.
"""

import itertools
from functools import reduce
from math import comb

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import F64, I64, U8, Array
from pokertables.kernels.spot.known_hands import Deals, is_loaded
from pokertables.kernels.spot.outcomes import payouts, rounded
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, FULL_DECK, SUITS
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.game import Game

_MOST_LOOKUPS, _MOST_QUESTIONS = 150_000, 60
_questions = itertools.count()


def are_few(game: Game, deals: Deals) -> bool:
    count, players, hole_cards = deals.hole.shape
    runouts = comb(CARD_COUNT, BOARD_CARDS - deals.board.shape[1]) + 10
    lookups = count * players * comb(hole_cards, 2) * (1 + game.hi_lo) * runouts
    return 0 < lookups <= _MOST_LOOKUPS and not is_loaded() and next(_questions) < _MOST_QUESTIONS


def count_few(game: Game, deals: Deals) -> F64:
    """`[deal, seat, figure]`, summed over the runouts. The deals have one board."""
    tables, players = pair_tables(game, BOARD_CARDS), deals.hole.shape[1]
    to_come = BOARD_CARDS - deals.board.shape[1]
    # `[runout, deal]`
    possible = card_masks(FULL_DECK, to_come)[:, None] & ~deals.stub == 0
    kept = possible.any(axis=1)
    cards = [*deals.board[0], *card_sets(FULL_DECK, to_come)[kept].T]
    start = np.zeros(np.count_nonzero(kept), np.uint16)
    rows = reduce(lambda row, card: tables.add_rank[row, card >> 2], cards, start)

    ranks, suits = np.divmod(deals.hole, len(SUITS))
    highs = _best(tables.plain, rows, ranks)
    for suit in {int(card) & 3 for card in deals.board[0]}:
        on_board = sum((card & 3 == suit) * (np.int64(1) << (card >> 2)) for card in cards)
        flush_rows = tables.flush_row[start + on_board]
        some = np.flatnonzero(flush_rows)
        flushes = _best(tables.flush, flush_rows[some], np.where(suits == suit, ranks, OFF_SUIT))
        highs[:, some] = np.maximum(highs[:, some], flushes)
    outcomes = _holders(highs)
    if game.hi_lo:
        outcomes |= _holders(_best(tables.low, rows, ranks)) << players

    # Outcome 0, which no showdown has, marks a runout that the deal's cards rule out.
    outcomes *= possible[kept]
    seen = np.flatnonzero(np.bincount(outcomes.ravel())[1:]) + 1
    boards = np.array([(outcomes == outcome).sum(axis=0) for outcome in seen], float)
    return rounded(np.tensordot(boards.T, payouts(game, players, seen), 1))


def _best(by_pair: Array, rows: Array, ranks: U8) -> Array:
    """`[seat, runout, deal]`, from `[row, rank, rank]`, each runout's row, and the hole ranks."""
    width = by_pair.shape[1]
    values = by_pair.reshape(len(by_pair), -1).take(rows, axis=0)
    pairs = (values.take(width * a + b, axis=1) for a, b in itertools.combinations(ranks.T, 2))
    best: Array = reduce(np.maximum, pairs).swapaxes(0, 1)
    return np.ascontiguousarray(best)


def _holders(values: Array) -> I64:
    """A bit for each seat with the best value, where 0 is no hand."""
    best = np.maximum(values.max(axis=0), 1)
    return np.asarray(sum((own == best) * np.int32(1 << seat) for seat, own in enumerate(values)))
