"""Heads-up push or fold: the solver, the table, the queries and the command."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import polars as pl
import pytest

import plain_push_fold as plain
import pokertables
from pokertables import PokerTablesError, parse_range
from pokertables.cli.render.chart import decision_chart
from pokertables.cli.render.picture import picture
from pokertables.solving import exact
from pokertables.solving.betting import tree_of
from pokertables.solving.stakes import Stakes
from pokertables.solving.worths import Worths
from released.asking import csv_rows
from running import TABLES, environment, ok, reference, refused, rows

HEADS_UP = [row for row in reference("push_fold") if not row["btn_push"]]
PKO = '{"structures":[{"bountyType":"PKO","progressiveFactor":0.5,"prizes":{"1":70,"2":30}}]}'


def push_fold(*arguments, **named):
    return pokertables.push_fold(*arguments, **named, tables=TABLES)


def query(name, **values):
    return {row.hand: row for row in pokertables.query(name, tables=TABLES, **values)}


@pytest.fixture(scope="module")
def table(db):
    return plain.chances_of_two(db)


@pytest.mark.parametrize("row", HEADS_UP, ids=lambda row: row["stacks"])
def test_reference_solutions(row):
    found = push_fold(**plain.reference_spot(row))
    assert found.ev == pytest.approx([*map(float, row["ev"].split())], abs=2e-5)
    for decision, held in found.ranges.items():
        assert held.weights.mean() == pytest.approx(float(row[decision]), abs=0.01)


@pytest.mark.parametrize(
    "spot",
    [
        {"stacks": [7.3, 21]},
        {"stacks": [14, 9], "ante": 0.2, "big_blind_ante": 1},
        {"stacks": [300, 300]},
        {"stacks": [12, 8], "payouts": [50, 30, 20], "other_stacks": [2, 20]},
        {"stacks": [9, 9], "payouts": [1, 1], "other_stacks": [0.5, 0]},
        {"stacks": [10, 10], "fixed": {"bb_call_sb": "15%"}},
        {"stacks": [10, 10], "fixed": {"sb_push": "22+,A2+:0.333", "bb_call_sb": "*"}},
        # At and under the blinds.
        *({"stacks": stacks} for stacks in ([0.5, 5], [0.8, 5], [5, 0.5], [5, 0.7], [1, 1])),
        {"stacks": [5, 1.1], "ante": 0.1},
        {"stacks": [5, 1.5], "big_blind_ante": 1},
        {"stacks": [0.05, 3], "ante": 0.1, "big_blind_ante": 1, "payouts": [2, 1]},
    ],
    ids=str,
)
def test_a_plain_best_response_agrees(table, spot):
    plain.assert_right(push_fold(**spot), table, **spot)


def test_with_nothing_to_call_nobody_decides():
    found = push_fold([10, 0.4])
    assert found.ev == pytest.approx((10, 0.4), abs=1e-12)
    assert (found.ranges, found.exploitability) == ({}, 0)
    assert found.to_frame().columns == ["decision", "hand", "frequency", "gain"]


def payoffs(stakes, stays):
    """`[order, seat]`: what each player holds after that ending."""
    tree = tree_of(stakes)
    worths = Worths(stakes, tree)
    return worths.before + exact.payoffs_by_order(tree, worths)[tree.stays.tolist().index(stays)]


def test_a_big_blind_ante_is_dead_money():
    won, lost = payoffs(Stakes((20, 20, 8), big_blind_ante=1), [True, False, True])[[5, 0], 2]
    assert (won, lost) == (15.5, 0)


def test_a_small_blind_who_loses_keeps_no_blind():
    lost = payoffs(Stakes((8, 8, 8), payouts=(50, 30, 20)), [True, True, False])[0, 1]
    assert lost == pytest.approx(20, abs=1e-12)


def test_a_fixed_range_is_played_as_given_and_exploited():
    given = parse_range("TT+,AQs+:0.123456789")
    found = push_fold([10, 10], fixed={"BB-call-SB": given})
    assert found.ranges["bb_call_sb"] == given
    assert found.ranges["sb_push"] == parse_range("*")


def test_a_decision_that_is_never_reached_is_still_played_well():
    found = push_fold([10, 10], fixed={"sb_push": "AA:0"})
    assert found.ev == pytest.approx((9.5, 10.5))
    any_two = push_fold([10, 10], fixed={"sb_push": "*"})
    assert found.ranges["bb_call_sb"] == any_two.ranges["bb_call_sb"]
    assert "never reaches bb_call_sb" in " ".join(found.notes)


def test_a_hand_that_is_worth_little_in_a_big_field_is_still_solved():
    found = push_fold([10, 10], payouts=[1], other_stacks=[1e7])
    for decision, held in push_fold([10, 10]).ranges.items():
        assert found.ranges[decision].weights.mean() == pytest.approx(held.weights.mean(), abs=0.01)


def test_a_solver_that_falls_short_says_so(monkeypatch, table):
    monkeypatch.setattr(exact, "_ATTEMPTS", [(4, 1.0)])
    found = push_fold([10, 10])
    assert not found.converged and found.notes[0].startswith("Not solved")
    assert found.exploitability == pytest.approx(plain.judge(found.to_frame(), table, [10, 10])[1])


@pytest.mark.parametrize(
    ("spot", "cause"),
    [
        ({"stacks": [10, -1]}, "0 or more, not '-1'"),
        ({"stacks": [10, None]}, "not 'None'"),
        ({"stacks": [10, 0]}, "no chips"),
        ({"stacks": [10]}, "2 to 10 seats, but stacks has 1"),
        ({"stacks": [10] * 11}, "2 to 10 seats, but stacks has 11"),
        ({"ante": -1}, "ante must be"),
        ({"big_blind_ante": True}, "big_blind_ante must be"),
        ({"payouts": [30, 70]}, "payouts rise"),
        ({"payouts": [1], "other_stacks": [1] * 9999}, "up to 10,000 players, not 10,001"),
        ({"fixed": {"utg_push": "AA"}}, "no decision 'utg_push'"),
        ({"fixed": {"btn_push": "AA"}}, "no decision 'btn_push'. Here there is only sb_push"),
        ({"fixed": {"sb_push": "AsKs"}}, "tells suits apart"),
        ({"fixed": {"sb_push": "AA", "SB_push": "KK"}}, "twice"),
        ({"fixed": "AA"}, "fixed is a dict"),
        ({"stacks": [2500, 1800]}, "--blinds"),
        ({"stacks": ["2,500", "1,800"]}, "--blinds"),
        ({"stacks": ["2.500", "1.800"]}, "thousands or a fraction"),
        ({"blinds": (100, 200)}, "larger than every stack"),
        ({"blinds": (2, 1)}, "the small blind and then the big one"),
        ({"blinds": (1, 2, 0.25)}, "An ante goes in"),
        ({"ante": 0.1, "other_stacks": [5] * 8}, "belong in stacks"),
        ({"bounties": 5}, "need payouts"),
        ({"bounties": 5, "payouts": ["70%", "30%"]}, "need payouts in the same money"),
        ({"bounties": "€5", "payouts": ["$70", "$30"]}, "units differ"),
        ({"bounties": [5], "payouts": [7]}, "1 amount for 2 players"),
        ({"bounties": [5, 5], "payouts": [7], "other_stacks": [3]}, "2 amounts for 3 players"),
        ({"bounties": 5, "payouts": [7], "progressive": 50}, "a share"),
        ({"payouts": [7], "progressive": 0.5}, "needs bounties"),
        ({"payouts": PKO}, "--bounties"),
        ({"payouts": PKO, "bounties": 5, "progressive": 0}, "file says 0.5"),
        ({"payouts": PKO.replace("0.5", "null"), "bounties": 5}, "--progressive"),
        ({"stacks": [9] * 4, "fixed": {"hj_push": "AA"}}, "seats are co, btn, sb, bb"),
        ({"stacks": [9] * 4, "decisions": ["bb_call_btn_co"]}, "in order"),
        ({"stacks": [9] * 4, "decisions": ["sb_call"]}, "no decision 'sb_call'"),
        ({"stacks": [9, 9, 9, 1], "decisions": ["bb_call_co"]}, "does not arise"),
    ],
)
def test_bad_input_is_named(spot, cause):
    with pytest.raises(PokerTablesError, match=cause):
        push_fold(**{"stacks": [10, 10]} | spot)


@pytest.mark.parametrize("seats", [3, 9])
def test_a_missing_table_says_how_to_build_it(tmp_path, seats):
    with pytest.raises(PokerTablesError, match=r"^[^\n]*pokertables build holdem_three_way[^\n]*$"):
        pokertables.push_fold([10] * seats, tables=tmp_path)


@pytest.mark.parametrize("stacks", [[2500, 1800], ["12.5bb", "9bb"], ["2.5k", "1,800"]], ids=str)
def test_blinds_put_every_amount_in_chips(stacks):
    in_chips = push_fold(stacks, 25, 200, blinds=(100, 200))
    in_big_blinds = push_fold([12.5, 9], 0.125, 1)
    assert in_chips.ranges == in_big_blinds.ranges and in_chips.converged
    assert in_chips.ev == pytest.approx([200 * ev for ev in in_big_blinds.ev], rel=1e-12)
    assert (in_chips.method, in_chips.ev_std_error) == ("exact", (0, 0))


def test_a_file_says_how_progressive_its_bounties_are():
    spot = {"stacks": [12, 9], "other_stacks": [20], "bounties": [10, 40, 10]}
    from_file = push_fold(**spot, payouts=PKO)
    assert from_file.ev == push_fold(**spot, payouts=[70, 30], progressive="50%").ev
    assert from_file.ev != push_fold(**spot, payouts=[70, 30]).ev


def test_no_hand_is_left_mixed_that_loses_by_it():
    [k9s] = [row for row in push_fold([23, 23]).rows if row[:2] == ("bb_call_sb", "K9s")]
    assert k9s.frequency == 0 or abs(k9s.gain) < 0.002
    stored = pokertables.load("holdem_push_fold", TABLES).filter(pl.col("gain").abs() >= 0.002)
    assert (stored["frequency"] == (stored["gain"] > 0)).all()


def test_every_chart_in_the_table_is_an_equilibrium(table):
    stored = pokertables.load("holdem_push_fold", TABLES)
    charts = stored.partition_by("stack", "ante", as_dict=True)
    assert set(charts) == {(h / 2, ante) for h in range(3, 51) for ante in (0, 0.1, 0.125)}
    for (stack, ante), chart in charts.items():
        frame = chart.select("decision", "hand", "frequency", "gain")
        _, exploitability, gains = plain.judge(frame, table, [stack, stack], ante)
        assert exploitability < 1e-5
        expected = [*gains["sb_push"], *gains["bb_call_sb"]]
        assert frame["gain"].to_numpy() == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("threads", ["1", "3"])
def test_the_table_is_the_solvers_answer_whatever_the_threads(threads):
    script = """import pokertables, sys
