"""Asks the questions in release_questions.txt, in this process, and gives answers as plain data.

An answer is a value, a list, `{"fields": {name: answer}}`, `{"rows": {column: values}}` or
`{"near": [within, figure..]}`. A spot's result has `by_player` in place of `rows`, since its fields
have no order.
"""

import csv
import io
import json
import os
import re
import shlex
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import polars as pl
import typer

import pokertables
from pokertables.cli.app import app
from released import REFERENCE

FILES = {
    "allins.csv": "id,player1,player2,player3,board,put_in1,put_in2,put_in3,dead_money,won\n"
    "1,AsKs,QdQc,,,100,100,,1.5,0\n2,7h7d,AcKc,,7c8c2s,60,85,,12,132\n"
    "3,JsJh,AdKh,9c9d,,40,100,100,0,0\n4,AhAd,AhKs,,,50,50,,0,100\n",
    "games.csv": "My hands\n\nPlayer1;Player2;Board;Dead;Game\nAsKs;QQ+,AK;Qs9s6d;2c;\n"
    "AsKs;QhQd;Qs9s6d;;6+\nAsAhKsKh;JdTd9c8c;Qs9s6d;;\nAs2sKdQd;Ah2h7c6c;3c5d8hKs;;plo8\n",
    "button.txt": "#Range0#QQ+,JJ:0.5,AKs,AQs:0.75,A5s:0.25,AKo:0.6\n",
    "mine.csv": "cards,profit\nA♠ K♠ A♥ K♥,120\n(TJ)(89),-35\n2222,0\nnot a hand,10\n",
    "count.sql": "SELECT count(*) AS n FROM flops",
    "monker.rng": "AAKK\n0.5;120\n(AK)(AK)\n1.0;300\n",
    "monker.csv": "combo,weight,ev\nAsAhKsKh,1.0,210.5\n9c8c7d6d,0.4,-12.0\n",
    "titled.csv": "My range\nHand;Weight\nKK;0,5\nAKs;1\n",
    "percents.csv": "Hand,Weight\nKK,50\nAKs,100\n",
    "tracker.csv": "Hand #;Hero;Villain 1;Villain 2;Board cards;All-in street;Put in 1 ($);"
    "Put in 2 ($);Put in 3 ($);Rake ($)\n1041;As Ks;Qd Qc;;Kh 7c 2d 9s 3h;Preflop;100;100;0,50;3\n"
    "1177;7h 7d;Ac Kc;;7c 8c 2s Jc 4d;Flop;66;91;;3\n",
    "headless.csv": "KK,50%\nAKs,25%\n",
}


@cache
def questions():
    """Each question, with the words of the heading that it is under."""
    found, heading = {}, None
    for line in (REFERENCE / "release_questions.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            found[line] = heading
    return found


@contextmanager
def asker(folder):
    """Gives a function that answers a question from the tables in `folder`."""
    with TemporaryDirectory() as home, pokertables.connect(folder) as database:
        for name, text in FILES.items():
            Path(home, name).write_text(text, "utf-8")

        @cache
        def ask(question):
            with chdir(home), patch.dict(os.environ, POKERTABLES_DIR=str(folder)):
                return _answer(question, database)

        yield ask


def _answer(question, database):
    if question.startswith("$ "):
        rows = csv_rows(question[2:])
        return {"rows": {name: [_cell(row[name]) for row in rows] for name in rows[0]}}
    if question.startswith(("SELECT ", "FROM ")):
        result = database.execute(question)
        return _table([column[0] for column in result.description], result.fetchall())
    names = {name: getattr(pokertables, name) for name in pokertables.__all__ if name in question}
    helpers = {
        each.__name__: each for each in (json, printed, csv_rows, grid, written, without, near)
    }
    return _data(eval(question, names | helpers | {"pl": pl}))


@cache
def command_line():
    return typer.main.get_command(app)


def printed(command, stdin=""):
    def stream(text=""):
        return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)

    with (
        redirect_stdout(stream()) as out,
        redirect_stderr(stream()),
        patch("sys.stdin", stream(stdin)),
    ):
        assert not command_line()(shlex.split(command), standalone_mode=False)
    return out.buffer.getvalue().decode()


def csv_rows(command):
    return list(csv.DictReader(io.StringIO(printed(f"{command} --format csv"))))


def grid(command):
    """The cells of a chart, without its title and notes."""
    cells = re.findall(r"(?m)^ .*", printed(command))
    assert len(cells) >= 18
    return " ".join(cells).split()


def written(command, file):
    printed(f"{command} --output {file}")
    return Path(file)


def without(result, field):
    """For a field that depends on which extra tables are built."""
    return {name: each for name, each in _fields(result).items() if name != field}


class Near(list):
    """The change that is allowed, and then the figures."""


def near(within, figures):
    """For a solver's figures, which a better solve may move."""
    assert len(figures)
    return Near([within, *map(float, figures)])


def _cell(text):
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            pass
    # The guard against spreadsheets' formulas is no part of the value.
    return re.sub(r"^'(?=[=+@-])", "", text)


def _table(names, rows):
    return {"rows": {name: [_data(row[i]) for row in rows] for i, name in enumerate(names)}}


def _data(result):
    if isinstance(result, Near):
        return {"near": result}
    if isinstance(result, np.ndarray | np.generic | pl.Series):
        result = result.to_list() if isinstance(result, pl.Series) else result.tolist()
    if result is None or isinstance(result, str | int | float):
        return result
    if isinstance(result, pl.DataFrame):
        return _table(result.columns, result.rows())
    if isinstance(result, dict):
        return {"fields": {name: _data(each) for name, each in result.items()}}
    if hasattr(result, "_fields"):
        return _table(result._fields, [result])
    if isinstance(result, list | tuple):
        return [_data(each) for each in result]
    if hasattr(result, "notes"):
        assert all(isinstance(note, str) for note in result.notes)
    if isinstance(result, pokertables.Range):
        held = np.flatnonzero(result.weights)
        shape = f"{len(result)} of {len(result.weights)} {result.weights.dtype}"
        return _data({"len": shape, "ids": held, "weights": result.weights[held]})
    if hasattr(result, "to_frame"):
        frame = result.to_frame()
        assert isinstance(result.notes, tuple) and len(frame) == len(result)
        assert all(row._fields == tuple(frame.columns) for row in result[:1])
        return _table(frame.columns, list(result))
    found = _fields(result)
    if "std_error" not in found:
        return _data(found)
    # A spot's figures are by player, and each is judged by that player's error.
    players = len(found["std_error"])
    by_player = {n: e if isinstance(e, tuple) else [e] * players for n, e in found.items()}
    return {"by_player": {name: _data(each) for name, each in by_player.items()}}


def _fields(result):
    found = {name: getattr(result, name) for name in dir(result) if not name.startswith("_")}
    found = {name: each for name, each in found.items() if not callable(each)}
    # It names the extra tables that this folder lacks.
    found.pop("unbuilt", None)
    if "notes" in found:
        found["notes"] = "any wording"
    if "game" in found:
        found["game"] = found["game"].name
    return found
