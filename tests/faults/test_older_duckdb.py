"""The macros and named queries in the oldest DuckDB that the manual names, and in the last 1.x."""

import json
import subprocess
import sys

import pytest

from pokertables.api.queries import named_queries
from running import ALL_TESTS, TABLES, environment

pytestmark = pytest.mark.skipif(not ALL_TESTS, reason="set POKERTABLES_ALL_TESTS=1 to install")

QUESTIONS = [
    "FROM holdem_range('QQ+,15%6h', dead := 'As')",
    "FROM omaha_range('AA**ds,3%4h:0.5')",
    "FROM (VALUES ('AA'), ('AK')) mine(text), range_equity(mine.text, 'QQ')",
    "FROM (VALUES ('AA'), ('AK')) mine(text), holdem_range(mine.text)",
    "SELECT combo_on_flop('AhKd', '2c7dKh'), omaha5_hand('AsKsQhJh2d'), hypergeom(47, 9, 2, 1)",
    *(
        query.sql
        for name, query in named_queries().items()
        if name not in ("omaha_best_and_worst", "omaha_calling_hands")
    ),
]
ASK = """
import duckdb, json, sys
database = duckdb.connect(sys.argv[1], read_only=True)
def rounded(row):
    return str([round(cell, 8) if isinstance(cell, float) else cell for cell in row])
answers = [sorted(map(rounded, database.sql(sql).fetchall())) for sql in json.load(sys.stdin)]
print(json.dumps([duckdb.__version__, answers]))
"""


def answers(**settings):
    printed = subprocess.check_output(
        [sys.executable, "-c", ASK, TABLES / "poker.duckdb"],
        input=json.dumps(QUESTIONS),
        env=environment(**settings),
        text=True,
    )
    return json.loads(printed)


@pytest.mark.parametrize("version", ["1.4.2", "1.5.6"])
def test_an_older_client_gives_the_same_answers(tmp_path, version):
    install = "pip", "install", "--quiet", "--no-deps", "--target", tmp_path, f"duckdb=={version}"
    subprocess.run([sys.executable, "-m", *install], check=True)
    assert answers(PYTHONPATH=str(tmp_path)) == [version, answers()[1]]
