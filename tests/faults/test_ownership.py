"""`build` and `clean` touch only what they can show that they wrote, and lose no table."""

import errno
import json
import os
import shutil
from functools import partial
from pathlib import Path

import duckdb
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.store import workspace
from pokertables.store.manifest import read_manifest

SMALL = ["holdem_combos", "holdem_hands", "flops"]
MINE = b"My notes on pokertables."


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def served(folder):
    """By the database itself."""
    with duckdb.connect(folder / "poker.duckdb", read_only=True) as database:
        return {name for (name,) in database.sql("SHOW TABLES").fetchall()}


@pytest.mark.parametrize("name", ["flops.parquet", "poker.duckdb", "explorer.html"])
def test_a_file_with_our_name_that_mentions_us_is_left_alone(tmp_path, name):
    (tmp_path / name).write_bytes(MINE)
    with pytest.raises(PokerTablesError, match=f"{name} was not written by pokertables"):
        pokertables.build("flops", tables=tmp_path)
    assert pokertables.clean(tmp_path) == []
    assert contents(tmp_path) == {name: MINE}


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "an app"}',
        '{"format_version": 2, "header": {"name": "a game\'s add-on"}}',
        '["format_version"]',
        '// pokertables\n{"name": "an app"}',
        "7",
        "",
    ],
)
def test_another_programs_manifest_is_left_alone(tmp_path, text):
    (tmp_path / "manifest.json").write_text(text)
    for change in (pokertables.build, pokertables.clean):
        with pytest.raises(PokerTablesError, match="not a pokertables manifest"):
            change(tables=tmp_path)
    assert contents(tmp_path) == {"manifest.json": text.encode()}


def test_clean_keeps_a_file_saved_over_a_table(small):
    theirs = dict.fromkeys(["notes.txt", "flops.parquet", "omaha_combos.parquet"], MINE)
    for name, content in theirs.items():
        (small / name).write_bytes(content)
    assert len(pokertables.clean(small)) == 4
    assert contents(small) == theirs


def test_a_build_sets_aside_each_file_saved_over_a_table(small, caplog):
    before = contents(small)
    for content in (b"first", b"second"):
        (small / "flops.parquet").write_bytes(content)
        pokertables.build("flops", tables=small)
    assert "flops.parquet.saved2" in caplog.text
    saved = {"flops.parquet.saved": b"first", "flops.parquet.saved2": b"second"}
    assert contents(small) == before | saved


@pytest.mark.parametrize("closed", [True, False], ids=["in the file", "in its log"])
def test_a_users_table_in_our_database_is_kept(small, closed):
    with duckdb.connect(small / "poker.duckdb") as client:
        if not closed:
            client.execute("PRAGMA disable_checkpoint_on_shutdown")
        client.execute("CREATE TABLE mine AS SELECT 5")
    assert (small / "poker.duckdb.wal").exists() != closed
    pokertables.build("short_deck_combos", tables=small)
    assert served(small) == {*SMALL, "short_deck_combos"}
    pokertables.clean(small)
    with duckdb.connect(small / "poker.duckdb.saved") as saved:
        assert saved.sql("FROM mine").fetchall() == [(5,)]


@pytest.mark.parametrize("kept", [0, 300, None], ids=["empty", "truncated", "deleted"])
def test_tables_outlive_their_manifest(small, kept):
    path = small / "manifest.json"
    path.unlink() if kept is None else path.write_bytes(path.read_bytes()[:kept])
    steps = pokertables.build("flops", tables=small)
    assert steps.notes[0].startswith("Out of date, but still served: holdem_combos, holdem_hands.")
    assert served(small) == set(SMALL)
    assert len(pokertables.load("holdem_hands", small)) == 169


