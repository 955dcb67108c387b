"""The figures that the explorer shows, in two browsers, compared with SQL."""

import random

import pytest
from playwright.sync_api import expect

import oracle
from browsers import (
    PAGE,
    box,
    cell_figure,
    cells,
    choose,
    click,
    facts,
    in_one_browser,
    percent,
    pick,
    picked,
    pictured,
    read,
    table_rows,
)
from explorer_model import cards, ranking
from running import TABLES


@pytest.fixture
def explorer():
    return PAGE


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
        assert file.stat().st_size < 10_000_000
        assert "://" not in file.read_text(encoding="utf-8")


@in_one_browser
def test_the_holdem_chart_shows_the_tables(glance, ask):
    page = glance()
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
        choose(page, figure=option, **({"opponent": "QQ"} if option == "against:" else {}))
        expected = ask(f"SELECT hand, {figure} FROM {source}")
        assert chart(page) == {hand: cell_figure(p) for hand, p in expected}
        assert facts(page)["lead"] == percent(dict(expected)["AKs"])
        assert ("±" in read(page, "#caption")[0]) == (option == "equity:9")


def test_the_slider_and_dead_cards(visit, ask):
    page = visit()
    page.fill("#top", "15")
    lit = read(page, "#holdem-grid button:not(.out)", "each.value")
    assert set(lit) == {hand for (hand,) in ask("SELECT hand FROM holdem_range('15%')")}
    pick(page, "dead", "AhKh2c2c")
    live = dict(
        ask(
            """SELECT hand, count(*) FROM holdem_range('*', dead := 'AhKh')
               JOIN holdem_hands h USING (hand) GROUP BY hand, h.equity
               QUALIFY sum(count(*)) OVER (ORDER BY h.equity DESC) <= 0.15 * 1225"""
        )
    )
    shown = cells(
        page, "holdem-grid", "!each.matches('.out') && parseInt(each.children[2].innerText)"
    )
    assert {hand: combos for hand, combos in shown.items() if combos} == live
    assert f"{len(live)} hands, {sum(live.values())} of 1,225 combos" in page.inner_text("#shown")
    click(page, "#holdem-grid [value=AKo]")
    assert page.inner_text(".combos").split() == ["Live", "combos", "6", "of", "12"]
    click(page, "#dead .link")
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


def test_holdem_breakdowns(glance, ask):
    page = glance()
    for hand in ("AA", "JTs", "72o", "22"):
        click(page, f"#holdem-grid [value='{hand}']")
        assert_breakdown(page, ask, "holdem", hand)


def test_picking_four_cards(glance, ask):
    page, rng = glance("view=omaha"), random.Random(0)
    for four in [[0, 1, 2, 3], [51, 50, 49, 48], *(rng.sample(range(52), 4) for _ in range(5))]:
        pick(page, "picked", oracle.spelled(four))
        assert_breakdown(page, ask, "omaha", oracle.hand_name(four))
        inside = ask(
            """SELECT hand, equity FROM holdem_combos JOIN holdem_hands USING (hand)
               WHERE card_mask & ? = card_mask ORDER BY equity DESC""",
            oracle.mask(four),
        )
        expected = [[hand, percent(equity)] for hand, equity in inside]
        assert [row[2:] for row in table_rows(page, "two-card-hands")] == expected


def test_zooming_and_filtering_the_tesseract(visit, ask):
    page = visit("view=omaha")
    choose(page, shape="double_suited", figure="hit:wrap", top=30)
    block = page.locator("#blocks [value=TJ]")
    cell = block.bounding_box()["width"] / 14
    block.click(position={"x": 7 * cell, "y": 6 * cell})
    assert page.inner_text("#suitings-title").startswith("JT98")

    chosen = """(SELECT ranks, combos, suit_shape, f.probability
            FROM omaha_hands JOIN omaha_flop_hits f USING (hand) WHERE feature = 'wrap'
            QUALIFY sum(combos) OVER (ORDER BY f.probability DESC) <= 0.3 * 270725) AS f
        WHERE suit_shape = 'double_suited'"""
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
    page.select_option("#figure", "equity:1")
    assert_breakdown(page, ask, "omaha", "(J2)(T2)")


