"""`equity_by_flop`, against `equity` on each flop and against every deal."""

import random
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import polars as pl
import pytest

import oracle
import pokertables
from pokertables import PokerTablesError, equity_by_flop
from pokertables.kernels.streets import by_feature, opponent_bits
from pokertables.kernels.streets import by_flop as counting
from pokertables.kernels.streets.matchup import Matchup
from pokertables.kernels.whole_tables.sweep import wins_and_ties
from pokertables.kernels.workers import Workers
from pokertables.rules.games import OMAHA
from pokertables.stages.boards import boards
from running import refused, rows

by_flop = cache(equity_by_flop)
TEXTURE = "suit_pattern", "pairing", "straight_possible", "high_card"


def dead_but(live):
    """With few cards left, there are few rivers."""
    return oracle.spelled(oracle.unseen(oracle.cards(live)))


def ranks(text):
    return "".join(rank + suit for rank in text for suit in "cdhs")


SPOTS = [
    (("AsKs", "QdQh"), "holdem", ""),
    (("JJ+,AKs:0.25,T9s", "99+,AQ:0.6"), "holdem", ""),
    (("QQ+,AhKh:0.001", "AsQs,KdQd:0.5,QhQs"), "holdem", dead_but(ranks("AKQJT52"))),
    (("random", "AhKd"), "holdem", dead_but(ranks("AKQJT52"))),
    (("JTs,AA", "AKo,99:0.5"), "short_deck", "6c"),
    (("AAKK,JT98ds:0.5", "AA**,9876"), "omaha", dead_but(ranks("AKJT9876"))),
    (("AA", "JsTs9h8h"), "omaha", dead_but(ranks("AKJT98"))),
    (("A2**ds", "A3KK,5432:0.3"), "omaha_hilo", dead_but(ranks("AK85432"))),
    (("AsAhKsKhQd", "AA,KK:0.5,JT9"), "omaha5", dead_but(ranks("AKQJT9"))),
]


@pytest.mark.parametrize(("players", "game", "dead"), SPOTS)
def test_each_flop_is_as_equity_gives_it(players, game, dead):
    found = by_flop(players, game, dead=dead)
    for row in [found[0], found[-1], *random.Random(0).sample(list(found), 8)]:
        expected = pokertables.equity(players, row.flop, dead, game)
        assert expected.method == "exact"
        assert row.equity == pytest.approx(expected.equity[0], abs=1e-12)
    assert sum(row.probability for row in found) == pytest.approx(1)
    equities = [round(row.equity, 11) for row in found]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize(("players", "game", "dead"), SPOTS[1:])
def test_bits_and_the_sweep_agree_on_every_flop_and_feature(players, game, dead, monkeypatch):
    monkeypatch.setattr(opponent_bits, "_BLOCK", 600)
    found = []
    for counter in Matchup, opponent_bits.OpponentBits:
        for module in counting, by_feature:
            monkeypatch.setattr(module, "quickest", lambda *_, c=counter: counting.Method(1, c))
        flops = equity_by_flop(players, game, dead=dead)
        features = pokertables.equity_by_feature(players, dead=dead, game=game)
        found.append(
            {row.flop: row.equity for row in flops}
            | {f"{row.flop} comes": row.probability for row in flops}
            | {row.feature: row.equity or 0 for row in features}
        )
    assert found[0] == pytest.approx(found[1], abs=1e-12)


def test_a_hand_against_every_hand_adds_up_to_its_count_before_the_flop():
    found = equity_by_flop(["AsAhKsKh", "random"], "omaha")
    cards = np.array([oracle.cards("AsAhKsKh")], np.uint8)
    [(wins, ties)] = wins_and_ties(OMAHA, cards, Workers())
    expected = (wins + ties / 2) / OMAHA.deals()
    assert sum(row.probability * row.equity for row in found) == pytest.approx(expected, abs=1e-12)


