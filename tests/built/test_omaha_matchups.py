"""omaha_vs_ranges whole, and the first parts of omaha_matchups: the hands with no card over 5."""

import shutil
from dataclasses import replace

import duckdb
import numpy as np
import polars as pl
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.api.queries import find_query
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.engines.choice import choose
from pokertables.engines.task import Task
from pokertables.reading.spots import read_spot
from pokertables.rules.combos import card_masks, suit_classes
from pokertables.rules.games import OMAHA
from released.checks import assert_table_as_released
from running import TABLES, ok, reference, with_omaha_hands

PARTS = 10
LOW_HANDS = "*!" + "!".join("6789TJQKA")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = with_omaha_hands(tmp_path_factory.mktemp("extras"))
    masks, (hand_of, first) = card_masks(OMAHA.deck, 4), suit_classes(OMAHA.deck, 4)
    rows = sum(len(np.unique(hand_of[masks & mask == 0])) for mask in masks[first] if mask < 2**16)
    whole = CATALOG["omaha_matchups"]
    first_parts = replace(whole, rows=rows, storage=whole.storage._replace(parts=PARTS))
    pokertables.build("omaha_vs_ranges", threads=2, tables=built)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(CATALOG, "omaha_matchups", first_parts)
        pokertables.build("omaha_matchups", threads=2, tables=built)
        yield built


@pytest.fixture(scope="module")
def stock(folder):
    with duckdb.connect(folder / "poker.duckdb", read_only=True) as database:
        yield lambda sql, *parameters: database.execute(sql, parameters).fetchall()


def counted(hero, opponent):
    """With no table of matchups to read."""
    return pokertables.equity([hero, opponent], game="omaha", tables=TABLES)


@pytest.mark.parametrize("name", ["omaha_matchups", "omaha_vs_ranges"])
def test_it_is_as_released(folder, name):
    assert_table_as_released(name, folder)


def test_standard_ranges_equal_the_reference(stock):
    for hand, opponent, *counts in map(dict.values, reference("omaha_vs_ranges")):
        sql = """SELECT opponent_combos, wins, ties FROM omaha_vs_ranges
                 WHERE hand = ? AND opponent = ?"""
        assert stock(sql, hand, opponent) == [tuple(map(int, counts))]
    assert stock("SELECT equity FROM omaha_vs_ranges WHERE opponent_combos = 0 GROUP BY 1") == [
        (None,)
    ]


def test_top_and_hand_read_them(folder):
    [best] = pokertables.top("*!AA", "omaha", against="aa**", limit=1, tables=folder)
    assert (best.hand, round(best.equity, 5)) == ("(T9)(76)", 0.45088)
    spot, _ = read_spot(["AKQ,JT9:0.5", "KK"], "", "", "omaha", None, None)
    assert choose(Task(spot, folder)).seconds == 0
    read = pokertables.equity(["AKQ,JT9:0.5", "KK"], game="omaha", tables=folder)
    assert read.equity == pytest.approx(counted("AKQ,JT9:0.5", "KK").equity, abs=1e-12)
    assert "43.55% against AA" in ok("hand", "(JT)(98)", tables=folder)


def test_a_hands_row_of_opponents(stock):
    found = stock("SELECT opponent, win, tie, equity FROM omaha_opponents('5s4s3h2h')")
    for opponent, *figures in found[::4000]:
        expected = counted("5s4s3h2h", opponent + "r" * ("(" not in opponent))
        assert figures == pytest.approx([expected.win[0], expected.tie[0], expected.equity[0]])
    assert [row[3] for row in found] == sorted(row[3] for row in found)


def test_range_against_range(stock):
    hero, opponent = "5432ds,5544:0.25", "AA,5%:0.5,55**ds"
    expected = counted(hero, opponent)
    assert stock("FROM omaha_range_equity(?, ?)", hero, opponent) == [
        pytest.approx((expected.win[0], expected.tie[0], expected.equity[0]), abs=1e-12)
    ]
    by_hand = pokertables.equity_by_hand([hero, opponent], game="omaha", tables=TABLES)
    found = stock("SELECT hand, equity FROM omaha_range_equity_by_hand(?, ?)", hero, opponent)
    assert dict(found) == pytest.approx({row.hand: row.equity for row in by_hand}, abs=1e-12)


