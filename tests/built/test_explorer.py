"""The explorer in two browsers, compared with SQL. Console errors and requests fail a test."""

import math
import random
import re
from decimal import Decimal
from itertools import permutations

import polars as pl
import pytest
from playwright.sync_api import expect, sync_playwright

import oracle
from browsers import (
    PROGRAMS,
    Tab,
    box,
    cells,
    facts,
    is_in_view,
    launch,
    pick,
    picked,
    pictured,
    printed_pages,
    read,
    table_rows,
)
from pokertables.explorer.data import explorer_data
from pokertables.explorer.page import NEEDS, OPTIONAL, render
from running import TABLES

PAGE = TABLES / "explorer.html"
RANGES = ["AA", "KK", "QQ", "AA,KK", "5%", "10%", "15%", "20%", "30%", "50%"]


@pytest.fixture(scope="module", params=PROGRAMS)
def tab(request):
    with sync_playwright() as playwright:
        browser = launch(playwright, request.param)
        yield Tab(browser)
        browser.close()


@pytest.fixture
def visit(tab):
    def open_page(fragment="", width=1280, file=PAGE, afresh=False):
        return tab.visit(file, fragment, width, afresh)

    tab.problems.clear()
    yield open_page
    assert tab.problems == []


@pytest.fixture(scope="module")
def extras(tmp_path_factory):
    """A folder with stand-ins for the long tables, and its page. Noise is the hardest to pack."""
    folder, rng = tmp_path_factory.mktemp("extras"), random.Random(0)
    for name in (*NEEDS, "holdem_flop_equity"):
        (folder / f"{name}.parquet").symlink_to(TABLES / f"{name}.parquet")

    def with_noise(frame, *names):
        return frame.with_columns(
            pl.Series(n, [rng.random() for _ in frame["hand"]]) for n in names
        )

    hands = pl.read_parquet(TABLES / "omaha_hands.parquet", columns=["hand_id", "hand", "ranks"])
    with_noise(hands, "equity", "win").write_parquet(folder / "omaha_hilo_hands.parquet")
    pairs = with_noise(hands.join(pl.DataFrame({"opponent": RANGES}), how="cross"), "equity")
    can_meet = (pl.col("opponent") != "AA") | ~pl.col("ranks").str.starts_with("AAA")
    pairs = pairs.with_columns(pl.when(can_meet).then("equity"))
    pairs.write_parquet(folder / "omaha_vs_ranges.parquet")
    (folder / "all.html").write_text(render(explorer_data(folder, OPTIONAL)), encoding="utf-8")
    (folder / "none.html").write_text(render(explorer_data(folder, NEEDS)), encoding="utf-8")
    return folder


def percent(chance):
    if 0.99995 <= chance < 1:
        return ">99.99%"
    return "–" if chance == 0 else "<0.01%" if chance < 0.00005 else f"{100 * chance:.2f}%"


def cell_figure(chance):
    if 0 < chance < 0.01:
        return "<.01" if chance < 0.00005 else f"{100 * chance:.2f}"
    return ">99.9" if 0.9995 <= chance < 1 else f"{100 * chance:.1f}"


def chart(page):
    return cells(page, "holdem-grid", "each.children[1].textContent")


def test_one_small_file_that_needs_no_network(extras):
    for file in (PAGE, extras / "all.html"):
        assert file.stat().st_size < 8_000_000
        assert "://" not in file.read_text(encoding="utf-8")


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
        (
            "flop:straight_flush",
            "probability",
            "holdem_categories WHERE board_cards = 3 AND category = 'straight_flush'",
        ),
        (
            "river:royal_flush",
            "probability",
            "holdem_categories WHERE board_cards = 5 AND category = 'royal_flush'",
        ),
        ("beaten:straight", "beaten_by_probability", "holdem_showdowns WHERE category_rank = 5"),
        ("against:", "equity", "holdem_matchups WHERE opponent = 'QQ'"),
    ]:
        page.select_option("#figure", option)
        if option == "against:":
            page.click("#opponent")
            page.keyboard.type("QQ")
        expected = ask(f"SELECT hand, {figure} FROM {source}")
        assert chart(page) == {hand: cell_figure(p) for hand, p in expected}
        assert facts(page)["lead"] == percent(dict(expected)["AKs"]).replace("–", "0.00%")
        assert ("±" in page.inner_text("#caption")) == (option == "equity:9")