def test_every_flop_is_as_every_deal_gives_it():
    players, live = ["AsKs,AhKh,AsAh:0.25", "KsKh:0.5,AsQs,AhQh"], "AsAhKsKhQsQhJsJhTsTh2c2d"
    dead, expected = oracle.cards(dead_but(live)), {}
    ranges = [
        dict(zip(map(tuple, held.cards.tolist()), held.combo_weights, strict=True))
        for held in map(pokertables.parse_range, players)
    ]
    for flop in combinations(oracle.cards(live), 3):
        weight = sum(
            a * b
            for ours, a in ranges[0].items()
            for theirs, b in ranges[1].items()
            if len({*ours, *theirs, *flop}) == 7
        )
        if weight:
            expected[oracle.spelled(flop)] = weight
    found = equity_by_flop(players, dead=dead_but(live))
    assert len(found) < sum(row.flops for row in found) == len(expected) < comb(12, 3)
    for row in found:
        flop = oracle.cards(row.flop)
        weight = expected[oracle.spelled(sorted(flop, key=oracle.cards(live).index))]
        assert row.probability == pytest.approx(row.flops * weight / sum(expected.values()))
        figures = oracle.spot_figures("holdem", ranges, flop, dead)
        assert row.equity == pytest.approx(figures[0, 2], abs=1e-12)


def test_the_flops_add_up_to_the_equity_before_them():
    found = by_flop(("AsKs", "QdQh"), "holdem", dead="")
    assert sum(row.flops for row in found) == comb(48, 3)
    expected = pokertables.equity(["AsKs", "QdQh"], dead="").equity[0]
    assert sum(row.probability * row.equity for row in found) == pytest.approx(expected, abs=1e-12)


def test_ranges_that_name_no_suits_have_the_distinct_flops():
    found = by_flop(*SPOTS[1][:2], dead="").to_frame().sort("flop_id")
    assert (
        found["flop_id", "flop", "flops", *TEXTURE].rows()
        == boards("flop")["flop_id", "flop", "combos", *TEXTURE].rows()
    )


def test_threads_change_nothing():
    players, game, dead = SPOTS[2]
    assert equity_by_flop(players, dead=dead, threads=1) == by_flop(players, game, dead=dead)


def test_a_price_sums_up_the_flops():
    players, price = ("AsKs", "QdQh"), 0.35
    flops = by_flop(players, "holdem", dead="").to_frame()
    flops = flops.join(boards("flop").drop("probability"), on="flop_id")
    found = equity_by_flop(players, price=price)
    assert "35%" in found.notes[-1]
    by_name = {row.texture: row for row in found}
    for name, rule in {
        "all": pl.lit(True),
        "monotone": pl.col("flush_possible"),
        "one_pair": pl.col("pairing") == "one_pair",
        "no_straight": ~pl.col("straight_possible"),
        "Q_high": pl.col("high_card") == "Q",
    }.items():
        some = flops.filter(rule)
        good = some.filter(pl.col("equity") >= price)
        chance, good_chance = some["probability"].sum(), good["probability"].sum()
        assert by_name[name][2:] == pytest.approx(
            (
                some["flops"].sum(),
                chance,
                some["probability"].dot(some["equity"]) / chance,
                good_chance / chance,
                good["probability"].dot(good["equity"]) / good_chance,
            )
        )
    assert (by_name["2_high"].priced_in, by_name["2_high"].equity_priced_in) == (0, None)
    by_kind = found.to_frame().group_by("kind").agg(pl.col("probability").sum())
    assert by_kind["probability"].to_list() == pytest.approx([1] * 5)


def test_an_equity_that_equals_the_price_is_priced_in():
    both = ["AK:0.3,QQ:0.7"] * 2
    assert equity_by_flop(both, dead=dead_but(ranks("AKQJT")), price=0.5)[0].priced_in == 1


def test_the_command_gives_the_same():
    [overall, *_] = rows("equity", "AsKs", "QdQh", "--by-flop", "--price", "35%")
    expected = equity_by_flop(["AsKs", "QdQh"], price=0.35)[0]
    assert float(overall["priced_in"]) == pytest.approx(expected.priced_in)
    assert "--by-flop" in refused("equity", "AsKs", "QdQh", "--price", "0.35")
    assert "--board" in refused("equity", "AsKs", "QdQh", "--by-flop", "--board", "2c3c4c")


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AA", "KK", "QQ"], {}, "two players, not 3"),
        (["AA"], {}, "not 1"),
        ("AA", {}, "is a list"),
        (["AsAh,AsAd,AhAd", "AsAh,AsAd,AhAd"], {}, "cannot be dealt together"),
        (["AA", "KK"], {"price": 35}, "35.* is not a chance from 0 to 1"),
        (["AA", "KK"], {"price": float("nan")}, "from 0 to 1"),
        (["AA", "KK"], {"price": True}, "from 0 to 1"),
        (["random", "random"], {"game": "omaha6"}, "the limit is 60 min. Narrow a range"),
    ],
)
def test_bad_questions_are_refused(players, options, message):
    with pytest.raises(PokerTablesError, match=message):
        equity_by_flop(players, **options)
