"""The flop-hit tables, against the definitions applied to one flop at a time."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import oracle
import plain_features


@cache
def holdings_by_ranks(ranks, monotone):
    """All two cards, best first, on a flop of these ranks: in clubs, or with no flush possible."""
    flop = [4 * rank + (0 if monotone else suit) for suit, rank in enumerate(ranks)]
    twos = [
        two for two in combinations(range(52), 2) if max(map(ranks_of(two, flop).count, ranks)) < 5
    ]
    return sorted([(plain_features.value("holdem", (*two, *flop)), two) for two in twos])[::-1]


def ranks_of(*card_lists):
    return [card // 4 for cards in card_lists for card in cards]


def features(game, hole, flop):
    """Suits are renamed so that the flop starts with a club, and few flops need holdings ranked."""
    hole, flop = (tuple([card ^ flop[0] % 4 for card in cards]) for cards in (hole, flop))
    ranked = holdings_by_ranks(tuple(ranks_of(flop)), flop[1] % 4 == flop[2] % 4 == 0)
    live = (each for each in ranked if each[1][0] not in flop and each[1][1] not in flop)
    return plain_features.features(game, hole, flop, live)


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
    game = "holdem" if len(hole) == 2 else "omaha"
    for flop in combinations(oracle.unseen(hole), 3):
        expected.update(features(game, hole, flop))
    found = ask(
        f"SELECT feature, flops FROM {game}_flop_hits WHERE hand = ?", oracle.hand_name(hole)
    )
    assert len(found) == 13
    assert dict(found) == {feature: expected[feature] for feature, _ in found}