def test_the_slider_and_dead_cards(visit, ask):
    page = visit()
    page.fill("#top", "15")
    pick(page, "dead", "AhKh2c2c")
    live = dict(ask("SELECT hand, count(*) FROM holdem_range('15%', dead := 'AhKh') GROUP BY 1"))
    shown = cells(
        page, "holdem-grid", "!each.matches('.out') && parseInt(each.children[2].innerText)"
    )
    assert {hand: combos for hand, combos in shown.items() if combos} == live
    assert f"{len(live)} hands, {sum(live.values())} of 1,225 combos" in page.inner_text("#shown")
    page.click("#holdem-grid [value=AKo]")
    assert page.inner_text(".combos").split() == ["Live", "combos", "6", "of", "12"]
    page.click("#dead .link")
    assert page.inner_text(".combos").split() == ["Combos", "12", "of", "1,326"]


def assert_breakdown(page, ask, game, hand):
    [(equity, rank, combos, chance)] = ask(
        f"SELECT equity, equity_rank, combos, probability FROM {game}_hands WHERE hand = ?", hand
    )
    shown = facts(page)
    assert [shown["name"], shown.get("equity", shown["lead"])] == [hand, percent(equity)]
    assert [shown["rank"], shown["combos"]] == [f"{rank:,}", str(combos)]
    one_in = shown["odds"].removeprefix("1 in ").replace(",", "")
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
        pick(page, "picked", oracle.spelled(cards))
        assert_breakdown(page, ask, "omaha", oracle.hand_name(cards))
        inside = ask(
            """SELECT hand, equity FROM holdem_combos JOIN holdem_hands USING (hand)
               WHERE card_mask & ? = card_mask ORDER BY equity DESC""",
            oracle.mask(cards),
        )
        expected = [[hand, percent(equity)] for hand, equity in inside]
        assert [row[2:] for row in table_rows(page, "two-card-hands")] == expected
        page.click("#picked .link")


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
    for rest, text in cells(page, "zoom", "each.title").items():
        mean = means.get("".join(sorted("TJ" + rest, key=oracle.RANKS.index, reverse=True)))
        assert ("no hand" if mean is None else f"{100 * mean:.2f}%") in text

    # The small picture of the block has the colours of the zoomed one.
    pixel = "tesseract.getContext('2d').getImageData(3 * 14 + 6, 4 * 14 + 5, 1, 1).data.slice(0, 3)"
    colour = cells(page, "zoom", "each.style.backgroundColor")["98"]
    assert page.evaluate(f"`rgb(${{{pixel}.join(', ')}})`") == colour
    page.click("#zoom [value='22']")
    page.click("#suitings [value='(J2)(T2)']")
    assert_breakdown(page, ask, "omaha", "(J2)(T2)")


# It draws 1,820 cells, and is about the data, so one browser does.
@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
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
    pick(page, "picked", "9dAcKcTd")
    expect(page).to_have_url(re.compile("omaha=AcKcTd9d"))
    before = page.inner_text("body")
    assert visit(page.url.partition("#")[2], afresh=True).inner_text("body") == before
    page.evaluate("location.hash = 'holdem=T9s'")
    expect(page.locator(".selected .name")).to_have_text("T9s")


def test_a_spoiled_link_gives_the_defaults_and_says_so(visit):
    spoiled = {"view": "constructor", "figure": "x", "top": "0", "holdem": "AsAs", "dead": "<b>"}
    spoiled |= {"omaha": "AA", "ranks": "%", "flop": "AsKsQsJs", "pinned": "A", "shape": "ds!"}
    usual = visit().inner_text("#tables")
    page = visit("&".join(f"{key}={text}" for key, text in spoiled.items()) + "&hand=QQ")
    assert page.inner_text("#tables") == usual
    named = [re.match("“(.*?)” is not ", line)[1] for line in read(page, "#notice p")]
    assert sorted(named) == sorted([*spoiled.values(), "hand"])
    page.click("#holdem-grid [value=QQ]")
    assert page.inner_text("#notice") == ""


def test_links_spell_hands_as_people_do(visit):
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
        ("figure=against:zz", "AKs", "is not a hand"),
        ("figure=hit:wrap", "AKs", "is not a figure"),
    ]:
        page = visit(link)
        said = page.inner_text("#notice")
        assert facts(page)["name"] == name
        assert notice in said and bool(said) == bool(notice)