@pytest.mark.parametrize("compression", ["snappy", "zstd"])
def test_an_edited_copy_is_not_taken_for_a_lost_table(small, compression):
    path, manifest = small / "holdem_hands.parquet", small / "manifest.json"
    table = pq.read_table(path)
    wins = table.schema.get_field_index("wins")
    edited = table.set_column(wins, table.field(wins), pc.add(table["wins"], 1))
    pq.write_table(edited if compression == "zstd" else table, path, compression=compression)
    assert b"pokertables.columns" in pq.read_metadata(path).metadata
    manifest.write_text("{")
    pokertables.build("holdem_combos", tables=small)
    states = {row.table: row.status for row in pokertables.list_tables(small)}
    assert (states["holdem_hands"], states["flops"]) == ("not built", "out of date")
    assert "holdem_combos.parquet" in pokertables.clean(small) and path.exists()


def test_our_old_file_is_still_known_after_a_stop_between_manifest_and_file(small, monkeypatch):
    save = workspace.Workspace.save_manifest

    def stop_before_the_database_moves(self):
        save(self)
        if self.staged("poker.duckdb").exists():
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(workspace.Workspace, "save_manifest", stop_before_the_database_moves)
        pokertables.build("short_deck_combos", tables=small)
    assert served(small) == set(SMALL)
    pokertables.build("flops", tables=small)
    assert served(small) == {*SMALL, "short_deck_combos"}
    assert not list(small.glob("*.saved*"))


def test_an_unknown_format_version_is_explained_and_left_alone(small):
    path = small / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    before = contents(small)
    for name in ("list_tables", "verify", "build", "clean", "connect"):
        with pytest.raises(PokerTablesError, match="format version 99"):
            getattr(pokertables, name)(tables=small)
    assert contents(small) == before


@pytest.mark.parametrize("manifest", ["kept", "cut short"])
def test_an_edit_that_keeps_our_footer_is_never_lost(small, tmp_path, manifest):
    flops = pq.read_table(small / "flops.parquet")
    place = flops.schema.get_field_index("pairing")
    edited = flops.set_column(place, flops.schema.field(place), pc.utf8_upper(flops["pairing"]))
    pq.write_table(edited, small / "flops.parquet", compression="zstd")
    mine = (small / "flops.parquet").read_bytes()
    if manifest == "cut short":
        (small / "manifest.json").write_text('{"format_version": 2, "tab')
    rebuilt = shutil.copytree(small, tmp_path / "rebuilt")

    pokertables.clean(small)
    pokertables.clean(small)
    assert (small / "flops.parquet").read_bytes() == mine
    pokertables.build("flops", tables=rebuilt)
    assert (rebuilt / "flops.parquet.saved").read_bytes() == mine


def test_clean_leaves_the_lock_that_a_waiting_build_has_open(small, tmp_path):
    with (small / ".pokertables.lock").open() as waiting:
        pokertables.clean(small)
        assert os.path.samestat(os.fstat(waiting.fileno()), (small / ".pokertables.lock").stat())
    (tmp_path / "other").mkdir()
    assert pokertables.clean(tmp_path / "other") == [] == list((tmp_path / "other").iterdir())


@pytest.mark.parametrize("refused", [("replace", "rename", "unlink"), ("open",)])
def test_a_database_that_windows_holds_open_stays_as_it_was(small, monkeypatch, refused):
    """There, a reader's file cannot be moved or removed, and a writer's cannot even be read."""
    database = small / "poker.duckdb"

    def in_use(method):
        def attempt(path, *more, **options):
            if database in (path, *more):
                raise PermissionError(errno.EACCES, "Access is denied", str(database))
            return method(path, *more, **options)

        return attempt

    before, recorded = database.read_bytes(), read_manifest(small).files
    with monkeypatch.context() as patch:
        for name in refused:
            patch.setattr(Path, name, in_use(getattr(Path, name)))
        for change in (partial(pokertables.build, "short_deck_combos"), pokertables.clean):
            with pytest.raises(PokerTablesError, match=r"has .*poker\.duckdb open, close it first"):
                change(tables=small)
    assert (database.read_bytes(), read_manifest(small).files) == (before, recorded)
    assert served(small) == set(SMALL) and len(pokertables.load("flops", small)) == 1755
    pokertables.build("short_deck_combos", tables=small)
    assert served(small) == {*SMALL, "short_deck_combos"} and not list(small.glob("*.saved*"))
