"""Runs the command line: in this process, which is far quicker, unless a test needs another."""

import csv
import io
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

ROOT = Path(__file__).parents[1]
TABLES = Path(os.environ.get("POKERTABLES_DIR") or ROOT / "tables").absolute()
COMMAND = [sys.executable, "-m", "pokertables"]
ALL_TESTS = bool(os.environ.get("POKERTABLES_ALL_TESTS"))


def environment(tables=TABLES, **more):
    # Without its bytecode, each process would spend half its time compiling our source.
    dropped = ("NO_COLOR", "FORCE_COLOR", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if k not in dropped}
    return inherited | {"POKERTABLES_DIR": str(tables), "PYTHONUTF8": "1"} | more


def run(*arguments, tables=TABLES, stdin=b"", cwd=".", env=None, **options):
    """With `env`, even an empty one, or any option of `subprocess.run`, in a process of its own."""
    arguments = list(map(str, arguments))
    if env is None and not options:
        result = _run_here(arguments, environment(tables), stdin, cwd)
    else:
        settings = {"input": stdin, "cwd": cwd, "env": environment(tables, **env or {}), **options}
        result = subprocess.run(
            [*COMMAND, *arguments], capture_output=True, timeout=300, **settings
        )
    # Progress lines come and go with the machine's speed.
    result.stderr = re.sub(r"(?m)^(Working|.*: \d+% done.*)\n", "", result.stderr.decode())
    result.stdout = result.stdout.decode()
    return result


def _run_here(arguments, env, stdin, cwd):
    from pokertables.cli import app

    def stream(content=b""):
        return io.TextIOWrapper(
            io.BytesIO(content), "utf-8", "backslashreplace", write_through=True
        )

    logger = logging.getLogger("pokertables")
    with (
        patch.dict(os.environ, env, clear=True),
        patch("sys.stdin", stream(stdin)),
        redirect_stdout(stream()) as out,
        redirect_stderr(stream()) as said,
        chdir(cwd),
    ):
        level, status = logger.level, app.run(arguments, end_if_told=lambda: None)
    logger.setLevel(level)
    return subprocess.CompletedProcess(
        arguments, status, *(s.buffer.getvalue() for s in (out, said))
    )


def ok(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def rows(*arguments, **options):
    return list(csv.DictReader(io.StringIO(ok(*arguments, "--format", "csv", **options))))


def refused(*arguments, **options):
    """The message of a command that must fail with one line, and print nothing else."""
    result = run(*arguments, **options)
    assert result.returncode != 0
    assert result.stdout == ""
    assert result.stderr.startswith("Error: ") and result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def skip_unless_all_tests(reason):
    """CI sets POKERTABLES_ALL_TESTS, so that nothing is skipped there."""
    (pytest.fail if ALL_TESTS else pytest.skip)(reason)


def reference(name):
    with (ROOT / f"tests/reference/{name}.csv").open() as file:
        return list(csv.DictReader(file))


def with_omaha_hands(folder):
    return folder_with(folder, "omaha_combos", "omaha_hands")


def folder_with(folder, *names):
    """Makes it a folder to build in, with these tables ready."""
    manifest = json.loads((TABLES / "manifest.json").read_text())
    kept = {"files": {}, "unfinished": {}, "tables": {n: manifest["tables"][n] for n in names}}
    (folder / "manifest.json").write_text(json.dumps(manifest | kept))
    for name in names:
        shutil.copy(TABLES / f"{name}.parquet", folder)
    return folder
