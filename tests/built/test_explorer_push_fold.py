"""The explorer's push-or-fold view."""

import random
from itertools import groupby

import polars as pl
import pytest

import pokertables
from browsers import cells, in_one_browser, read
from running import TABLES

DECISIONS = ("sb_push", "bb_call_sb")
STACKS = [halves / 2 for halves in range(3, 51)]


@pytest.fixture(scope="module")
def solved():
    hands = pl.read_parquet(TABLES / "holdem_hands.parquet", columns=["hand", "combos"])
    rows = pl.read_parquet(TABLES / "holdem_push_fold.parquet")
    return rows.join(hands, "hand", maintain_order="left")


def signed(text):
    return float(text.replace("−", "-"))


@in_one_browser
def test_every_range_reads_back_as_the_table(glance, solved):
    shown = glance("view=push-fold").evaluate(
        """() => [...ante.options].flatMap(({ value }) => {
            Object.assign(ante, { value }).dispatchEvent(new Event("change"));
            return Array.from({ length: Number(stack.max) + 1 }, (_, position) => {
                Object.assign(stack, { value: position }).dispatchEvent(new Event("input"));
                return [...decisions.children].map((board) => [
                    Number(document.getElementById("stack-size").textContent), Number(value),
                    board.children[1].id, board.firstChild.textContent, board.lastChild.textContent,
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


def test_each_hand_has_its_frequency_gain_and_stacks(glance, solved):
    rng = random.Random(0)
    for stack, ante, hand in [(10, 0, "53s"), (25, 0.125, "AA"), (rng.choice(STACKS), 0.1, "63s")]:
        page = glance(f"stack={stack}&ante={ante}&holdem={hand}")
        for decision in DECISIONS:
            rows = solved.filter(ante=ante, decision=decision)
            shown = cells(page, decision, "[each.lastChild.textContent, each.className]")
            for row in rows.filter(stack=stack).to_dicts():
                (text, kind), often = shown[row["hand"]], row["frequency"]
                assert kind == {0: "folds", 1: ""}.get(often, "mixed")
                if kind == "mixed":
                    assert text == f"{often:.0%}"
                else:
                    assert signed(text) == round(row["gain"], len(text.partition(".")[2]))

            often, gain, stacks = read(page, f".facts .{decision} dd", "each.firstChild.data")
            [row] = rows.filter(stack=stack, hand=hand).to_dicts()
            assert [often, signed(gain)] == [f"{row['frequency']:.0%}", round(row["gain"], 3)]
            by_stack = rows.filter(hand=hand).select(pl.col("frequency") >= 0.5, "stack").rows()
            runs = [list(run) for all_in, run in groupby(by_stack, lambda r: r[0]) if all_in]
            ends = [dict.fromkeys(f"{run[end][1]:g}" for end in (0, -1)) for run in runs]
            assert stacks == ", ".join(map(" to ".join, ends))


def test_the_keyboard_links_and_copying(visit):
    page = visit("view=push-fold&holdem=KK")
    page.focus("#stack")
    for key in ("ArrowRight", "ArrowRight", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert page.inner_text("#push-fold-pointed").startswith("KQs: pushes 100% of the time")
    page.keyboard.press("Enter")
    assert page.evaluate("location.hash") == "#view=push-fold&holdem=KQs&stack=11"

    page.click("#decisions .link")
    page.wait_for_selector("#notice p")
    assert page.inner_text("#notice") == "The range is copied."
    page.focus("#find")
    page.keyboard.press("Control+v")
    assert page.input_value("#find") == read(page, ".range")[0]

    page = visit("view=push-fold&stack=10.2&ante=.10")
    assert read(page, "#notice p") == ["“10.2” is not a stack from 1.5 to 25, by halves."]
    assert read(page, "#chart-title") == ["Push or fold: 10 big blinds, with an ante of 0.1"]
