"""Adds a meeting up for each combo of one range, by the weights of the other.

Each suit's change is a term of its own. So a combo needs only the weight of its opponents with each
suiting in each suit, and not the opponents one by one. Those that it blocks are left out. Against
`KK72`, all the combos with `Ks` and no other king, seven or deuce block the same ones, so they
share a row of such weights.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, U8, U16, Whole, inlined, kernel
from pokertables.kernels.omaha_matchups.blocks import flat, local_floats
from pokertables.kernels.omaha_matchups.meeting import Meeting
from pokertables.kernels.omaha_matchups.sides import HOLE_CARDS, SUITINGS, Combos, combos_of
from pokertables.kernels.omaha_matchups.suit_blind import TIES
from pokertables.rules.cards import SUITS

_SUITS = len(SUITS)
_CARDS_OF_RANKS = _SUITS * HOLE_CARDS
_MOST_ROWS = 1 + sum(comb(_CARDS_OF_RANKS, held) for held in range(HOLE_CARDS + 1))


class Totals(NamedTuple):
    combos: Combos
    opponents: Combos
    # `[opponent]`
    weights: F64
    # `[combo]`: its wins, ties and opponents, each by their weights.
    sums: F64
    # For the opponents of one multiset. `[a bit for each card of their ranks that a combo holds]`:
    # its row from 1, or 0 for none yet. `[row]`: those bits, and `[0]` is the number of rows.
    row_of: U16
    held: U16
    # `[row, suit, suiting]`, and `[row]`: the weight of the opponents that it does not block.
    by_suiting: F64
    unblocked: F64


def new_totals(combos: Combos, opponents: Combos, weights: F64) -> Totals:
    return Totals(
        combos,
        opponents,
        weights,
        sums=np.zeros((len(combos.masks), 3)),
        row_of=np.zeros(1 << _CARDS_OF_RANKS, np.uint16),
        held=np.zeros(_MOST_ROWS, np.uint16),
        by_suiting=np.empty((_MOST_ROWS, _SUITS, SUITINGS)),
        unblocked=np.empty(_MOST_ROWS),
    )


@kernel
def add_heroes(meeting: Meeting, own: int, first: int, stop: int, totals: Totals) -> None:
    """Add up the combos of multiset number `own`, which was the meeting's hero, against the
    opponents of the multisets from `first` to `stop`."""
    for multiset in range(first, stop):
        for combo in combos_of(totals.combos, own):
            row, ours = _row_for(totals, combo, multiset), totals.combos.suitings[combo]
            wins, ties = _weighed(meeting, multiset, ours, 1, totals.by_suiting[row])
            _add(totals, combo, row, wins, ties)
        _forget_rows(totals)


@kernel
def add_others(meeting: Meeting, own: int, first: int, stop: int, totals: Totals) -> None:
    """From the other seat: the combos of those multisets, against the opponents of `own`."""
    for multiset in range(first, stop):
        for combo in combos_of(totals.combos, multiset):
            row, ours = _row_for(totals, combo, own), totals.combos.suitings[combo]
            losses, ties = _weighed(meeting, multiset, ours, SUITINGS, totals.by_suiting[row])
            deals = meeting.boards * float(totals.unblocked[row])
            _add(totals, combo, row, deals - losses - ties, ties)
    _forget_rows(totals)


@inlined
def _row_for(totals: Totals, combo: Whole, multiset: int) -> Whole:
    """The combo's row against the opponents of this multiset. It is filled in when first needed."""
    mask, opponents, held = totals.combos.masks[combo], totals.opponents, np.uint16(0)
    for bit in range(HOLE_CARDS):
        of_rank = mask >> _SUITS * opponents.distinct[multiset, bit] & 15
        held = np.uint16(held | of_rank << _SUITS * bit)
    if not totals.row_of[held]:
        totals.held[0] = totals.row_of[held] = row = np.uint16(totals.held[0] + 1)
        totals.held[row], unblocked, by_suiting = held, 0.0, totals.by_suiting[row]
        for place in range(_SUITS * SUITINGS):
            flat(by_suiting)[place] = 0
        for opponent in combos_of(opponents, multiset):
            weight = totals.weights[opponent] * (opponents.masks[opponent] & mask == 0)
            unblocked += weight
            for suit in range(_SUITS):
                flat(by_suiting)[suit * SUITINGS + opponents.suitings[opponent, suit]] += weight
        totals.unblocked[row] = unblocked
    return totals.row_of[held]


@inlined
def _forget_rows(totals: Totals) -> None:
    for held in totals.held[1 : totals.held[0] + 1]:
        totals.row_of[held] = 0
    totals.held[0] = 0


@inlined
def _weighed(
    meeting: Meeting, multiset: int, ours: U8, our_step: int, weights: F64
) -> tuple[float, float]:
    """The wins and ties of the meeting's hero, by `weights[suit, opponent's suiting]`. In a suit's
    changes, our suitings are `our_step` apart."""
    wins, ties, their_step = local_floats(), local_floats(), SUITINGS // our_step
    for theirs in range(SUITINGS):
        wins[theirs] = ties[theirs] = 0
    for suit in range(_SUITS):
        changes = flat(meeting.changes[multiset, meeting.kinds[suit]])
        # The result by ranks goes with the first suit.
        first, blind = our_step * ours[suit], meeting.blind[multiset] * (suit == 0)
        for theirs in range(SUITINGS):
            change = changes[first + their_step * theirs] + blind
            # Its wins may be negative.
            tied = change + (1 << TIES - 1) >> TIES
            wins[theirs] += flat(weights)[suit * SUITINGS + theirs] * (change - (tied << TIES))
            ties[theirs] += flat(weights)[suit * SUITINGS + theirs] * tied
    return _sum(wins), _sum(ties)


@inlined
def _sum(by_suiting: F64) -> float:
    """By halves, so that each round is one vector operation."""
    for half in (8, 4, 2, 1):
        for place in range(half):
            by_suiting[place] += by_suiting[half + place]
    return float(by_suiting[0])


@inlined
def _add(totals: Totals, combo: Whole, row: Whole, wins: float, ties: float) -> None:
    """Weights that are not whole may round a sum of changes to just below 0."""
    totals.sums[combo, 0] += max(wins, 0)
    totals.sums[combo, 1] += max(ties, 0)
    totals.sums[combo, 2] += totals.unblocked[row]