def test_the_panel_leads_with_the_figure_of_the_chart(visit):
    page = visit("figure=against:qq")
    page.click("#holdem-grid [value=AKo]")
    assert read(page, ".facts dt")[0] == "Equity against QQ"
    assert [facts(page)["lead"], facts(page)["equity"]] == ["43.24%", "65.32%"]
    page = visit("omaha=AATTds&figure=equity:3")
    assert "±" in page.inner_text(".lead")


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
    page.fill("#opponent", "QZ")
    page.press("#opponent", "Enter")
    assert "“QZ” is not a hand" in page.inner_text("#notice")
    assert page.input_value("#opponent") == "QQ"


def test_a_hand_passed_while_typing_is_not_chosen(visit):
    page = visit("holdem=72o")
    page.click("#find")
    page.keyboard.type("AA")
    page.wait_for_timeout(500)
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
            slider.dispatchEvent(new Event("input"));
        })"""
    )
    expect(page).to_have_url(re.compile("top=70"))
    page.evaluate("history.back()")
    expect(page.locator("#top-share")).to_have_text("100%")
    for step, hand in [("back", "QQ"), ("back", "22"), ("forward", "QQ")]:
        page.evaluate(f"history.{step}()")
        expect(page.locator(".selected .name")).to_have_text(hand)


def test_the_pictured_hand_is_live_and_counts_are_legible(visit):
    assert pictured(visit("holdem=AKs&dead=As")) == "A♥K♥"
    assert pictured(visit("holdem=AcKc&dead=As")) == "A♣K♣"
    assert pictured(visit("holdem=AA&dead=As&flop=Ah7c2d")) == "A♦A♣"
    assert pictured(visit("holdem=AA&dead=AsAhAd")) == ""
    for width in (360, 1120):
        styles = read(
            visit("dead=As", width),
            "#holdem-grid .live",
            "[parseFloat(getComputedStyle(each).fontSize), getComputedStyle(each).opacity]",
        )
        assert all(size >= 10 and opacity == "1" for size, opacity in styles)


def test_changing_one_of_four_picked_cards(visit):
    page = visit("view=omaha")
    pick(page, "picked", "AsKsQhJh")
    pick(page, "picked", "Qh")
    assert picked(page, "picked") == {"As", "Ks", "Jh"}
    pick(page, "picked", "Th")
    assert pictured(page) == "A♠K♠J♥T♥"
    pick(page, "picked", "2c")
    assert pictured(page) == "K♠J♥T♥2♣"
    assert picked(visit("omaha=AsKsQhJh"), "picked") == {"As", "Ks", "Qh", "Jh"}


def test_equal_values_get_one_colour(visit):
    page = visit("omaha=AATTss&figure=hit:backdoor_flush_draw&shape=single_suited")
    colours = page.evaluate(
        """() => new Set(new Uint32Array(
            tesseract.getContext("2d").getImageData(0, 0, 181, 181).data.buffer
        ).filter((pixel) => pixel >>> 24 === 255)).size"""
    )
    assert colours == 1
    assert read(page, "#ticks span") == [f"Every cell is {facts(page)['lead']}"]


def test_the_legend_marks_its_ends(visit):
    def ticks(link):
        return read(visit(link), "#ticks span")

    assert ticks("")[::4] == ["32.3%", "85.2%"]
    assert [label[0] for label in ticks("view=omaha")[::4]] == ["≤", "≥"]
    assert len(set(ticks("figure=river:royal_flush"))) == 5
    assert ticks("top=1&dead=KsKhKd") == ["Every cell is 85.20%"]
    assert ticks("top=1&dead=KsKhKdAsAhAd") == ["No hand is shown"]


def test_the_readout_follows_the_figure(visit):
    page = visit("view=omaha")
    page.hover("#blocks [value=JT]")
    before = page.inner_text("#pointed")
    page.evaluate("location.hash = 'view=omaha&figure=hit:wrap'")
    expect(page.locator("#pointed")).not_to_have_text(before)
    assert page.inner_text("#pointed")[:5] == before[:5]
    page.hover("h1")
    assert page.inner_text("#pointed").startswith("A cell is")


def test_the_menu_offers_only_what_can_happen(visit, ask):
    for game in ("holdem", "omaha"):
        offered = read(visit(f"view={game}"), "#figure [value^=hit]", "each.value.slice(4)")
        possible = ask(f"SELECT DISTINCT feature FROM {game}_flop_hits WHERE flops > 0")
        assert set(offered) == {feature for (feature,) in possible}
    page = visit("view=omaha&figure=hit:wrap")
    page.click("nav [value=holdem]")
    assert page.input_value("#figure") == "equity:1"


def test_the_bars_of_what_beats_it_share_a_scale(visit, ask, value):
    longest = value("SELECT max(beaten_by_probability) FROM holdem_showdowns")
    for hand in ("AA", "72o"):
        widths = read(visit(f"holdem={hand}"), "#beaten-by i", "parseFloat(each.style.width)")
        chances = ask(
            """SELECT beaten_by_probability FROM holdem_showdowns WHERE hand = ?
               ORDER BY category_rank DESC""",
            hand,
        )
        assert widths == pytest.approx([100 * p / longest for (p,) in chances], abs=0.001)


def equities_on(ask, flop):
    """By renaming the suits in every way, until the flop is one in the table."""
    cards = re.findall("..", flop)
    masks = [
        sum(1 << 4 * oracle.RANKS.index(rank) + order.index(suit) for rank, suit in cards)
        for order in permutations("cdhs")
    ]
    return dict(
        ask(
            """SELECT hand, avg(equity) FROM holdem_flop_equity
               WHERE flop = (SELECT flop FROM flops WHERE card_mask IN ?) GROUP BY hand""",
            masks,
        )
    )


def test_each_hand_on_a_flop(visit, ask):
    page, rng = visit(), random.Random(0)
    pick(page, "flop", "7d2cKc")
    assert page.input_value("#figure") == "board:"
    assert facts(page)["lead"] == percent(equities_on(ask, "7d2cKc")["AKs"])
    page.select_option("#figure", "equity:2")
    assert picked(page, "flop") == set()
    page.select_option("#figure", "board:")
    assert len(picked(page, "flop")) == 3

    drawn = [oracle.spelled(rng.sample(range(52), 3)) for _ in range(8)]
    for flop in ["AcAdAh", "QdJdTd", "8c8h3c", "3h8c8d", *drawn]:
        expected = {hand: cell_figure(p) for hand, p in equities_on(ask, flop).items()}
        assert chart(visit(f"flop={flop}")) == {"AA": "–"} | expected
    assert "169 hands, 1,176 of 1,176" in visit("flop=Ks7h2d").inner_text("#shown")
    pick(page, "dead", "Ks")
    assert picked(page, "flop") == {"7h", "2d"}


@pytest.mark.parametrize(
    ("game", "first", "second"), [("holdem", "QQ", "AKo"), ("omaha", "AsAhTsTh", "9c8c7d6d")]
)
def test_a_pinned_hand_stands_beside_the_selected_one(visit, game, first, second):
    tables = ("by-opponents", "categories", "beaten-by")

    def shown(page):
        widths = read(page, "#beaten-by i", "each.style.width")
        return facts(page), widths, [row for name in tables for row in table_rows(page, name)]

    alone = shown(visit(f"{game}={second}&figure=equity:2"))
    page = visit(f"{game}={first}&figure=equity:2")
    pinned = shown(page)
    page.click("#pin")
    page.fill("#find", second)
    selected, widths, rows = shown(page)
    assert [selected, facts(page, "pinned")] == [alone[0], pinned[0]]
    assert [widths[::2], widths[1::2]] == [alone[1], pinned[1]]
    assert rows == [mine + its[1:] for mine, its in zip(alone[2], pinned[2], strict=True)]
    assert len(set(read(page, "#beaten-by .bar span", "each.offsetWidth"))) == 1
    page.click("#pin")
    assert shown(page) == alone


def test_odds_and_expected_value(visit):
    page = visit("view=calculator")
    assert page.inner_text("#factorial .result") == f"{math.factorial(52):,}"
    for text, results in {
        "3:1": ["25.00%", "75.00%"],
        "1,325 to 1 against": ["0.07541%"],
        "1.5-1 on": ["60.00%"],
        "1 in 4": ["25.00%"],
        ".5%": ["0.50%"],
        "0": ["0%"],
    }.items():
        page.fill("#odds", text)
        assert read(page, "#conversions .result", "each.firstChild.data") == results
    for text in ("0:0", "25", "0,5", "1/0", "-3:1", ""):
        page.fill("#odds", text)
        assert f"not “{text}”" in page.inner_text("#conversions")

    for bet, results in {
        "chance=1/3&win=0.2&loss=0.1": ["0", "33.33%"],
        "chance=50%&win=0.90&loss=1": ["-0.05", "52.63%"],
        "chance=0.35&win=10,001&loss=100": ["+3,435.35", "0.99%"],
        "win=0&loss=0": ["0"],
    }.items():
        page = visit(f"view=calculator&{bet}")
        assert read(page, "#bet .result", "each.firstChild.data") == results


def test_the_calculator_shows_only_true_digits(visit):
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

    def scientific(number):
        digits, power = f"{number:.3e}".split("e")
        return f"{digits} × 10{str(int(power)).translate(raised)}"

    for deck, outs in [(52, 26), (1000, 500)]:
        page = visit(f"view=calculator&deck={deck}&outs={outs}&draws={outs}&hits={outs}")
        ways = Decimal(math.comb(deck, outs))
        odds = scientific(ways)
        assert read(page, "#exactly .result") == [
            f"{scientific(100 / ways)}%1 in {odds}, {odds} to 1 against"
        ]
    page = visit("view=calculator&deck=52&outs=5&draws=5&hits=5")
    assert read(page, "#exactly .result") == ["0.00003848%1 in 2,598,960, 2,598,959 to 1 against"]
    page.fill("#hits", "4")
    assert read(page, "#at_most .result") == [">99.99%2,598,959 to 1 in favour"]


def test_the_keyboard_reaches_hands(visit):
    page = visit(afresh=True)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.focus("#top")
    press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    assert facts(page)["name"] == "KQs"
    page.press("nav [value=omaha]", "Enter")
    page.focus("#top")
    press("Tab", "ArrowRight", "Enter", "Tab", "ArrowDown", "Enter", "Tab", "Tab", "Space")
    assert facts(page)["name"] == "(AK)AK"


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


def test_the_extra_tables_colour_the_tesseract(visit, ask, extras):
    page = visit("omaha=AAKKds", file=extras / "all.html")
    assert read(page, "#figure [value^=range]", "each.value.slice(6)") == RANGES
    against = f"'{extras}/omaha_vs_ranges.parquet'"
    hi_lo = f"'{extras}/omaha_hilo_hands.parquet'"
    for option, figures in {
        "range:AA": f"SELECT hand, equity AS figure FROM {against} WHERE opponent = 'AA'",
        "range:5%": f"SELECT hand, equity AS figure FROM {against} WHERE opponent = '5%'",
        "hilo:equity": f"SELECT hand, equity AS figure FROM {hi_lo}",
        "hilo:scoop": f"SELECT hand, win AS figure FROM {hi_lo}",
    }.items():
        page.select_option("#figure", option)
        assert facts(page)["lead"] == percent(dict(ask(figures))["(AK)(AK)"])
        means = dict(
            ask(
                f"""SELECT ranks, weighted_avg(figure, combos) FROM omaha_hands
                    JOIN ({figures}) USING (hand) WHERE figure IS NOT NULL GROUP BY ranks"""
            )
        )
        for rest, text in cells(page, "zoom", "each.title").items():
            mean = means.get("AA" + "".join(sorted(rest, key=oracle.RANKS.index, reverse=True)))
            assert ("no hand" if mean is None else percent(mean)) in text
    expected = ask(f"SELECT equity FROM {against} WHERE hand = '(AK)(AK)'")
    assert [row[1] for row in table_rows(page, "by-ranges")] == [percent(p) for (p,) in expected]
    page = visit("omaha=AAAA&figure=range:AA", file=extras / "all.html")
    assert "cannot be dealt" in page.inner_text(".lead")


def test_a_page_without_the_optional_tables(visit, extras):
    page = visit("flop=Ks7h2d", file=extras / "none.html")
    assert "holdem_flop_equity" in page.inner_text("#notice")
    assert page.is_hidden("#flop") and facts(page)["lead"] == "67.04%"
    assert read(page, "#figure [value^=board]") == []
    page = visit("view=omaha&figure=range:AA", file=extras / "none.html")
    assert "not built" in page.inner_text("#notice")
    assert read(page, "#figure [value^=range], #figure [value^=hilo], #by-ranges") == []
