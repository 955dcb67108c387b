"""`holdem_three_way`, and the equities and three-handed solutions that read it."""

import re
import shlex
from itertools import permutations

import duckdb
import numpy as np
import pytest

import plain_push_fold as plain
import pokertables
from pokertables.catalog.tables import TABLES as CATALOG
from running import ROOT, ok, reference
from three_way_folder import with_three_way

NAME = "holdem_three_way"
THREE_HANDED = [row for row in reference("push_fold") if row["btn_push"]]


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return with_three_way(tmp_path_factory)


@pytest.fixture(scope="module")
def db(tables):
    with pokertables.connect(tables) as connection:
        yield connection


@pytest.fixture(scope="module")
def table(db):
    return plain.chances_of_three(db)


def test_reference_rows_are_stored_and_found_in_any_order(db):
    for row in reference(NAME):
        hands, *counts = [*row.values()][:3], *map(int, [*row.values()][3:])
        where = "WHERE hand1 = ? AND hand2 = ? AND hand3 = ?"
        stored = db.execute(f"SELECT {', '.join(row)} FROM {NAME} {where}", hands).fetchall()
        assert stored == [(*hands, *counts)]

    row = reference(NAME)[0]
    for seats in permutations(range(3)):
        given = [("kk", "KAs", "AA")[seat] for seat in seats]
        [found] = db.sql("FROM three_way(?, ?, ?)", params=given).pl().to_dicts()
        for order in plain.ORDERS:
            assert found[f"places_{''.join(order[s] for s in seats)}"] == int(
                row[f"places_{order}"]
            )
        for number, seat in enumerate(seats, 1):
            assert found[f"hand{number}"] == row[f"hand{seat + 1}"]
            won = [(int(row[f"places_{o}"]), o.count("1")) for o in plain.ORDERS if o[seat] == "1"]
            share = sum(deals / sharing for deals, sharing in won) / 36 / 1_370_754
            assert found[f"equity{number}"] == pytest.approx(share, abs=1e-12)


def test_the_macro_refuses_suits_and_has_no_row_for_six_aces(db):
    assert db.sql("FROM three_way('AA', 'AA', 'AA')").fetchall() == []
    assert db.sql("SELECT combos FROM three_way('AA', '72o', 'AA')").fetchall() == [(72,)]
    for hand, cause in [("AsKs", "names suits"), ("AK", "not one Hold'em hand")]:
        with pytest.raises(duckdb.InvalidInputException, match=cause):
            db.execute("FROM three_way('QQ', ?, 'JJ')", [hand]).fetchall()


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("orders add up", "places_111 + 1 AS places_111"),
        ("numbered and named", "'72o' AS hand3"),
        ("holdem_matchups", "places_123 + 1 AS places_123, places_132 - 1 AS places_132"),
        ("holdem_multiway", "places_123 + 9999 AS places_123, places_213 - 9999 AS places_213"),
    ],
)
def test_each_invariant_holds_and_sees_a_fault(db, claim, fault):
    [sql] = [each.violations for each in CATALOG[NAME].invariants if claim in each.claim]
    assert db.sql(sql).fetchall() == []
    one_row = "hand1 = '88' AND hand2 = 'QJs' AND hand3 = 'A2o'"
    spoiled = f"""WITH {NAME} AS (SELECT * REPLACE ({fault}) FROM poker.main.{NAME} WHERE {one_row}
        UNION ALL FROM poker.main.{NAME} WHERE NOT ({one_row}))"""
    assert db.sql(f"{spoiled} FROM ({sql})").fetchall()


@pytest.fixture(scope="module")
def without(tmp_path_factory):
    """With no tables, narrow ranges are counted deal by deal."""
    return tmp_path_factory.mktemp("none")


@pytest.mark.parametrize("players", [["AKs,QQ:0.3", "AA", "KK,AKs:0.5"], ["76s", "AKs", "76s"]])
def test_narrow_ranges_equal_a_count_of_their_deals(tables, without, players):
    chips = {"put_in": [50, 20, 80, 5], "dead_money": 3}
    found, counted = (pokertables.equity(players, **chips, tables=f) for f in (tables, without))
    assert found.method == counted.method == "exact"
    for figure in ("win", "tie", "equity", "ev"):
        assert getattr(found, figure) == pytest.approx(getattr(counted, figure), abs=1e-11)
    found, counted = (pokertables.equity_by_hand(players, tables=f) for f in (tables, without))
    assert [row[:2] for row in found] == [row[:2] for row in counted]
    np.testing.assert_allclose([row[2:5] for row in found], [row[2:5] for row in counted])


