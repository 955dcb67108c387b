"""`--output` never costs the user a file, or its privacy."""

import errno
import os
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.built.database import Database
from pokertables.cli.render.output import Destination, write_text
from pokertables.cli.render.question import restate
from pokertables.cli.render.saving import checked_path, guarding_inputs, saving
from pokertables.sheets.files import text_of_file
from pokertables.user_cache import cache_home
from running import COMMAND, environment, ok, refused

RANGE = "hand,weight\nAA,1\n"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_home().parent))
    monkeypatch.setenv("HOME", str(tmp_path))
    (path := tmp_path / "r.csv").write_text(RANGE)
    return path


def names_of(path, links):
    (soft := links / "soft").symlink_to(path)
    (hard := links / "hard").hardlink_to(path)
    (folder := links / "folder").symlink_to(path.parent)
    relative = type(path)(os.path.relpath(path))
    return [path, relative, "~" / relative, soft, hard, folder / path.name]


@pytest.mark.parametrize(
    "command",
    [
        "hits @r.csv --board Kh9h4c",
        "range r.csv",
        "query holdem_on_flop hand=@./r.csv",
        """sql "FROM 'r.csv'" """,
        # DuckDB opens the second of these files only as it runs.
        """sql "FROM read_csv('[qr].c*', auto_detect = 0, columns = {a: 'TEXT', b: 'TEXT'})" """,
        """sql "CREATE TEMP TABLE t AS FROM read_text('r' || '.csv'); SELECT 1" """,
    ],
)
def test_a_command_keeps_its_input(mine, small, command):
    mine.with_name("q.csv").write_text(RANGE)
    assert "reads it" in refused(*shlex.split(command), "--output", "r.csv", tables=small)
    assert mine.read_text() == RANGE
    assert sorted(os.listdir()) == ["q.csv", "r.csv", "tables"]  # noqa: PTH208


def test_standard_input_is_an_input(mine):
    with mine.open() as stream:
        command = [*COMMAND, "range", "-", "--output", mine]
        result = subprocess.run(command, stdin=stream, capture_output=True, env=environment())
    assert b"reads it" in result.stderr and mine.read_text() == RANGE


def test_an_input_is_known_by_any_name_and_in_either_order(mine, tmp_path):
    for name in names_of(mine, tmp_path):
        with guarding_inputs(), pytest.raises(PokerTablesError, match="reads it"):
            text_of_file(mine)
            write_text(name, "lost")
        with guarding_inputs(), pytest.raises(PokerTablesError, match="reads it"):
            checked_path(mine)
            text_of_file(name)
    assert mine.read_text() == RANGE


def test_sql_replaces_a_file_that_it_does_not_read(mine, small):
    (old := mine.with_name("old.csv")).write_text("old")
    ok("sql", "FROM 'r.csv'", "--output", old, tables=small)
    assert old.read_text() == RANGE


@pytest.mark.parametrize("file", ["manifest.json", "poker.duckdb", "flops.parquet"])
def test_a_built_file_is_known_by_any_name(small, tmp_path, monkeypatch, file):
    monkeypatch.setenv("POKERTABLES_DIR", str(small))
    for name in names_of(small / file, tmp_path):
        with pytest.raises(PokerTablesError, match="built tables"):
            write_text(name, "lost")


def test_any_tables_folder_is_kept_but_takes_other_files(small, tmp_path):
    (small / "omaha_matchups").mkdir()
    (small / "flops.parquet").rename(tmp_path / "elsewhere")
    (small / "flops.parquet").symlink_to(tmp_path / "elsewhere")
    for file in ("omaha_matchups/part-999.parquet", "Explorer.html", "flops.parquet"):
        with pytest.raises(PokerTablesError, match="built tables"):
            write_text(small / file, "lost")
    for path in (small / "mine.csv", tmp_path / "manifest.json", tmp_path / "flops.parquet") * 2:
        write_text(path, "[]")
        assert path.read_text() == "[]"
    (small / "manifest.json").write_text("{damaged")
    with pytest.raises(PokerTablesError, match="built tables"):
        write_text(small / "manifest.json", "lost")


def test_a_read_only_file_is_kept(mine, tmp_path):
    mine.chmod(0o444)
    for name in names_of(mine, tmp_path):
        with pytest.raises(PokerTablesError, match="read-only"):
            write_text(name, "lost")
    assert mine.read_text() == RANGE


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_keeps_its_mode_and_owner(mine, mode):
    if os.getuid() == 0:
        os.chown(mine, 1234, 5678)
    mine.chmod(mode)
    os.utime(mine, (0, 0))
    before = mine.stat()
    write_text(mine, "new")
    after = mine.stat()
    assert (mine.read_text(), stat.S_IMODE(after.st_mode)) == ("new", mode)
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid) and after.st_mtime > 0


def test_a_file_whose_owner_has_no_number_here_is_written(mine, monkeypatch):
    def unmapped(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "chown", unmapped)
    write_text(mine, "new")
    assert mine.read_text() == "new"


def test_a_file_is_staged_as_a_plain_sibling_and_never_more_openly_than_the_old(mine, tmp_path):
    ordinary = mine.stat().st_mode
    mine.chmod(0o600)
    for file, mode in ((tmp_path / "new.csv", ordinary), (mine, mine.stat().st_mode)):
        with saving(file) as staged:
            assert (staged.parent, staged.stat().st_mode) == (tmp_path, mode)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/3", "log"])
def test_a_stream_that_the_shell_opened_is_added_to(small, name):
    command = shlex.join([*COMMAND, "sql", "SELECT 5 AS n", "-f", "csv", "-o", name])
    script = f"echo old > log; {{ echo a; {command}; echo b; }} >> log 2>&1 3>&1"
    subprocess.run(script, shell=True, check=True, env=environment(small))
    assert Path("log").read_text() == "old\na\nn\n5\nb\n"


def test_a_stream_needs_no_format(small):
    assert ok("sql", "SELECT 5", "-o", "/dev/stdout", tables=small, env={}).endswith(" 5\n")


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_a_named_pipe_gets_the_rows(small, tmp_path, suffix):
    os.mkfifo(pipe := tmp_path / f"pipe.{suffix}")
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
        Destination(None, pipe).send_sql(Database.open(small), "SELECT 5 AS n")
        assert reader.stdout.read().startswith((b"n\n5\n", b"PAR1", b"PK")) and pipe.is_fifo()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_names_that_are_not_utf_8(small, tmp_path, suffix):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    file = folder / os.fsdecode(b"\xff." + suffix.encode())
    for _ in ("new", "replaced"):
        restate({"range": f"@{file}"})
        Destination(None, file).send_sql(Database.open(small), "SELECT 5 AS n")
        assert list(folder.iterdir()) == [file] and file.stat().st_size
    (held := folder / os.fsdecode(b"\xfe.txt")).write_text("AA")
    ok("combos", f"@{held}", "--output", file)
    write_text(file, f"From {file.name}")
    assert file.read_text() == f"From \\udcff.{suffix}"
    with pytest.raises(PokerTablesError, match="not UTF-8"):
        pokertables.build("flops", tables=folder)
