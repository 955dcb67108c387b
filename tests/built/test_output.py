"""Formats and files: figures keep their digits, and text stays text."""

import csv
import json
import pickle
import shlex

import openpyxl
import polars as pl
import pytest

import pokertables
from running import TABLES, ok, refused

AWKWARD = ["22", "(5432)", "=x", 'a,"b"|c', "[red]é♠"]
SQL = f"SELECT unnest({AWKWARD}) AS hand, 211315436640 AS deals, 1 / 3 AS equity"
ROWS = [{"hand": hand, "deals": 211_315_436_640, "equity": 1 / 3} for hand in AWKWARD]


def read_sheet(path):
    header, *cells = openpyxl.load_workbook(path).active.iter_rows()
    assert {row[0].data_type for row in cells} == {"s"}
    return [
        {name.value: cell.value for name, cell in zip(header, row, strict=True)} for row in cells
    ]


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [
            {
                "hand": row["hand"].removeprefix("'"),
                "deals": int(row["deals"]),
                "equity": float(row["equity"]),
            }
            for row in csv.DictReader(file)
        ]


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        ("csv", read_csv),
        ("json", lambda path: json.loads(path.read_bytes())),
        ("parquet", lambda path: pl.read_parquet(path.read_bytes()).to_dicts()),
        ("XLSX", read_sheet),
    ],
)
def test_files_hold_the_rows(tmp_path, suffix, read):
    path = tmp_path / f"it's [mine].{suffix}"
    assert ok("sql", SQL, "--output", path) == ""
    assert read(path) == ROWS
    assert list(tmp_path.iterdir()) == [path]


def test_printed_formats():
    assert json.loads(ok("sql", "-", "--format", "json", stdin=SQL.encode())) == ROWS
    assert json.loads(ok("sql", "FROM flops LIMIT 0", "--format", "json")) == []
    assert [line.split()[0] for line in ok("sql", SQL).splitlines()[2:]] == AWKWARD
    markdown = ok("sql", SQL, "--format", "markdown")
    assert markdown.startswith("| hand") and r'a,"b"\|c' in markdown and r"\[red\]" in markdown


def test_text_cannot_steer_the_terminal():
    assert r"\x1b[2J" in ok("sql", "SELECT chr(27) || '[2J' AS text")
    assert "\x1b" not in refused("hand", "\x1b[2J")


def test_notes_stay_out_of_data():
    assert len(json.loads(ok("equity", "76s+", "15%", "--format", "json"))) == 1


def test_long_output_says_that_it_was_cut():
    assert "cut at 200 rows" in ok("sql", "FROM flops").splitlines()[-1]
    assert len(ok("sql", "FROM flops", "--format", "csv").splitlines()) == 1756


def test_a_sheet_keeps_every_digit_of_a_long_number(tmp_path):
    ok("sql", "SELECT card_mask('AsAh2c') AS mask", "--output", tmp_path / "mask.xlsx")
    assert read_sheet(tmp_path / "mask.xlsx") == [{"mask": str(2**51 + 2**50 + 1)}]


