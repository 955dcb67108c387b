"""The named queries, against published and separately computed answers."""

import math
import re

import duckdb
import pytest

import pokertables
from pokertables.api.queries import find_query, named_queries
from running import TABLES

NEED_EXTRA_TABLES = {"omaha_best_and_worst", "omaha_calling_hands", "holdem_push_fold_openers"}


def answer(name, *columns, **parameters):
    """The first column, mapped to the others. Chances are percentages to two decimals."""
    found = pokertables.query(name, tables=TABLES, **parameters)
    rows = [[getattr(row, column) for column in columns] for row in found]
    rounded = [[round(100 * x, 2) if isinstance(x, float) else x for x in row] for row in rows]
    return {key: rest[0] if len(rest) == 1 else tuple(rest) for key, *rest in rounded}


@pytest.mark.parametrize("name", named_queries())
def test_a_query_runs_as_it_stands_in_a_stock_client(name):
    if name not in NEED_EXTRA_TABLES:
        with duckdb.connect(TABLES / "poker.duckdb", read_only=True) as stock:
            assert stock.sql(find_query(name).sql).fetchall()
    assert not re.search(r"\b_\w+\(", find_query(name).sql), "private macros may change"


def test_deal_counts():
    assert list(answer("deal_counts", "what", "count").values()) == [
        *[1326, 2652, 270_725, 2_598_960, 22_100, 1755, 19_600, 17_296, 2162, 1081],
        *[2_118_760, 1_712_304, 21, 60],
    ]
    assert answer("draw_odds", "hits", "at_least_probability")[1] == 34.12


