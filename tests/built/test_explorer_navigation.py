"""Reaching a hand in the explorer: links, typing, picking, Back and the keyboard."""

import re

import polars as pl
import pytest
from playwright.sync_api import expect

import pokertables
from browsers import (
    box,
    choose,
    click,
    facts,
    go,
    in_one_browser,
    link,
    percent,
    pick,
    picked,
    pictured,
    read,
)
from running import TABLES


def test_the_fragment_keeps_the_selection(visit):
    page = visit()
    click(page, "nav [value=omaha]")
    choose(page, figure="equity:3")
    pick(page, "picked", "9dAcKcTd")
    expect(page).to_have_url(re.compile("omaha=AcKcTd9d"))
    before = page.inner_text("body")
    assert visit(page.url.partition("#")[2], afresh=True).inner_text("body") == before
    page.evaluate("location.hash = 'holdem=T9s'")
    expect(page.locator(".selected .name")).to_have_text("T9s")


def test_a_spoiled_link_gives_the_defaults_and_says_so(visit):
    spoiled = {"view": "constructor", "figure": "x", "top": "0", "holdem": "AsAs", "dead": "<b>"}
    spoiled |= {"without": "Z"}
    spoiled |= {"omaha": "AA", "ranks": "%", "flop": "AsKsQsJs", "pinned": "A", "shape": "ds!"}
    spoiled |= {"list": "all", "street": "turn"}
    usual = visit("view=push-fold").inner_text("#tables")
    assert visit("seats=1&stack=26&ante=1&position=co&facing=bb").inner_text("#tables") == usual
    usual = visit().inner_text("#tables")
    page = visit("&".join(f"{key}={text}" for key, text in spoiled.items()) + "&hand=QQ")
    assert page.inner_text("#tables") == usual
    named = [re.match("“(.*?)” is not ", line)[1] for line in read(page, "#notice p")]
    assert sorted(named) == sorted([*spoiled.values(), "hand"])
    page.click("#holdem-grid [value=QQ]")
    assert page.inner_text("#notice") == ""


def test_links_spell_hands_as_people_do(glance):
    for fragment, name, notice in [
        ("holdem=qq", "QQ", ""),
        ("holdem=kao", "AKo", ""),
        ("holdem=10♥ 9♥", "T9s", ""),
        ("holdem=AK", "AKs", "covers AKs, AKo"),
        ("omaha=AATTds", "(AT)(AT)", ""),
        ("omaha=ka(ka)", "(AK)AK", ""),
        ("omaha=AATT", "AATT", ""),
        ("omaha=akqjds", "(AJ)(KQ)", "covers (AJ)(KQ), (AQ)(KJ), (AK)(QJ)"),
        ("omaha=(AA)KK", "(AJ)(AT)", "is not a hand"),
        ("omaha=AAAKds", "(AJ)(AT)", "is not a hand"),
        ("view=holdem&omaha=AATTds", "AKs", ""),
        ("figure=against:zz", "AKs", "is not one hand"),
        ("view=holdem&figure=hit:wrap", "AKs", "is not a figure"),
        ("figure=hit:wrap", "(AJ)(AT)", ""),
        ("omaha=AAxx", "(AT)(AT)", "hands. (AT)(AT) is the best, by equity against 1"),
        ("holdem=AK&figure=beaten:flush&dead=AsAhKdKc", "AKo", "covers AKo, AKs"),
        ("figure=against:AsKs", "AKs", "The opponent is any AKs"),
        ("flop=Ks7h2d&dead=KsAs", "AKs", "K♠ is on the flop, and so not dead"),
        ("picked=AsAhKsKh", "(AK)(AK)", ""),
        ("picked=AsAhKsKh&omaha=2222", "2222", "is not the link's hand"),
    ]:
        said, shown = read(glance(fragment), "#notice, .selected .name")
        assert shown == name
        assert notice in said and bool(said) == bool(notice)


def test_a_pattern_finds_the_best_combo_with_its_cards(glance, value):
    page = glance("omaha=Ks2s**&figure=hit:nut_flush_draw")
    assert {"K♠", "2♠"} <= set(read(page, ".selected .hand .card"))
    best = value(
        """SELECT max(probability) FROM omaha_combos JOIN omaha_flop_hits USING (hand)
           WHERE feature = 'nut_flush_draw' AND combo LIKE '%Ks%2s%'"""
    )
    assert facts(page)["lead"] == percent(best)


