"""The explorer with all of its optional tables, and with none."""

import oracle
from browsers import RANGES, cells, choose, facts, in_one_browser, percent, read, table_rows
from pokertables.explorer.data import explorer_data
from pokertables.explorer.page import NEEDS, render
from running import TABLES


@in_one_browser
def test_the_extra_tables_colour_the_tesseract(visit, ask, extras):
    page = visit("omaha=AAKKds")
    assert read(page, "#figure [value^=range]", "each.value.slice(6)") == RANGES
    against = f"'{extras}/omaha_vs_ranges.parquet'"
    hi_lo = f"'{extras}/omaha_hilo_hands.parquet'"
    for option, figures in {
        "range:AA": f"SELECT hand, equity AS figure FROM {against} WHERE opponent = 'AA'",
        "range:5%": f"SELECT hand, equity AS figure FROM {against} WHERE opponent = '5%'",
        "hilo:equity": f"SELECT hand, equity AS figure FROM {hi_lo}",
        "hilo:scoop": f"SELECT hand, win AS figure FROM {hi_lo}",
    }.items():
        choose(page, figure=option)
        assert facts(page)["lead"] == percent(dict(ask(figures))["(AK)(AK)"])
        best = ask(f"SELECT hand FROM ({figures}) ORDER BY figure DESC LIMIT 10")
        assert read(page, "#list b") == [hand for (hand,) in best]
        means = dict(
            ask(
                f"""SELECT ranks, weighted_avg(figure, combos) FROM omaha_hands
                    JOIN ({figures}) USING (hand) WHERE figure IS NOT NULL GROUP BY ranks"""
            )
        )
        for rest, text in cells(page, "zoom", "each.title").items():
            mean = means.get("AA" + "".join(sorted(rest, key=oracle.RANKS.index, reverse=True)))
            assert ("leaves the opponent no combo" if mean is None else percent(mean)) in text
    expected = ask(f"SELECT equity FROM {against} WHERE hand = '(AK)(AK)'")
    assert [row[1] for row in table_rows(page, "by-ranges")] == [percent(p) for (p,) in expected]
    page = visit("omaha=AAAK&figure=range:AA")
    for text in (page.inner_text(".lead"), cells(page, "zoom", "each.title")["AK"]):
        assert "leaves the opponent no combo" in text
    assert table_rows(page, "by-ranges")[0] == ["AA", "–"]
    assert table_rows(page, "categories")[-1] == ["High card", "0.00%", "0.00%", "0.00%"]
    assert cells(page, "zoom", "each.textContent")["AK"] == "–"
    assert visit("figure=hilo:equity").is_visible("#tesseract")


@in_one_browser
def test_a_page_without_the_optional_tables(visit, tmp_path):
    file = tmp_path / "none.html"
    data = explorer_data(TABLES, [*NEEDS, "holdem_push_fold"])
    file.write_text(render(data), encoding="utf-8")
    page = visit("seats=6", file=file)
    for text in read(page, "#notice, #chart-note"):
        assert text.endswith("pokertables build holdem_push_fold_seats")
    assert read(page, "#seats option") == ["2"]

    file.write_text(render(data | {"pushFold": []}), encoding="utf-8")
    page = visit("flop=Ks7h2d", file=file, afresh=True)
    assert "holdem_flop_equity" in page.inner_text("#notice")
    assert page.is_hidden("#flop") and facts(page)["lead"] == "67.04%"
    assert read(page, "#figure [value^=board], nav [value=push-fold]") == []
    assert "holdem_push_fold" in visit("view=push-fold", file=file).inner_text("#notice")
    page = visit("view=omaha&figure=range:AA", file=file)
    assert "not built" in page.inner_text("#notice")
    assert read(page, "#figure [value^=range], #figure [value^=hilo], #by-ranges") == []
