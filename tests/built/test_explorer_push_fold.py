"""The explorer's push-or-fold view."""

import random
from itertools import groupby

import polars as pl
import pytest

import pokertables
from browsers import cells, choose, in_one_browser, link, read
from explorer_model import positions
from running import TABLES

DECISIONS = {"own": "sb_push", "other": "bb_call_sb"}
STACKS = [halves / 2 for halves in range(3, 51)]


@pytest.fixture(scope="module")
def solved():
    hands = pl.read_parquet(TABLES / "holdem_hands.parquet", columns=["hand", "combos"])
    rows = pl.read_parquet(TABLES / "holdem_push_fold.parquet")
    return rows.join(hands, "hand", maintain_order="left")


def signed(text):
    return float(text.replace("−", "-").replace("≈", ""))


@in_one_browser
def test_every_range_reads_back_as_the_table(glance, solved):
    shown = glance("view=push-fold").evaluate(
        """() => [...ante.options].flatMap(({ value }) => {
            Object.assign(ante, { value }).dispatchEvent(new Event("change"));
            return Array.from({ length: Number(stack.max) + 1 }, (_, position) => {
                Object.assign(stack, { value: position }).dispatchEvent(new Event("input"));
                return [...decisions.children].map((board, i) => [
                    Number(document.getElementById("stack-size").textContent), Number(value),
                    i ? "bb_call_sb" : "sb_push",
                    board.firstChild.textContent, board.lastChild.textContent,
                ]);
            }).flat();
        })"""
    )
    charts = solved.partition_by("stack", "ante", "decision", as_dict=True)
    assert sorted(tuple(each[:3]) for each in shown) == sorted(charts)
    hand_ids = pl.read_parquet(TABLES / "holdem_combos.parquet")["hand_id"]
    for *key, heading, text in shown:
        chart = charts[tuple(key)].sort("hand_id")
        weights = pokertables.parse_range(text, game="holdem").weights
        assert list(weights) == pytest.approx(chart["frequency"].gather(hand_ids).to_list())
        assert f" {100 * chart['frequency'].dot(chart['combos']) / 1326:.1f}% of" in heading


def assert_decision(page, side, rows, stack, hand, decimals):
    """`rows` are those of the decision at every stack."""
    shown = cells(page, f"{side}-grid", "[each.lastChild.textContent, each.className]")
    for row in rows.filter(stack=stack).to_dicts():
        (text, kind), often = shown[row["hand"]], row["frequency"]
        assert kind == {0: "folds", 1: ""}.get(often, "mixed")
        if kind == "mixed":
            assert abs(float(text.strip("<>%")) - 100 * often) <= (1 if text[0] in "<>" else 0.5)
        elif abs(row["gain"]) < 0.005:
            assert text == "≈0"
        else:
            assert signed(text) == round(row["gain"], len(text.partition(".")[2]))

    often, gain, stacks = read(page, f".facts .{side} dd", "each.firstChild.data")
    [row] = rows.filter(stack=stack, hand=hand).to_dicts()
    assert [often, signed(gain)] == [f"{row['frequency']:.0%}", round(row["gain"], decimals)]
    by_stack = rows.filter(hand=hand).sort("stack").select(pl.col("frequency") >= 0.5, "stack")
    runs = [list(run) for all_in, run in groupby(by_stack.rows(), lambda r: r[0]) if all_in]
    ends = [dict.fromkeys(f"{run[end][1]:g}" for end in (0, -1)) for run in runs]
    assert stacks == (", ".join(map(" to ".join, ends)) or "None")


def test_each_hand_has_its_frequency_gain_and_stacks(glance, solved):
    rng = random.Random(0)
    for stack, ante, hand in [(10, 0, "53s"), (25, 0.125, "AA"), (rng.choice(STACKS), 0.1, "63s")]:
        page = glance(f"stack={stack}&ante={ante}&holdem={hand}")
        for side, decision in DECISIONS.items():
            assert_decision(page, side, solved.filter(ante=ante, decision=decision), stack, hand, 3)


