"""The explorer in headless Chromium, compared with SQL. Console errors and requests fail a test."""

import math
import random
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import oracle
from running import TABLES, skip_unless_all_tests

PAGE = TABLES / "explorer.html"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    names = "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        skip_unless_all_tests("the explorer's tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser):
    problems, pages = [], []

    def open_page(fragment="", width=1280):
        page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
        pages.append(page)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.url == PAGE.as_uri() or problems.append(sent.url))
        page.goto(f"{PAGE.as_uri()}#{fragment}")
        page.wait_for_selector("main:not([hidden])")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


def percent(chance):
    return "–" if chance == 0 else "<0.01%" if chance < 0.00005 else f"{100 * chance:.2f}%"


def table_rows(page, name):
    return page.eval_on_selector_all(
        f"#{name} tbody tr", "rows => rows.map(row => [...row.cells].map(c => c.textContent))"
    )


def cells(page, grid, reading):
    pairs = f"cells => cells.map(cell => [cell.value, {reading}])"
    return dict(page.eval_on_selector_all(f"#{grid} button", pairs))


def pick(page, deck, cards):
    for card in re.findall("..", cards):
        page.click(f"#{deck} [aria-label={card!r}]")


def test_one_small_file_that_needs_no_network():
    assert PAGE.stat().st_size < 8_000_000
    assert "://" not in PAGE.read_text(encoding="utf-8")


def test_the_holdem_chart_shows_the_tables(visit, ask):
    page = visit()
    for option, figure, source in [
        ("equity:1", "equity", "holdem_hands"),
        ("equity:9", "equity", "holdem_multiway WHERE opponents = 9"),
        ("hit:gutshot", "probability", "holdem_flop_hits WHERE feature = 'gutshot'"),
        (
            "turn:flush",
            "probability",
            "holdem_categories WHERE board_cards = 4 AND category_rank = 6",
        ),
        ("beaten:straight", "beaten_by_probability", "holdem_showdowns WHERE category_rank = 5"),
        ("against:", "equity", "holdem_matchups WHERE opponent = 'QQ'"),
    ]:
        page.select_option("#figure", option)
        if option == "against:":
            page.select_option("#opponent", "QQ")
        expected = ask(f"SELECT hand, {figure} FROM {source}")
        assert cells(page, "holdem-grid", "cell.children[1].textContent") == {
            hand: f"{100 * p:.{2 if 0 < p < 0.01 else 1}f}" for hand, p in expected
        }
        assert ("±" in page.inner_text("#caption")) == (option == "equity:9")


def test_the_slider_and_dead_cards(visit, ask):
    page = visit()
    page.fill("#top", "15")
    pick(page, "dead-cards", "AhKh2c2c")
    live = dict(ask("SELECT hand, count(*) FROM holdem_range('15%', dead := 'AhKh') GROUP BY 1"))
    shown = cells(
        page, "holdem-grid", "!cell.matches('.out') && parseInt(cell.children[2].innerText)"
    )
    assert {hand: combos for hand, combos in shown.items() if combos} == live
    assert f"{len(live)} hands, {sum(live.values())} of 1,225 combos" in page.inner_text("#shown")
    page.click("#holdem-grid [value=AKo]")
    assert page.inner_text("#combos").split() == ["Live", "combos", "6", "of", "12"]
    page.click("#revive")
    assert page.inner_text("#combos").split() == ["Combos", "12", "of", "1,326"]


def assert_breakdown(page, ask, game, hand):
    assert page.inner_text("#name") == hand
    [(equity, rank, combos, chance)] = ask(
        f"SELECT equity, equity_rank, combos, probability FROM {game}_hands WHERE hand = ?", hand
    )
    facts = [page.inner_text(f"#{name} dd").split("\n")[0] for name in ("equity", "rank", "combos")]
    assert facts == [percent(equity), f"{rank:,}", str(combos)]
    one_in = re.search(r"1 in ([\d,.]+)", page.inner_text("#odds"))[1].replace(",", "")
    assert float(one_in) == pytest.approx(1 / chance, rel=0.001)

    multiway = ask(
        f"SELECT equity, std_error, equity_rank FROM {game}_multiway WHERE hand = ?", hand
    )
    for row, (equity, error, rank) in zip(table_rows(page, "by-opponents"), multiway, strict=True):
        assert [row[1], row[3]] == [percent(equity), f"{'~' if error else ''}{rank:,}"]
        shown_error = 0 if row[2] == "exact" else float(row[2].strip("±%")) / 100
        assert shown_error == pytest.approx(error, rel=0.06)

    for name, sql in {
        "categories": f"""SELECT list(probability ORDER BY board_cards) FROM {game}_categories
            WHERE hand = ? GROUP BY category_rank ORDER BY category_rank DESC""",
        "beaten-by": f"""SELECT [beaten_by_probability] FROM {game}_showdowns
            WHERE hand = ? ORDER BY category_rank DESC""",
        "flop-hits": f"SELECT [probability] FROM {game}_flop_hits WHERE hand = ? AND flops > 0",
    }.items():
        expected = [list(map(percent, chances)) for (chances,) in ask(sql, hand)]
        assert [row[1:] for row in table_rows(page, name)] == expected


def test_holdem_breakdowns(visit, ask):
    page = visit()
    for hand in ("AA", "JTs", "72o", "22"):
        page.click(f"#holdem-grid [value='{hand}']")
        assert_breakdown(page, ask, "holdem", hand)


