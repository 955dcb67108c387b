"""`connect()` beside rebuilds and the user's own connections."""

import errno
import json
import shutil
import subprocess
import sys

import duckdb
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.built.database import Database
from spoiling import flip_a_byte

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


def test_a_client_on_windows_is_not_taken_for_damage(small, monkeypatch):
    class Locked:
        def execute(self, _):
            raise duckdb.IOException("IO Error: Cannot open file\nFile is already open in\nR.exe")

        def close(self):
            pass

    monkeypatch.setattr("pokertables.built.opening.new_connection", Locked)
    with pytest.raises(PokerTablesError, match="another client has it open"):
        pokertables.connect(small)


def test_a_cursor_finds_the_files_of_a_folder_that_has_moved(small):
    view = f"""CREATE VIEW outside AS FROM read_parquet(
        coalesce(getvariable('pokertables_dir'), '{small}') || '/flops.parquet')"""
    with duckdb.connect(small / "poker.duckdb") as writer:
        writer.execute(view)
    with pokertables.connect(small.rename(small.with_name("moved"))) as database:
        for cursor in (database.cursor(), database.duplicate().cursor()):
            assert isinstance(cursor, duckdb.DuckDBPyConnection)
            assert cursor.sql("SELECT count(*) FROM outside").fetchall() == [(1755,)]


def test_an_older_database_is_lent_just_the_macros_that_a_query_needs(small):
    with duckdb.connect(small / "poker.duckdb") as older:
        older.execute("DROP MACRO ncr; CREATE OR REPLACE MACRO _choose(n, r) AS -1")
    manifest = json.loads((small / "manifest.json").read_text())
    manifest["files"]["poker.duckdb"]["macros"] = "older"
    (small / "manifest.json").write_text(json.dumps(manifest))
    database = Database.open(small)
    assert database.row("SELECT NCR(5, 2) AS ways") == {"ways": 10}
    lent = database.rows(
        "SELECT function_name FROM duckdb_functions() WHERE database_name = 'temp'"
    )
    assert 2 <= len(lent) < 10
    with pokertables.connect(small) as whole:
        assert whole.sql("SELECT ncr(5, 2)").fetchall() == [(10,)]


EDITS = """UPDATE holdem_hands SET equity = 0.5, wins = 0; DROP TABLE flops;
    CREATE OR REPLACE MACRO ncr(n, r) AS 0; CREATE TABLE mine AS SELECT 5 AS n"""


@pytest.mark.parametrize("closed", [True, False], ids=["in the file", "in its log"])
def test_an_edited_database_gives_the_built_figures_and_the_users_own_tables(small, closed):
    built = pokertables.equity(["AA", "random"], tables=small)
    with duckdb.connect(small / "poker.duckdb") as shell:
        if not closed:
            shell.execute("PRAGMA disable_checkpoint_on_shutdown")
        shell.execute(EDITS)
    assert pokertables.equity(["AA", "random"], tables=small).equity == built.equity
    assert pokertables.hand("AA", tables=small).equity == pytest.approx(0.852037)
    asked = f"SELECT ncr(5, 2), n, ({COUNT}) FROM mine"
    assert Database.open(small).relation(asked).fetchall() == [(10, 5, 1755)]
    with pokertables.connect(small) as database:
        assert database.cursor().sql("FROM holdem_hands WHERE wins = 0").fetchall() == []
    flip_a_byte(small / "holdem_hands.parquet")
    with pytest.raises(PokerTablesError, match="have changed since the build"):
        pokertables.hand("AA", tables=small)


@pytest.mark.parametrize("first", [[], ["flops"]], ids=["no database", "an earlier one"])
def test_a_table_that_is_listed_is_served_though_the_database_could_not_be_written(
    tmp_path, monkeypatch, first
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for name in first:
        pokertables.build(name, tables=tmp_path)
    monkeypatch.setattr("pokertables.runner.database.write_database", fail)
    with pytest.raises(PokerTablesError, match="No space"):
        pokertables.build("holdem_hands", tables=tmp_path)
    listed = {row.table for row in pokertables.list_tables(tmp_path) if row.status == "up to date"}
    assert listed == Database.open(tmp_path).built_tables() >= {"holdem_hands", *first}
    assert len(Database.open(tmp_path).rows("FROM holdem_range('QQ+')")) == 18


@pytest.mark.parametrize("spoiled", [{"rows": "many"}, {"parameters": {"seed": "1"}}, {"parts": 3}])
def test_a_manifest_with_a_value_of_the_wrong_kind_is_damaged(small, spoiled):
    manifest = json.loads((small / "manifest.json").read_text())
    manifest["tables"]["flops"] |= spoiled
    (small / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(PokerTablesError, match="is damaged"):
        pokertables.connect(small)


def test_the_callers_sql_sees_the_callers_frames(small):
    mine = pokertables.load("flops", small).head(3)
    with pokertables.connect(small) as database:
        assert database.sql("FROM mine").pl().equals(mine)


def test_python_prints_no_warning_unless_logging_is_set_up(small):
    (small / "flops.parquet").write_text("Mine.")
    code = "import logging, pokertables, sys; {}; pokertables.clean(tables=sys.argv[1])"
    heard = []
    for setup in ("pass", "logging.basicConfig()"):
        copy = shutil.copytree(small, small.with_name(f"copy{len(heard)}"))
        command = [sys.executable, "-c", code.format(setup), copy]
        heard.append(subprocess.run(command, capture_output=True, text=True, check=True).stderr)
    assert heard[0] == "" and "flops.parquet" in heard[1]
