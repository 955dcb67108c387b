import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

import oracle
from pokertables.kernels.evaluating.five_cards import (
    best_value,
    five_card_choices,
    five_card_values,
)
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.hand_order import CATEGORIES

VALUES = five_card_values(HOLDEM.order)


def value_of(hole, board):
    choices = five_card_choices(OMAHA if len(hole) == 4 else HOLDEM, len(board))
    return best_value(np.array([*hole, *board], np.uint8), choices, VALUES)


def test_all_7462_values_are_in_phevaluators_order():
    hands = []
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[4]:
            hands.append([4 * rank + i % 4 for i, rank in enumerate(ranks)])
        if len(set(ranks)) == 5:
            hands.append([4 * rank for rank in ranks])
    ours = [value_of(hand[:2], hand[2:]) for hand in hands]
    assert ours == [oracle.strength(hand[:2], hand[2:]) for hand in hands]
    assert sorted(ours) == list(range(1, 7463))
    assert [CATEGORIES[VALUES.category[v]] for v in ours] == [oracle.category(v) for v in ours]


@pytest.mark.parametrize("hole", [2, 4])
@pytest.mark.parametrize("board", [3, 4, 5])
# The small decks make flushes, straights and quads common.
@pytest.mark.parametrize("deck", [range(52), range(0, 52, 2), [*range(16), *range(48, 52)]])
def test_random_hands_match_phevaluator(hole, board, deck):
    rng = random.Random(hole * board)
    for _ in range(1000):
        dealt = rng.sample(deck, hole + board)
        assert value_of(dealt[:hole], dealt[hole:]) == oracle.strength(dealt[:hole], dealt[hole:])
