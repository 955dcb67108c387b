"""The kernels that score all hands at once, against plain enumeration on single boards."""

import random
from collections import Counter
from itertools import combinations

import numba
import numpy as np
import pytest

import oracle
from pokertables.kernels.indexing.board_ranks import flush_rank_sets, rank_multisets
from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import card_types, hand_types
from pokertables.kernels.whole_tables import sweep, two_opponents
from pokertables.kernels.whole_tables.walk import lay_board, new_board
from pokertables.rules.games import HOLDEM, OMAHA

BOARDS = {
    "rainbow": "Ks9h7d4c2s",
    "connected, two-tone": "9s8s7h6h5d",
    "paired": "QsQh8d5c3s",
    "two pair": "JsJh4d4cAs",
    "trips": "7s7h7dKc2s",
    "full house": "5s5h5dTcTs",
    "quads": "9s9h9d9cKs",
    "three-flush": "Ah8h3hKsQd",
    "paired three-flush": "Td9d8dTs9c",
    "trips three-flush": "4c5cAc4h4d",
    "four-flush": "9h7h5h3hJd",
    "paired four-flush": "KcQcJc2cKd",
    "five-flush": "As9s6s4s2s",
    "royal": "AsKsQsJsTs",
}


@numba.njit
def _score_once(classes, ranks, row, hands, lattice, board, score, scratch, tally):
    lay_board(classes, ranks, row, hands, lattice, board)
    score(board, hands, lattice, scratch, tally)


def scores_on(game, board, scorer, heroes):
    """`[hero, group, column]`, by the kernel, on the class that `board` belongs to."""
    classes, types = board_classes(game, 5), hand_types(game.hole_cards)
    ranks = rank_multisets(5).tolist().index(sorted(card // 4 for card in board))
    [(suit, count)] = Counter(card % 4 for card in board).most_common(1)
    row, hands = classes.first[ranks], types.lattice.blind_hands
    if count >= 3:
        in_suit = sorted(card // 4 for card in board if card % 4 == suit) + [13] * (5 - count)
        row += classes.flush_row[row:].tolist().index(flush_rank_sets(5).tolist().index(in_suit))
        hands = len(types.hands)
    laid = new_board(game)
    laid.credit[:] = 1
    tally = np.zeros((scorer.groups, hands, scorer.columns), np.int64)
    _score_once(
        classes, ranks, row, hands, types.lattice, laid, scorer.score, scorer.new_scratch(), tally
    )
    hand = types.hand_of(card_types(np.array(heroes), suit if count >= 3 else None))
    return tally[:, hand].transpose(1, 0, 2) / scorer.unit


def every_combo(game, board):
    combos = list(combinations(oracle.unseen(board), game.hole_cards))
    values = np.array([oracle.strength(combo, board) for combo in combos])
    return combos, (1 << np.array(combos)).sum(axis=1), values


@pytest.mark.parametrize("game", [HOLDEM, OMAHA], ids=["holdem", "omaha"])
@pytest.mark.parametrize("texture", BOARDS)
def test_sweep_counts_what_enumeration_counts(game, texture):
    board = oracle.cards(BOARDS[texture])
    combos, masks, values = every_combo(game, board)
    category = np.repeat(range(10), list(oracle.CATEGORIES.values()))[values - 1]
    chosen = [*random.Random(texture).sample(range(len(combos)), 120), values.argmax()]

    expected = np.zeros((len(chosen), 10, 4))
    for counts, hero in zip(expected, chosen, strict=True):
        can_meet = masks & masks[hero] == 0
        counts[category[hero], sweep.WINS] = (can_meet & (values < values[hero])).sum()
        counts[category[hero], sweep.TIES] = (can_meet & (values == values[hero])).sum()
        better = can_meet & (values > values[hero])
        counts[category[hero], sweep.LOSSES] = better.sum()
        counts[:, sweep.BEATEN_BY] = np.bincount(category[better], minlength=10)

    heroes = [combos[hero] for hero in chosen]
    assert (scores_on(game, board, sweep.scorer(game, True), heroes) == expected).all()
    totals = scores_on(game, board, sweep.scorer(game, False), heroes)[:, 0]
    assert (totals == expected.sum(axis=1)[:, :2]).all()


@pytest.mark.parametrize("texture", BOARDS)
def test_two_opponents_count_what_enumeration_counts(texture):
    board = oracle.cards(BOARDS[texture])
    combos, masks, values = every_combo(HOLDEM, board)
    chosen = random.Random(texture).sample(range(len(combos)), 12)
    apart = masks[:, None] & masks == 0
    high, low = np.maximum.outer(values, values), np.minimum.outer(values, values)
    expected = []
    for hero in chosen:
        dealt, mine = apart & np.outer(apart[hero], apart[hero]), values[hero]
        outcomes = high < mine, (high == mine) & (low < mine), (high == mine) & (low == mine)
        expected.append([(dealt & outcome).sum() for outcome in outcomes])
    found = scores_on(HOLDEM, board, two_opponents.scorer(HOLDEM), [combos[i] for i in chosen])
    assert found[:, 0].tolist() == expected