@pytest.mark.parametrize(
    ("sql", "name", "said"),
    [
        ("FROM range(1048576)", "old.xlsx", "1,048,575 rows"),
        ("SELECT ncr(300000 - n, 2) FROM range(400000) t(n)", "old.csv", "'-1'"),
        ("SELECT if(n < 3e6, n, error('late')) FROM range(4000000) t(n)", "old.parquet", "r: late"),
        ("SELECT 1", "old.doc", ".parquet"),
    ],
)
def test_a_failure_leaves_the_old_file(tmp_path, sql, name, said):
    (tmp_path / name).write_text("old")
    assert said in refused("sql", sql, "--output", tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("suffix", "rows"), [("xlsx", 3000), ("xlsx", 1), ("csv", 3000), ("parquet", 3000)]
)
def test_a_full_disk_gets_one_line(tmp_path, suffix, rows):
    resource = pytest.importorskip("resource")
    (path := tmp_path / f"old.{suffix}").write_text("old")
    message = refused(
        *("sql", f"FROM omaha_hands LIMIT {rows}", "--output", path),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert f"Cannot write '{path}': File too large" in message
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_narrow_encoding_gets_escapes_but_data_stays_whole():
    question, narrow = ("sql", "SELECT 'A♠ 中' AS cards"), {"PYTHONIOENCODING": "cp1252"}
    assert ok(*question, env=narrow).endswith("A\\u2660 \\u4e2d\n")
    assert ok(*question, "--format", "csv", env=narrow) == "cards\nA♠ 中\n"


@pytest.mark.parametrize(
    ("above", "encoding", "cure"),
    [
        ("sep=;\n", "utf-8", "skip = 1"),
        ("My hands;\n;\n", "utf-8-sig", "skip = 2"),
        ("", "utf-16", "encoding = 'utf-16'"),
    ],
)
def test_a_users_csv_gets_the_option_that_reads_it(tmp_path, above, encoding, cure):
    (path := tmp_path / "mine.csv").write_text(f"{above}Cards;profit\nK♠ A♠;1,5\n", encoding)
    sql = f"SELECT holdem_hand(cards) FROM read_csv('{path}', all_varchar = true%s)"
    assert cure.replace("2", "1") in refused("sql", sql % "")
    assert ok("sql", sql % f", {cure}").endswith("AKs\n")


def test_a_carriage_return_stays_inside_its_cell(tmp_path):
    ok("sql", "SELECT 'a' || chr(13) || '=1+1' AS m, 2 AS n", "--output", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == b'm,n\n"a\r=1+1",2\n'


def test_sql_sees_none_of_our_variables():
    assert "name parameters does not exist" in refused("sql", "FROM parameters")


def test_a_querys_handout_says_what_was_asked(tmp_path):
    (tmp_path / "theirs.txt").write_text("TT+,AQ+")
    settings = f"against=@{tmp_path}/theirs.txt", "pot=110", "price=90"
    ok("query", "holdem_calling_hands", *settings, "--output", tmp_path / "call.xlsx")
    answer, question = openpyxl.load_workbook(tmp_path / "call.xlsx")
    hand, combos, equity, ev = answer[2]
    assert (hand.value, combos.value, round(equity.value, 4)) == ("AA", 6, 0.846)
    assert (equity.number_format, ev.number_format) == ("0.00%", "#,##0.00")
    assert set(question.values) >= {
        ("question", "Which Hold'em hands have enough equity against a range?"),
        *[("against", "TT+,AQ+"), ("pot", "110"), ("price", "90")],
    }


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("combos AK --dead Ah --dead Kh", {("range", "AK"), ("dead 1", "Ah"), ("dead 2", "Kh")}),
        ("calc draw 47 9 2", {("command", "pokertables calc draw"), ("targets", "9")}),
        ("query holdem_matchup hand=AA", {("hand", "AA"), ("against", "ATo+")}),
        ("sql 'FROM flops'", {("sql", "FROM flops")}),
    ],
)
def test_every_handout_records_its_question_and_no_folder(tmp_path, command, lines):
    ok(*shlex.split(command), "--output", tmp_path / "a.xlsx")
    recorded = set(openpyxl.load_workbook(tmp_path / "a.xlsx")["Question"].values)
    assert recorded >= lines and tmp_path.name not in str(recorded)


def test_a_query_for_another_game_is_named():
    assert "query omaha_rankings`" in refused("query", "holdem_rankings", "--game", "plo")
    assert "holdem_" not in ok("query", "--game", "omaha")
    for name, game, said in [
        ("omaha_calling_hands", "holdem", "query holdem_calling_hands`"),
        ("holdem_matchup", "omaha", "omaha_beaten_by, "),
        ("omaha_rankings", "omaha5", "--game omaha5"),
        ("deal_counts", "omaha", "Leave out"),
    ]:
        with pytest.raises(pokertables.PokerTablesError, match=said):
            pokertables.query(name, game=game, tables=TABLES)
    rows = pokertables.query("omaha_shapes", game="plo", tables=TABLES)
    assert pickle.loads(pickle.dumps(rows)) == pokertables.query("omaha_shapes", tables=TABLES)