def test_picking_four_cards(visit, ask):
    page, rng = visit("view=omaha"), random.Random(0)
    for cards in [[0, 1, 2, 3], [51, 50, 49, 48], *(rng.sample(range(52), 4) for _ in range(5))]:
        pick(page, "picker", oracle.spelled(cards))
        assert_breakdown(page, ask, "omaha", oracle.hand_name(cards))
        inside = ask(
            """SELECT hand, equity FROM holdem_combos JOIN holdem_hands USING (hand)
               WHERE card_mask & ? = card_mask ORDER BY equity DESC""",
            oracle.mask(cards),
        )
        expected = [[hand, percent(equity)] for hand, equity in inside]
        assert [row[1:] for row in table_rows(page, "two-card-hands")] == expected


def test_zooming_and_filtering_the_tesseract(visit, ask):
    page = visit("view=omaha")
    page.select_option("#shape", "double_suited")
    page.select_option("#figure", "hit:wrap")
    page.fill("#top", "30")
    block = page.locator("#blocks [value=TJ]")
    cell = block.bounding_box()["width"] / 14
    block.click(position={"x": 7 * cell, "y": 6 * cell})
    assert page.inner_text("#suitings-title").startswith("JT98")

    chosen = """omaha_hands h JOIN omaha_flop_hits f USING (hand)
        WHERE feature = 'wrap' AND suit_shape = 'double_suited' AND top_share <= 0.3"""
    [(hands, combos)] = ask(f"SELECT count(*), sum(combos) FROM {chosen}")
    assert page.inner_text("#shown").startswith(f"{hands:,} hands, {combos:,} of 270,725")
    means = dict(ask(f"SELECT ranks, weighted_avg(f.probability, combos) FROM {chosen} GROUP BY 1"))
    for rest, text in cells(page, "zoom", "cell.title").items():
        mean = means.get("".join(sorted("TJ" + rest, key=oracle.RANKS.index, reverse=True)))
        assert ("no hand" if mean is None else f"{100 * mean:.2f}%") in text

    # The small picture of the block has the colours of the zoomed one.
    pixel = "tesseract.getContext('2d').getImageData(3 * 14 + 6, 4 * 14 + 5, 1, 1).data.slice(0, 3)"
    colour = cells(page, "zoom", "cell.style.backgroundColor")["98"]
    assert page.evaluate(f"`rgb(${{{pixel}.join(', ')}})`") == colour
    page.click("#zoom [value='22']")
    page.click("#suitings [value='(J2)(T2)']")
    assert_breakdown(page, ask, "omaha", "(J2)(T2)")


def test_every_omaha_hand_is_offered_under_its_cell(visit, ask):
    offered = visit("view=omaha").evaluate(
        """() => {
            const found = [], ranks = "AKQJT98765432";
            const click = (grid, a, b) => grid.children[13 * a + b].click();
            for (let a = 0; a < 13; a++) for (let b = a; b < 13; b++) {
                click(blocks, a, b);
                for (let c = b; c < 13; c++) for (let d = c; d < 13; d++) {
                    click(zoom, c, d);
                    const cell = [a, b, c, d].map(i => ranks[i]).join("");
                    for (const chip of suitings.children) {
                        found.push([chip.value, cell, chip.lastChild.textContent]);
                    }
                }
            }
            return found;
        }"""
    )
    expected = ask("SELECT hand, ranks, equity FROM omaha_hands")
    assert sorted(offered) == sorted([hand, ranks, percent(p)] for hand, ranks, p in expected)


def test_the_calculator(visit, ask):
    page = visit()
    page.click("nav [value=calculator]")
    page.fill("#r", "52")
    assert page.inner_text("#permutations .result") == f"{math.factorial(52):,}"
    page.click("text=Omaha combos")
    assert page.inner_text("#combinations .result") == "270,725"
    assert "4! × (52 − 4)!" in page.inner_text("#combinations .formula")
    for numbers in [(52, 4, 5, 1), (45, 20, 2, 2), (416, 32, 20, 3)]:
        for field, number in zip(("deck", "outs", "draws", "hits"), numbers, strict=True):
            page.fill(f"#{field}", str(number))
        for name, macro in {"exactly": "", "at_least": "_at_least"}.items():
            [(chance,)] = ask(f"SELECT hypergeom{macro}(?, ?, ?, ?)", *numbers)
            assert page.inner_text(f"#{name} .result").startswith(percent(chance))
    assert "C(32, 3) × C(384, 17)" in page.inner_text("#exactly .formula")
    page.fill("#outs", "<b>5")
    assert "“<b>5”" in page.inner_text("#chances")


def test_the_fragment_keeps_the_selection(visit):
    page = visit()
    page.click("nav [value=omaha]")
    page.select_option("#figure", "equity:3")
    pick(page, "picker", "9dAcKcTd")
    expect(page).to_have_url(re.compile("omaha=AcKcTd9d"))
    assert visit(page.url.partition("#")[2]).inner_text("body") == page.inner_text("body")
    page.evaluate("location.hash = 'holdem=T9s'")
    expect(page.locator("#name")).to_have_text("T9s")


def test_a_spoiled_fragment_gives_the_defaults(visit):
    spoiled = "view=constructor&figure=against:x&top=0&holdem=AsAs&dead=<b>&omaha=AA&ranks=%"
    assert visit(spoiled).inner_text("body") == visit().inner_text("body")


def test_the_keyboard_reaches_hands(visit):
    page = visit()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.focus("#top")
    press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    assert page.inner_text("#name") == "KQs"
    page.press("nav [value=omaha]", "Enter")
    page.focus("#top")
    press("Tab", "ArrowRight", "Enter", "Tab", "ArrowDown", "Enter", "Tab", "Tab", "Space")
    assert page.inner_text("#name") == "(AK)AK"


@pytest.mark.parametrize("view", ["holdem", "omaha", "calculator"])
def test_a_phone_needs_no_sideways_scrolling(visit, view):
    page = visit(f"view={view}&n=1000&r=500&omaha=7s2h2d2c", width=360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
