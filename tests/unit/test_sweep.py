"""The kernels that score all hands at once, against plain enumeration on single boards."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numba
import numpy as np
import pytest

import oracle
from pokertables.kernels.indexing.board_ranks import flush_rank_sets, rank_multisets
from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.whole_tables import categories, hi_lo, sweep, two_opponents
from pokertables.kernels.whole_tables.lister import Lister
from pokertables.kernels.whole_tables.walk import total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.games import GAMES, HOLDEM, OMAHA5, OMAHA5_HILO, OMAHA6, OMAHA_HILO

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


@cache
def reused_lister(game):
    return Lister(game, board_classes(game, 5))


def scores_on(game, board, scorer, heroes):
    """`[hero, column]`, by the kernel, on the class that `board` belongs to."""
    classes, types = board_classes(game, 5), hand_types(game.hole_cards)
    ranks = rank_multisets(5).tolist().index(sorted(card // 4 for card in board))
    [(suit, count)] = Counter(card % 4 for card in board).most_common(1)
    row = int(classes.first[ranks])
    if count >= 3:
        in_suit = sorted(card // 4 for card in board if card % 4 == suit) + [13] * (5 - count)
        row += classes.flush_row[row:].tolist().index(flush_rank_sets(5).tolist().index(in_suit))
    lister = reused_lister(game)
    lister.credited.fill(0)
    tally = np.zeros((len(types.hands), scorer.columns), np.int64)
    levels = lister.lay_out(ranks, row, 1)
    scorer.score(lister.layout, levels, ranks, scorer.new_scratch(), tally)
    hand = types.hand_of(heroes, suit if count >= 3 else None)
    return tally[hand] / (lister.credited[hand, None] if count >= 3 else 1)


def pair_values(game, board):
    """`[card, card]`: highs and lows. A combo is as good as its best two cards."""
    pairs = list(combinations([c for c in oracle.deck_of(game.name) if c not in board], 2))

    def high(pair):
        if game.hole_cards == 2:
            return oracle.high(game.name, pair, board)
        return max(oracle.strength(*choice) for choice in oracle.omaha_choices(pair, board))

    def by_pair(values):
        if isinstance(values[0], tuple):
            values = list(map(sorted({(), *values}).index, values))
        table = np.zeros((52, 52), np.int16)
        table[tuple(np.transpose(pairs))] = values
        return table + table.T

    lows = [oracle.low(game.name, pair, board) for pair in pairs]
    return by_pair(list(map(high, pairs))), by_pair(lows)


def every_combo(game, board):
    """Cards, masks, highs and lows."""
    live = card_masks(game.deck, game.hole_cards) & oracle.mask(board) == 0
    combos = card_sets(game.deck, game.hole_cards)[live]
    highs, lows = (
        np.max([by_pair[a, b] for a, b in combinations(combos.T, 2)], axis=0)
        for by_pair in pair_values(game, board)
    )
    return combos, card_masks(game.deck, game.hole_cards)[live], highs, lows


@numba.njit
def deal_every_opponent(highs, lows, stub, size, my_high, my_low):
    """Opposing combos by `[high, low]`, each 0, 1 or 2 as the hero's is worse, equal or better."""
    met, place = np.zeros((3, 3), np.int64), np.full(size, -1)
    high, low, card = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64), 0
    while card >= 0:
        place[card] += 1
        if place[card] == len(stub):
            card -= 1
            continue
        best_high, best_low = high[card], low[card]
        for other in range(card):
            best_high = max(best_high, highs[stub[place[card]], stub[place[other]]])
            best_low = max(best_low, lows[stub[place[card]], stub[place[other]]])
        if card == size - 1:
            met[1 + np.sign(my_high - best_high), 1 + np.sign(my_low - best_low)] += 1
        else:
            card += 1
            place[card], high[card], low[card] = place[card - 1], best_high, best_low
    return met


def enumerated(game, board, heroes):
    """`[hero, column]`: wins and ties, or the columns of `HiLoCounts`. It lists no combos."""
    highs, lows, rows = *pair_values(game, board), []
    for hero in heroes:
        my_high, my_low = (int(by_pair[np.ix_(hero, hero)].max()) for by_pair in (highs, lows))
        stub = np.array(oracle.unseen(hero, board))
        met = deal_every_opponent(highs, lows, stub, len(hero), my_high, my_low)
        high, low = np.indices(met.shape)
        has_low = (low != 1) | (my_low > 0)
        quarters = high + np.where(has_low, low, high)
        kinds = [high == 2, high == 1]
        if game.hi_lo:
            kinds = [*(quarters == n for n in (4, 3, 2, 1, 0)), *kinds]
            kinds += [low == 2, (low == 1) & has_low, low == 0]
        rows.append([met[kind].sum() for kind in kinds] + [my_low > 0] * game.hi_lo)
    return np.array(rows)


