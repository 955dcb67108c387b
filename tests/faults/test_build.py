"""Incremental, reproducible builds, and `verify`, on the cheap tables."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import polars as pl
import pytest

import pokertables
from pokertables import PokerTablesError
from pokertables.catalog.schema import Cost
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.reading.settings import progress_listener
from pokertables.runner.parquet import write_table
from running import ROOT, TABLES, environment, ok, refused, rows, run
from spoiling import flip_a_byte, one_more

SMALL = ["holdem_hands", "flops"]


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def stamps(folder):
    files = [*folder.glob("*.parquet"), *folder.glob("*.duckdb")]
    return {(path.stem, path.stat().st_mtime_ns) for path in files}


def rewritten(folder, *names, env=None, **options):
    """The tables and database that a build writes. With `env`, it is a process of its own."""
    before = stamps(folder)
    if env:
        ok("build", *names, tables=folder, env=env)
    else:
        pokertables.build(names, tables=folder, **options)
    return {name for name, _ in stamps(folder) - before}


def stale(folder, env):
    listed = rows("tables", tables=folder, env=env)
    return {row["table"] for row in listed if row["status"] == "out of date"}


def problems(folder):
    return {each.table: each.problems for each in pokertables.verify(folder) if not each.ok}


@pytest.fixture
def source(tmp_path):
    """`edit(file, new, old)` changes a copy of the source. `env` makes a command use the copy."""
    for name in ("pipeline", "queries"):
        shutil.copytree(ROOT / name, tmp_path / name)

    def edit(file, new, old=None):
        path = tmp_path / "pipeline/pokertables" / file
        text = path.read_text(encoding="utf-8")
        assert old is None or old in text
        path.write_text(text.replace(old, new) if old else f"{text}\n{new}\n", encoding="utf-8")

    return edit, {"PYTHONPATH": str(tmp_path / "pipeline")}


def test_a_build_makes_only_what_is_needed_and_records_it(small):
    recorded = manifest(small)
    assert list(recorded["tables"]) == ["holdem_combos", "holdem_hands", "flops"]
    for name, entry in recorded["tables"].items():
        path = small / f"{name}.parquet"
        assert entry["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
        assert (entry["rows"], entry["method"]) == (len(pl.read_parquet(path)), "exact")
    assert "`pokertables build omaha_hands`" in refused("sql", "FROM omaha_hands", tables=small)
    assert "build holdem_categories" in " ".join(ok("hand", "AKs", tables=small).split())


def test_the_commands_say_what_they_did(tmp_path):
    result = run("build", "flops", tables=tmp_path)
    assert "[1/1] flops" in result.stderr and "\x1b" not in result.stderr
    assert result.stdout.splitlines()[2].split()[:2] == ["flops", "1,755"]
    assert ok("build", "flops", tables=tmp_path) == f"1 table up to date in {tmp_path}.\n"
    flip_a_byte(tmp_path / "flops.parquet")
    result = run("verify", tables=tmp_path)
    assert result.returncode == 1 and "`pokertables build --force flops`" in result.stderr
    assert result.stdout.startswith("FAILED  flops: its checksum")
    assert result.stdout.endswith("\nok      poker.duckdb\n")
    assert ok("clean", tables=tmp_path) == f"Removed 2 files from {tmp_path}.\n"


def test_progress_rises_to_the_end(tmp_path):
    heard = []
    token = progress_listener.set(lambda doing, share: heard.append((doing, share)))
    try:
        pokertables.build(SMALL, tables=tmp_path)
    finally:
        progress_listener.reset(token)
    shares = [round(share, 9) for _, share in heard]
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)
    assert {"[1/3] holdem_combos", "[3/3] flops", "poker.duckdb"} <= {doing for doing, _ in heard}


def test_a_dry_run_gives_the_plan_and_changes_nothing(small, tmp_path):
    before = stamps(small), manifest(small)
    steps = {step.table: step for step in pokertables.build(dry_run=True, effort=3, tables=small)}
    assert (stamps(small), manifest(small)) == before
    assert steps.keys() == {name for name, table in CATALOG.items() if not table.storage.extra}
    assert (steps["flops"].seconds, steps["flops"].status) == (None, "up to date")
    assert steps["omaha_multiway"].seconds == 3 * CATALOG["omaha_multiway"].cost.cpu_seconds
    printed = ok("build", "--all", "--dry-run", tables=tmp_path / "none")
    assert f"{len(CATALOG)} tables to build" in printed and not (tmp_path / "none").exists()


def test_counting_that_two_tables_share_is_planned_once(tmp_path):
    def seconds(*names):
        steps = pokertables.build(names, dry_run=True, tables=tmp_path)
        return sum(step.seconds for step in steps if step.table in names)

    assert seconds("omaha_hands") < seconds("omaha_showdowns")
    assert seconds("omaha_hands", "omaha_showdowns") == seconds("omaha_showdowns") + 0.5


def test_a_second_build_does_nothing_unless_forced(small):
    assert rewritten(small, *SMALL) == set()
    assert rewritten(small, "flops", force=True) == {"flops"}


def test_the_bytes_are_the_same_on_any_run_and_thread_count(small, tmp_path):
    pokertables.build(SMALL, threads=3, tables=tmp_path / "again")
    for path in small.glob("*.parquet"):
        assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes()
        assert path.read_bytes() == (TABLES / path.name).read_bytes()


def test_only_code_that_can_change_a_count_is_fingerprinted(source):
    edit, env = source

    def fingerprints():
        code = """if True:
            from pokertables.runner.status import TABLES, Manifest, table_fingerprint
            for name, table in TABLES.items():
                print(name, table_fingerprint(table, Manifest()))"""
        return set(
            subprocess.check_output(
                [sys.executable, "-c", code], env=environment(**env), text=True
            ).splitlines()
        )

    before = fingerprints()
    edit("kernels/jit.py", "# A remark.")
    edit("stages/job.py", '"""In other words, ', old='"""What ')
    edit("kernels/cache.py", "_MENDED = True")
    edit("kernels/workers.py", "3 * self.threads", old="2 * self.threads")
    edit("rules/games.py", 'GAMES["new"] = replace(HOLDEM, name="new", hi_lo=True)')
    assert fingerprints() == before
    edit("rules/games.py", '"Omaha high", hole', old='"Omaha", hole')
    changed = {line.split()[0] for line in fingerprints() - before}
    assert "omaha_hands" in changed and not any(name.startswith("holdem") for name in changed)
    for file, new, old in [
        ("kernels/workers.py", "size, count + 1)", "size, count)"),
        ("kernels/jit.py", '"python"', '"numpy"'),
    ]:
        before = fingerprints()
        edit(file, new, old)
        assert "omaha_matchups" in {line.split()[0] for line in fingerprints() - before}


def test_a_changed_kernel_makes_stale_what_uses_it_which_stays_served(small, source):
    edit, env = source
    edit("kernels/whole_tables/sweep.py", "_NEW = 0")
    assert stale(small, env) == {"holdem_hands"}
    before = stamps(small)
    assert "still served: holdem_hands." in ok("build", "flops", tables=small, env=env)
    assert stamps(small) == before


def test_a_changed_input_rebuilds_its_users_only_if_its_bytes_change(small, source):
    edit, env = source
    edit("catalog/combos.py", "return (combos(job), None)[0]", old="return combos(job)")
    assert stale(small, env) == {"holdem_combos", "holdem_hands"}
    assert rewritten(small, "holdem_hands", env=env) == {"holdem_combos"}
    edit("catalog/combos.py", "combo, and", old="starting combo, and")
    assert rewritten(small, "holdem_combos", env=env) == {"holdem_combos", "poker"}
    assert stale(small, env) == {"holdem_hands"}


def test_changed_sql_serves_at_once_and_refreshes_only_the_database(small, source):
    edit, env = source
    edit("../../queries/macros/counting.sql", "CREATE MACRO deck() AS 52;")
    assert rows("sql", "SELECT deck() AS n", tables=small, env=env) == [{"n": "52"}]
    assert rewritten(small, *SMALL, env=env) == {"poker"}
    with pokertables.connect(small) as database:
        assert database.sql("SELECT poker.deck()").fetchall() == [(52,)]


def with_stage(monkeypatch, name, stage, **more):
    monkeypatch.setitem(CATALOG, name, replace(CATALOG[name], stage=stage, **more))


def test_a_wrong_count_is_not_published(small, monkeypatch):
    def miscount(_job):
        return one_more(pokertables.load("holdem_hands", small), "wins")

    before = stamps(small)
    with_stage(monkeypatch, "holdem_hands", miscount)
    with pytest.raises(PokerTablesError, match="holdem_hands was not published"):
        pokertables.build("holdem_hands", tables=small)
    assert stamps(small) == before


@pytest.mark.parametrize("file", ["flops.parquet", "poker.duckdb"])
@pytest.mark.parametrize("spoil", [flip_a_byte, lambda path: path.unlink()])
def test_a_missing_or_damaged_file_is_named_and_rebuilt(small, file, spoil):
    spoil(small / file)
    assert list(problems(small)) == [file.removesuffix(".parquet")]
    assert rewritten(small, *SMALL) == {file.split(".")[0]}
    assert not problems(small)


def test_a_damaged_table_is_not_loaded_and_its_copy_stays(small):
    flip_a_byte(small / "flops.parquet")
    with pytest.raises(PokerTablesError, match="flops is damaged"):
        pokertables.load("flops", small)
    assert "Damaged: flops." in pokertables.build("short_deck_combos", tables=small).notes[0]
    with pokertables.connect(small) as database:
        assert len(database.table("flops")) == 1755


def test_verify_catches_a_wrong_count_under_a_correct_checksum(small):
    path, recorded = small / "holdem_hands.parquet", manifest(small)
    write_table(CATALOG["holdem_hands"], one_more(pl.read_parquet(path), "wins"), {}, path)
    recorded["tables"]["holdem_hands"]["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    (small / "manifest.json").write_text(json.dumps(recorded))
    assert problems(small)["holdem_hands"].startswith("it is not true that wins, ties and losses")


def test_a_stopped_stage_keeps_its_pieces_unless_forced(small, monkeypatch):
    made, flops = [], pokertables.load("flops", small)

    def make(number):
        made.append(number)
        if len(made) in (2, 6):
            raise KeyboardInterrupt
        return flops.slice(600 * number, 600)

    def stage(job):
        return [job.piece(number, partial(make, number)) for number in range(3)]

    with_stage(monkeypatch, "flops", stage)
    for force in (False, True):
        with pytest.raises(KeyboardInterrupt):
            pokertables.build("flops", tables=small, force=force)
        pokertables.build("flops", tables=small, force=force)
        assert pokertables.load("flops", small).equals(flops)
        assert not (small / ".pokertables.parts").exists()
    assert made == [0, 1, 1, 2, 0, 1, 0, 1, 2]


def test_building_everything_says_its_time_and_disk_first(tmp_path, monkeypatch, caplog):
    def stop(_job):
        raise KeyboardInterrupt

    with_stage(monkeypatch, "holdem_combos", stop)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1e12))
    with caplog.at_level("INFO", "pokertables"), pytest.raises(KeyboardInterrupt):
        pokertables.build(extras=True, tables=tmp_path)
    cost = r"about \d+ (min|h) of CPU.*, and [\d.]+ GB of disk"
    assert re.match(rf"{len(CATALOG)} tables to build in .*: {cost}", caplog.messages[0])


def test_effort_and_seed_are_kept_until_given_again_even_by_a_stopped_build(small, monkeypatch):
    asked = []

    def simulate(job):
        asked.append((job.parameters["effort"], job.parameters["seed"]))
        if len(asked) in (2, 4):
            raise KeyboardInterrupt
        return pokertables.load("holdem_multiway", TABLES)

    def build(**options):
        return pokertables.build("holdem_multiway", tables=small, **options)

    with_stage(monkeypatch, "holdem_multiway", simulate)
    pokertables.build("flops", effort=0.5, tables=small)
    build(seed=7)
    with pytest.raises(KeyboardInterrupt):
        build(effort=10)
    build()
    build()
    with pytest.raises(KeyboardInterrupt):
        build(effort=1000)
    build(effort=10)
    build()
    assert asked == [(0.5, 7), (10, 7), (10, 7), (1000, 7)]
    assert manifest(small)["tables"]["holdem_multiway"]["parameters"] == {"effort": 10, "seed": 7}


def test_finished_tables_are_served_during_a_long_one(tmp_path, monkeypatch):
    def long_stage(_job):
        with pokertables.connect(tmp_path) as database:
            assert len(database.table("holdem_combos")) == 1326
        return pokertables.load("holdem_hands", TABLES)

    with_stage(monkeypatch, "holdem_hands", long_stage, cost=Cost(1000, 1))
    pokertables.build("holdem_hands", tables=tmp_path)
    with pokertables.connect(tmp_path) as database:
        assert len(database.sql("FROM poker.holdem_range('QQ+')")) == 18


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"names": "omaha_hand"}, "Did you mean omaha_hands?"),
        ({"names": 5}, "name is text"),
        ({"names": [None]}, "name is text"),
        ({"names": "flops", "extras": True}, "Leave out"),
        ({"effort": 0.0}, "not '0'"),
        ({"effort": "4"}, "--effort must be"),
        ({"effort": float("nan")}, "not 'nan'"),
        ({"effort": 10**400}, "--effort must be"),
        ({"seed": -1}, "seed must be"),
        ({"threads": 0}, "threads must be"),
        ({"tables": 5}, "path of a folder"),
        ({"tables": "a\0b"}, "path of a folder"),
        ({"tables": "x" * 300}, "too long"),
    ],
)
def test_mistakes_say_what_to_do(tmp_path, options, message):
    with pytest.raises(PokerTablesError, match=message):
        pokertables.build(**{"tables": tmp_path} | options)
    assert not list(tmp_path.iterdir())


def test_an_empty_folder_says_how_to_fill_it(tmp_path):
    for function in (pokertables.connect, pokertables.verify):
        with pytest.raises(PokerTablesError, match="`pokertables build`"):
            function(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("make"), reason="it needs make")
def test_make_takes_settings_from_its_command_line_alone():
    def command(*arguments):
        env = environment(SEED="5", EFFORT="9", THREADS="3", MAKEFLAGS="")
        # Under `make test` this make is nested, and would end by naming its folder.
        dry_run = ["make", "--dry-run", "--no-print-directory", *arguments]
        return subprocess.check_output(dry_run, cwd=ROOT, env=env).split()

    assert command("tables")[-1] == b"build"
    assert command("tables-all", "EFFORT=4")[-4:] == [b"build", b"--all", b"--effort", b"4"]