print(pokertables.push_fold([19.5, 19.5], 0.1).to_frame().write_json())
assert 'numba' not in sys.modules"""
    env = environment(OPENBLAS_NUM_THREADS=threads)
    printed = subprocess.check_output([sys.executable, "-c", script], env=env)
    stored = pokertables.load("holdem_push_fold", TABLES).filter(stack=19.5, ante=0.1)
    assert pl.read_json(printed).equals(stored.drop("stack", "ante", "hand_id"))


def test_the_chart_query_shows_one_stack():
    chart = query("holdem_push_fold_chart", stack=7.5, ante=0.125)
    for decision, hand, frequency, gain in push_fold([7.5, 7.5], 0.125).rows:
        shown = chart[hand][1:3] if decision == "sb_push" else chart[hand][3:]
        assert shown == pytest.approx((frequency, gain), abs=1e-4)
    with pytest.raises(PokerTablesError, match=r"by halves, not '7\.3'"):
        query("holdem_push_fold_chart", stack=7.3)


def test_the_depths_query_hides_no_gap(ask):
    depths = query("holdem_push_fold_depths")
    all_in = ask(
        """SELECT hand, decision, list(stack ORDER BY stack) FILTER (frequency >= 0.5)
           FROM holdem_push_fold WHERE ante = 0 GROUP BY ALL"""
    )
    for hand, decision, stacks in all_in:
        deepest, runs = depths[hand][1:3] if decision == "sb_push" else depths[hand][3:]
        ends = (
            [[int(2 * float(end)) for end in run.split(" to ")] for run in runs.split(", ")]
            if runs
            else []
        )
        assert [h / 2 for run in ends for h in range(run[0], run[-1] + 1)] == (stacks or [])
        assert deepest == (stacks and stacks[-1])
    assert "," in depths["63s"].pushes_at


def test_sklansky_chubukov_numbers_are_the_published_ones():
    numbers = query("holdem_sklansky_chubukov")
    published = {"AA": None, "KK": 953.995465, "AKs": 554.509992, "32o": 1.825374}
    assert {hand: numbers[hand].number for hand in published} == published


def test_the_commands_grids_and_ranges_are_the_solution():
    found = push_fold([12, 9], 0.125, 0, [50, 30, 20], [3, 20], other_tables=True)
    frequencies = {row[:2]: row.frequency for row in found.rows}
    flags = "--ante 0.125 --payouts 50,30,20 --other-stacks 3 20"
    printed = ok("push-fold", 12, "--other-tables", 9, *flags.split())
    grids = re.findall(r"\((\w+)\): ([\d.]+%) of combos\n((?:.*\n){13})(.*)", printed)
    assert [grid[0] for grid in grids] == ["sb_push", "bb_call_sb"]
    ranks = "AKQJT98765432"
    for decision, share, grid, text in grids:
        assert parse_range(text) == found.ranges[decision]
        assert share == f"{found.ranges[decision].weights.mean():.1%}"
        for place, cell in enumerate(grid.split()):
            y, x = divmod(place, 13)
            hand = ranks[min(x, y)] + ranks[max(x, y)] + "s" * (x > y) + "o" * (x < y)
            frequency = frequencies[decision, hand]
            assert cell == {0: ".", 1: hand}.get(frequency, f"{frequency:.0%}")


def test_the_command_gives_rows_and_reads_a_fixed_range_from_a_file(tmp_path):
    (tmp_path / "calls.txt").write_text("22+,A2+")
    arguments = ["--fixed", "bb_call_sb=@calls.txt", "--decision", "sb_push"]
    found = push_fold([10, 10], fixed={"bb_call_sb": "22+,A2+"})
    expected = [[*map(str, row)] for row in found.rows if row.decision == "sb_push"]
    printed = rows("push-fold", 10, 10, *arguments, cwd=tmp_path)
    assert [list(row.values()) for row in printed] == expected


def test_the_command_takes_chips_as_the_screen_shows_them():
    flags = "--payouts 70,30 --bounties 5 --decision bb_call_sb --other-stacks"
    in_chips = f"push-fold --blinds 1,000/2,000 25,000 18,000 --tables {TABLES} {flags}"
    found = push_fold([12.5, 9], payouts=[70, 30], other_stacks=[6.25], bounties=[5] * 3)
    gains = [float(row["gain"]) for row in csv_rows(f"{in_chips} 12500")]
    assert gains == pytest.approx([row.gain for row in found.rows][169:])
    with pytest.raises(PokerTablesError, match="one stack or two"):
        csv_rows(f"{in_chips} 12,500")


def test_any_text_makes_a_valid_picture():
    chart = decision_chart("\ufffe<", parse_range("AA"), {"AA": 1})
    svg = ElementTree.fromstring(picture("a\ufffe\uffff\ud800\x00&", [chart], ["\ufffe"]))
    assert svg.findtext("{*}title") == r"a\ufffe\uffff\ud800\x00&"


def test_the_picture_has_a_title_a_legend_and_each_range(tmp_path):
    ok("push-fold", 10, 10, "--output", tmp_path / "chart.SVG")
    svg = ElementTree.parse(tmp_path / "chart.SVG")
    words = [text.text for text in svg.iterfind(".//{*}text")]
    assert svg.findtext("{*}title") == words[0] and "small blind 10, big blind 10" in words[0]
    assert words[1:4] == ["All in", "Fold", "Mixed"] and words.count("72o") == 2
    for held in push_fold([10, 10]).ranges.values():
        assert held.to_text() in "".join(words).replace(" ", "")
    assert ".svg" in refused("push-fold", 10, 10, "--output", tmp_path / "chart.png")
