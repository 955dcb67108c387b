"""The explorer on a phone, in any window, and on paper."""

import pytest

from browsers import (
    box,
    click,
    facts,
    in_one_browser,
    is_in_view,
    pick,
    printed_pages,
    read,
)

# Whatever scrolls sideways, text that is too small or too wide for its cell or menu, columns that
# touch and, on a phone, targets under 44 pixels other than the cells of a chart.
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
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const isCutOff = (menu) => [...menu.options].some(({ text }) => {
        pen.font = `${getComputedStyle(menu).fontSize} ${getComputedStyle(menu).fontFamily}`;
        return pen.measureText(text).width > menu.clientWidth - 34;
    });
    return [
        ...all("select").filter(isCutOff),
        ...all("button:not(.grid *), select, input").filter((each) =>
            innerWidth <= 760 && Math.min(each.offsetWidth, each.offsetHeight) < 44),
        ...all("html, .panel").filter((each) => each.scrollWidth > each.clientWidth),
        ...all(".hands button > *, #zoom button, td").filter((each) =>
            parseFloat(getComputedStyle(each).fontSize) < 10
            || textBox(each).width > each.closest("button, td").offsetWidth + 1),
        ...all("td + td").filter((each) => touches(textBox(each.previousSibling), textBox(each))),
    ].map((each) => each.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize(("tab", "width"), [("chromium", 360), ("firefox", 1024)], indirect=["tab"])
def test_a_tap_moves_nothing_and_its_result_is_in_view(visit, width):
    # The first two links give a notice, which the tap takes away.
    for link, tapped, result in [
        ("holdem=AK", "#holdem-grid [value=J9s]", "J9s"),
        ("omaha=AAKKss&pinned=2222", "#zoom [value='87']", "(A8)(A7)"),
        ("omaha=2222&list=worst&without=2", "#list > :nth-child(9)", "3"),
        ("view=omaha", "#blocks [value=KQ]", "K"),
        ("view=push-fold", "#own-grid [value=J9s]", "J9s100%"),
        ("flop=Ks7h", "#flop [title='2d']", "Equity on K♠ 7♥ 2♦"),
        ("holdem=QQ", "#bar-pin", "Unpin"),
    ]:
        page = visit(link, width)
        read(page, tapped, "each.scrollIntoView({ block: 'center' })")
        before = box(page, tapped)
        page.mouse.click(int(before["x"] + 12), int(before["y"] + 12))
        assert box(page, tapped) == pytest.approx(before, abs=1)
        assert is_in_view(page, "#bar") and result in read(page, "#bar")[0]
        assert "push" in link or facts(page)["lead"] in read(page, "#bar")[0]


def test_on_a_phone_a_link_or_a_search_has_its_result_in_view(visit):
    page = visit("omaha=AATTds&figure=equity:3", 360)
    assert f"(AT)(AT){facts(page)['lead']}±" in read(page, "#bar")[0] and is_in_view(page, "#bar")
    page.fill("#find", "KK22")
    assert box(page, "#notice p")["top"] >= box(page, "#bar")["bottom"]
    assert "(K2)(K2)" in read(page, "#bar")[0]
    for shown in (".lead", "#figure"):
        click(page, "#jump")
        assert is_in_view(page, shown)


@in_one_browser
def test_on_a_phone_a_link_to_the_calculator_shows_its_working(visit):
    assert is_in_view(visit("view=calculator&win=50", 360, afresh=True), "#expected_value")


@pytest.mark.parametrize("width", [320, 761, 1101, 1152])
def test_the_layout_is_whole_at_any_width(visit, width):
    for link in [
        "view=calculator&n=1000&r=500",
        "holdem=AA&pinned=72o&flop=AsKsQs&figure=against:QQ",
        "omaha=7s2h2d2c&pinned=AATTds",
        "stack=25&holdem=53s&pinned=Q6s",
        "seats=9&position=sb&facing=utg2&ante=1",
        "flop=AsKsQs&dead=2c",
        "view=omaha",
    ]:
        page = visit(link, width)
        assert page.evaluate(FLAWS) == []
    assert (box(page, "#zoom")["left"] > box(page, "#blocks")["right"]) == (width > 760)
    assert (box(page, "aside")["top"] == box(page, "#chart")["top"]) == (width > 1100)


PRINTED = [
    "flop=Ks7h2d&dead=AhKhQdJd9c9s&top=15&pinned=QQ",
    "omaha=AKQJ&figure=hit:flush_draw&top=10&without=32&pinned=AATTds",
    "seats=9&stack=2&ante=1&pinned=55",
    "view=calculator",
]


def test_each_view_prints_on_one_page(visit):
    # Letter is the shorter of the two papers when upright, and A4 when on its side.
    letter, a4_on_its_side = (21.59, 27.94), (29.7, 21)
    for link in PRINTED:
        page = visit(link)
        assert [printed_pages(page, paper) for paper in (letter, a4_on_its_side)] == [1, 1], link


@in_one_browser
def test_paper_has_the_list_the_pin_and_the_breakdown_whole(visit):
    parts = "#list > :first-child, #summary > *, #details table"
    for width in (699, 980):
        for link, tables in zip(PRINTED, (4, 6), strict=False):
            page = visit(link, width)
            page.emulate_media(media="print")
            shown = read(page, parts, "each.checkVisibility()")
            spills = read(
                page,
                "html, .panel, .facts div",
                "each.scrollWidth > each.clientWidth && each.textContent",
            )
            page.emulate_media(media="null")
            assert shown == [True] * (3 + tables) and list(filter(None, spills)) == []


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
