"""The flop equity count on single flops, against every deal."""

from itertools import combinations

import numpy as np
import pytest

import oracle
from pokertables.kernels.whole_tables.flop_equity import flop_results
from pokertables.kernels.workers import Workers
from pokertables.rules.games import HOLDEM

# In `combo_id` order.
COMBOS = sorted(combinations(range(52), 2), key=oracle.mask)
MASKS = np.array([oracle.mask(combo) for combo in COMBOS])


def results_on(board, heroes):
    """`[(wins, ties), hero]`, and 0 for a hero that holds a card of the board."""
    live = MASKS & oracle.mask(board) == 0
    values = np.zeros(len(COMBOS), int)
    values[live] = [oracle.strength(COMBOS[combo], board) for combo in np.flatnonzero(live)]
    meets = live[heroes, None] & live & (MASKS[heroes, None] & MASKS == 0)
    ours = values[heroes, None]
    return np.array([(meets & (ours > values)).sum(axis=1), (meets & (ours == values)).sum(axis=1)])


@pytest.mark.parametrize("text", ["9c8c6c", "Ad5hAh"])
def test_a_flop_in_any_suits(text):
    flop = oracle.cards(text)
    [found] = flop_results(HOLDEM, np.array([flop], np.uint8), Workers(1))
    assert found.combo_id.tolist() == np.flatnonzero(MASKS & oracle.mask(flop) == 0).tolist()
    assert [list(oracle.CATEGORIES)[place] for place in found.category] == [
        oracle.category(oracle.strength(COMBOS[combo], flop)) for combo in found.combo_id
    ]
    assert (found.points_now == [2, 1] @ results_on(flop, found.combo_id)).all()

    some = slice(None, None, 11)
    runouts = combinations(oracle.unseen(flop), 2)
    rivers = [results_on((*flop, *runout), found.combo_id[some]) for runout in runouts]
    wins, ties = np.moveaxis(rivers, 1, 0)
    assert (found.wins[some] == wins.sum(axis=0)).all()
    assert (found.ties[some] == ties.sum(axis=0)).all()
    assert (found.squared_points[some] == ((2 * wins + ties) ** 2).sum(axis=0)).all()