@cache
def heads_up(game):
    """Its scorer, and what makes the columns of `enumerated` from a tally."""
    if game.hi_lo:
        return hi_lo.scorer(game), lambda tally: np.column_stack(hi_lo.split_pots(game, tally))
    return sweep.scorer(game), lambda tally: tally


def some_of(texture, count, *values):
    """At random, with the best and the worst."""
    ends = [end(each) for each in values for end in (np.argmin, np.argmax)]
    return [*random.Random(texture).sample(range(len(values[0])), count), *ends]


@pytest.mark.parametrize(("name", "heroes"), [("holdem", 120), ("omaha", 60)])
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
        for scorer in (sweep.category_scorer(game), sweep.scorer(game), categories.scorer(game))
    )
    assert (sweep.by_category(by_category) == expected).all()
    assert (in_all == expected.sum(axis=1)[:, :2]).all()
    assert (made == expected[:, :, sweep.BOARDS]).all()


@pytest.mark.parametrize("name", ["short_deck", "short_deck_trips"])
@pytest.mark.parametrize("texture", SHORT_BOARDS)
def test_the_sweep_follows_the_games_deck_and_order(name, texture):
    game, board = GAMES[name], oracle.cards(SHORT_BOARDS[texture])
    combos, masks, values, _ = every_combo(game, board)
    lead = np.where(masks[:, None] & masks == 0, values[:, None] - values, -1)
    found = scores_on(game, board, sweep.scorer(game), combos)
    assert (found == np.column_stack([(lead > 0).sum(axis=1), (lead == 0).sum(axis=1)])).all()


@pytest.mark.parametrize(
    ("game", "count", "textures"),
    [
        (OMAHA_HILO, 44, BOARDS | LOW_BOARDS),
        (OMAHA5, 12, BOARDS),
        (OMAHA5_HILO, 8, LOW_BOARDS | {"no low": BOARDS["paired three-flush"]}),
        (OMAHA6, 4, dict(list(BOARDS.items())[::2])),
    ],
    ids=["omaha_hilo", "omaha5", "omaha5_hilo", "omaha6"],
)
def test_wide_and_split_games_count_what_enumeration_counts(game, count, textures):
    scorer, columns = heads_up(game)
    for texture, text in textures.items():
        board, rng = oracle.cards(text), random.Random(texture)
        # Of some at random, those with the best and the worst of each half.
        hands = np.array([rng.sample(oracle.unseen(board), game.hole_cards) for _ in range(3000)])
        values = (
            by_pair[hands[:, :, None], hands[:, None]].max(axis=(1, 2))
            for by_pair in pair_values(game, board)[: 1 + game.hi_lo]
        )
        heroes = hands[some_of(texture, count - 2 - 2 * game.hi_lo, *values)]
        found = columns(scores_on(game, board, scorer, heroes))
        assert found.tolist() == enumerated(game, board, heroes.tolist()).tolist(), texture


@pytest.mark.parametrize(
    ("game", "hero"), [(OMAHA5_HILO, "KdQd4h3s2h"), (OMAHA6, "KdQd5c4h3s2h")], ids=["big_o", "six"]
)
def test_every_board_of_some_ranks_adds_up_as_enumeration_does(game, hero):
    """333-5-A gives these hands quads, a low, and a flush or a straight flush in some suits."""
    hero, (scorer, columns) = oracle.cards(hero), heads_up(game)
    left = [[c for c in oracle.unseen(hero) if c // 4 == rank] for rank in (1, 3, 12)]
    boards = [[*three, a, b] for three, a, b in product(combinations(left[0], 3), *left[1:])]
    rows = np.array([rank_multisets(5).tolist().index([1, 1, 1, 3, 12])])
    tally = total_over_boards(game, 5, scorer, np.array([hero], np.uint8), Workers(2), rows)
    assert (columns(tally) == sum(enumerated(game, board, [hero]) for board in boards)).all()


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