@in_one_browser
def test_every_omaha_hand_is_listed_and_is_under_its_cell(glance, ask):
    cell_texts, offered, listed = glance("view=omaha").evaluate(
        """() => {
            const cells = [], offered = [], texts = (of) => [...of].map((each) => each.textContent);
            for (let a = 0; a < 13; a++) for (let b = a; b < 13; b++) {
                blocks.children[13 * a + b].click();
                cells.push(...[...zoom.children].map((cell) => cell.title));
                const ranks = document.getElementById("suitings-title").textContent.slice(0, 4);
                offered.push([ranks, [...suitings.children].map((chip) => texts(chip.children))]);
            }
            const listed = [];
            do {
                more.click();
                listed.push(...[...list.children].map((chip) => texts(chip.children).join(" ")));
            } while (more.ariaDisabled === "false");
            return [cells.join("\\n"), offered, listed.join("\\n")];
        }"""
    )
    hands = ask(
        """SELECT ranks, hand, equity, rank() OVER (ORDER BY equity DESC) FROM omaha_hands
           ORDER BY equity_rank"""
    )
    assert listed.split("\n") == [f"{rank:,} {hand} {percent(p)}" for _, hand, p, rank in hands]
    for ranks, chips in offered:
        assert chips == [[hand, percent(p)] for its, hand, p, _ in hands if its == ranks]
    means = ask(
        "SELECT ranks, weighted_avg(equity, combos), sum(combos) FROM omaha_hands GROUP BY 1"
    )
    assert {("".join(sorted(c[:4])), c[6:].rstrip("s")) for c in cell_texts.split("\n")} == {
        ("".join(sorted(ranks)), f"{percent(mean)} over {n} combo") for ranks, mean, n in means
    }


def test_the_panel_leads_with_the_figure_of_the_chart(glance):
    page = glance("figure=against:qq")
    click(page, "#holdem-grid [value=AKo]")
    assert read(page, ".facts dt")[0] == "Equity against QQ"
    assert [facts(page)["lead"], facts(page)["equity"]] == ["43.24%", "65.32%"]
    page = glance("omaha=AATTds&figure=equity:3")
    assert "±" in page.text_content(".lead")


def test_the_pictured_hand_is_live(glance):
    assert pictured(glance("holdem=AKs&dead=As")) == "A♥K♥"
    assert pictured(glance("holdem=AcKc&dead=As")) == "A♣K♣"
    assert pictured(glance("holdem=AA&dead=As&flop=Ah7c2d")) == "A♦A♣"
    assert pictured(glance("holdem=AA&dead=AsAhAd")) == "AA"


def test_equal_values_get_one_colour(glance):
    page = glance("omaha=AATTss&figure=hit:backdoor_flush_draw&shape=single_suited")
    assert len(tesseract_colours(page, 0, 0, 181)) == 1
    assert read(page, "#ticks span") == [f"Every cell is {facts(page)['lead']}"]


def test_the_legend_marks_its_ends(glance):
    def ticks(link):
        return read(glance(link), "#ticks span")

    assert ticks("")[::4] == ["32.3%", "85.2%"]
    assert [label[0] for label in ticks("view=omaha")[::4]] == ["≤", "≥"]
    assert len(set(ticks("figure=river:royal_flush"))) == 5
    assert ticks("top=1&without=K") == ["Every cell is 85.20%"]
    assert ticks("top=1&without=AK") == ["No hand is shown"]


def test_the_readout_follows_the_figure(visit):
    page = visit("view=omaha")
    page.hover("#blocks [value=JT]")
    before = page.inner_text("#pointed")
    page.evaluate("location.hash = 'view=omaha&figure=hit:wrap'")
    expect(page.locator("#pointed")).not_to_have_text(before)
    assert page.inner_text("#pointed")[:5] == before[:5]
    page.hover("h1")
    assert page.inner_text("#pointed").startswith("A cell is")


def test_the_menu_offers_only_what_can_happen(glance, ask):
    for game in ("holdem", "omaha"):
        offered = read(glance(f"view={game}"), "#figure [value^=hit]", "each.value.slice(4)")
        possible = ask(f"SELECT DISTINCT feature FROM {game}_flop_hits WHERE flops > 0")
        assert set(offered) == {feature for (feature,) in possible}
    page = glance("view=omaha&figure=hit:wrap")
    click(page, "nav [value=holdem]")
    assert read(page, "#figure", "each.value") == ["equity:1"]