@pytest.mark.parametrize(
    ("deal", "distinct", "counts"),
    [
        ("five_card", 7462, [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
        (
            "six_card",
            6075,
            [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
        ),
        (
            "seven_card",
            4824,
            [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
        ),
    ],
)
def test_category_counts(deal, distinct, counts):
    found = answer("category_odds", "category", "count", "distinct_values", deal=deal).values()
    assert [count for count, _ in found] == counts
    assert sum(values for _, values in found) == distinct


def test_omaha_river_categories():
    royal, straight_flush, *rest = answer(
        "category_odds", "category", "count", deal="omaha"
    ).values()
    assert [royal + straight_flush, *rest] == [
        *[411_293_760, 2_225_270_496, 29_424_798_576, 31_216_782_384, 52_289_648_688],
        *[40_712_657_408, 170_775_844_104, 122_655_542_152, 13_851_662_832],
    ]


def test_holdem_shapes_and_blockers():
    assert answer("holdem_shapes", "shape", "hands", "combos", "probability") == {
        "pair": (13, 78, 5.88),
        "suited": (78, 312, 23.53),
        "offsuit": (78, 936, 70.59),
    }
    assert answer("holdem_blockers", "hand", "live_combos", range="AA,QQ,AK", dead="As") == {
        "AA": 3,
        "AKs": 3,
        "AKo": 9,
        "QQ": 6,
    }


def test_holdem_rankings():
    found = answer("holdem_rankings", "hand", "equity_rank", "equity")
    assert [found[hand] for hand in ("AA", "KK", "QQ", "AKs", "AKo", "72o", "32o")] == [
        *[(1, 85.20), (2, 82.40), (3, 79.93), (8, 67.04), (12, 65.32), (165, 34.58), (169, 32.30)]
    ]
    assert found["A8o"][1] == 59.87
    assert list(found)[-5:] == ["72o", "52o", "62o", "42o", "32o"]
    assert answer("holdem_rankings", "hand", "win", "tie", range="AA,32o") == {
        "AA": (84.93, 0.54),
        "32o": (29.24, 6.13),
    }


def test_holdem_matchups():
    assert answer("holdem_matchup", "opponent", "equity", hand="AA", against="KK") == {"KK": 81.95}
    assert answer("holdem_matchup", "opponent", "equity") == {
        "AKo": 26.07,
        "AQo": 26.63,
        "AJo": 27.28,
        "ATo": 28.29,
    }
    calling = answer("holdem_calling_hands", "hand", "equity", against="KK", equity=0.4)
    assert calling == {"AA": 81.95, "KK": 50}


@pytest.mark.parametrize(("hand", "against"), [("AsKs", "QsQh"), ("AsKs", "QhQd"), ("T9s", "AKo")])
def test_a_matchup_keeps_the_suits_given(ask, hand, against):
    table, columns = "holdem_combo_matchups", "combo = ? AND opponent_combo = ?"
    if len(hand) == 3:
        table, columns = "holdem_matchups", "hand = ? AND opponent = ?"
    [(wins, ties, losses)] = ask(
        f"SELECT wins, ties, losses FROM {table} WHERE {columns}", hand, against
    )
    tabled = [count / (wins + ties + losses) for count in (wins, ties, wins + ties / 2)]
    found = answer("holdem_matchup", "hand", "win", "tie", "equity", hand=hand, against=against)
    assert found == {hand: tuple(round(100 * chance, 2) for chance in tabled)}


def test_omaha_shapes():
    assert answer("omaha_shapes", "suit_shape", "combos", "probability") == {
        "double_suited": (36_504, 13.48),
        "single_suited": (158_184, 58.43),
        "rainbow": (28_561, 10.55),
        "three_suited": (44_616, 16.48),
        "monotone": (2860, 1.06),
    }
    assert answer("omaha_shapes", "suit_shape", "combos", range="AAKK") == {
        "double_suited": 6,
        "single_suited": 24,
        "rainbow": 6,
    }
    assert answer("omaha_pairs", "holding", "combos", "probability") == {
        "at least two aces": (6961, 2.57),
        "at least a pair": (87_685, 32.39),
    }


def test_best_and_worst_omaha_hands():
    assert list(answer("omaha_rankings", "hand", "equity").items())[:7] == [
        *[("(AT)(AT)", 71.53), ("(AJ)(AJ)", 71.19), ("(AQ)(AQ)", 70.91), ("(A5)(A5)", 70.79)],
        *[("(A9)(A9)", 70.73), ("(AK)(AK)", 70.68), ("(AJ)(AT)", 70.60)],
    ]
    assert list(answer("omaha_worst", "hand", "equity").items())[:5] == [
        *[("2222", 9.29), ("3333", 12.22), ("4444", 15.44), ("5555", 18.95), ("7222", 20.81)]
    ]
    assert answer("omaha_beaten_by", "hand", "straight_share") == {
        "(AK)(AK)": 10.04,
        "(AT)(AT)": 8.45,
        "(A9)(A9)": 8.47,
        "(A5)(A5)": 8.64,
    }


def test_the_two_card_hands_inside_an_omaha_hand():
    assert answer("omaha_two_card_hands", "cards", "hand", "equity", hand="Ad Ac Kd Kc") == {
        "AdAc": ("AA", 85.20),
        "KdKc": ("KK", 82.40),
        **dict.fromkeys(["AdKd", "AcKc"], ("AKs", 67.04)),
        **dict.fromkeys(["AdKc", "AcKd"], ("AKo", 65.32)),
    }


def test_multiway_questions():
    ranks = answer("holdem_by_opponents", "opponents", "equity_rank", "equity", hand="JTs")
    assert list(ranks) == list(range(1, 10))
    assert ranks[2][1] == 41.95 and ranks[9][0] < ranks[2][0] < ranks[1][0]
    assert answer("omaha_by_opponents", "opponents", "equity")[1] == 70.60
    assert next(iter(answer("holdem_multiway_gainers", "hand", "gain"))) == "AA"
    assert next(iter(answer("omaha_multiway_gainers", "hand", "gain"))) == "(AK)(AK)"
    # AAJT double suited never overtakes AATT double suited.
    both = answer("omaha_overtake", "opponents", "equity", "other_equity")
    assert [first < second for first, second in both.values()] == [True] * 8


def test_flop_questions():
    assert answer("holdem_flop_odds", "feature", "probability", hand="77")["set"] == 11.76
    assert answer("omaha_flop_odds", "feature", "flops", hand="2222")["flush_draw"] == 0
    assert answer("flop_textures", "pairing", "combos")["trips"] == 52


def test_the_five_card_counts_follow_from_combinations():
    rows = pokertables.query("five_card_counts", tables=TABLES)
    assert len(rows) == 10 and sum(row.derived for row in rows) == 2_598_960
    for row in rows:
        arithmetic = row.formula.replace("x", "*").replace("^", "**")
        assert eval(arithmetic, {"C": math.comb}) == row.derived == row.counted


def test_parameters_take_what_the_commands_take():
    assert set(answer("omaha_by_opponents", "hand", "equity", hand="AAKKds")) == {"(AK)(AK)"}
    assert set(answer("omaha_by_opponents", "hand", "equity", hand="AAKK")) == {"AAKK"}
    assert set(answer("holdem_flop_odds", "hand", "flops", hand="DQ C10")) == {"QTo"}
    calling = answer("holdem_calling_hands", "hand", "equity", against="KK", equity="42%")
    assert set(calling) == {"AA", "KK"}
    sheet = "hand;weight\nAA;100%\nKK;50%"
    assert set(answer("holdem_rankings", "hand", "equity", range=sheet)) == {"AA", "KK"}
    held = pokertables.parse_range("AK")
    assert set(answer("holdem_rankings", "hand", "equity", range=held)) == {"AKs", "AKo"}
    assert set(answer("holdem_matchup", "hand", "equity", hand="KK,AA")) == {"KK,AA"}


@pytest.mark.parametrize("name", named_queries())
def test_a_query_declares_only_what_it_has(db, name):
    query = find_query(name)
    shown = [column for kind in ("Percentages", "Errors") for column in query.declared(kind)]
    taken = [each for kind in ("Ranges", "Hands", "Chances") for each in query.declared(kind)]
    assert set(taken) <= set(query.defaults)
    if name not in NEED_EXTRA_TABLES:
        assert set(shown) <= set(db.sql(query.sql).columns)
