"""The checks that a table must pass notice a wrong figure."""

from dataclasses import replace
from math import inf

import polars as pl
import pytest

import pokertables
from pokertables.catalog.schema import Invariant, real
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.runner.check import check, problems_in
from pokertables.runner.parquet import write_table
from running import TABLES
from spoiling import one_more


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("holdem_combos", "card_mask"),
        ("holdem_hands", "equity_rank"),
        ("holdem_categories", "boards"),
        ("holdem_showdowns", "ties"),
        ("holdem_combo_matchups", "wins"),
        ("holdem_matchups", "losses"),
        ("holdem_flop_hits", "flops"),
        ("holdem_multiway", "equity"),
        ("category_frequencies", "count"),
        ("flops", "combos"),
    ],
)
def test_the_invariants_notice_one_changed_figure(tmp_path, table, column):
    path = tmp_path / "changed.parquet"
    write_table(CATALOG[table], one_more(pokertables.load(table, TABLES), column), {}, path)
    files = {name: [TABLES / t.file_name] for name, t in CATALOG.items() if not t.storage.extra}
    found = problems_in(CATALOG[table], files | {table: [path]}, threads=2)
    assert found and all(problem.startswith("it is not true") for problem in found)


@pytest.mark.parametrize("value", [None, float("nan"), -0.1, 1.1])
def test_a_figure_that_is_no_probability_is_noticed(small, value):
    table, frame = replace(CATALOG["flops"], invariants=()), pokertables.load("flops", small)
    write_table(table, frame.with_columns(frame["probability"].scatter(9, value)), {}, small / "x")
    [problem] = problems_in(table, {"flops": [small / "x"]}, threads=1)
    assert "no value is NULL, NaN or outside" in problem


def test_a_column_is_held_to_its_own_bounds(small):
    def found(**bounds):
        columns = (*table.columns[:-1], real("gain", "Anything.", **bounds))
        changed = replace(table, columns=columns, invariants=())
        write_table(changed, frame.with_columns(gain=pl.col("combos") - 10.0), {}, small / "x")
        return problems_in(changed, {"flops": [small / "x"]}, threads=1)

    table, frame = CATALOG["flops"], pokertables.load("flops", small)
    assert not found(low=-inf, high=inf) and not found(low=-6, high=14)
    assert found(low=-5, high=14) and found(low=-6, high=13)


def test_no_claim_is_dropped_in_silence(small):
    table = CATALOG["flops"]
    older = replace(table, columns=tuple(c for c in table.columns if c.name != "probability"))
    write_table(older, pokertables.load("flops", small), {}, small / "x")
    mistyped = Invariant("it is spelled right", "FROM flops WHERE probabilty > 1")
    table = replace(table, invariants=(*table.invariants, mistyped))
    [problem], [not_checked] = check(table, {"flops": [small / "x"]}, threads=1)
    assert problem.startswith("it cannot be tested that it is spelled right")
    assert not_checked.endswith("(it needs flops.probability)")
