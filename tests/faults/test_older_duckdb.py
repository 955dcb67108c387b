"""The macros and named queries in the oldest DuckDB that the manual names, and in the last 1.x."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

import pokertables
from pokertables.api.queries import named_queries
from pokertables.built.macros import names_reached
from pokertables.catalog.schema import Storage
from pokertables.catalog.tables import TABLES as CATALOG
from running import ALL_TESTS, TABLES, environment

pytestmark = pytest.mark.skipif(not ALL_TESTS, reason="set POKERTABLES_ALL_TESTS=1 to install")

EXTRA = [name for name, table in CATALOG.items() if table.storage.extra]
QUESTIONS = [
    "FROM holdem_range('QQ+,15%6h', dead := 'As')",
    "FROM omaha_range('AA**ds,3%4h:0.5')",
    "FROM (VALUES ('AA'), ('AK')) mine(text), range_equity(mine.text, 'QQ')",
    "FROM (VALUES ('AA'), ('AK')) mine(text), holdem_range(mine.text)",
    "SELECT combo_on_flop('AhKd', '2c7dKh'), omaha5_hand('AsKsQhJh2d'), hypergeom(47, 9, 2, 1)",
    *(query.sql for query in named_queries().values() if not names_reached(query.sql, EXTRA)),
]
ASK = """
import duckdb, json, sys
database = duckdb.connect(sys.argv[1], read_only=True)
def rounded(row):
    return str([round(cell, 8) if isinstance(cell, float) else cell for cell in row])
answers = [sorted(map(rounded, database.sql(sql).fetchall())) for sql in json.load(sys.stdin)]
print(json.dumps([duckdb.__version__, answers]))
"""


def answers(folder=TABLES, questions=QUESTIONS, **settings):
    printed = subprocess.check_output(
        [sys.executable, "-c", ASK, folder / "poker.duckdb"],
        input=json.dumps(questions),
        env=environment(**settings),
        text=True,
    )
    return json.loads(printed)


def install(version, folder):
    command = "pip", "install", "--quiet", "--no-deps", "--target", folder, f"duckdb=={version}"
    subprocess.run([sys.executable, "-m", *command], check=True)


def test_duckdb_1_1_reads_the_parquet_files(tmp_path):
    install("1.1.3", tmp_path)
    code = "import duckdb, sys; print(duckdb.__version__, *duckdb.sql(sys.argv[1]).fetchone())"
    sql = f"SELECT sum(combos) FROM '{TABLES}/holdem_hands.parquet'"
    env = environment(PYTHONPATH=str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", code, sql], env=env) == b"1.1.3 1326\n"


@pytest.mark.parametrize("version", ["1.4.2", "1.5.6"])
def test_an_older_client_gives_the_same_answers(tmp_path, version, monkeypatch):
    install(version, tmp_path)
    assert answers(PYTHONPATH=str(tmp_path)) == [version, answers()[1]]
    # It also finds a table that is kept outside the database, in a folder that has moved.
    monkeypatch.setitem(CATALOG, "flops", replace(CATALOG["flops"], storage=Storage(copied=False)))
    pokertables.build("flops", tables=tmp_path / "built")
    moved, count = (tmp_path / "built").rename(tmp_path / "moved"), "SELECT count(*) FROM flops"
    assert answers(moved, [count], PYTHONPATH=str(tmp_path)) == [version, [["[1755]"]]]
