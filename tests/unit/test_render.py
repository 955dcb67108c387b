"""Rows and progress, as a terminal and a file get them."""

import json
import logging
import sys
from typing import NamedTuple

import duckdb
import polars as pl
import pytest

from pokertables import PokerTablesError
from pokertables.cli.options import Format
from pokertables.cli.render import progress
from pokertables.cli.render.output import Destination
from pokertables.reading.settings import progress_listener
from pokertables.rows import Chance, Rows, StdError, Style


class Row(NamedTuple):
    name: str
    # Its name would suggest a percentage, and the next one's would not.
    equity: float
    x: Chance | None
    e: StdError


ROWS = Rows(Row, [Row("a", 0.5, 0.5, 0.001), Row("b", 1234.5, None, 0)], ("A note.",))


def test_styles_are_the_declared_ones(capsys):
    Destination(None, None).send_rows(ROWS, headings={"x": "y"})
    printed = capsys.readouterr().out
    assert [line.split() for line in printed.splitlines()[2:]] == [
        *[["a", "0.5", "50.00%", "±0.10%"], ["b", "1,234", "exact"], [], ["A", "note."]]
    ]
    styles = {"y": Style.PERCENT, "e": Style.STD_ERROR}
    Destination(None, None).send_frame(ROWS.to_frame().rename({"x": "y"}), ROWS.notes, styles)
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("count", [0, 2])
def test_no_rows_and_nulls_keep_their_columns(tmp_path, count):
    rows = Rows(Row, ROWS[:count])
    for name in ("rows.parquet", "rows.csv"):
        Destination(None, tmp_path / name).send_rows(rows, omit=["e"], headings={"x": "y"})
    expected = ROWS.to_frame().select("name", "equity", y="x").head(count)
    assert pl.read_parquet(tmp_path / "rows.parquet").schema == expected.schema
    assert pl.read_parquet(tmp_path / "rows.parquet").equals(expected)
    assert pl.read_csv(tmp_path / "rows.csv", schema=expected.schema).equals(expected)


def test_parquet_keeps_128_bit_integers(tmp_path):
    large, path = 10**37 + 1, tmp_path / "large.parquet"
    Destination(None, path).send_sql(
        duckdb.sql(f"SELECT {large} AS a, [{{HUGEINT: {large}}}] AS b")
    )
    assert duckdb.read_parquet(str(path)).fetchall() == [(large, [{"HUGEINT": large}])]
    with pytest.raises(PokerTablesError, match="38 digits"):
        Destination(None, path).send_sql(duckdb.sql(f"SELECT {10**38}"))


def printed(capsys, format, sql):
    Destination(format, None).send_sql(duckdb.sql(sql))
    return capsys.readouterr().out


def test_json_keeps_every_column_and_digit(capsys):
    text = printed(capsys, Format.JSON, "SELECT 1 a, 2 a_3, 3 a, 0.12345678901234567890123 d")
    [row] = json.loads(text, parse_float=str)
    assert list(row.values()) == [1, 2, 3, "0.12345678901234567890123"] and row["a_3"] == 2


def test_values_are_not_spelled_as_in_python(capsys):
    sql = "SELECT ['a', NULL] AS l, {k: true} AS s, INTERVAL 1 MONTH AS i, 'x'::BLOB AS b"
    assert (
        printed(capsys, Format.CSV, sql) == 'l,s,i,b\n"[""a"", null]","{""k"": true}",1 month,x\n'
    )
    plan = printed(capsys, None, "EXPLAIN SELECT 1")
    assert len(plan.splitlines()) > 3 and "\\n" not in plan
    as_code = printed(capsys, Format.MARKDOWN, "EXPLAIN SELECT 1")
    assert as_code.splitlines() == [f"    {line}" for line in plan.splitlines()]


def test_csv_is_guarded_for_where_it_goes(tmp_path, capsys, monkeypatch):
    cells = ["=1+1", "@a", "-a", "+1+1", "\t=a", "-5", "a=b", "\x1b[2J"]
    relation = duckdb.sql('SELECT unnest(?) AS "=name", -1 AS n', params=[cells])

    def lines(column):
        return "".join(f"{cell},-1\n" for cell in column)

    Destination(None, tmp_path / "a.csv").send_sql(relation)
    guarded = [f"'{cell}" for cell in cells[:5]] + cells[5:]
    assert (tmp_path / "a.csv").read_text() == "'=name,n\n" + lines(guarded)
    Destination(Format.CSV, None).send_sql(relation)
    assert capsys.readouterr().out == "=name,n\n" + lines(cells)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    Destination(Format.CSV, None).send_sql(relation)
    assert capsys.readouterr().out.endswith("\\x1b[2J,-1\n")


@pytest.fixture
def report(monkeypatch):
    """Tells the listener a share at a time on the clock."""

    def at(seconds, share):
        monkeypatch.setattr(progress.time, "monotonic", lambda: seconds)
        progress_listener.get()("Dealing", share)

    return at


def test_a_log_gets_a_line_now_and_then(capsys, report):
    with progress.showing_progress():
        for second in range(4):
            report(second, second / 3)
        assert capsys.readouterr().err == ""
        for second in range(13):
            report(100 + second, second / 12)
    assert capsys.readouterr().err.splitlines() == [
        "Dealing: 41% done, about 7 s left",
        "Dealing: 83% done, about 2 s left",
    ]


def test_a_terminal_gets_a_bar_that_makes_way(capsys, monkeypatch, report):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.showing_progress():
        report(0, 0)
        report(1, 0.5)
        logging.getLogger("pokertables").info("A message\x1b")
    bar = "[#####     ] Dealing: 50% done, about 1 s left"
    blank = f"\r{' ' * len(bar)}\r"
    assert capsys.readouterr().err == f"\r\r{bar}{blank}A message\\x1b\n\r\r{bar}{blank}"
