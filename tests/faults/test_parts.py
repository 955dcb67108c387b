"""An extra table in parts: see parts_table.py."""

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.built.database import Database
from pokertables.catalog.schema import Cost, Table
from pokertables.catalog.tables import TABLES
from pokertables.store import checksums
from pokertables.store.folder import part_names
from running import environment

SCRIPT = Path(__file__).with_name("parts_table.py")
_spec = importlib.util.spec_from_file_location("parts_table", SCRIPT)
parts_table = sys.modules["parts_table"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(parts_table)
SUMS = parts_table.SUMS
READERS = (
    pokertables.connect,
    lambda folder: pokertables.scan("sums", folder),
    lambda folder: Database.open(folder).rows("from SUMS LIMIT 1"),
    lambda folder: Database.open(folder).rows("FROM query_table('su' || 'ms') LIMIT 1"),
)
TOTAL = sum(
    a * parts_table.WIDTH + sum(range(parts_table.WIDTH))
    for a in range(SUMS.rows // parts_table.WIDTH)
)


@pytest.fixture(autouse=True)
def _in_the_catalog(monkeypatch):
    monkeypatch.setitem(TABLES, "sums", SUMS)


@pytest.fixture(scope="module")
def _first_build(_small_build, tmp_path_factory):
    folder = shutil.copytree(_small_build, tmp_path_factory.mktemp("sums") / "tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(TABLES, "sums", SUMS)
        pokertables.build("sums", tables=folder, threads=1)
    return folder


@pytest.fixture
def built(_first_build, tmp_path):
    return shutil.copytree(_first_build, tmp_path / "built")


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


def test_it_is_read_by_name_wherever_the_folder_goes(built, tmp_path):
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
    assert pokertables.scan("sums", moved).select(pl.sum("total")).collect().item() == TOTAL


def flip_a_bit(path):
    """In place, and with the size and the modification time as they were."""
    before = path.stat()
    time.sleep(0.02)
    with path.open("rb+") as file:
        file.seek(before.st_size // 2)
        byte = file.read(1)[0]
        file.seek(-1, os.SEEK_CUR)
        file.write(bytes([byte ^ 1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_changed_part_is_refused_and_named(built):
    pokertables.scan("sums", built)
    flip_a_bit(built / "sums/part-002.parquet")
    for read in READERS:
        with pytest.raises(
            PokerTablesError, match=r"sums is damaged: .*part-002\.parquet has chan"
        ):
            read(built)
    assert {row.table: row.status for row in pokertables.list_tables(built)}["sums"] == "damaged"
    assert "part-002.parquet" in finding(built).problems
    assert len(Database.open(built).rows("FROM holdem_range('AA')")) == 6
    with pytest.raises(OSError, match="CRC"):
        pq.read_table(built / "sums/part-002.parquet", page_checksum_verification=True)


def test_sql_is_refused_with_a_part_too_few_or_too_many(built):
    stray = shutil.copy(built / "sums/part-001.parquet", built / "sums/part-001 copy.parquet")
    with pytest.raises(PokerTablesError, match=r"copy\.parquet would be read as a part of sums"):
        Database.open(built).ready_for("FROM sums")
    assert "part-001 copy.parquet" in finding(built).problems
    stray.unlink()
    (built / "sums/part-005.parquet").unlink()
    with pytest.raises(PokerTablesError, match=r"part-005\.parquet is missing"):
        Database.open(built).ready_for("FROM sums")
    shutil.rmtree(built / "sums")
    Database.open(built).ready_for(None)


def test_a_macro_is_known_to_read_parts(built):
    manifest = built / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"sums"', '"omaha_matchups"'))
    flip_a_bit((built / "sums").rename(built / "omaha_matchups") / "part-000.parquet")
    Database.open(built).ready_for("FROM omaha_range('AA')")
    with pytest.raises(PokerTablesError, match="omaha_matchups is damaged"):
        Database.open(built).ready_for("FROM _omaha_opponents('AAKK')")


def test_the_parts_of_a_copy_are_hashed_once_and_nothing_is_written_there(built, monkeypatch):
    hashed, sha256_of = [], checksums.sha256_of
    monkeypatch.setattr(checksums, "sha256_of", lambda path: hashed.append(path) or sha256_of(path))
    before = sorted(built.rglob("*"))
    for read in READERS:
        # As in a new process.
        monkeypatch.setattr(checksums, "_known", {})
        read(built)
    assert sorted(hashed) == [built / "poker.duckdb", *sorted(built.glob("sums/*"))]
    assert sorted(built.rglob("*")) == before


def test_part_names_sort_as_their_numbers_do():
    assert part_names(91)[-1] == "part-090.parquet"
    assert part_names(1755) == sorted(part_names(1755))


def test_parts_leave_their_counts_for_a_later_table_that_is_due(built, monkeypatch):
    def sums(job):
        if "firsts" in job.due:
            job.kept[job.part] = 10 * job.part
        return parts_table.sums(job)

    def firsts(job):
        return pl.DataFrame({"a": [job.kept.get(part, part) for part in range(6)]})

    declared = {"rows": 6, "key": ("a",), "columns": SUMS.columns[:1], "cost": SUMS.cost}
    monkeypatch.setitem(TABLES, "sums", replace(SUMS, stage=sums))
    monkeypatch.setitem(TABLES, "firsts", Table("firsts", "Firsts.", stage=firsts, **declared))

    def build(*names):
        (built / "firsts.parquet").unlink(missing_ok=True)
        pokertables.build(names, tables=built, threads=1)
        return pokertables.load("firsts", built)["a"].to_list()

    assert build("firsts") == [0, 1, 2, 3, 4, 5]
    assert build("sums", "firsts") == [0, 10, 20, 30, 40, 50]
    (built / "sums/part-005.parquet").unlink()
    assert build("sums", "firsts") == [0, 1, 2, 3, 4, 50]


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


def test_the_free_disk_is_checked_first_with_room_for_a_new_database(small, monkeypatch):
    usage, flops = shutil.disk_usage(small), TABLES["flops"]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=152_000_000))
    monkeypatch.setitem(TABLES, "flops", replace(flops, cost=Cost(1, 60)))
    monkeypatch.setitem(TABLES, "sums", replace(SUMS, cost=Cost(1, 69)))
    with pytest.raises(PokerTablesError, match=r"needs about 207\.1 MB .* only 152\.0 MB is free"):
        pokertables.build("sums", tables=small)
    assert not (small / ".pokertables.parts").exists()
    pokertables.build("holdem_hands", tables=small)