def test_the_bars_of_what_beats_it_share_a_scale(glance, ask, value):
    longest = value("SELECT max(beaten_by_probability) FROM holdem_showdowns")
    for hand in ("AA", "72o"):
        widths = read(glance(f"holdem={hand}"), "#beaten-by i", "parseFloat(each.style.width)")
        chances = ask(
            """SELECT beaten_by_probability FROM holdem_showdowns WHERE hand = ?
               ORDER BY category_rank DESC""",
            hand,
        )
        assert widths == pytest.approx([100 * p / longest for (p,) in chances], abs=0.001)


def equities_on(flop):
    return ranking(TABLES, "holdem", "equity:1", cards(flop)).values


@in_one_browser
def test_each_hand_on_a_flop(visit, glance):
    page, rng = visit(), random.Random(0)
    pick(page, "flop", "7d2cKc")
    assert page.input_value("#figure") == "board:"
    assert facts(page)["lead"] == percent(equities_on("7d2cKc")["AKs"])
    click(page, "#flop .link")
    page.select_option("#figure", "board:")
    assert len(picked(page, "flop")) == 3

    drawn = [oracle.spelled(rng.sample(range(52), 3)) for _ in range(8)]
    for flop in ["AcAdAh", "QdJdTd", "8c8h3c", "3h8c8d", *drawn]:
        expected = {hand: cell_figure(p) for hand, p in equities_on(flop).items()}
        assert chart(glance(f"flop={flop}")) == {"AA": "–"} | expected
    assert "169 hands, 1,176 of 1,176" in visit("flop=Ks7h2d").inner_text("#shown")
    pick(page, "dead", "Ks")
    assert picked(page, "flop") == {"7h", "2d"}
    assert page.inner_text("#notice") == "K♠ is dead, and so not on the flop."


def test_a_flop_ranks_and_filters_by_its_own_figure(glance):
    page = glance("flop=Ks7h2d&top=15&holdem=22")
    lit = read(page, "#holdem-grid button:not(.out)", "each.value")
    assert "22" in lit and "QJs" not in lit and facts(page)["rank"] == "3"


def test_a_combo_has_its_own_figure_on_a_flop(glance):
    page = glance("flop=Qs7s2s&holdem=54s")
    assert [pictured(page), facts(page)["lead"]] == ["54", "34.47%"]
    click(page, "#combo-list [value='5s4s']")
    shown = facts(page)
    assert [pictured(page), shown["lead"], shown["average"]] == ["5♠4♠", "88.42%", "34.47%"]
    assert facts(glance("flop=Qs7s2s&holdem=54s&dead=5s"))["lead"] == "16.48%"


def test_what_cannot_be_dealt_has_no_figure(glance):
    for link, cause in [
        ("holdem=AA&dead=AsAhAd", "A♠ A♥ A♦ dead"),
        ("holdem=AsKs&flop=Ks7h2d", "K♠ on the flop"),
    ]:
        page = glance(link)
        assert read(page, ".facts dd") == [f"Cannot be dealt{cause}"]
        assert read(page, "#details table") == []
    assert set(chart(glance("figure=against:AA&dead=AsAhAd")).values()) == {"–"}
    notes = read(glance("holdem=AA&dead=As"), ".lead, .wins, #caption, #details h2")
    assert len(notes) == 7 and all("ignores dead A♠" in note for note in notes)


@in_one_browser
def test_a_combo_that_blocks_the_opponent_has_no_figure(glance):
    link = "figure=against:AKs&dead=AsAhAd"
    page = glance(f"{link}&holdem=KcQc&pinned=KQs")
    assert read(page, ".selected .lead dd") == ["–leaves the opponent no combo"]
    assert [facts(page)["rank"], facts(page, "pinned")["lead"]] == ["–", "28.57%"]
    assert facts(glance(f"{link}&holdem=KhQh"))["lead"] == "28.57%"
    # The usual picture of KQs is in spades.
    assert "K♠" not in pictured(glance("figure=against:AKs&dead=AcAhAd&holdem=KQs"))


