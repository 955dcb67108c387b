"""Exact results of known hands on two boards, each of which has its flop.

Each board's runouts are settled once. Two runouts can come together if they share no card. So take
all the pairs, and for each card take away those in which both have it. That takes a runout of two
cards paired with itself away twice, and those are put back.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import F64, I64, U8, kernel
from pokertables.kernels.spot.outcomes import challenge, payouts
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, FULL_DECK
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.pot import on_both_boards
from pokertables.rules.spot import Spot


class _Settled(NamedTuple):
    """One board's runouts. The outcomes that occur are numbered from 0."""

    # `[runout]`: its outcome's number.
    number: I64
    # `[number]` and `[card, number]`: how many runouts have it, and how many such hold the card.
    runouts: I64
    holding: I64
    # `[number, seat, figure]`
    paid: F64


def count_two_boards(spot: Spot) -> tuple[F64, F64]:
    """`[1, seat, figure]`, summed over the pairs of runouts, and `[1]`: how many there are."""
    assert spot.board2 is not None
    first = _settle_runouts(spot, spot.board)
    second = first if spot.board2 == spot.board else _settle_runouts(spot, spot.board2)
    # `[number on the first board, number on the second]`
    pairs = first.runouts[:, None] * second.runouts - first.holding.T @ second.holding
    if len(spot.board) == len(spot.board2) == BOARD_CARDS - 2:
        both = first.number * len(second.paid) + second.number
        pairs += np.bincount(both, minlength=pairs.size).reshape(pairs.shape)
    paid = on_both_boards(first.paid[:, None], second.paid[None])
    return np.einsum("ab,absf->sf", pairs, paid)[None], np.array([pairs.sum()], float)


def _settle_runouts(spot: Spot, board: tuple[int, ...]) -> _Settled:
    to_come = BOARD_CARDS - len(board)
    can_come = np.flatnonzero(card_masks(FULL_DECK, to_come) & ~spot.free == 0)
    runouts = card_sets(FULL_DECK, to_come).take(can_come, axis=0)
    hole = np.concatenate([player.cards for player in spot.players[: spot.in_pot]])
    river, outcomes = np.array([*board, *[0] * to_come], np.uint8), np.empty_like(can_come)
    _show_down(pair_tables(spot.game, BOARD_CARDS), hole, river, runouts, outcomes)
    distinct = np.unique(outcomes)
    number, count = np.searchsorted(distinct, outcomes), len(distinct)
    holding = np.bincount(
        (runouts.T.astype(int) * count + number).ravel(), None, CARD_COUNT * count
    )
    paid = payouts(spot.game, spot.in_pot, distinct)
    return _Settled(number, np.bincount(number), holding.reshape(CARD_COUNT, count), paid)


@kernel
def _show_down(tables: PairTables, hole: U8, river: U8, runouts: U8, outcomes: I64) -> None:
    """Fill `outcomes[runout]`. `river` has the board, and then room for a runout."""
    (players, size), to_come = hole.shape, runouts.shape[1]
    for runout in range(len(runouts)):
        for card in range(to_come):
            river[BOARD_CARDS - to_come + card] = runouts[runout, card]
        board = read_board(tables, river, 0, BOARD_CARDS)
        best_high = highs = best_low = lows = 0
        for seat in range(players):
            high = high_value(tables, board, hole[seat], 0, size)
            best_high, highs = challenge(best_high, highs, high, seat)
            if len(tables.low):
                low = low_value(tables, board, hole[seat], 0, size)
                best_low, lows = challenge(best_low, lows, low, seat)
        outcomes[runout] = highs | lows << players
