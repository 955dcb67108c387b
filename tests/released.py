"""Describes the public surface of whichever pokertables is imported.

Run with release 1 and its tables, it printed reference/release_1.json.
"""

import csv
import hashlib
import io
import json
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import pytest
import typer

import pokertables
from pokertables.cli.app import app

# Each is asked with --format csv, as a program would. So is every named query.
QUESTIONS = [
    "hand AKs",
    "hand AK",
    "hand '(AK)(QJ)'",
    "equity QQ+,AKs JJ-99,AQ",
    "equity TT+:0.5,AK 15% --by-hand",
    "equity AKs",
    "equity AKs --opponents 2",
    "equity AA**ds --game omaha",
    "equity AAKK --game omaha --by-hand",
    "equity AAKK --game omaha --opponents 4",
    "combos AK --dead AhKh",
    "combos QQ+ --list",
    "combos AA!AAA --game omaha",
    "top --limit 3",
    "top 22+ --opponents 2",
    "top --game omaha --worst",
    "top --game omaha --opponents 3",
    "sql 'SELECT count(*) AS n FROM holdem_range($$Axs$$, dead := $$As$$)'",
    "sql 'SELECT count(*) AS n FROM omaha_range($$AA**ds$$)'",
    "sql 'FROM range_equity($$AA$$, $$KK$$)'",
    "sql 'FROM range_equity_by_hand($$AA$$, $$KK$$)'",
    "sql 'SELECT ncr(52, 5) a, npr(5, 2) b, holdem_hand($$KhAh$$) c, card_mask($$As$$) d'",
    "tables flops",
]


@cache
def release_1():
    return json.loads((Path(__file__).parent / "reference/release_1.json").read_text())


def assert_answers_as_released(question, folder):
    was, rows = release_1()["answers"][question], answer(question, folder)
    assert len(rows) == was["rows"]
    assert list(rows[0])[: len(was["first"])] == list(was["first"])
    # Simulated figures may move, and with them the order of the rows.
    if not float(was["first"].get("std_error", 0)):
        expected = {name: _figure(cell) for name, cell in was["first"].items()}
        found = {name: _figure(rows[0][name]) for name in expected}
        assert found == {name: _close_to(figure) for name, figure in expected.items()}


def _close_to(figure):
    return figure if isinstance(figure, str) else pytest.approx(figure, rel=1e-12)


def _figure(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


def answer(question, folder):
    """The rows that a command prints as CSV."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(io.StringIO()):
        arguments = [*shlex.split(question), "--format", "csv", "--tables", str(folder)]
        typer.main.get_command(app)(arguments, standalone_mode=False)
    return list(csv.DictReader(io.StringIO(printed.getvalue())))


@cache
def commands(group=None, path=""):
    """Each command's arguments, as whether they are required, and its flags with their defaults."""
    command = group or typer.main.get_command(app)
    flags = [each for each in command.params if each.param_type_name == "option"]
    found = {
        path: {
            "arguments": [each.required for each in command.params if each not in flags],
            "flags": {name: str(each.default) for each in flags for name in each.opts},
        }
    }
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}".strip())
    return found


def macros(database):
    found = database.execute(
        """SELECT function_name, function_type, parameters FROM duckdb_functions()
           WHERE database_name IN ('poker', 'temp') AND function_name[1] != '_'
           ORDER BY function_name, database_name"""
    )
    return {name: [kind, *parameters] for name, kind, parameters in found.fetchall()}


def queries(folder):
    return {row["query"]: row["parameters"].split() for row in answer("query", folder)}


def digest(frame):
    """Of the values and their order, whatever wrote the file."""
    if "method" in frame.columns:
        frame = frame.filter(method="exact")
    checksum = hashlib.sha256()
    for column in frame:
        if column.dtype.to_python() is str:
            checksum.update(column.str.join("\n").item().encode())
        else:
            checksum.update(column.to_numpy().tobytes())
    return checksum.hexdigest()


def _table(name, folder):
    frame = pokertables.load(name, folder)
    return {"columns": {k: str(v) for k, v in frame.schema.items()}, "digest": digest(frame)}


def _summary(rows):
    return {"rows": len(rows), "first": rows[0]}


if __name__ == "__main__":
    folder = sys.argv[1]
    asked = [*QUESTIONS, *(f"query {name}" for name in queries(folder))]
    surface = {
        "commands": commands(),
        "macros": macros(pokertables.connect(folder)),
        "queries": queries(folder),
        "tables": {row["table"]: _table(row["table"], folder) for row in answer("tables", folder)},
        "answers": {question: _summary(answer(question, folder)) for question in asked},
    }
    lines = {
        kind: ",\n".join(
            f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in found.items()
        )
        for kind, found in surface.items()
    }
    print("{" + ",\n".join(f'"{kind}": {{\n{text}\n}}' for kind, text in lines.items()) + "}")
