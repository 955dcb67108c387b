"""The Omaha matchup count, against dealing every board."""

from itertools import combinations
from math import comb

import numba
import numpy as np
import pytest

import oracle
from pokertables import parse_range, top
from pokertables.engines import omaha_preflop
from pokertables.engines.omaha_preflop import plan
from pokertables.kernels.evaluating.five_cards import (
    best_value,
    five_card_choices,
    five_card_values,
)
from pokertables.kernels.omaha_matchups.counts import EveryHand
from pokertables.kernels.omaha_matchups.straight_flushes import MAX_TERMS
from pokertables.kernels.omaha_matchups.totals import unpacked
from pokertables.kernels.workers import Workers
from pokertables.ranges.range import Range
from pokertables.rules.combos import card_sets, ids_of, suit_classes
from pokertables.rules.games import OMAHA
from running import reference


def held(hands, weights=None):
    by_id = np.zeros(OMAHA.combos)
    by_id[ids_of(OMAHA.deck, np.array(hands))] = 1 if weights is None else weights
    return Range.from_weights(OMAHA, by_id)


def counted(hero, opponent, dead=(), threads=1):
    _, count = plan(hero, opponent, oracle.mask(dead), None)
    return count(Workers(threads)).T * [1, 1, comb(44 - len(dead), 5)]


def dealt_by_peer(hero, opponent, dead):
    boards = list(combinations(oracle.unseen(hero, opponent, dead), 5))
    lead = np.array([oracle.strength(hero, b) - oracle.strength(opponent, b) for b in boards])
    return [(lead > 0).sum(), (lead == 0).sum(), len(boards)]


@numba.njit
def _deal(hero, opponent, boards, choices, values):
    wins = ties = 0
    cards = np.empty(9, np.uint8)
    for board in boards:
        cards[4:], cards[:4] = board, hero
        ours = best_value(cards, choices, values)
        cards[:4] = opponent
        theirs = best_value(cards, choices, values)
        wins, ties = wins + (ours > theirs), ties + (ours == theirs)
    return [wins, ties, len(boards)]


def dealt(hero, opponent, dead=()):
    """By the plain evaluator, which is quick enough for a whole deck."""
    live = np.array(oracle.unseen(hero, opponent, dead), np.uint8)
    boards = card_sets(OMAHA.deck, 5)
    boards = live[boards[: np.searchsorted(boards[:, 0], len(live))]]
    choices, values = five_card_choices(OMAHA, 5), five_card_values(OMAHA.order)
    return _deal(np.array(hero, np.uint8), np.array(opponent, np.uint8), boards, choices, values)


@pytest.mark.parametrize(
    ("hero", "opponent", "dead"),
    [
        # Straight flushes for both on one board, from either end, and with a wheel.
        ("5s4sJhTh", "TsJs5h4h", ""),
        ("As2s3d4d", "7s6sAd8d", ""),
        ("9c8c7c6c", "QcJcTc5d", "Kc"),
        # Quads and full houses, against each other and against straight flushes.
        ("8s8h7s7h", "9s9h6s6d", ""),
        ("AsAhAdAc", "KsKhKd2s", "2c2d"),
        # Shared ranks, suited in one hand only.
        ("AsKsAhKh", "AdKcAcQd", ""),
        ("JsTs9h8h", "JhTd9s8s", "7s7hQd"),
    ],
)
def test_hard_matchups_equal_every_board_dealt(hero, opponent, dead):
    hero, opponent, dead = map(oracle.cards, (hero, opponent, dead))
    assert counted(held([hero]), held([opponent]), dead).tolist() == [dealt(hero, opponent, dead)]


def crowded_deck(rng, cards):
    """Cards of few and neighbouring ranks, mostly in two suits, shuffled."""
    rank, suit = np.divmod(np.arange(52), 4)
    near = (rank - rng.integers(13)) % 13 < rng.integers(5, 10)
    odds = np.where(near, 30, 1) * rng.permutation([rng.choice([1, 20]), 3, 1, 1])[suit]
    return rng.permutation(rng.choice(52, cards, replace=False, p=odds / odds.sum())).tolist()


@pytest.mark.parametrize(
    ("enumerate_", "matchups", "cards"), [(dealt, 300, 24), (dealt_by_peer, 40, 19)]
)
def test_seeded_matchups_with_dead_cards(enumerate_, matchups, cards):
    rng = np.random.default_rng(cards)
    for _ in range(matchups):
        deck = crowded_deck(rng, cards)
        hero, opponent, dead = deck[:4], deck[4:8], oracle.unseen(deck)
        found = counted(held([hero]), held([opponent]), dead).tolist()
        assert found == [enumerate_(hero, opponent, dead)], list(map(oracle.spelled, (hero, deck)))


