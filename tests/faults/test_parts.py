"""An extra table in parts: see parts_table.py."""

import importlib.util
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.catalog.tables import TABLES
from pokertables.store import tables as stored_tables
from running import environment

SCRIPT = Path(__file__).with_name("parts_table.py")
_spec = importlib.util.spec_from_file_location("parts_table", SCRIPT)
parts_table = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(parts_table)
SUMS = parts_table.SUMS
TOTAL = sum(
    a * parts_table.WIDTH + sum(range(parts_table.WIDTH))
    for a in range(SUMS.rows // parts_table.WIDTH)
)


@pytest.fixture(autouse=True)
def _in_the_catalog(monkeypatch):
    monkeypatch.setitem(TABLES, "sums", SUMS)


@pytest.fixture
def built(small):
    pokertables.build("sums", tables=small, threads=1)
    return small


def parts(folder):
    return {path.name: path.read_bytes() for path in (folder / "sums").iterdir()}


def finding(folder):
    return next(each for each in pokertables.verify(folder) if each.table == "sums")


def total(database):
    return database.sql("SELECT sum(total) FROM sums").fetchall()[0][0]


def test_a_kill_is_resumed_and_the_bytes_depend_on_neither_threads_nor_frames(
    built, tmp_path, monkeypatch
):
    folder = tmp_path / "killed"
    command = [sys.executable, SCRIPT, "build", "sums", "--threads", "1"]
    killed = subprocess.run(command, env=environment(folder, SUMS_FAULT="kill"))
    assert killed.returncode == -signal.SIGKILL and not (folder / "sums").exists()
    with pytest.raises(PokerTablesError, match="sums is not built: run `pokertables build sums`"):
        pokertables.scan("sums", folder)
    assert pokertables.build("sums", tables=folder, dry_run=True)[-1].seconds < 0.7

    monkeypatch.setenv("SUMS_FAULT", "early")
    monkeypatch.setenv("SUMS_CUT", "1000000")
    pokertables.build("sums", tables=folder, threads=3)
    assert parts(folder) == parts(built) and len(parts(folder)) == SUMS.storage.parts
    assert pq.read_metadata(folder / "sums/part-000.parquet").num_row_groups > 1
    assert not (folder / ".pokertables.parts").exists()


def test_it_is_read_by_name_wherever_the_folder_goes(built, tmp_path, monkeypatch):
    assert (built / "poker.duckdb").stat().st_size < 2e6
    with duckdb.connect(built / "poker.duckdb", read_only=True) as stock:
        assert total(stock) == TOTAL
    moved = shutil.move(built, tmp_path / "Zoë's [a]* x=1")
    with pokertables.connect(moved) as database:
        assert total(database) == TOTAL
    with duckdb.connect(moved / "poker.duckdb", read_only=True) as stock:
        assert total(stock) == TOTAL
    alone = shutil.copy(moved / "poker.duckdb", tmp_path)
    with duckdb.connect(alone, read_only=True) as stock:
        with pytest.raises(duckdb.IOException, match="No files found"):
            total(stock)
        stock.execute("SET VARIABLE pokertables_dir = ?", [str(moved)])
        assert total(stock) == TOTAL
    monkeypatch.delattr(stored_tables, "sha256_of")
    assert pokertables.scan("sums", moved).select(pl.sum("total")).collect().item() == TOTAL


def test_only_a_spoiled_part_is_made_again(built, monkeypatch):
    before, path = parts(built), built / "sums/part-003.parquet"
    path.write_bytes(before[path.name][:-1] + b"0")
    assert "checksum" in finding(built).problems
    (built / "sums/part-004.parquet").write_bytes(b"")
    with pytest.raises(PokerTablesError, match="sums is damaged"):
        pokertables.scan("sums", built)
    (built / "sums/part-004.parquet").unlink()
    monkeypatch.setenv("SUMS_FAULT", "early")
    pokertables.build("sums", tables=built)
    assert parts(built) == before | {"part-003.parquet.saved": before[path.name][:-1] + b"0"}
    pokertables.clean(built)
    assert list(parts(built)) == ["part-003.parquet.saved"]


def test_it_outlives_other_builds_and_its_manifest(built):
    before = parts(built)
    pokertables.build("flops", tables=built, force=True)
    (built / "manifest.json").write_text("")
    pokertables.build("flops", tables=built)
    with pokertables.connect(built) as database:
        assert total(database) == TOTAL and parts(built) == before
    # Only a rebuild shows again that the parts are ours.
    pokertables.build("sums", tables=built)
    assert parts(built) == before
    pokertables.clean(built)
    assert not (built / "sums").exists()


@pytest.mark.parametrize(
    ("fault", "claim"),
    [("repeat", "ascends"), ("seam", "ascends"), ("overlap", "ascends"), ("negative", "bounds")],
)
def test_wrong_parts_are_not_published(small, monkeypatch, fault, claim):
    monkeypatch.setenv("SUMS_FAULT", fault)
    with pytest.raises(PokerTablesError, match=f"sums was not published.*{claim}"):
        pokertables.build("sums", tables=small)
    assert not (small / "sums").exists()


def test_verify_runs_the_costly_checks_and_names_those_it_cannot(tmp_path, monkeypatch):
    monkeypatch.setenv("SUMS_FAULT", "more")
    pokertables.build("sums", tables=tmp_path)
    assert finding(tmp_path)[1:] == (
        False,
        "it is not true that it adds up",
        "that there are flops (it needs flops)",
    )


def test_the_free_disk_is_checked_first(small, monkeypatch):
    usage = shutil.disk_usage(small)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=500_000))
    with pytest.raises(PokerTablesError, match=r"needs about 1\.0 MB .* only 500 kB is free"):
        pokertables.build("sums", tables=small)
    assert not (small / ".pokertables.parts").exists()
