"""The questions, called from Python."""

import math
import random
import shutil
from fractions import Fraction

import duckdb
import numpy as np
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.rules.deals import DEALS
from running import TABLES


@pytest.fixture(autouse=True)
def _built_tables(monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))


def test_a_hand_profile():
    found = pokertables.hand("Kd Ac Kc Ad")
    assert (found.hand, found.combo, found.game.name) == ("(AK)(AK)", "AdAcKdKc", "omaha")
    assert (round(found.equity, 4), found.equity_rank, found.combos) == (0.7068, 6, 6)
    assert math.fsum(row.river for row in found.categories) == pytest.approx(1)
    lost = math.fsum(row.beaten_by for row in found.categories)
    assert lost == pytest.approx(1 - found.win - found.tie)
    assert [row.opponents for row in found.multiway] == list(range(1, 9))
    assert [row.hand for row in found.two_card_hands] == ["AA", "KK", "AKs", "AKs", "AKo", "AKo"]


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        ("DQ C10", "QTo"),
        ("HA SA D7 C2", "AA72"),
        ("10 10", "TT"),
        ("a k s", "AKs"),
        ("AAKK ds", "(AK)(AK)"),
        ("(KA) (KA)", "(AK)(AK)"),
        ("AsKs,QhJh", "(AK)(QJ)"),
        ("AsKs,AhKh,AdKd,AcKc", "AKs"),
    ],
)
def test_the_game_follows_from_the_text(typed, hand):
    assert pokertables.hand(typed).hand == hand


@pytest.mark.parametrize(
    ("typed", "game", "combos"),
    [
        ("AKs QJs", None, 8),
        ("AK,QQ", None, 22),
        ("KhQh-Kh9h", None, 4),
        ("7c6c-4c3c", None, 4),
        ("7c6c-4c3c", "plo", 1),
        ("AsKs,AsQs", None, 2),
        ("A A K K", None, 36),
        ("AAxx,KKxx", None, 2 * 6961 - 36),
        ("AA", "plo", 6961),
        ("AsKs", "omaha", 1225),
    ],
)
def test_groups(typed, game, combos):
    assert pokertables.range_profile(typed, game).combos == combos


@pytest.mark.parametrize(("game", "text"), [("omaha", "AAxx"), ("holdem", "TT+,AK:0.25,7h6h")])
def test_a_group_profile_agrees_with_sql(ask, game, text):
    [(mean, square, weight, best, worst)] = ask(
        f"""SELECT weighted_avg(equity, weight), weighted_avg(equity ** 2, weight), sum(weight),
                arg_max(hand, equity), arg_min(hand, equity)
            FROM {game}_range(?) JOIN {game}_hands USING (hand)""",
        text,
    )
    found = pokertables.range_profile(text)
    assert (found.best.hand, found.worst.hand, found.weight) == (best, worst, weight)
    assert (found.equity, found.std_dev) == pytest.approx((mean, math.sqrt(square - mean**2)))


def test_quartiles_count_combos(value):
    assert list(pokertables.range_profile("AAxx").quartiles) == value(
        """SELECT quantile_disc(equity, [0.25, 0.5, 0.75])
           FROM omaha_range('AA') JOIN omaha_hands USING (hand)"""
    )


def test_top_against_a_range_agrees_with_sql(ask):
    expected = dict(ask("SELECT hand, equity FROM range_equity_by_hand('*', 'QQ+,AK')"))
    ranked = pokertables.top(against="QQ+,AK", limit=0)
    assert {row.hand: row.equity for row in ranked} == pytest.approx(expected)
    assert [row.equity_rank for row in ranked] == list(range(1, 170))
    assert ranked[-1].top_share == 1
    [pair] = pokertables.top("22-55", against="QQ+,AK", worst=True, limit=1)
    assert pair in ranked and pair.hand == "22"


