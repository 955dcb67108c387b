"""Flop features, against their definitions applied to one flop at a time."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import oracle

STRAIGHTS = [{rank % 13 for rank in range(low, low + 5)} for low in range(-1, 9)]


@cache
def makes_straight(hole_ranks, board_ranks):
    if len(hole_ranks) == 2:
        return any(straight <= {*hole_ranks, *board_ranks} for straight in STRAIGHTS)
    choices = oracle.omaha_choices(hole_ranks, board_ranks)
    return any({*two, *three} in STRAIGHTS for two, three in choices)


@cache
def _pairs_on(flop):
    """For each two cards that the flop leaves, their strength. Best first."""
    pairs = combinations(oracle.unseen(flop), 2)
    return sorted(((oracle.strength(two, flop), two) for two in pairs), reverse=True)


def is_nuts(hole, flop, value):
    """Suits are renamed in order of appearance, so that few flops need their pairs ranked."""
    suits = list(dict.fromkeys([card % 4 for card in flop] + [0, 1, 2, 3]))
    hole, flop = ([c - c % 4 + suits.index(c % 4) for c in cards] for cards in (hole, flop))
    ranked = _pairs_on(tuple(sorted(flop)))
    return next(best for best, (a, b) in ranked if a not in hole and b not in hole) <= value


def features(hole, flop):
    held, shown = tuple(card // 4 for card in hole), tuple(card // 4 for card in flop)
    pairs = {rank for rank in held if held.count(rank) > 1}
    value = oracle.strength(hole, flop)
    # Two pair or better counts only beyond what one pair, added to the flop's own, would make.
    floor = {3: "two_pair", 2: "three_of_a_kind", 1: "full_house"}[len(set(shown))]
    order = list(oracle.CATEGORIES)

    suited = {}
    for suit in range(4):
        mine, theirs = (sum(card % 4 == suit for card in cards) for cards in (hole, flop))
        if mine >= len(hole) // 2:
            suited[suit] = min(mine, 2) + theirs
    draws = [suit for suit in suited if suited[suit] == 4 and 5 not in suited.values()]

    out_ranks = []
    if not makes_straight(held, shown):
        turns = (card // 4 for card in oracle.unseen(hole, flop))
        out_ranks = [rank for rank in turns if makes_straight(held, (*shown, rank))]
    return {
        "set": bool(pairs & set(shown)),
        "overpair": max(pairs, default=-1) > max(shown),
        "top_pair": held.count(max(shown)) == shown.count(max(shown)) == 1,
        "two_pair_or_better": order.index(oracle.category(value)) >= order.index(floor),
        "flush_draw": bool(draws),
        "nut_flush_draw": any(max(set(range(s, 52, 4)) - set(flop)) in hole for s in draws),
        "backdoor_flush_draw": 3 in suited.values(),
        "gutshot": len(set(out_ranks)) == 1,
        "open_ended": len(set(out_ranks)) == 2,
        "wrap": len(set(out_ranks)) >= 3,
        "thirteen_plus_outs": len(out_ranks) >= 13,
        "combo_draw": bool(draws and out_ranks),
        "nuts": is_nuts(hole, flop, value),
    }


@pytest.mark.parametrize(
    "combo",
    [
        *["AsKs", "7s5s", "Ks2s", "AsTh", "9s8h", "QsQh"],
        *["AsAhKsKh", "JsTs9h8h", "Ks9s7h7d", "As5h4d3s", "Qs9h8d6c", "8s8h8d8c"],
        *["AsKsTs4h", "6s6h5s4s", "KsQsJs9s", "As7s3s2s"],
    ],
)
def test_flop_hits_by_enumeration(ask, combo):
    hole, expected = oracle.cards(combo), Counter()
    for flop in combinations(oracle.unseen(hole), 3):
        expected.update(features(hole, flop))
    game = "holdem" if len(hole) == 2 else "omaha"
    found = ask(
        f"SELECT feature, flops FROM {game}_flop_hits WHERE hand = ?", oracle.hand_name(hole)
    )
    assert dict(found) == dict(expected)
