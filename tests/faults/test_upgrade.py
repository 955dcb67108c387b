"""A format 1 folder, as release 1 writes it, is read as it is and then upgraded."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import pokertables
import released
from running import ROOT, TABLES, environment

RELEASE_1 = "558a0d4"
RELEASED = released.release_1()


@pytest.fixture(scope="module")
def release_1(tmp_path_factory):
    """Runs a command of release 1, taken from the repository's history."""
    source = tmp_path_factory.mktemp("release_1")
    archive = ["git", "archive", "-o", source / "source.tar", RELEASE_1, "pipeline", "queries"]
    if not shutil.which("git") or subprocess.run(archive, cwd=ROOT).returncode:
        pytest.skip(f"it needs git, and commit {RELEASE_1} in the history")
    with tarfile.open(source / "source.tar") as tar:
        tar.extractall(source, filter="data")

    def run(folder, *arguments):
        script = Path(__file__).with_name("release_1_build.py")
        env = environment(folder, PYTHONPATH=str(source / "pipeline"))
        command = [sys.executable, script, TABLES, *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return run


@pytest.fixture(scope="module")
def format_1(release_1, tmp_path_factory):
    folder = tmp_path_factory.mktemp("format_1")
    result = release_1(folder, "build", "--effort", "0.01", "--seed", "7")
    assert result.returncode == 0, result.stderr
    assert json.loads((folder / "manifest.json").read_text())["format_version"] == 1
    return folder


def statuses(folder):
    return {row.table: row.status for row in pokertables.list_tables(folder)}


def test_it_answers_before_any_rebuild_and_is_left_as_it_is(format_1):
    before = {path: path.stat().st_mtime_ns for path in format_1.iterdir()}
    for question in RELEASED["answers"]:
        released.assert_answers_as_released(question, format_1)
    for name, was in RELEASED["tables"].items():
        assert released.digest(pokertables.load(name, format_1)) == was["digest"]
    now = statuses(format_1)
    assert {now[name] for name in RELEASED["tables"]} == {"out of date"}
    with pokertables.connect(format_1) as old, pokertables.connect(TABLES) as new:
        assert (
            RELEASED["macros"].keys() < released.macros(old).keys() <= released.macros(new).keys()
        )
    assert {path: path.stat().st_mtime_ns for path in format_1.iterdir()} == before


def test_a_build_upgrades_it_and_loses_nothing(format_1, release_1, tmp_path):
    folder = shutil.copytree(format_1, tmp_path / "tables")
    steps = pokertables.build("holdem_multiway", tables=folder)
    rebuilt = {"holdem_combos", "holdem_hands", "holdem_multiway"}
    assert {step.table for step in steps if step.rows} == rebuilt
    assert "Out of date, but still served: omaha_combos," in steps.notes[0]

    manifest, now = json.loads((folder / "manifest.json").read_text()), statuses(folder)
    assert manifest["format_version"] == 2
    for name in ("holdem_multiway", "omaha_multiway"):
        assert manifest["tables"][name]["parameters"] == {"effort": 0.01, "seed": 7}
    with pokertables.connect(folder) as database:
        for name, was in RELEASED["tables"].items():
            assert now[name] == ("up to date" if name in rebuilt else "out of date")
            held = database.table(name).pl().select(list(was["columns"]))
            assert released.digest(held) == was["digest"]
    assert {path.name for path in folder.iterdir()} == {path.name for path in format_1.iterdir()}
    assert "format version 2" in release_1(folder, "build").stderr


def test_clean_knows_its_files(format_1, tmp_path):
    folder = shutil.copytree(format_1, tmp_path / "tables")
    assert len(pokertables.clean(folder)) == len(RELEASED["tables"]) + 3
    assert not list(folder.iterdir())


def test_a_manifest_with_only_format_1s_keys_is_upgraded(small):
    """Unlike the tests above, this also runs in a clone with no history."""
    path = small / "manifest.json"
    now = json.loads(path.read_text())

    def with_keys(entries, *keys):
        return {n: {k: e[k] for k in keys} | {"fingerprint": "0" * 64} for n, e in entries.items()}

    tables = with_keys(now["tables"], "sha256", "rows", "method", "parameters")
    files = with_keys(now["files"], "sha256")
    path.write_text(
        json.dumps({"format_version": 1, "parameters": {}, "tables": tables, "files": files})
    )
    assert pokertables.hand("AA", tables=small).equity_rank == 1
    assert len(pokertables.load("flops", small)) == 1755
    pokertables.build("flops", tables=small)
    assert json.loads(path.read_text())["format_version"] == 2
    assert pokertables.hand("AA", tables=small).equity_rank == 1
    assert not list(small.glob("*.saved"))
