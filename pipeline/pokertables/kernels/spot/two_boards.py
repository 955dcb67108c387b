"""Exact results of a few deals on two boards, each of which has its flop.

Each board's runouts are settled once. Two runouts can come together if they share no card. So take
all the pairs, and for each card take away those in which both have it. That takes a runout of two
cards paired with itself away twice, and those are put back.
"""

from itertools import product
from math import comb, prod
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import F64, I64, U8, inlined, kernel
from pokertables.kernels.spot.outcomes import challenge, outcome_count, pay
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, FULL_DECK
from pokertables.rules.combos import card_sets
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of, on_both_boards
from pokertables.rules.spot import Spot


class _Settled(NamedTuple):
    """One board's runouts. The outcomes that occur are numbered from 0, as they are first met."""

    # `[runout]`: its outcome's number.
    number: I64
    # `[number]`: the outcome, and how many runouts have it.
    outcome: I64
    runouts: F64
    # `[number, card]`: how many of those hold the card.
    holding: F64
    # `[number, seat, figure]`, as `pay` gives it for one showdown.
    paid: F64


def count_two_boards(spot: Spot) -> tuple[F64, F64]:
    """`[1, seat, figure]`, summed over the deals and their pairs of runouts, and `[1]`: how many
    there are. Each deal is counted on its own, so the players have few combos."""
    tally, deals = np.zeros((1, spot.in_pot, len(figures_of(spot.game)))), np.zeros(1)
    each_player = (zip(p.cards, p.masks.tolist(), p.weights, strict=True) for p in spot.players)
    for deal in product(*each_player):
        hole, masks, weights = zip(*deal, strict=True)
        # A card that is held twice carries, which leaves fewer bits.
        if (held := sum(masks)).bit_count() == len(masks) * spot.game.hole_cards:
            paid, pairs = _count_deal(spot, np.array(hole[: spot.in_pot]), spot.unseen & ~held)
            tally += prod(weights) * paid
            deals += prod(weights) * pairs
    return tally, deals


def _count_deal(spot: Spot, hole: U8, stub: int) -> tuple[F64, float]:
    assert spot.board2 is not None
    first = _settle(spot.game, hole, spot.board, stub)
    second = first if spot.board2 == spot.board else _settle(spot.game, hole, spot.board2, stub)
    # `[number on the first board, number on the second]`
    pairs = first.runouts[:, None] * second.runouts - first.holding @ second.holding.T
    if len(spot.board) == len(spot.board2) == BOARD_CARDS - 2:
        both = first.number * len(second.paid) + second.number
        pairs += np.bincount(both, minlength=pairs.size).reshape(pairs.shape)
    paid = on_both_boards(first.paid[:, None, :, :-1], second.paid[:, :, :-1])
    return np.einsum("ab,absf->sf", pairs, paid), pairs.sum()


def _settle(game: Game, hole: U8, board: tuple[int, ...], stub: int) -> _Settled:
    to_come = BOARD_CARDS - len(board)
    runouts = comb(stub.bit_count(), to_come)
    most = min(runouts, outcome_count(game, len(hole)))
    room = _Settled(
        number=np.empty(runouts, np.int64),
        outcome=np.empty(most, np.int64),
        runouts=np.zeros(most),
        holding=np.zeros((most, CARD_COUNT)),
        paid=np.zeros((most, len(hole), len(figures_of(game)) + 1)),
    )
    river, tables = np.array([*board, *[0] * to_come], np.uint8), pair_tables(game, BOARD_CARDS)
    met = _settle_runouts(tables, hole, river, card_sets(FULL_DECK, to_come), stub, room)
    return _Settled._make([room.number, *(column[:met] for column in room[1:])])


@kernel
def _settle_runouts(
    tables: PairTables, hole: U8, river: U8, every_runout: U8, stub: int, settled: _Settled
) -> int:
    """`river` has the board, and then room for a runout. The result is the outcomes met."""
    board_cards, listed, met = BOARD_CARDS - every_runout.shape[1], 0, 0
    for runout in every_runout:
        can_come = 1
        for i in range(len(runout)):
            river[board_cards + i] = runout[i]
            can_come &= stub >> runout[i]
        if not can_come:
            continue
        outcome, number = _show_down(tables, hole, river), 0
        while number < met and settled.outcome[number] != outcome:
            number += 1
        if number == met:
            settled.outcome[number], met = outcome, met + 1
            pay(outcome, 1, settled.paid[number])
        settled.number[listed], listed = number, listed + 1
        settled.runouts[number] += 1
        for card in runout:
            settled.holding[number, card] += 1
    return met


@inlined
def _show_down(tables: PairTables, hole: U8, river: U8) -> int:
    (players, size), board = hole.shape, read_board(tables, river, 0, BOARD_CARDS)
    best_high = highs = best_low = lows = 0
    for seat in range(players):
        high = high_value(tables, board, hole[seat], 0, size)
        best_high, highs = challenge(best_high, highs, high, seat)
        if len(tables.low):
            low = low_value(tables, board, hole[seat], 0, size)
            best_low, lows = challenge(best_low, lows, low, seat)
    return highs | lows << int(players)
