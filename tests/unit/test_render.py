"""Rows, as a terminal and a file get them."""

import json
import pickle
import subprocess
import sys
from types import SimpleNamespace
from typing import NamedTuple

import duckdb
import openpyxl
import polars as pl
import pytest

from pokertables import PokerTablesError
from pokertables.cli.render.formats import Format, table
from pokertables.cli.render.output import Destination
from pokertables.cli.render.text import money
from pokertables.rows import Chance, Field, Rows, StdError, Style, row_type_of
from pokertables.store.database import new_connection


class Row(NamedTuple):
    name: str
    # Its name would suggest a percentage, and the next one's would not.
    equity: float
    x: Chance | None
    e: StdError


ROWS = Rows(Row, [Row("a", 0.5, 0.5, 0.001), Row("b", 1234.5, None, 0)], ("A note.",))


def test_money_keeps_its_cents():
    amounts = 29067.35, 278.1, 0.85, -0.1234, 5, -1e-9
    assert " ".join(map(money, amounts)) == "29,067.35 278.10 0.85 -0.1234 5.00 0.00"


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


def send(sql, format=None, file=None):
    connection = new_connection()
    database = SimpleNamespace(connection=connection, relation=connection.sql)
    Destination(format, file).send_sql(database, sql)


def printed(capsys, format, sql):
    send(sql, format)
    return capsys.readouterr().out


def test_parquet_keeps_128_bit_integers(tmp_path):
    large, path = 10**37 + 1, tmp_path / "large.parquet"
    send(f"SELECT {large} AS a, [{{HUGEINT: {large}}}] AS b", file=path)
    assert duckdb.read_parquet(str(path)).fetchall() == [(large, [{"HUGEINT": large}])]
    with pytest.raises(PokerTablesError, match="38 digits"):
        send(f"SELECT {10**38}", file=path)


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


@pytest.mark.parametrize("file", [None, "a.csv", "a.parquet", "a.xlsx"])
def test_a_pipe_is_read_from_its_start(tmp_path, capsys, file):
    with subprocess.Popen(["seq", "100000"], stdout=subprocess.PIPE) as numbers:
        sql = f"SELECT count(*) AS n FROM read_csv('/dev/fd/{numbers.stdout.fileno()}'); -- 'A"
        with pytest.raises(PokerTablesError, match="PIVOT reads its rows twice"):
            send(f"PIVOT ({sql.split(';')[0]}) ON n")
        send(sql, file=file and tmp_path / file)
    if file == "a.xlsx":
        assert openpyxl.load_workbook(tmp_path / file).active["A2"].value == 100_000
    elif file:
        assert duckdb.sql(f"SELECT n FROM '{tmp_path / file}'").fetchall() == [(100_000,)]
    else:
        assert "100000" in capsys.readouterr().out


def test_all_csv_is_guarded_alike_and_other_formats_keep_the_text(tmp_path, capsys, monkeypatch):
    cells = ["=1+1", "@a", "-a", "+1+1", "\t=a", "-5", "a=b", "\x1b[2J"]
    sql = f"""SELECT unnest(['{"', '".join(cells)}']) AS "=name", -1 AS n"""
    guarded = [f"'{cell}" for cell in cells[:5]] + cells[5:]
    expected = "'=name,n\n" + "".join(f"{cell},-1\n" for cell in guarded)

    for suffix in ("csv", "parquet"):
        send(sql, file=tmp_path / f"a.{suffix}")
    assert (tmp_path / "a.csv").read_text() == printed(capsys, Format.CSV, sql) == expected
    assert pl.read_parquet(tmp_path / "a.parquet")["=name"].to_list() == cells
    assert [row["=name"] for row in json.loads(printed(capsys, Format.JSON, sql))] == cells
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    on_a_terminal = expected.replace("\t", "\\t").replace("\x1b", "\\x1b")
    assert printed(capsys, Format.CSV, sql) == on_a_terminal


@pytest.mark.parametrize("ending", ["", ";", " -- é", "; -- é;", ";\n/* é */ ;\n"])
def test_a_query_may_end_in_any_way(capsys, ending):
    assert printed(capsys, None, f"SELECT 'é;' AS a, 2 AS a{ending}").split()[-2:] == ["é;", "2"]


@pytest.mark.parametrize("count", [0, 4, 5])
def test_a_long_markdown_table_has_one_heading(capsys, monkeypatch, count):
    monkeypatch.setattr(table, "_BLOCK", 2)
    lines = printed(capsys, Format.MARKDOWN, f"FROM range({count})").splitlines()
    assert [line.strip("| -:") for line in lines] == ["range", "", *map(str, range(count))]


def test_a_sheet_has_numbers_shown_as_declared(tmp_path):
    Destination(None, tmp_path / "a.xlsx").send_rows(ROWS)
    answer, question = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(answer.values) == [Row._fields, *ROWS]
    error = '"±"0.00%;;"exact"'
    assert [cell.number_format for cell in answer[2]] == ["@", "#,##0.00", "0.00%", error]
    assert answer.freeze_panes == "A2" and answer["A1"].font.bold
    assert ("note", "A note.") in question.values


def test_a_sheet_hides_no_figure_and_no_text(tmp_path):
    text = "<r>a & b</r>, and more than fourteen characters"
    sql = f"""SELECT '{text}' AS t, 211315436640 AS deals, 1234 AS hand_id, 1e-7 AS small,
        0.000022 AS probability, 65.5 AS equity, '<r>a & b</r>' AS markup"""
    send(sql, file=tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [(cell.value, cell.number_format) for cell in sheet[2]] == [
        *[(text, "@"), (211315436640, "#,##0"), (1234, "0"), (1e-7, "0.00E+00")],
        *[(0.000022, "0.0000%"), (65.5, "#,##0.00"), ("<r>a & b</r>", "@")],
    ]
    assert sheet.column_dimensions["A"].width > len(text)
    assert sheet.column_dimensions["B"].width > len("211,315,436,640")


def test_a_cell_is_measured_in_utf_16(tmp_path):
    path, fits = tmp_path / "a.xlsx", "repeat('🂡', 16383) || 'a'"
    send(f"SELECT {fits}", file=path)
    assert openpyxl.load_workbook(path).active["A2"].value == "🂡" * 16383 + "a"
    for too_long in (f"{fits} || 'a' AS t", f'1 AS "{"🂡" * 16384}"'):
        with pytest.raises(PokerTablesError, match="32,767 characters"):
            send(f"SELECT {too_long}", file=path)


def test_rows_whose_columns_come_at_run_time_pickle():
    made = row_type_of((Field("hand", str, Style.PLAIN), Field("equity", float, Style.PERCENT)))
    rows = Rows(made, [made("AA", 0.85)], ("A note.",))
    # Another process has never seen the type.
    script = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    back = pickle.loads(
        subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(rows))
    )
    assert back == rows and back[0].equity == 0.85
