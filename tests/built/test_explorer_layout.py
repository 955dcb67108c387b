"""The explorer on a phone, in any window, and on paper."""

import pytest

from browsers import (
    box,
    is_in_view,
    pick,
    printed_pages,
    read,
)

# Whatever scrolls sideways, text that is too small or too wide for its cell, columns that touch.
FLAWS = """() => {
    const all = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const textBox = (element) => {
        const range = new Range();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
    };
    const isLevel = (a, b) => a.top < b.bottom && b.top < a.bottom;
    const touches = (a, b) => isLevel(a, b) && b.left - a.right < 4;
    return [
        ...all("html, .panel").filter((each) => each.scrollWidth > each.clientWidth),
        ...all(".hands button > *, #zoom button, td").filter((each) =>
            parseFloat(getComputedStyle(each).fontSize) < 10
            || textBox(each).width > each.closest("button, td").offsetWidth + 1),
        ...all("td + td").filter((each) => touches(textBox(each.previousSibling), textBox(each))),
    ].map((each) => each.outerHTML.slice(0, 80));
}"""


def test_a_tap_on_a_phone_brings_its_result_into_view(visit):
    for link, tapped, result in [
        ("", "#holdem-grid [value=AQs]", ".lead"),
        ("view=push-fold", "#sb_push [value=AQs]", ".often"),
        ("view=omaha", "#blocks [value=KQ]", "#suitings"),
        ("view=omaha", "#zoom [value=AK]", ".lead"),
        ("flop=Ks7h", "#flop [title='2d']", "#holdem-grid"),
    ]:
        page = visit(link, width=360)
        read(page, tapped, "each.scrollIntoView({ block: 'end' })")
        assert not is_in_view(page, result)
        page.click(tapped)
        assert is_in_view(page, result)


@pytest.mark.parametrize("width", [320, 761, 1101, 1152])
def test_the_layout_is_whole_at_any_width(visit, width):
    for link in [
        "view=calculator&n=1000&r=500",
        "holdem=AA&pinned=72o&flop=AsKsQs&figure=against:QQ",
        "omaha=7s2h2d2c&pinned=AATTds",
        "stack=25&holdem=53s&pinned=Q6s",
        "flop=AsKsQs&dead=2c",
        "view=omaha",
    ]:
        page = visit(link, width)
        assert page.evaluate(FLAWS) == []
    assert (box(page, "#zoom")["left"] > box(page, "#blocks")["right"]) == (width > 760)
    assert (box(page, "aside")["top"] == box(page, "#chart")["top"]) == (width > 1100)


def test_each_view_prints_on_one_page(visit):
    letter, a4_on_its_side = (21.59, 27.94), (29.7, 21)
    for link, papers in {
        "flop=Ks7h&dead=AsAh&top=50&without=32": [letter, a4_on_its_side],
        "omaha=AKQJ&figure=hit:top_pair": [letter, a4_on_its_side],
        "stack=2&ante=0.125": [a4_on_its_side],
        "view=calculator": [a4_on_its_side],
    }.items():
        assert [printed_pages(visit(link), paper) for paper in papers] == [1] * len(papers)


def test_a_deck_stays_under_the_pointer(visit):
    page = visit("flop=Ks7h")
    read(page, "#flop", "each.scrollIntoView({ block: 'center' })")
    before = box(page, "#flop")["top"]
    pick(page, "flop", "2d")
    assert page.is_visible("#combos") and box(page, "#flop")["top"] == pytest.approx(before, abs=1)


def test_paper_has_the_title_and_legend_but_no_controls(visit):
    page = visit("figure=against:QQ&top=20&flop=Ks7h")
    # Firefox cannot be asked to show the print styles, so they are switched on by hand.
    switch = """([from, to]) => [...document.styleSheets[0].cssRules]
        .filter((rule) => rule.media?.mediaText === from)
        .forEach((rule) => (rule.media.mediaText = to))"""
    page.evaluate(switch, ["print", "all"])
    text = page.inner_text("body")
    page.evaluate(switch, ["all", "print"])
    assert text.startswith("Hold'em: Equity against QQtop 20% by this figure")
    assert "K♠ 7♥ of an unfinished flop" in text
    assert page.inner_text("#shown") in text and page.inner_text("#ticks") in text
    assert "Colour by" not in text and "Dead cards" not in text
