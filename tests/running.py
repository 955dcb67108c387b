"""Runs the command line as a user does: in a process of its own."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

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


def run(*arguments, tables=TABLES, stdin=b"", env=None, **options):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=environment(tables, **env or {}),
        timeout=300,
        **options,
    )
    # Progress lines come and go with the machine's speed.
    result.stderr = re.sub(r"(?m)^(Working|.*: \d+% done.*)\n", "", result.stderr.decode())
    result.stdout = result.stdout.decode()
    return result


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