@in_one_browser
def test_top_says_what_a_tie_does_to_it(glance):
    for game, feature, top in [("omaha", "flush_draw", 10), ("holdem", "flush_draw", 15)]:
        ranked = ranking(TABLES, game, f"hit:{feature}")
        tied = [hand for hand, rank in ranked.ranks.items() if rank == 1]
        page = glance(f"figure=hit:{feature}&top={top}&{game}={tied[0]}")
        note, shown, outside, rank = read(page, "#chart-note, #shown, .hand .mark, .rank small")
        assert shown.startswith(f"{len(tied):,} hands") and f"has {len(tied):,} hands" in note
        assert outside == "" and rank.endswith(f"; {len(tied):,} hands tie")
    assert read(glance("figure=hit:flush_draw&top=50"), "#chart-note") == [
        "Top 50% keeps only 23.5%: the next 91 hands tie, and would make it 100.0%."
    ]
    assert read(glance("top=15"), "#chart-note") == [""]


@in_one_browser
def test_the_lists_of_best_and_worst_hands(glance, visit, ask):
    def listed():
        return read(page, "#list button", "[...each.children].map(part => part.textContent)")

    rows = ask(
        """SELECT format('{:,}', rank() OVER (ORDER BY equity DESC)), hand, equity, ranks
           FROM omaha_hands ORDER BY equity_rank"""
    )
    best = [[rank, hand, percent(equity)] for rank, hand, equity, ranks in rows if "A" not in ranks]
    page = glance("view=omaha&without=A")
    for button, expected in [
        ("#earlier", best[:10]),
        ("#more", best[:100]),
        ("#more", best[100:200]),
        ("#earlier", best[:100]),
        ("#list-ends [value=worst]", best[::-1][:10]),
        ("#more", best[::-1][:100]),
    ]:
        click(page, button)
        assert listed() == expected
    assert read(page, "#list-note")[0].startswith(f"1 to 100 of {len(best):,}; lowest figure")
    assert len(read(glance("view=omaha&without=A&list=worst"), "#list button")) == 10
    page = visit("view=omaha&list=worst")
    page.focus("#more")
    for key in ("Enter", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert facts(page)["name"] == rows[-2][1]


def test_a_click_on_the_tesseract_opens_the_cell_that_the_readout_names(visit):
    page, rng = visit("view=omaha"), random.Random(0)
    page.evaluate(
        """() => {
            window.named = [];
            blocks.addEventListener("pointerdown", () => named.push(pointed.textContent));
            blocks.addEventListener("click", () => named.push(zoom.querySelector(
                "[aria-pressed=true]").title));
        }"""
    )
    edges = box(page, "#blocks")
    for _ in range(8):
        # A click's own place is rounded down, which loses most just below a whole pixel.
        x, y = (int(edges[side]) + rng.randrange(5, 400) + 0.95 for side in ("left", "top"))
        page.mouse.click(x, y)
    named = page.evaluate("named.splice(0)")
    assert len(named) == 16 and named[::2] == named[1::2]


@in_one_browser
def test_a_pinned_omaha_hand_is_marked_on_the_chart(glance):
    def marked(link):
        buttons = ":is(.boards, #list) .pinned"
        return read(glance(link), buttons, "`${each.parentNode.id} ${each.value}`")

    assert marked("omaha=7632r&pinned=(KQ)(JT)") == ["blocks KQ"]
    assert marked("omaha=KQ32r&pinned=(KQ)(JT)") == ["blocks KQ", "zoom JT", "zoom TJ"]
    assert {"suitings (AJ)(AT)", "list (AJ)(AT)"} < set(marked("view=omaha&pinned=(AJ)(AT)"))


@pytest.mark.parametrize(
    ("game", "first", "second"), [("holdem", "QQ", "AKo"), ("omaha", "AsAhTsTh", "9c8c7d6d")]
)
def test_a_pinned_hand_stands_beside_the_selected_one(visit, glance, game, first, second):
    tables = ("by-opponents", "categories", "beaten-by")

    def shown(page):
        widths = read(page, "#beaten-by i", "each.style.width")
        return facts(page), widths, [row for name in tables for row in table_rows(page, name)]

    alone = shown(glance(f"{game}={second}&figure=equity:2"))
    page = visit(f"{game}={first}&figure=equity:2")
    pinned = shown(page)
    click(page, "#pin")
    choose(page, find=second)
    selected, widths, rows = shown(page)
    assert [selected, facts(page, "pinned")] == [alone[0], pinned[0]]
    assert [widths[::2], widths[1::2]] == [alone[1], pinned[1]]
    assert rows == [mine + its[1:] for mine, its in zip(alone[2], pinned[2], strict=True)]
    assert len(set(read(page, "#beaten-by .bar span", "each.offsetWidth"))) == 1
    click(page, "#pin")
    assert shown(page) == alone