@in_one_browser
def test_find_covers_the_hands_of_the_same_range_or_refuses(glance):
    terms = ["AAKK", "AsxxKs", "xxxKs", "AsKQJs", "AKQJd", "AKQJss", "AsKsQJds", "AxKx", "KKx2r"]
    terms += ["AKQJts", "[As Ks Qh Jh]", "(AK)QJ"]
    in_doubt = ["[AK][QJ]", "AKQJs", "AKs**", "AKxts", "AAss", "AsKsQsJhTs", "AA,KK", "AA KK"]
    hand_ids = pl.read_parquet(TABLES / "omaha_combos.parquet")["hand_id"].to_numpy()
    page = glance("omaha=2222")
    for text in terms + in_doubt:
        choose(page, find=text)
        [notice] = read(page, "#notice")
        if text in in_doubt:
            assert "is not a hand" in notice
            continue
        hands = set(hand_ids[pokertables.parse_range(text, game="omaha").weights > 0])
        if len(hands) > 6:
            assert f"covers {len(hands):,} hands." in notice
        else:
            assert notice.partition(". ")[0].count(", ") == len(hands) - 1
            assert bool(notice) == (len(hands) > 1)
    for shape, name in {"any": "(AK)(AK)", "single_suited": "(AK)AK", "rainbow": "AAKK"}.items():
        choose(page, shape=shape, find="AAKK")
        assert facts(page)["name"] == name and "write AAKKr" in read(page, "#notice")[0]


def test_the_arrows_pass_through_the_figures_and_leave_the_cards(visit):
    page = visit("flop=Qs7s2s")
    on_flop = facts(page)["lead"]
    page.focus("#figure")
    page.keyboard.press("ArrowDown")
    assert picked(page, "flop") == {"Qs", "7s", "2s"} and facts(page)["lead"] != on_flop
    assert "Q♠ 7♠ 2♠ is set aside" in read(page, "#chart-note")[0]
    page.keyboard.press("ArrowUp")
    assert facts(page)["lead"] == on_flop
    page = visit("flop=Qs7s&figure=against:QQ")
    page.press("#figure", "ArrowDown")
    assert "figure=hit:" in link(page) and picked(page, "flop") == {"Qs", "7s"}


def test_typing_finds_a_hand(visit):
    page = visit()
    page.click("#find")
    page.keyboard.type("QQ")
    assert facts(page)["name"] == "QQ"
    for text, name, notice in [("aattds", "(AT)(AT)", ""), ("QZ", "(AT)(AT)", "“QZ” is not a")]:
        page.fill("#find", text)
        page.press("#find", "Enter")
        assert facts(page)["name"] == name
        assert page.inner_text("#notice")[:13] == notice
    page = visit("figure=against:QQ")
    page.click("#opponent")
    page.keyboard.type("JJ+")
    assert "“JJ+” is not one hand" in page.inner_text("#notice")
    assert read(page, ".lead dt") == ["Equity against QQ"]
    page.keyboard.press("Tab")
    assert page.input_value("#opponent") == "QQ"


def test_half_typed_text_keeps_the_hand_from_before(visit):
    page = visit("omaha=2222")
    page.click("#find")
    for keys, name in [("(AK)QJ", "(AK)QJ"), ("z", "2222")]:
        page.keyboard.type(keys)
        assert facts(page)["name"] == name
    page.fill("#find", "AKQJ")
    page.keyboard.type("ds")
    assert facts(page)["name"] == "(AJ)(KQ)"
    expect(page).to_have_url(re.compile(r"omaha=\(AJ\)\(KQ\)$"))
    page.evaluate("history.back()")
    expect(page.locator(".selected .name")).to_have_text("2222")


def test_a_flop_sets_the_opponent_aside_and_says_so(visit):
    page = visit("figure=against:QQ")
    pick(page, "flop", "Ks7h2d")
    assert "takes the place of “Equity against QQ”" in page.inner_text("#chart-note")
    page.click("#flop .link")
    assert read(page, ".lead dt") == ["Equity against QQ"] and read(page, "#chart-note") == [""]


