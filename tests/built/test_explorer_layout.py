"""The explorer on a phone, in any window, and on paper."""

import pytest

from browsers import (
    box,
    is_in_view,
    printed_pages,
    read,
)


def test_a_tap_on_a_phone_brings_its_result_into_view(visit):
    for link, tapped, result in [
        ("", "#holdem-grid [value=AQs]", ".lead"),
        ("view=omaha", "#blocks [value=KQ]", "#suitings"),
        ("view=omaha", "#zoom [value=AK]", ".lead"),
        ("flop=Ks7h", "#flop [title='2d']", "#holdem-grid"),
    ]:
        page = visit(link, width=360)
        read(page, tapped, "each.scrollIntoView({ block: 'end' })")
        assert not is_in_view(page, result)
        page.click(tapped)
        assert is_in_view(page, result)


@pytest.mark.parametrize("width", [360, 761, 1101, 1152])
def test_the_layout_is_whole_at_any_width(visit, width):
    for link in [
        "view=calculator&n=1000&r=500",
        "holdem=AA&pinned=72o&flop=AsKsQs&figure=against:QQ",
        "omaha=7s2h2d2c&pinned=AATTds",
        "view=omaha",
    ]:
        page = visit(link, width)
        assert not any(read(page, "html, .panel", "each.scrollWidth > each.clientWidth"))
    assert (box(page, "#zoom")["left"] > box(page, "#blocks")["right"]) == (width > 760)
    assert (box(page, "aside")["top"] == box(page, "#chart")["top"]) == (width > 1100)


@pytest.mark.parametrize("link", ["flop=Ks7h2d&dead=As&top=50", "omaha=AKQJ&figure=hit:top_pair"])
def test_a_chart_prints_on_one_page(visit, link):
    page = visit(link)
    for centimetres in [(21.59, 27.94), (29.7, 21)]:
        assert printed_pages(page, centimetres) == 1


def test_paper_has_the_title_and_legend_but_no_controls(visit):
    page = visit("figure=against:QQ&top=20")
    # Firefox cannot be asked to show the print styles, so they are switched on by hand.
    switch = """([from, to]) => [...document.styleSheets[0].cssRules]
        .filter((rule) => rule.media?.mediaText === from)
        .forEach((rule) => (rule.media.mediaText = to))"""
    page.evaluate(switch, ["print", "all"])
    text = page.inner_text("body")
    page.evaluate(switch, ["all", "print"])
    assert text.startswith("Hold'em: Equity against QQtop 20% by heads-up equity")
    assert page.inner_text("#shown") in text and page.inner_text("#ticks") in text
    assert "Colour by" not in text and "Dead cards" not in text
