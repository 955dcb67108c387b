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


@pytest.mark.parametrize(
    ("hands", "board", "shares", "categories"),
    [
        ("AsKd AhKc QhTd", "2c7d9hJs3c", [1 / 2, 1 / 2, 0], ["high_card"] * 3),
        ("2c2d 3c3d 4c4d", "AsKsQsJsTs", [1 / 3] * 3, ["royal_flush"] * 3),
        ("As2d KhKc", "3c4d5hKs9d", [1, 0], ["straight", "three_of_a_kind"]),
        ("5dAh Qc7d", "QdJd9dKc6d", [0, 1], ["flush", "flush"]),
        ("AsAh Ac9s", "KsQsJsTs9d", [1, 0], ["royal_flush", "straight_flush"]),
        ("TsTh 9s9h", "2s3s2h3h3d", [1, 0], ["full_house", "full_house"]),
        ("AhKsQd2c", "9h7h5h3hJd", [1], ["high_card"]),
        ("AsQh3d2c 4s4h7d8c", "9s9h9d9cKs", [0, 1], ["three_of_a_kind", "full_house"]),
        ("AsKs5d7c", "Ts7d8h4s2c", [1], ["one_pair"]),
    ],
)
def test_showdowns_that_programs_get_wrong(hands, board, shares, categories):
    values = [value_of(oracle.cards(hand), oracle.cards(board)) for hand in hands.split()]
    assert [(v == max(values)) / values.count(max(values)) for v in values] == shares
    assert [CATEGORIES[VALUES.category[v]] for v in values] == categories
