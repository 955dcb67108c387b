"""The figures that the explorer shows, in two browsers, compared with SQL."""

import random
import re
from itertools import permutations

import polars as pl
import pytest
from playwright.sync_api import expect

import oracle
from browsers import (
    PAGE,
    cells,
    facts,
    percent,
    pick,
    picked,
    pictured,
    read,
    table_rows,
)
from pokertables.explorer.data import explorer_data
from pokertables.explorer.page import NEEDS, OPTIONAL, render
from running import TABLES

RANGES = ["AA", "KK", "QQ", "AA,KK", "5%", "10%", "15%", "20%", "30%", "50%"]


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


def cell_figure(chance):
    if 0 < chance < 0.01:
        return "<.01" if chance < 0.00005 else f"{100 * chance:.2f}"
    return ">99.9" if 0.9995 <= chance < 1 else f"{100 * chance:.1f}"


def chart(page):
    return cells(page, "holdem-grid", "each.children[1].textContent")


def tesseract_colours(page, left, top, side):
    """The distinct opaque colours in a square of the picture."""
    # Read a copy: Chromium warns in the console when one canvas is read twice.
    return page.evaluate(
        """([left, top, side]) => {
            const copy = new OffscreenCanvas(side, side).getContext("2d");
            copy.drawImage(tesseract, -left, -top);
            const { data } = copy.getImageData(0, 0, side, side), colours = new Set();
            for (let at = 0; at < data.length; at += 4)
                if (data[at + 3] === 255) colours.add(`rgb(${data.slice(at, at + 3).join(", ")})`);
            return [...colours];
        }""",
        [left, top, side],
    )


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
    colour = cells(page, "zoom", "each.style.backgroundColor")["98"]
    assert tesseract_colours(page, 3 * 14 + 6, 4 * 14 + 5, 1) == [colour]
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


def test_the_panel_leads_with_the_figure_of_the_chart(visit):
    page = visit("figure=against:qq")
    page.click("#holdem-grid [value=AKo]")
    assert read(page, ".facts dt")[0] == "Equity against QQ"
    assert [facts(page)["lead"], facts(page)["equity"]] == ["43.24%", "65.32%"]
    page = visit("omaha=AATTds&figure=equity:3")
    assert "±" in page.inner_text(".lead")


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


def test_equal_values_get_one_colour(visit):
    page = visit("omaha=AATTss&figure=hit:backdoor_flush_draw&shape=single_suited")
    assert len(tesseract_colours(page, 0, 0, 181)) == 1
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