@in_one_browser
def test_three_to_nine_seats(glance, extras):
    table, rng = pl.read_parquet(extras / "holdem_push_fold_seats.parquet"), random.Random(0)
    page = glance("holdem=A5o&view=push-fold")
    for seats in range(3, 10):
        pusher, caller = (positions(seats)[i] for i in sorted(rng.sample(range(seats), 2)))
        stack, ante = rng.choice([3, 7, 12, 20]), seats % 2
        push = f"{pusher}_push"
        for position, facing, decisions in [
            (caller, pusher, [f"{caller}_call_{pusher}", push]),
            (pusher, "", [push, f"bb_call_{pusher}"]),
        ]:
            place = sorted(set(table["stack"])).index(stack)
            choose(page, seats=seats, stack=place, ante=ante, position=position, facing=facing)
            assert read(page, "#position option", "each.value") == positions(seats)
            headings = read(page, "#decisions h2")
            for side, decision, heading in zip(DECISIONS, decisions, headings, strict=True):
                rows = table.filter(seats=seats, big_blind_ante=ante, decision=decision)
                assert_decision(page, side, rows, stack, "A5o", 2)
                assert f"{seats} seats, {stack} big blinds, {'a big' if ante else 'no'}" in heading
                error = rows.filter(stack=stack)["gain_std_error"].max()
                assert float(heading.partition("±")[2] or 0) == pytest.approx(error, rel=0.05)
    assert read(page, "#chart-note") == [""]

    page = glance("seats=6&stack=2&ante=1&position=bb&facing=co")
    assert read(page, "#decisions .grid", "each.hidden") == [True, False]
    for text in read(page, "#decisions > :first-child > h2, .facts .own"):
        assert "all in from posting, with nothing to decide" in text


@in_one_browser
def test_choices_that_a_table_lacks_give_way_to_the_nearest(glance):
    page = glance("stack=13&ante=0.1&position=bb")
    choose(page, seats=9)
    assert link(page) == "#view=push-fold&seats=9&stack=12&position=bb&facing=sb"
    choose(page, position="hj", facing="utg1")
    assert read(page, "#decisions h2", "each.firstChild.data.split(':')[0]") == [
        "Hijack calls UTG+1",
        "UTG+1 pushes",
    ]
    choose(page, seats=3)
    assert link(page) == "#view=push-fold&seats=3&stack=12&position=btn"
    page = glance("facing=btn&position=co&seats=6&stack=11")
    assert read(page, "#notice p") == [
        "“11” is not one of 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20.",
        "“btn” is not a position before co.",
    ]


def test_the_keyboard_links_and_copying(visit):
    page = visit("view=push-fold&holdem=KK")
    page.focus("#stack")
    for key in ("ArrowRight", "ArrowRight", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert page.inner_text("#push-fold-pointed").startswith("KQs: pushes 100% of the time")
    page.keyboard.press("Enter")
    assert link(page) == "#view=push-fold&holdem=KQs&stack=11"

    page.click("#decisions .link")
    page.wait_for_selector("#notice p")
    assert page.inner_text("#notice") == (
        "Copied the range of “Small blind pushes: heads-up, 11 big blinds, no ante”."
    )
    page.focus("#find")
    page.keyboard.press("Control+v")
    assert page.input_value("#find") == read(page, ".range")[0]

    page = visit("view=push-fold&stack=10.2&ante=.10")
    assert read(page, "#notice p") == ["“10.2” is not a stack from 1.5 to 25, by halves."]
    assert read(page, "#chart-title") == ["Push or fold: heads-up, 10 big blinds, antes of 0.1"]
    assert read(page, "#decisions h2 small") == ["Heads-up, 10 big blinds, antes of 0.1"] * 2


@in_one_browser
def test_a_phones_bar_gives_the_hand_in_both_charts(visit):
    page = visit("view=push-fold", width=375)
    page.click("#other-grid [value='76s']")
    assert read(page, "#bar-title") == ["Small blind pushes / Big blind calls small blind"]
    assert read(page, "#bar-hands p") == ["76s100% / 0%of the time"]
