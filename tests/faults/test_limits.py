"""Large results, Ctrl-C, spilling and forks: nothing hangs, fills memory or is left behind."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

import pokertables
from pokertables.built import connection, memory
from running import COMMAND, ROOT, TABLES, environment, ok, run

ENDLESS = "FROM range(1000000000000)"
ENDLESS_JOIN = "FROM range(9000000) a(x), range(9000000) b(y) WHERE hash(x, y) = 1"
SPILLING = """SET memory_limit = '30MB'; SET threads = 1;
    CREATE TEMP TABLE spilled AS SELECT hash(range) FROM range(6000000);"""


@pytest.fixture
def start(small, tmp_path):
    """Starts a process in the empty folder `here`, with the empty folder `temp` for its own."""
    children = []
    for name in ("here", "temp"):
        (tmp_path / name).mkdir()

    def started(*command, **options):
        env = environment(small, TMPDIR=str(tmp_path / "temp"), XDG_CACHE_HOME=str(tmp_path))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        children.append(
            subprocess.Popen(command, cwd=tmp_path / "here", env=env, **pipes | options)
        )
        return children[-1]

    yield started
    for child in children:
        with child:
            child.kill()


def left_behind(tmp_path):
    return [*tmp_path.glob("here/*"), *tmp_path.glob("temp/*"), *tmp_path.glob("*/spill/*")]


def wait_for(child, found):
    while not found():
        assert child.poll() is None, child.stderr.read()
        time.sleep(0.02)


def interrupt(child):
    """What it says on standard error. A busy machine gets longer than the second promised."""
    child.send_signal(signal.SIGINT)
    return child.communicate(timeout=10)[1]


def test_a_printed_table_costs_what_a_limit_does(small):
    assert "cut at 200 rows" in ok("sql", ENDLESS, tables=small)
    # A whole sort could neither fit nor spill.
    sort = "SET memory_limit = '50MB'; SET temp_directory = ''; FROM range(9999999) ORDER BY -range"
    assert ok("sql", sort, tables=small).splitlines()[2].strip() == "9999998"


@pytest.mark.parametrize("format", ["csv", "json", "markdown"])
def test_text_streams_and_ends_quietly_with_its_reader(start, tmp_path, format):
    child = start(*COMMAND, "sql", ENDLESS, "--format", format)
    assert "range" in child.stdout.read(100)
    child.stdout.close()
    assert child.wait(60) == -signal.SIGPIPE
    assert "Error" not in child.stderr.read() and not left_behind(tmp_path)


def test_parquet_streams(start, tmp_path):
    # The rows take 800 MB, and come from a file so that threads can get ahead of the writer.
    columns = ", ".join(f"range // 1000 + {n} AS c{n}" for n in range(10))
    sql = f"""COPY (FROM range(10000000)) TO 'in.parquet' (ROW_GROUP_SIZE 1000000); SET threads = 8;
        SELECT {columns} FROM 'in.parquet'"""
    # A process's peak starts at its parent's, so a small one starts the command.
    peak = """import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
    child = start(sys.executable, "-c", peak, *COMMAND, "sql", sql, "--output", "out.parquet")
    assert int(child.communicate()[0]) * (1 if sys.platform == "darwin" else 1024) < 500e6
    assert (tmp_path / "here/out.parquet").exists()


def test_ctrl_c_stops_sql_and_its_private_spill_goes(start, tmp_path):
    child = start(*COMMAND, "sql", SPILLING + ENDLESS_JOIN, "--output", "out.csv")
    wait_for(child, lambda: list(tmp_path.glob("temp/*/*")))
    [spill] = tmp_path.glob("temp/*")
    assert spill.stat().st_mode & 0o077 == 0
    assert interrupt(child).endswith("Stopped.\n") and child.returncode == -signal.SIGINT
    assert not left_behind(tmp_path)