def test_a_missing_table_says_how_to_build_it(tmp_path):
    shutil.copy(TABLES / "holdem_hands.parquet", tmp_path)
    with duckdb.connect(tmp_path / "poker.duckdb") as database:
        database.execute(f"CREATE TABLE holdem_hands AS FROM '{tmp_path}/holdem_hands.parquet'")
    assert "holdem_multiway" in pokertables.hand("AA", tables=tmp_path).unbuilt
    for ask, table in [
        (lambda: pokertables.hand("AsKsQhJhTd", tables=tmp_path), "omaha5_hands"),
        (lambda: pokertables.hand("AsKsQhJhTd", "bigo", tables=tmp_path), "omaha5_hilo_hands"),
        (lambda: pokertables.top(game="6+", tables=tmp_path), "short_deck_hands"),
        (lambda: pokertables.top(opponents=3, tables=tmp_path), "holdem_multiway"),
    ]:
        with pytest.raises(PokerTablesError, match=f"build {table}`, which takes about"):
            ask()


def test_the_calculators():
    assert pokertables.combinations(100, 20) == math.comb(100, 20)
    assert pokertables.permutations("1,326", 2) == 1326 * 1325
    assert pokertables.factorial(52) == math.factorial(52)
    assert pokertables.expected_value("1 in 4", 3, 1) == (0.25, 0, 0.25)
    assert [row.probability for row in pokertables.odds("3 to 1")] == [0.75, 0.25]
    with pytest.raises(PokerTablesError, match="at most 1,000 characters"):
        pokertables.factorial(10**5000)
    often = pokertables.at_least_once("1/221", "10,000")
    assert not often.certain
    assert often.odds_against == pytest.approx((220 / 221) ** 10_000, rel=1e-9, abs=0)
    assert pokertables.at_least_once(1, 1).certain and not pokertables.at_least_once(1, 0).possible


def test_only_what_is_certain_is_called_so():
    rng = random.Random(0)
    cases = [(100, 50, 50, 1), (5, 5, 5, 5), (0, 0, 0, 0)]
    cases += [(6, rng.randint(0, 6), rng.randint(0, 6), rng.randint(0, 4)) for _ in range(8)]
    for deck, targets, draws, hits in cases:
        ways = [
            math.comb(targets, h) * math.comb(deck - targets, draws - h) for h in range(draws + 1)
        ]
        wanted = ways[hits : hits + 1], ways[hits:], ways[: hits + 1]
        for row, part in zip(
            pokertables.draw_odds(deck, targets, draws, hits), wanted, strict=True
        ):
            chance = Fraction(sum(part), sum(ways))
            assert (row.possible, row.certain) == (chance > 0, chance == 1)
            if chance:
                assert row.odds_against == pytest.approx(float(1 / chance - 1), rel=1e-6, abs=0)


GOOD_CALLS = {
    "hand": {"cards": "AA", "game": None, "notation": None, "tables": None},
    "hands": {"name": "AK"},
    "range_profile": {"held": "AK"},
    "top": {"within": "AA", "game": "holdem", "opponents": 1, "against": None, "limit": 1},
    "simulate": {"deal": "AA", "opponents": 1, "trials": 100, "seed": 0, "threads": 1},
    "combinations": {"n": 5, "r": 2},
    "factorial": {"n": 5},
    "draw_odds": {"deck": 47, "targets": 9, "draws": 2, "hits": 1},
    "odds": {"value": "3:1"},
    "at_least_once": {"probability": 0.5, "tries": 2},
    "expected_value": {"probability": 0.5, "win": 1, "loss": 1},
}


@pytest.mark.parametrize("name", GOOD_CALLS)
def test_bad_input_raises_only_our_error(name):
    for argument in GOOD_CALLS[name]:
        for bad in (-1.5, ["AA"], "\ud800", object(), -(10**5000), [10**5000], np.ones(2)):
            with pytest.raises(PokerTablesError):
                getattr(pokertables, name)(**GOOD_CALLS[name] | {argument: bad})


@pytest.mark.parametrize("bad", [np.ones(2), "no", 10**5000], ids=["array", "text", "huge"])
def test_a_bad_option_is_named(bad, tmp_path):
    for option in ("extras", "force", "dry_run", "effort", "seed"):
        with pytest.raises(PokerTablesError, match=option):
            pokertables.build(**{"dry_run": True, option: bad}, tables=tmp_path)
    with pytest.raises(PokerTablesError, match="worst"):
        pokertables.top(worst=bad)
    with pytest.raises(PokerTablesError, match="opponents"):
        pokertables.top(against="AA", opponents=bad)
    with pytest.raises(PokerTablesError, match="opponents"):
        pokertables.simulate(next(iter(DEALS)), opponents=bad)
