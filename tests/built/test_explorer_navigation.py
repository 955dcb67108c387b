"""Reaching a hand in the explorer: links, typing, picking, Back and the keyboard."""

import re

from playwright.sync_api import expect

from browsers import (
    facts,
    percent,
    pick,
    picked,
    pictured,
    read,
)


def test_the_fragment_keeps_the_selection(visit):
    page = visit()
    page.click("nav [value=omaha]")
    page.select_option("#figure", "equity:3")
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
    usual = visit("view=push-fold").inner_text("#tables")
    assert visit("stack=26&ante=1").inner_text("#tables") == usual
    usual = visit().inner_text("#tables")
    page = visit("&".join(f"{key}={text}" for key, text in spoiled.items()) + "&hand=QQ")
    assert page.inner_text("#tables") == usual
    named = [re.match("“(.*?)” is not ", line)[1] for line in read(page, "#notice p")]
    assert sorted(named) == sorted([*spoiled.values(), "hand"])
    page.click("#holdem-grid [value=QQ]")
    assert page.inner_text("#notice") == ""


def test_links_spell_hands_as_people_do(glance):
    for link, name, notice in [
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
        page = glance(link)
        said = page.text_content("#notice")
        assert facts(page)["name"] == name
        assert notice in said and bool(said) == bool(notice)


def test_a_pattern_finds_the_best_combo_with_its_cards(glance, value):
    page = glance("omaha=Ks2s**&figure=hit:nut_flush_draw")
    assert {"K♠", "2♠"} <= set(read(page, ".selected .hand .card"))
    best = value(
        """SELECT max(probability) FROM omaha_combos JOIN omaha_flop_hits USING (hand)
           WHERE feature = 'nut_flush_draw' AND combo LIKE '%Ks%2s%'"""
    )
    assert facts(page)["lead"] == percent(best)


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
    assert "return to “Equity against QQ”" in page.inner_text("#set-aside")
    page.click("#flop .link")
    assert read(page, ".lead dt") == ["Equity against QQ"] and page.is_hidden("#set-aside")


def test_a_hand_passed_while_typing_is_not_chosen(visit):
    page = visit("holdem=72o")
    page.click("#find")
    page.keyboard.type("AA")
    page.keyboard.type("TTds\n")
    expect(page).to_have_url(re.compile("view=omaha&holdem=72o"))
    page.evaluate("history.back()")
    expect(page.locator(".selected .name")).to_have_text("72o")


def test_back_returns_to_each_selection(visit):
    page = visit("holdem=22")
    for hand in ("QQ", "JTs", "JTs"):
        page.click(f"#holdem-grid [value={hand}]")
        expect(page).to_have_url(re.compile(hand))
    # A slide is one step.
    page.evaluate(
        """() => [90, 80, 70].forEach((value) => {
            const slider = Object.assign(document.getElementById("top"), { value });
            for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
        })"""
    )
    expect(page).to_have_url(re.compile("top=70"))
    page.evaluate("history.back()")
    expect(page.locator("#top-share")).to_have_text("100%")
    for step, hand in [("back", "QQ"), ("back", "22"), ("forward", "QQ")]:
        page.evaluate(f"history.{step}()")
        expect(page.locator(".selected .name")).to_have_text(hand)


def test_changing_one_of_four_picked_cards(glance):
    page = glance("view=omaha")
    pick(page, "picked", "AsKsQhJh")
    pick(page, "picked", "Qh")
    assert picked(page, "picked") == {"As", "Ks", "Jh"}
    pick(page, "picked", "Th")
    assert pictured(page) == "A♠K♠J♥T♥"
    pick(page, "picked", "2c")
    assert pictured(page) == "K♠J♥T♥2♣"
    assert picked(glance("omaha=AsKsQhJh"), "picked") == {"As", "Ks", "Qh", "Jh"}
    read(page, "#picked .link", "each.click()")
    assert picked(glance(page.evaluate("location.hash.slice(1)")), "picked") == set()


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
