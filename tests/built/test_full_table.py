"""Push or fold for four seats or more: the solver against real deals, the command and the table."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import plain_deals as plain
import pokertables
import running
from pokertables import PokerTablesError, parse_range
from pokertables.catalog import push_fold_seats
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.solving import full_table
from pokertables.stages import push_fold_seats as stage
from released.asking import csv_rows, printed
from three_way_folder import with_three_way

FINAL_FIVE = {
    "stacks": [10, 20, 30, 23, 12],
    "ante": 0.25,
    "payouts": [37.5, 25, 18.75, 12.5, 6.25],
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return with_three_way(tmp_path_factory)


@pytest.fixture(autouse=True)
def _reading_that_folder(tables, monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(tables))


@pytest.fixture
def hasty(monkeypatch):
    """For tests of what is shown, where few deals will do."""
    monkeypatch.setattr(full_table, "_THOROUGH", 2_000)
    monkeypatch.setattr(full_table, "_ROUGH", (500, 1_000))
    monkeypatch.setattr(full_table, "_MOST_SHUFFLES", 0)
    monkeypatch.setattr(full_table, "_ATTEMPTS", 1)


def pushes(found):
    return [100 * held.weights.mean() for name, held in found.ranges.items() if "push" in name]


def assert_as_judged(found, deals, **spot):
    """With few deals, the judge's own errors are allowed for. `make bench` deals far more."""
    verdict, unit = plain.judge(found.rows, deals, **spot), found.stakes.big_blind_worth
    assert (found.method, found.converged) == ("simulated", True)
    assert found.exploitability < 0.002 * unit
    assert np.all(verdict.response < 0.002 * unit + 3 * verdict.response_error)
    assert 0 < max(found.ev_std_error) < 0.0011 * unit
    assert np.all(abs(found.ev - verdict.ev) < 4 * np.hypot(found.ev_std_error, verdict.ev_error))

    shown = {plain.history_of(name, len(found.seats)): name for name in found.ranges}
    assert shown.keys() >= set(np.flatnonzero(verdict.chance >= 0.001))
    histories, in_errors = {name: history for history, name in shown.items()}, []
    for decision, hand, frequency, gain in found.rows:
        assert (
            decision in spot.get("fixed", ()) or frequency == (gain > 0) or abs(gain) < 0.002 * unit
        )
        if verdict.chance[histories[decision]] > 0.02:
            cell = histories[decision], plain.HANDS.index(hand)
            error = np.hypot(verdict.gain_error[cell], found.gain_std_error[decision])
            in_errors.append((gain - verdict.gain[cell]) / error)
    assert np.sqrt(np.mean(np.square(in_errors))) < 1.15
    # A decision's hands share their deals, so our errors average out only over the decisions.
    assert abs(np.mean(in_errors)) < 1 / np.sqrt(len(in_errors) / 169)


def test_a_final_table_with_prizes():
    found = pokertables.push_fold(**FINAL_FIVE)
    assert_as_judged(found, 2_000_000, **FINAL_FIVE)
    # From a solver that puts folded cards back, by way of satsuki19980613/pocket-ICM.
    assert found.ev == pytest.approx([15.52, 21.20, 24.83, 22.23, 16.22], abs=0.015)
    assert pushes(found) == pytest.approx([19.8, 24.0, 87.3, 100], abs=4)
    assert sum(found.ev) == pytest.approx(100, abs=1e-5)


def test_nine_seats_count_the_folded_cards():
    found = pokertables.push_fold([10] * 9, 0.1)
    assert_as_judged(found, 3_000_000, stacks=[10] * 9, ante=0.1)
    # From a rough solve on a real deck. With folded cards put back, the last two are 43 and 72.
    assert pushes(found) == pytest.approx([14.3, 17, 19.7, 23, 27.3, 31.1, 37.1, 65.4], abs=2)


def test_short_stacks_in_chips_with_bounties_side_pots_and_a_fixed_range():
    spot = {
        "stacks": [600, 1400, 90, 900, 600],
        "blinds": (100, 200),
        "big_blind_ante": 200,
        "payouts": [50, 30, 20],
        "other_stacks": [800],
        "bounties": [10, 20, 5, 8, 30, 4],
        "progressive": 0.5,
        "fixed": {"co_push": "22+,A2+:0.333"},
    }
    found = pokertables.push_fold(**spot)
    assert found.ranges["co_push"] == parse_range("22+,A2+:0.333")
    assert_as_judged(found, 2_000_000, **spot)


def test_a_satellites_bubble_shows_what_would_follow_a_call_that_is_never_made():
    spot = {"stacks": [20, 4, 10, 22], "big_blind_ante": 1, "payouts": [1, 1, 1]}
    assert_as_judged(pokertables.push_fold(**spot), 2_000_000, **spot)


def test_the_judge_sees_a_range_that_is_wrong():
    rows = pokertables.push_fold([10, 10, 10]).rows
    verdict = plain.judge(rows, 1_000_000, stacks=[10, 10, 10])
    assert np.all(abs(verdict.ev - pokertables.push_fold([10] * 3).ev) < 4 * verdict.ev_error)
    assert verdict.response.max() < 0.002
    timid = [(d, h, f * (d != "btn_push" or "s" not in h)) for d, h, f, _ in rows]
    assert plain.judge(timid, 1_000_000, stacks=[10, 10, 10]).response[0] > 0.02


