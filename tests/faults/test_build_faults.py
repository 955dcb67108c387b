"""Real kills, full disks, rival processes and awkward folders."""

import ctypes
import os
import random
import resource
import signal
import subprocess
import sys
import time

import duckdb
import pyarrow.parquet as pq
import pytest

import pokertables
from running import COMMAND, environment, ok, refused, rows, run

OURS = {"manifest.json", "poker.duckdb", ".pokertables.lock"}


def start(folder, *arguments):
    return subprocess.Popen(
        [*COMMAND, "build", *arguments],
        env=environment(folder),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def wait_for(process, words):
    assert any(words in line for line in process.stderr), f"The build never said {words!r}."


def assert_whole(folder):
    for path in folder.glob("*.parquet"):
        assert pq.read_table(path).num_rows
    with duckdb.connect(folder / "poker.duckdb", read_only=True) as database:
        assert database.sql("SELECT sum(combos) FROM holdem_hands").fetchall() == [(1326,)]
    assert pokertables.list_tables(folder)


def assert_verified(folder):
    assert [finding for finding in pokertables.verify(folder) if not finding.ok] == []


def assert_recovers(folder, name="short_deck_combos"):
    kept = (folder / "holdem_hands.parquet").stat().st_mtime_ns
    pokertables.build(["holdem_hands", "flops", name], tables=folder)
    assert (folder / "holdem_hands.parquet").stat().st_mtime_ns == kept
    assert {path.name for path in folder.iterdir() if path.suffix != ".parquet"} <= OURS
    assert_verified(folder)


@pytest.mark.parametrize("seconds_in", [0.1, 1], ids=["starting", "working"])
def test_ctrl_c_stops_the_build_without_finishing_the_table(small, seconds_in):
    with start(small, "omaha6_hands", "--threads", "1") as build:
        wait_for(build, "] omaha6_hands")
        time.sleep(seconds_in)
        build.send_signal(signal.SIGINT)
        assert build.stderr.read().endswith("Stopped.\n")
    assert build.returncode == -signal.SIGINT
    assert not (small / "omaha6_hands.parquet").exists()
    assert_whole(small)
    assert_recovers(small)


def test_kills_while_files_are_written_leave_them_whole(small):
    rng = random.Random(0)
    for staged in ("omaha_combos.parquet", "poker.duckdb", "flops.parquet", "poker.duckdb"):
        (small / "flops.parquet").unlink(missing_ok=True)
        with start(small, "omaha_combos", "flops") as build:
            # The first line comes after the leftovers of the last kill are cleared.
            build.stderr.readline()
            while build.poll() is None and not (small / ".pokertables.tmp" / staged).exists():
                time.sleep(0.001)
            time.sleep(rng.random() / 100)
            build.kill()
        assert build.returncode == -signal.SIGKILL
        assert_whole(small)
    assert_recovers(small, "omaha_combos")


@pytest.mark.parametrize(
    ("name", "room"),
    [("short_deck_combos", 5_000), ("omaha_combos", 4_000_000)],
    ids=["parquet", "database"],
)
def test_a_full_disk_loses_nothing(small, name, room):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = run("build", name, tables=small, preexec_fn=limit_files)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith(f"Error: Cannot write in {small}")
    assert_whole(small)
    assert_recovers(small, name)


def test_a_second_build_waits_for_the_first(small):
    with start(small, "short_deck_combos") as first:
        wait_for(first, "short_deck_combos")
        first.send_signal(signal.SIGSTOP)
        with start(small, "short_deck_combos") as second:
            said = second.stderr.readline()
            first.send_signal(signal.SIGCONT)
            assert "Another build is running" in said
            assert second.stderr.read() == ""
    assert first.returncode == second.returncode == 0
    assert_verified(small)


@pytest.mark.parametrize("read_only", [True, False], ids=["reader", "shell"])
def test_an_open_client_neither_blocks_a_build_nor_is_broken_by_it(small, read_only):
    with duckdb.connect(small / "poker.duckdb", read_only=read_only) as client:
        if not read_only:
            client.execute("CREATE TABLE mine AS SELECT 1")
        ok("build", "short_deck_combos", tables=small, env={})
        assert client.sql("SELECT sum(combos) FROM flops").fetchall() == [(22_100,)]
        counted = rows("sql", "SELECT count(*) n FROM short_deck_combos", tables=small, env={})
        assert counted == [{"n": "630"}]
    assert_verified(small)


@pytest.mark.parametrize("name", ['Zoë\'s "poker" tables', "[a]*? x=1 %20"])
def test_awkward_folder_names(tmp_path, name):
    folder = tmp_path / name
    for names in ("flops", "short_deck_combos"):
        pokertables.build(names, tables=folder)
    assert_verified(folder)
    assert len(pokertables.load("flops", folder)) == 1755
    assert rows("sql", "SELECT count(*) n FROM flops", "--tables", folder) == [{"n": "1755"}]


def obey_permissions():
    if os.geteuid() == 0 and sys.platform == "linux":
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_an_unwritable_folder_is_reported_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "locked").mkdir(mode=0o555)
    assert "it is a file" in refused("build", tables=tmp_path / "file")
    message = refused("build", "flops", tables=tmp_path / "locked", preexec_fn=obey_permissions)
    assert "Cannot write to the folder" in message