@pytest.mark.parametrize(
    ("hero", "opponent", "message"),
    [
        ("5s4s**", "AA", "tells suits apart"),
        ("5432", "AA,AsAh**:0.5", "tells suits apart"),
        ("5555", "55", "is impossible"),
        ("5432", "ZZ", "'ZZ'"),
    ],
)
def test_what_the_table_cannot_answer_is_refused(stock, hero, opponent, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        stock("SELECT count(*) FROM omaha_range_equity(?, ?)", hero, opponent)


def test_a_missing_table_says_how_to_build_it(tmp_path):
    pokertables.build("omaha_hands", tables=with_omaha_hands(tmp_path))
    with duckdb.connect(tmp_path / "poker.duckdb", read_only=True) as database:
        for call in ("omaha_opponents('AAKK')", "omaha_range_equity('AAKK', 'QQ')"):
            with pytest.raises(duckdb.Error, match="pokertables build omaha_matchups"):
                database.sql(f"SELECT count(*) FROM {call}").fetchall()
    with pytest.raises(PokerTablesError, match="pokertables build omaha_vs_ranges"):
        pokertables.query("omaha_calling_hands", tables=tmp_path)


def test_wide_ranges_are_read_from_the_parts(folder, tmp_path):
    def by_hand(tables):
        rows = pokertables.equity_by_hand([LOW_HANDS, "50%"], game="omaha", tables=tables)
        return {row.hand: row.equity for row in rows}

    moved = shutil.copytree(folder, tmp_path / "moved")
    assert by_hand(moved) == pytest.approx(by_hand(TABLES), abs=1e-12)
    (moved / "omaha_matchups/part-009.parquet").write_bytes(b"spoiled")
    with pytest.raises(PokerTablesError, match="damaged"):
        by_hand(moved)


def test_the_bytes_are_the_same_on_one_thread(folder, tmp_path):
    again = shutil.copytree(folder, tmp_path / "again")
    pokertables.build("omaha_matchups", force=True, threads=1, tables=again)
    first, second = (sorted(each.glob("omaha_matchups/*")) for each in (folder, again))
    assert len(first) == PARTS
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


def test_the_mirror_check_notices_one_count(folder):
    [_, mirror] = CATALOG["omaha_matchups"].invariants
    parts = pokertables.scan("omaha_matchups", folder)
    both = parts.filter(pl.col("opponent_id") <= pl.col("hand_id").max()).collect()
    spoiled = both.with_columns(wins=pl.col("wins") + (pl.int_range(pl.len()) == 500))
    with duckdb.connect() as database:
        database.register("omaha_hands", pokertables.load("omaha_hands", folder))
        for rows, violations in ((both, 0), (spoiled, 1)):
            database.register("omaha_matchups", rows)
            assert len(database.sql(mirror.violations).fetchall()) == violations


def test_the_named_queries(folder, stock):
    best, worst = pokertables.query("omaha_best_and_worst", hand="5432r", top=1, tables=folder)
    assert [(worst.equity, best.equity)] == stock(
        "SELECT min(equity), max(equity) FROM omaha_opponents('5432')"
    )
    calls = pokertables.query(
        "omaha_calling_hands", against="aaxx", pot=110, price=90, tables=folder
    )
    assert {row.hand for row in calls} == {
        hand
        for (hand,) in stock(
            "SELECT hand FROM omaha_vs_ranges WHERE opponent = 'AA' AND equity >= 0.45"
        )
    }
    assert calls[-1].ev == pytest.approx(200 * calls[-1].equity - 90) and calls[-1].ev >= 0
    assert stock(find_query("omaha_calling_hands").sql)
    # Only the rows of the narrower range are read, and the first parts have all of these.
    low = "5544,5432ds:0.5"
    others = pokertables.query("omaha_calling_hands", against=low, price=0, tables=folder)
    expected = pokertables.equity_by_hand(["*", low], game="omaha", tables=TABLES)
    assert {row.hand: row.equity for row in others} == pytest.approx(
        {row.hand: row.equity for row in expected}, abs=1e-12
    )


def test_holdem_calls_from_the_pot_and_the_price():
    def calls(**parameters):
        return pokertables.query("holdem_calling_hands", tables=TABLES, **parameters)

    priced = calls(pot=110, price=90)
    assert [row[:3] for row in priced] == [row[:3] for row in calls(equity="45%")]
    assert priced[0].ev == pytest.approx(200 * priced[0].equity - 90)
    with pytest.raises(PokerTablesError, match="both the pot and the price"):
        calls(pot=110)