def test_what_follows_a_fold_that_never_happens_is_as_if_that_seat_were_not_there():
    found = pokertables.push_fold([10] * 4, fixed={"co_push": "*"})
    assert "never reaches btn_push" in " ".join(found.notes)
    gains = found.to_frame().filter(decision="btn_push")["gain"]
    exact = pokertables.push_fold([10] * 3).to_frame().filter(decision="btn_push")["gain"]
    assert (gains - exact).abs().mean() < 3 * found.gain_std_error["btn_push"] < 0.06


def test_the_answer_depends_on_the_seed_and_not_on_the_threads(hasty):
    one, three, other = (
        pokertables.push_fold([4, 6, 3, 5], **more)
        for more in ({"threads": 1}, {"threads": 3}, {"seed": 1})
    )
    assert one == three and one.ev != other.ev


def test_too_few_deals_do_not_show_that_it_is_solved(hasty):
    found = pokertables.push_fold([3] * 6)
    assert not found.converged and found.exploitability > 0.002
    assert found.notes[0].startswith("Not solved")


@pytest.mark.parametrize("stacks", [[0.1] * 4, [0.1, 0.3, 5, 1.2, 0.4, 0.7], [5, 5, 0.3, 0.2]])
def test_stacks_at_and_under_the_blinds(hasty, stacks):
    found = pokertables.push_fold(stacks, 0.2, 1)
    verdict = plain.judge(found.rows, 200_000, stacks=stacks, ante=0.2, big_blind_ante=1)
    assert np.all(abs(found.ev - verdict.ev) < 4 * np.hypot(found.ev_std_error, verdict.ev_error))


def test_a_full_table_prints_a_line_for_each_push_and_call(hasty):
    found = pokertables.push_fold([12, 9, 15, 7, 10], big_blind_ante=1)
    shown = printed("push-fold 12 9 15 7 10 --big-blind-ante 1")
    lines = re.findall(r"(?m)^ *(\w+) +([\d.]+%)  (.*)", shown)
    assert [name for name, *_ in lines][3:6] == ["sb_call_hj", "bb_call_hj", "co_push"]
    assert len(lines) == 14 and len(shown.splitlines()) < 30 and "standard errors" in shown
    for name, share, text in lines:
        assert parse_range(text) == found.ranges[name]
        assert share == f"{found.ranges[name].weights.mean():.1%}"


def test_any_decision_can_be_asked_for_however_rare(hasty):
    rare = "bb_call_hj_co_btn_sb"
    assert rare not in pokertables.push_fold([25] * 5).ranges
    rows = csv_rows(f"push-fold 25 25 25 25 25 --decision {rare}")
    assert {row["decision"] for row in rows} == {rare} and float(rows[0]["gain_std_error"]) > 1
    shown = printed("push-fold 9 9 9 9 --decision bb_call_co_btn")
    assert "The big blind calls the cutoff and the button (bb_call_co_btn)" in shown


def test_three_seats_take_the_long_names_too():
    found = pokertables.push_fold([5, 5, 5], fixed={"bb_call_btn_sb": "AA", "sb_call_btn": "KK+"})
    assert [found.ranges[name].to_text() for name in ("bb_call_both", "sb_call")] == ["AA", "KK+"]


def test_the_picture_is_one_page_of_opening_charts(hasty, tmp_path):
    printed(f"push-fold 9 9 9 9 9 9 9 -o {tmp_path / 'charts.svg'}")
    words = " ".join(
        each.text for each in ElementTree.parse(tmp_path / "charts.svg").iterfind(".//{*}text")
    )
    assert re.findall(r"\((\w+_\w+)\)", words) == [
        f"{seat}_push" for seat in ("utg", "lj", "hj", "co", "btn", "sb")
    ]


def test_a_few_spots_of_the_table_resume_and_are_the_solvers_answers(tables, tmp_path, monkeypatch):
    name, spots = "holdem_push_fold_seats", ((3, 10, 0), (4, 2, 1), (4, 10, 0))
    rows = 169 * sum(push_fold_seats.decisions_in(*spot) for spot in spots)
    monkeypatch.setattr(push_fold_seats, "SPOTS", spots)
    monkeypatch.setitem(CATALOG, name, replace(CATALOG[name], rows=rows))
    monkeypatch.setattr(running, "TABLES", tables)
    folder, solved = running.folder_with(tmp_path, "holdem_combos", "holdem_three_way"), []

    def stopping_once(stakes, tree_of=stage.tree_of):
        solved.append(stakes)
        if len(solved) == 3:
            raise KeyboardInterrupt
        return tree_of(stakes)

    monkeypatch.setattr(stage, "tree_of", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        pokertables.build([name], tables=folder)
    pokertables.build([name], tables=folder)
    assert len(solved) == 4

    stored = pokertables.load(name, folder).filter(stack=10)
    assert "sb_call_btn" in stored.filter(seats=3)["decision"]
    found = pokertables.push_fold([10] * 4)
    main = found.to_frame().filter(pl.col("decision").str.count_matches("_") < 3)
    assert stored.filter(seats=4).select(main.columns).equals(main)
    openers = pokertables.query("holdem_push_fold_openers", seats=4, stack=10, tables=folder)
    assert [row.seat for row in openers] == ["co", "btn", "sb"]
    for seat, share, text in openers:
        assert parse_range(text) == found.ranges[f"{seat}_push"]
        assert share == pytest.approx(found.ranges[f"{seat}_push"].weights.mean())
    with pytest.raises(PokerTablesError, match="not '11'"):
        pokertables.query("holdem_push_fold_openers", seats=4, stack=11, tables=folder)