def test_a_hand_passed_while_typing_is_not_chosen(visit):
    page = visit("holdem=72o")
    page.click("#find")
    page.keyboard.type("AA")
    page.keyboard.type("TTds\n")
    expect(page).to_have_url(re.compile("view=omaha&holdem=72o"))
    page.evaluate("history.back()")
    expect(page.locator(".selected .name")).to_have_text("72o")


def test_back_returns_to_each_selection(glance):
    page = glance("holdem=22")
    click(page, *(f"#holdem-grid [value={hand}]" for hand in ("QQ", "JTs", "JTs")))
    for direction, hand in [("back", "QQ"), ("back", "22"), ("forward", "QQ")]:
        go(page, direction)
        assert facts(page)["name"] == hand
    # Neither the cell that is open nor text that is given up is a step.
    click(page, "nav [value=omaha]", "#zoom [aria-pressed=true]")
    choose(page, find="2222")
    choose(page, find="2222z")
    go(page, "back")
    assert link(page) == "#view=holdem&holdem=QQ"


@pytest.mark.parametrize(
    ("start", "slider", "stops"),
    [("holdem&top=50", "top", ["51", "52"]), ("push-fold&stack=5", "stack", ["5.5", "6"])],
)
def test_each_move_of_a_slider_is_a_step_and_is_in_the_address(visit, start, slider, stops):
    page = visit(f"view={start}")
    page.focus(f"#{slider}")
    for _ in stops:
        page.keyboard.press("ArrowRight")
    go(page, "back")
    assert link(page).endswith(f"{slider}={stops[0]}")
    # Firefox sends no `change` for a value that the slider last had.
    page.keyboard.press("ArrowRight")
    assert link(page).endswith(f"{slider}={stops[1]}")


def test_a_drag_is_one_step_even_if_it_is_never_finished(visit):
    page = visit("view=holdem")
    edges, links = box(page, "#top"), [link(page)]
    for places in [(0.8, 0.6), (0.4, 0.2)]:
        for i, place in enumerate(places):
            page.mouse.move(int(edges["x"] + place * edges["width"]), int(edges["y"] + 15))
            if i == 0:
                page.mouse.down()
        # The button is still down, so the slider has sent no `change`, as in a cancelled touch.
        top = read(page, "#top-share")[0].rstrip("%")
        expect(page).to_have_url(re.compile(f"top={top}$"))
        links.append(link(page))
        page.mouse.up()
    for before in links[1::-1]:
        go(page, "back")
        assert link(page) == before


@in_one_browser
def test_picking_cards_afresh_and_changing_one(glance):
    page = glance("view=omaha")
    pick(page, "picked", "AsKsQhJh" + "AsAhTsTh")
    assert pictured(page) == "A♠A♥T♠T♥"
    click(page, "#picked [title='Put back Ah']")
    assert picked(page, "picked") == {"As", "Ts", "Th"}
    pick(page, "picked", "Th" + "2c2d")
    assert pictured(page) == "A♠T♠2♦2♣"
    assert picked(glance("omaha=AsKsQhJh"), "picked") == {"As", "Ks", "Qh", "Jh"}
    click(page, "#picked .link")
    assert picked(glance(link(page)[1:]), "picked") == set()
    pick(glance(), "flop", "Ks7h2d" + "Ks8h3d")
    assert picked(page, "flop") == {"Ks", "8h", "3d"}


def test_the_keyboard_reaches_hands(visit):
    page = visit("holdem=JTs")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.focus("#top")
    press("Tab", "Tab", "ArrowUp", "ArrowRight")
    assert page.inner_text("#holdem-pointed").startswith("Q9s: 57.66%")
    press("Enter")
    assert facts(page)["name"] == "Q9s"
    # Back in the grid, the keyboard starts from the selection and not from where it left.
    press("ArrowDown", "Shift+Tab", "Tab")
    assert page.evaluate("document.activeElement.value") == "Q9s"
    page.press("nav [value=omaha]", "Enter")
    page.focus("#top")
    press("Tab", "Tab", "ArrowRight")
    assert page.inner_text("#pointed").startswith("AKJT: ")
    press("Enter", "Tab", "ArrowDown")
    assert page.inner_text("#pointed").startswith("AKTT: ")
    press("Enter", "Tab", "ArrowRight", "Space")
    assert facts(page)["name"] == read(page, "#suitings b")[1]
