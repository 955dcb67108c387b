"""`turns` and `rivers`, the first parts of the streets' tables, and the manual's recipes."""

import json
import re
import shlex
from dataclasses import replace

import duckdb
import numpy as np
import openpyxl
import pyarrow.parquet as pq
import pytest

import oracle
import pokertables
from pokertables.catalog import streets
from pokertables.catalog.boards import result_invariants
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.rules.games import HOLDEM
from running import ROOT, TABLES, ok

PAGE = (ROOT / "docs/streets.md").read_text("utf-8")
# By table: the boards in a row group and in a part, and the parts that are built.
SLICES = {
    "holdem_turn_equity": (32, 96, 2),
    "holdem_river_equity": (64, 256, 2),
    "omaha_flop_equity": (1, 3, 2),
}
WHOLE = {name: (streets._CUTS[name], CATALOG[name]) for name in SLICES}
# The table, its macro for a combo, and the cards in a hand and on a board.
STREETS = [
    ("holdem_turn_equity", "combo_on_turn", 2, 4),
    ("holdem_river_equity", "combo_on_river", 2, 5),
    ("omaha_flop_equity", "omaha_combo_on_flop", 4, 3),
]


def long_block(language):
    """An example that takes too long, or too many tables, to be run as it stands."""
    return re.search(rf"(?ms)^```{language}\n(.*?)^```", PAGE)[1]


def steps(plan):
    if isinstance(plan, dict):
        yield from [plan] * ("extra_info" in plan)
        plan = list(plan.values())
    for each in plan if isinstance(plan, list) else ():
        yield from steps(each)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("streets")
    with pytest.MonkeyPatch.context() as patch:
        for name, (in_group, in_part, parts) in SLICES.items():
            whole = CATALOG[name]
            combos = whole.storage.row_group_rows // streets._CUTS[name][0]
            storage = whole.storage._replace(parts=parts, row_group_rows=in_group * combos)
            rows = parts * in_part * combos
            patch.setitem(CATALOG, name, replace(whole, rows=rows, storage=storage))
            patch.setitem(streets._CUTS, name, (in_group, in_part))
        pokertables.build(list(SLICES), threads=2, tables=built)
        yield built


@pytest.fixture(scope="module")
def stock(folder):
    with duckdb.connect(folder / "poker.duckdb", read_only=True) as database:
        yield lambda sql, *parameters: database.execute(sql, parameters).fetchall()


def deals(stock, table, hole, board, count):
    """In any suits, on the boards that are built."""
    street, chance = table.split("_")[1], np.random.default_rng(board)
    built = stock(f"SELECT DISTINCT {street} FROM {table}_named ORDER BY ALL")
    for [text] in chance.choice(built, count):
        shown, names = oracle.cards(text), chance.permutation(4)
        cards = np.array([*chance.choice(oracle.unseen(shown), hole, False), *shown[::-1]])
        cards = (cards & 60 | names[cards & 3]).tolist()
        yield cards[:hole], cards[hole:]


@pytest.mark.parametrize(("street", "size"), [("turn", 4), ("river", 5)])
def test_boards_are_the_ones_that_differ(stock, street, size):
    found = stock(f"SELECT {street}, card_mask FROM {street}s ORDER BY {street}_id")[::97]
    assert all(oracle.mask(oracle.cards(text)) == mask for text, mask in found)
    assert stock(
        f"""SELECT bool_and(distinct_{street}(translate({street}, 'cdhs', 'hcsd')) = {street})
            FROM {street}s WHERE {street}_id % 7 = 0"""
    ) == [(True,)]
    # Three or more of one suit, and a rank four times.
    flushes = {4: 4 * (286 * 39 + 715), 5: 4 * (286 * 741 + 715 * 39 + 1287)}[size]
    assert stock(
        f"""SELECT sum(combos) FILTER (flush_possible), sum(combos) FILTER (pairing = 'quads')
            FROM {street}s"""
    ) == [(flushes, 13 * 48 ** (size - 4))]


@pytest.mark.parametrize(("table", "macro", "hole", "board"), STREETS)
def test_real_cards_find_their_row(folder, stock, table, macro, hole, board):
    street, stored = table.split("_")[1], pokertables.load(table, folder)
    for held, shown in deals(stock, table, hole, board, 6):
        cards, text = oracle.spelled(held), oracle.spelled(shown)
        [(wins, ties, losses, equity)] = stock(
            f"""SELECT wins, ties, losses, equity FROM {table}_named
                WHERE {street} = distinct_{street}($2) AND combo = {macro}($1, $2)""",
            cards,
            text,
        )
        expected = pokertables.equity([cards, "random"], text, tables=TABLES)
        assert (wins / (wins + ties + losses), equity) == pytest.approx(
            (expected.win[0], expected.equity[0]), abs=1e-12
        )
        [row] = pokertables.state_ids(np.uint8([held]), np.uint8([shown]))
        assert stored["wins", "ties"].row(row) == (wins, ties)


