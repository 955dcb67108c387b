"""`connect()` beside rebuilds and the user's own connections."""

import subprocess
import sys

import duckdb
import pytest

import pokertables
from pokertables import PokerTablesError

COUNT = "SELECT count(*) FROM flops"


def test_a_new_connection_sees_a_rebuild_while_others_are_open(small):
    with pokertables.connect(small) as old, duckdb.connect(small / "poker.duckdb", read_only=True):
        pokertables.build("short_deck_combos", tables=small)
        with pokertables.connect(small) as new:
            assert new.sql("SELECT count(*) FROM short_deck_combos").fetchall() == [(630,)]
        assert old.sql(COUNT).fetchall() == [(1755,)]


def test_settings_are_neither_shared_nor_mistaken_for_a_writer(small):
    settings = "SELECT name, value FROM duckdb_settings() ORDER BY name"
    with duckdb.connect(small / "poker.duckdb", read_only=True, config={"threads": 1}) as theirs:
        before = theirs.sql(settings).fetchall()
        with pokertables.connect(small) as ours:
            ours.execute("SET threads = 3")
            assert ours.sql(COUNT).fetchall() == [(1755,)]
            assert theirs.sql(settings).fetchall() == before


def test_it_is_read_only_and_its_cursors_see_the_tables(small):
    with pokertables.connect(small) as database:
        assert database.cursor().sql(COUNT).fetchall() == [(1755,)]
        assert database.sql("SELECT count(*) FROM poker.flops").fetchall() == [(1755,)]
        with pytest.raises(duckdb.Error, match="read-only"):
            database.execute("CREATE TABLE mine AS SELECT 1")


def test_a_writer_is_named_in_this_process_and_another(small):
    with duckdb.connect(small / "poker.duckdb"):
        code = "import sys, pokertables; pokertables.connect(sys.argv[1])"
        other = subprocess.run([sys.executable, "-c", code, small], capture_output=True, text=True)
        assert "open for writing" in other.stderr
        with pytest.raises(PokerTablesError, match="open for writing"):
            pokertables.connect(small)


def test_a_damaged_database_is_not_blamed_on_a_writer(small):
    (small / "poker.duckdb").write_bytes(b"Not a database." * 1000)
    with pytest.raises(PokerTablesError, match="`pokertables build` rewrites it"):
        pokertables.connect(small)
