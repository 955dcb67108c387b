"""The kernels that score all hands at once, against plain enumeration on single boards."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import oracle
from pokertables.kernels.indexing.board_ranks import flush_rank_sets, rank_multisets
from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.whole_tables import categories, hi_lo, sweep, two_opponents
from pokertables.kernels.whole_tables.layout import lay_out, new_layout
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.games import GAMES, HOLDEM, OMAHA_HILO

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
LOW_BOARDS = {
    "the wheel, for both halves": "3s4h5dKcQs",
    "a steel wheel": "3s4s5sKcKd",
    "counterfeits the ace-deuce": "As2h7d8cKs",
    "five low ranks": "As2h3d4c5s",
    "five low ranks, three suited": "2s4s6s7c8d",
    "paired, three low ranks": "2s2h6d8c8s",
    "two low ranks": "As2hKdQc9s",
}
SHORT_BOARDS = {
    "A6789": "6s7h8dKcQs",
    "A6789 suited": "6s7s9sKcKd",
    "a flush against a full house": "AhJh8h8sJc",
    "trips against a straight": "9sThJd9cAs",
    "trips three-flush": "7c9cAc7h7d",
    "four-flush": "Kh9h7h6hKd",
    "five-flush": "AsQs9s8s6s",
    "quads": "9s9h9d9cKs",
}


def scores_on(game, board, scorer, heroes):
    """`[hero, column]`, by the kernel, on the class that `board` belongs to."""
    classes, types = board_classes(game, 5), hand_types(game.hole_cards)
    ranks = rank_multisets(5).tolist().index(sorted(card // 4 for card in board))
    [(suit, count)] = Counter(card % 4 for card in board).most_common(1)
    row = int(classes.first[ranks])
    if count >= 3:
        in_suit = sorted(card // 4 for card in board if card % 4 == suit) + [13] * (5 - count)
        row += classes.flush_row[row:].tolist().index(flush_rank_sets(5).tolist().index(in_suit))
    (layout, scratch), credited = new_layout(game), np.zeros(len(types.hands), np.int32)
    tally = np.zeros((len(types.hands), scorer.columns), np.int64)
    levels = lay_out(classes, ranks, row, 1, types.lattice, layout, scratch, credited)
    scorer.score(layout, levels, ranks, scorer.new_scratch(), tally)
    hand = types.hand_of(heroes, suit if count >= 3 else None)
    return tally[hand] / (credited[hand, None] if count >= 3 else 1)


def every_combo(game, board):
    """Cards, masks, highs and lows. A combo is as good as its best two cards."""
    live = card_masks(game.deck, game.hole_cards) & oracle.mask(board) == 0
    combos = card_sets(game.deck, game.hole_cards)[live]
    pairs = list(combinations([c for c in oracle.deck_of(game.name) if c not in board][::-1], 2))

    def high(pair):
        if game.hole_cards == 2:
            return oracle.high(game.name, pair, board)
        return max(oracle.strength(*choice) for choice in oracle.omaha_choices(pair, board))

    def by_combo(values):
        if isinstance(values[0], tuple):
            values = list(map(sorted({(), *values}).index, values))
        by_pair = np.zeros((52, 52), np.int16)
        by_pair[tuple(np.transpose(pairs))] = values
        return np.max([by_pair[a, b] for a, b in combinations(combos.T, 2)], axis=0)

    highs, lows = list(map(high, pairs)), [oracle.low(game.name, pair, board) for pair in pairs]
    return combos, card_masks(game.deck, game.hole_cards)[live], by_combo(highs), by_combo(lows)


def some_of(texture, count, *values):
    """At random, with the best and the worst."""
    ends = [end(each) for each in values for end in (np.argmin, np.argmax)]
    return [*random.Random(texture).sample(range(len(values[0])), count), *ends]


@pytest.mark.parametrize(("name", "heroes"), [("holdem", 120), ("omaha", 60), ("omaha5", 10)])
@pytest.mark.parametrize("texture", BOARDS)
def test_sweep_counts_what_enumeration_counts(name, heroes, texture):
    game, board = GAMES[name], oracle.cards(BOARDS[texture])
    combos, masks, values, _ = every_combo(game, board)
    category = np.repeat(range(10), list(oracle.CATEGORIES.values()))
    chosen = some_of(texture, heroes, values)

    expected = np.zeros((len(chosen), 10, 4))
    for counts, hero in zip(expected, chosen, strict=True):
        met, mine = np.bincount(values[masks & masks[hero] == 0], minlength=7463), values[hero]
        counts[category[mine - 1], :3] = met[:mine].sum(), met[mine], 1
        counts[:, sweep.BEATEN_BY] = np.bincount(category[mine:], met[mine + 1 :], minlength=10)

    by_category, in_all, made = (
        scores_on(game, board, scorer, combos[chosen])
        for scorer in (sweep.scorer(game, True), sweep.scorer(game, False), categories.scorer(game))
    )
    assert (by_category.reshape(expected.shape) == expected).all()
    assert (in_all == expected.sum(axis=1)[:, :2]).all()
    assert (made == expected[:, :, sweep.BOARDS]).all()


@pytest.mark.parametrize("name", ["short_deck", "short_deck_trips"])
@pytest.mark.parametrize("texture", SHORT_BOARDS)
def test_the_sweep_follows_the_games_deck_and_order(name, texture):
    game, board = GAMES[name], oracle.cards(SHORT_BOARDS[texture])
    combos, masks, values, _ = every_combo(game, board)
    lead = np.where(masks[:, None] & masks == 0, values[:, None] - values, -1)
    found = scores_on(game, board, sweep.scorer(game, False), combos)
    assert (found == np.column_stack([(lead > 0).sum(axis=1), (lead == 0).sum(axis=1)])).all()


@pytest.fixture(scope="module")
def hi_lo_scorer():
    return hi_lo.scorer(OMAHA_HILO)


@pytest.mark.parametrize("texture", BOARDS | LOW_BOARDS)
def test_hi_lo_splits_pots_as_enumeration_does(hi_lo_scorer, texture):
    board = oracle.cards((BOARDS | LOW_BOARDS)[texture])
    combos, masks, highs, lows = every_combo(OMAHA_HILO, board)
    chosen, expected = some_of(texture, 40, highs, lows), []
    for hero in chosen:
        met = masks & masks[hero] == 0
        high, low = np.sign(highs[hero] - highs[met]), np.sign(lows[hero] - lows[met])
        has_low = (lows[met] > 0) | (lows[hero] > 0)
        quarters = np.bincount(2 + high + np.where(has_low, low, high), minlength=5)
        halves = high > 0, high == 0, low > 0, (low == 0) & has_low, low < 0
        expected.append([*quarters[::-1], *map(np.sum, halves), lows[hero] > 0])
    found = hi_lo.split_pots(OMAHA_HILO, scores_on(OMAHA_HILO, board, hi_lo_scorer, combos[chosen]))
    assert np.column_stack(found).tolist() == expected


@pytest.mark.parametrize("texture", BOARDS)
def test_two_opponents_count_what_enumeration_counts(texture):
    board = oracle.cards(BOARDS[texture])
    combos, masks, values, _ = every_combo(HOLDEM, board)
    chosen = random.Random(texture).sample(range(len(combos)), 12)
    apart = masks[:, None] & masks == 0
    high, low = np.maximum.outer(values, values), np.minimum.outer(values, values)
    expected = []
    for hero in chosen:
        dealt, mine = apart & np.outer(apart[hero], apart[hero]), values[hero]
        outcomes = high < mine, (high == mine) & (low < mine), (high == mine) & (low == mine)
        expected.append([(dealt & outcome).sum() for outcome in outcomes])
    found = scores_on(HOLDEM, board, two_opponents.scorer(HOLDEM), combos[chosen])
    assert found.tolist() == expected