@pytest.mark.parametrize(("table", "macro", "hole", "board"), STREETS)
def test_a_lookup_reads_one_row_group(folder, stock, table, macro, hole, board):
    street, boards = table.split("_")[1], []
    for part in sorted((folder / table).glob("*.parquet")):
        footer = pq.read_metadata(part)
        for group in range(footer.num_row_groups):
            ids = footer.row_group(group).column(0).statistics
            boards += range(ids.min, ids.max + 1)
    assert boards == list(range(len(boards)))

    [(held, shown)] = deals(stock, table, hole, board, 1)
    cards, text = oracle.spelled(held), oracle.spelled(shown)
    [(_, plan)] = stock(
        f"""EXPLAIN (ANALYZE, FORMAT json) SELECT equity FROM {table}_named
            WHERE {street} = distinct_{street}('{text}') AND combo = {macro}('{cards}', '{text}')"""
    )
    [scan] = [step for step in steps(json.loads(plan)) if "Total Files Read" in step["extra_info"]]
    assert scan["row_groups_scanned"] == 1 < len(boards)


@pytest.mark.parametrize("table", SLICES)
def test_whole_tables_are_cut_between_boards(table):
    (in_group, in_part), whole = WHOLE[table]
    combos = whole.rows // CATALOG[f"{table.split('_')[1]}s"].rows
    assert in_part % in_group == 0 and whole.storage.row_group_rows == in_group * combos


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("distinct_turn('Ks7h2d')", "'Ks7h2d' is not a turn"),
        ("distinct_river('Ks7h2d3c')", "is not a river"),
        ("distinct_river('Ks7h2d3cKs')", "holds Ks twice"),
        ("combo_on_turn('As3c', 'Ks7h2d3c')", "and the turn 'Ks7h2d3c' both hold 3c"),
        ("combo_on_river('AKs', 'Ks7h2d3c4c')", "is not one Hold'em combo"),
        ("omaha_combo_on_flop('AsAh', 'Ks7h2d')", "is not one Omaha combo"),
        ("omaha_combo_on_flop('AsAhKdKc', 'Ks7h2d3c')", "is not a flop"),
    ],
)
def test_bad_cards_are_refused(stock, call, message):
    with pytest.raises(duckdb.Error, match=message):
        stock(f"SELECT {call}")
    assert stock(f"SELECT try_{call}") == [(None,)]


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ("wins", [False, False]),
        ("wins + (flop_id = 9 AND combo_id = 900)::INT", [True, True]),
        (
            "wins + (flop_id = 9 AND combo_id = 900)::INT - (flop_id = 9 AND combo_id = 700)::INT",
            [False, True],
        ),
    ],
)
def test_the_invariants_see_one_wrong_count(ask, change, broken):
    spoiled = f"WITH spoiled AS (SELECT * REPLACE ({change} AS wins) FROM holdem_flop_equity) "
    assert broken == [
        bool(ask(spoiled + claim.violations.replace("holdem_flop_equity", "spoiled")))
        for claim in result_invariants(HOLDEM, "flop")
    ]


def test_the_manuals_lookups_run(stock):
    # The boards that are built here are the lowest.
    lower = {"Kh9h4c2d7h": "4h3h2c2d3c", "Kh9h4c2d": "4h3h2c2d", "Kh9h4c": "3h2h2c"}
    sql = re.sub("|".join(lower), lambda board: lower[board[0]], long_block("duckdb"))
    assert [len(stock(statement)) for statement in sql.split(";\n")[:-1]] == [1, 1, 1]


def test_the_coachs_recipe_makes_a_handout(tmp_path):
    # With only high cards left, there are few rivers.
    dead = ["--dead", "".join(rank + suit for rank in "234567" for suit in "cdhs")]
    for command in long_block("shell").splitlines():
        ok(*shlex.split(command)[1:], *dead, cwd=tmp_path)
    figures, question = openpyxl.load_workbook(tmp_path / "stack-off.xlsx").worksheets
    assert figures["B2"].value == "all" and 0 < figures["F2"].value < 1
    assert "%" in figures["F2"].number_format
    told = " ".join(str(cell) for row in question.values for cell in row)
    assert all(word in told for word in ("JsTs9h8h", "AA", "35%"))
    assert openpyxl.load_workbook(tmp_path / "flops.xlsx").worksheets[0]["A1"].value == "flop"


def test_the_bot_authors_recipe_buckets_a_slice(folder, monkeypatch):
    def first_boards(name, load=pokertables.load):
        return load(name, folder)[: None if name == "holdem_combos" else 24]

    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))
    monkeypatch.setattr(pokertables, "load", first_boards)
    recipe = {}
    exec(long_block("py"), recipe)
    assert [len(each) for each in recipe["BUCKETS"].values()] == [24 * 1176, 24 * 1128, 24 * 1081]
    for board in "3h2h2c", "3h2h2c3d", "3h2h2c3d3s":
        hole = [oracle.cards(text) for text in ("AsAd", "5s4d", "9s7d")]
        shown = [oracle.cards(board)] * 3
        found = recipe["bucket"](np.uint8(hole), np.uint8(shown))
        assert found[0] not in found[1:] and found.max() < 50
        assert (recipe["bucket"](np.uint8(hole) ^ 1, np.uint8(shown) ^ 1) == found).all()