def test_wide_ranges_are_exact(tables, table):
    players, (hands, chances) = ["60%", "22+,A2+:0.25", "random"], table
    weights = []
    for player in players:
        held = pokertables.parse_range(player, tables=tables).to_frame()
        by_hand = dict(held.select("hand", "weight").iter_rows())
        weights.append(np.array([by_hand.get(hand, 0) for hand in hands]))
    met = {order: cube @ weights[2] @ weights[1] @ weights[0] for order, cube in chances.items()}

    def share(seat, among):
        best = {o: [s for s in among if o[s] == min(o[s] for s in among)] for o in met}
        return sum(met[o] / len(best[o]) for o in met if seat in best[o]) / sum(met.values())

    found = pokertables.equity(players, put_in=[30, 10, 30], tables=tables)
    assert found.method == "exact"
    assert found.equity == pytest.approx([share(seat, range(3)) for seat in range(3)], abs=1e-12)
    expected = [30 * share(seat, range(3)) + 40 * share(seat, (0, 2)) for seat in range(3)]
    assert found.ev == pytest.approx(expected, abs=1e-10)


def test_a_range_that_names_suits_is_not_read_as_whole_hands(tables, without):
    players = ["AsKs,AhKh", "QQ", "JsTs,JdTd"]
    found, counted = (pokertables.equity(players, tables=f) for f in (tables, without))
    assert found.equity == pytest.approx(counted.equity, abs=1e-12)


def test_ranges_that_cannot_be_dealt_are_refused(tables):
    with pytest.raises(pokertables.PokerTablesError, match="cannot be dealt"):
        pokertables.equity(["AA", "AA", "AKs"], tables=tables)


@pytest.mark.parametrize("row", THREE_HANDED, ids=lambda row: row["stacks"])
def test_reference_solutions(tables, table, row):
    spot = plain.reference_spot(row)
    found = pokertables.push_fold(**spot, tables=tables)
    plain.assert_right(found, table, **spot)
    # Unlike heads-up for chips, good solutions differ in their values too.
    assert found.ev == pytest.approx([*map(float, row["ev"].split())], abs=0.003)
    shares = {decision: held.weights.mean() for decision, held in found.ranges.items()}
    expected = {name: float(row[name]) for name in [*row][5:]}
    if expected["btn_push"] == 1:
        # The reference supposes no particular hands for a fold that never happens. We take any two.
        slip = pokertables.push_fold(**spot, fixed={"btn_push": "*:0.5"}, tables=tables).ranges
        expected |= {name: slip[name].weights.mean() for name in ("sb_push", "bb_call_sb")}
    assert shares == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    "spot",
    [
        {"stacks": [12, 5, 8], "big_blind_ante": 1, "fixed": {"btn_push": "22+,A2+:0.7"}},
        {"stacks": [8, 8, 8], "payouts": [50, 30, 20]},
        # At and under the blinds.
        {"stacks": [0.7, 4, 6], "payouts": [50, 30, 20], "other_stacks": [3]},
        {"stacks": [0.1, 0.55, 1.3], "ante": 0.125, "big_blind_ante": 1},
        {"stacks": [6, 0.5, 1]},
        {"stacks": [6, 6, 0.3], "payouts": [65, 35]},
    ],
    ids=str,
)
def test_a_plain_best_response_agrees(tables, table, spot):
    plain.assert_right(pokertables.push_fold(**spot, tables=tables), table, **spot)


def test_the_manuals_examples_print_what_is_shown(tables, tmp_path):
    page = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("tournaments", "recipes"))
    for name, content in re.findall(r"(?ms)^```\w+ (\S+)\n(.*?)^```", page):
        (tmp_path / name).write_text(content, encoding="utf-8")
    blocks = re.findall(r"(?ms)^```shell-session\n(.*?)^```", page)
    examples = re.findall(
        r"(?ms)^\$ pokertables ((?:\"[^\"]*\"|[^\"\n])*)\n(.*?)(?=^\$ |\Z)", "".join(blocks)
    )
    assert len(examples) >= 3
    for command, shown in examples:
        printed = ok(*shlex.split(command), tables=tables, cwd=tmp_path)
        if "Simulated" not in shown:
            assert printed == shown
            continue
        # Another processor rounds otherwise, and then deals other cards.
        found, expected = (
            {name: float(share) for name, share in re.findall(r"(\w+_\w+)\W+([\d.]+)%", each)}
            for each in (printed, shown)
        )
        assert expected and found == pytest.approx(expected, abs=4)