@pytest.mark.parametrize(("ignored", "heeded"), [("SIGINT", "SIGHUP"), ("SIGHUP", "SIGTERM")])
def test_a_signal_leaves_no_file_and_one_that_was_ignored_stays_so(
    start, tmp_path, ignored, heeded
):
    ignored, heeded = signal.Signals[ignored], signal.Signals[heeded]
    ignore = partial(signal.signal, ignored, signal.SIG_IGN)
    child = start(*COMMAND, "sql", ENDLESS, "--output", "out.csv", preexec_fn=ignore)
    wait_for(child, lambda: list(tmp_path.glob("here/*")))
    child.send_signal(ignored)
    time.sleep(0.1)
    child.send_signal(heeded)
    assert child.wait(10) == -heeded and not left_behind(tmp_path)


def test_spilling_leaves_nothing_and_nor_do_a_pools_workers(start, tmp_path):
    code = f"""if True:
        import multiprocessing, pokertables
        def connect():
            global kept
            kept = pokertables.connect()
        def count(_):
            return len(kept.table("flops"))
        with multiprocessing.get_context("fork").Pool(2, connect) as pool:
            print(*pool.map(count, range(2)))
        connect()
        print(kept.execute({SPILLING!r} + "FROM duckdb_temporary_files()").fetchall()[0][0])"""
    counts, spilled = start(sys.executable, "-c", code).communicate()[0].splitlines()
    assert counts == "1755 1755" and not left_behind(tmp_path)
    assert Path(spilled).parents[1].stat().st_mode & 0o077 == 0


def test_ctrl_c_reaches_python_during_a_query(start):
    child = start(
        *(sys.executable, "-c"),
        "from pokertables.built.database import Database\n"
        "database = Database.open(None); print(flush=True)\n"
        f"database.rows('SELECT sum(hash(range)) {ENDLESS}')",
    )
    child.stdout.readline()
    time.sleep(0.5)
    assert interrupt(child).endswith("KeyboardInterrupt\n")


def test_ctrl_c_stops_a_call_that_never_returns_to_python(start):
    child = start(
        *(sys.executable, "-c"),
        "import hashlib; from pokertables.cli.stopping import Stopping\n"
        "kept = Stopping(); print(flush=True); hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)",
    )
    child.stdout.readline()
    time.sleep(0.5)
    assert (interrupt(child), child.returncode) == ("Stopped.\n", -signal.SIGINT)


def test_ctrl_c_during_imports(tmp_path):
    (tmp_path / "typer.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    result = run("hand", "AA", env={"PYTHONPATH": f"{tmp_path}:{ROOT / 'pipeline'}"})
    assert (result.returncode, result.stderr) == (-signal.SIGINT, "Stopped.\n")


def test_a_table_that_cannot_fit_is_refused(monkeypatch):
    assert 1e8 < memory.free_memory() < os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    held = pokertables.load("holdem_flop_equity", TABLES).estimated_size()
    monkeypatch.setattr(connection, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(connection, "free_memory", lambda: held)
    with pytest.raises(pokertables.PokerTablesError, match=r'scan\("holdem_flop_equity"\)'):
        pokertables.load("holdem_flop_equity", TABLES)
    monkeypatch.setattr(connection, "free_memory", lambda: 2 * held)
    assert pokertables.load("holdem_flop_equity", TABLES).estimated_size() == held


FORKS = """
import multiprocessing, polars, pokertables

spots = polars.DataFrame({"player1": ["AA"], "player2": ["KK"]})
CALLS = {
    "load": lambda: pokertables.load("flops"),
    "scan": lambda: pokertables.scan("flops").collect(),
    "query": lambda: pokertables.query("holdem_rankings").to_frame(),
    "range": lambda: pokertables.parse_range("*", "omaha").to_frame(),
    "equities": lambda: pokertables.equities(spots),
}

def call(name):
    try:
        return len(CALLS[name]())
    except pokertables.PokerTablesError as error:
        return "spawn" in str(error)

for names in (["load"], CALLS):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(*pool.map_async(call, names).get(60))
    call("load")
"""


def test_a_forked_worker_works_or_says_to_spawn(start):
    before, after = start(sys.executable, "-c", FORKS).communicate()[0].splitlines()
    assert before == "1755"
    assert after == "True True 169 270725 True"