@pytest.mark.parametrize(("heroes", "opponents"), [(3, 150), (150, 3), (20, 20)])
def test_weighted_ranges_are_the_sum_of_their_pairs(heroes, opponents):
    rng = np.random.default_rng(heroes)
    deck = crowded_deck(rng, 20)
    dead, hands = oracle.unseen(deck), rng.permutation(list(combinations(deck, 4)))
    hero = held(hands[:heroes], 0.5)
    opponent = held(hands[-opponents:], rng.integers(1, 9, opponents) / 8)
    expected = np.zeros((heroes, 3))
    for total, ours in zip(expected, hero.cards.tolist(), strict=True):
        for weight, theirs in zip(opponent.combo_weights, opponent.cards.tolist(), strict=True):
            if not set(ours) & set(theirs):
                total += weight * np.array(dealt(ours, theirs, dead))
    assert counted(hero, opponent, dead, threads=2).tolist() == expected.tolist()


def test_combos_of_a_hand_differ_only_where_the_opponent_tells_suits_apart():
    combos = [oracle.cards(text) for text in ("AsKsQhJh", "AhKhQsJs", "AdKdQcJc")]
    aces = [c for c in card_sets(OMAHA.deck, 4).tolist() if c[1] // 4 == 12]
    spades = [c for c in aces if c[2] % 4 == 3]
    for opponent, different in ((held(aces), 1), (held(spades), 3)):
        together = counted(held(combos), opponent)
        alone = [counted(held([combo]), opponent)[0] for combo in held(combos).cards]
        assert together.tolist() == np.array(alone).tolist()
        assert len(np.unique(together, axis=0)) == different


def test_ranges_that_cannot_meet_have_no_deals():
    aces = held([oracle.cards("AsAhAdAc")])
    assert counted(aces, aces).tolist() == [[0, 0, 0]]


@pytest.mark.parametrize(
    ("hero", "opponent", "dead"),
    [
        # More multisets in common than a block holds, from either side, and suits that are alike.
        ("AK", "AQ:0.5,AsKs", ""),
        ("AK,AQ,AJ", "AKQ,AQJ,AKJ:0.25", "2s"),
        ("AA", "AA,KsK", "2h3d"),
    ],
)
def test_overlapping_ranges_equal_their_combos_alone(hero, opponent, dead):
    dead = oracle.cards(dead)
    hero, opponent = (
        parse_range(text, OMAHA).without_cards(oracle.mask(dead)) for text in (hero, opponent)
    )
    together = counted(hero, opponent, dead)
    for place in np.random.default_rng(0).choice(len(hero), 25):
        assert counted(held([hero.cards[place]]), opponent, dead)[0] == pytest.approx(
            together[place], 1e-12
        )


def test_hands_against_hands_equal_the_reference():
    _, first_combos = suit_classes(OMAHA.deck, 4)
    names = list(map(oracle.hand_name, card_sets(OMAHA.deck, 4)[first_combos].tolist()))
    rows = reference("omaha_matchups")
    sums = EveryHand(OMAHA).sums(np.array([names.index(row["hand"]) for row in rows]))
    assert len(rows) == 8
    for row, against in zip(rows, sums, strict=True):
        expected = tuple(int(row[name]) for name in ("opponent_combos", "wins", "ties"))
        assert unpacked(against[names.index(row["opponent"])]) == expected


def test_no_ranks_have_more_straight_flush_terms_than_there_is_room_for():
    def terms(gone):
        found = []
        for straight in OMAHA.deck.straights:
            if (needed := oracle.mask(straight) & ~gone).bit_count() == 3:
                found += [needed, *(t | needed for t in found if (t | needed).bit_count() <= 5)]
        return len(found)

    assert max(map(terms, range(1 << 13))) == MAX_TERMS


@pytest.mark.parametrize(
    ("against", "worst"), [("AAK,KQJ:0.3,987,T55", True), ("AsKsQ,AhKh7:0.5", False)]
)
def test_dropping_hands_that_cannot_lead_changes_no_row(against, worst, monkeypatch):
    monkeypatch.setattr(omaha_preflop, "_QUICK_SECONDS", 0)
    asked = {"game": "omaha", "against": against, "worst": worst}
    leaders, everybody = top(limit=12, **asked), top(limit=1000, **asked)[:12]
    assert [row[:4] for row in leaders] == [row[:4] for row in everybody]
    assert np.allclose([row[4:9] for row in leaders], [row[4:9] for row in everybody], 0, 1e-12)
