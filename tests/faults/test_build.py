"""Incremental, reproducible builds, and `verify`, on the cheap tables."""

import hashlib
import json
import shutil

import polars as pl
import pytest

import pokertables
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.runner.check import problems_in
from pokertables.runner.fingerprint import modules_used
from pokertables.runner.parquet import write_table
from running import ROOT, TABLES, ok, refused, rows, run

SMALL = ["holdem_hands", "flops"]


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def rewritten(folder, *arguments, **options):
    """The tables and database that a build writes."""

    def stamps():
        files = [*folder.glob("*.parquet"), *folder.glob("*.duckdb")]
        return {(path.stem, path.stat().st_mtime_ns) for path in files}

    before = stamps()
    ok("build", *arguments, tables=folder, **options)
    return {name for name, _ in stamps() - before}


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def statuses(folder, **options):
    return {row["table"]: row["status"] for row in rows("tables", tables=folder, **options)}


@pytest.fixture
def source(tmp_path):
    """`edit(file, old, new)` changes a copy of the source. `env` makes a command use the copy."""
    for name in ("pipeline", "queries"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))

    def edit(file, old, new):
        text = (tmp_path / file).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new), encoding="utf-8")

    return edit, {"PYTHONPATH": str(tmp_path / "pipeline")}


def test_a_build_makes_only_what_is_needed_and_records_it(small):
    recorded = manifest(small)
    assert recorded["format_version"] == 1
    assert list(recorded["tables"]) == ["holdem_combos", "holdem_hands", "flops"]
    for name, entry in recorded["tables"].items():
        path = small / f"{name}.parquet"
        assert entry["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
        assert (entry["rows"], entry["method"]) == (len(pl.read_parquet(path)), "exact")
    assert "`pokertables build omaha_hands`" in refused("sql", "FROM omaha_hands", tables=small)
    assert "holdem_combo_matchups" in refused("equity", "AA", "KK", tables=small)
    assert "pokertables build holdem_categories" in ok("hand", "AKs", tables=small)


def test_progress_and_summary(tmp_path):
    result = run("build", "flops", tables=tmp_path)
    assert "[1/1] flops" in result.stderr and " left" in result.stderr
    assert "\x1b" not in result.stderr
    assert result.stdout.splitlines()[2].split()[:2] == ["flops", "1,755"]


def test_a_second_build_does_nothing_unless_forced(small):
    assert rewritten(small, *SMALL) == set()
    assert rewritten(small, "flops", "--force") == {"flops"}


def test_the_bytes_are_the_same_on_any_run_and_thread_count(small, tmp_path):
    ok("build", *SMALL, "--threads", 3, tables=tmp_path / "again")
    for path in small.glob("*.parquet"):
        assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes()
        assert path.read_bytes() == (TABLES / path.name).read_bytes()


def test_a_changed_helper_rebuilds_only_what_uses_it(small, source):
    edit, env = source
    edit("pipeline/pokertables/kernels/whole_tables/walk.py", "_PER_TASK = 64", "_PER_TASK = 50")
    assert [statuses(small, env=env)[name] for name in SMALL] == ["out of date", "up to date"]
    assert rewritten(small, *SMALL, env=env) == {"holdem_hands"}


def test_a_stale_table_is_left_out_of_the_database(small, source):
    edit, env = source
    edit("pipeline/pokertables/kernels/whole_tables/walk.py", "_PER_TASK = 64", "_PER_TASK = 50")
    assert rewritten(small, "flops", env=env) == {"poker"}
    assert "pokertables build holdem_hands" in refused("sql", "FROM holdem_hands", tables=small)


def test_a_changed_input_makes_its_users_stale(small, source):
    edit, env = source
    edit("pipeline/pokertables/catalog/tables.py", "starting combo, and", "combo, and")
    assert rewritten(small, "holdem_combos", env=env) == {"holdem_combos", "poker"}
    assert statuses(small, env=env)["holdem_hands"] == "out of date"


def test_changed_sql_only_refreshes_the_database(small, source):
    edit, env = source
    edit("queries/macros/counting.sql", "-- n!,", "CREATE MACRO deck() AS 52;\n-- n!,")
    assert rewritten(small, *SMALL, env=env) == {"poker"}
    assert rows("sql", "SELECT deck() AS n", tables=small) == [{"n": "52"}]


def test_every_kernel_of_a_table_is_in_its_fingerprint():
    stages = {f"pokertables.stages.{table.stage.split('.')[0]}" for table in CATALOG.values()}
    kernels = {path.stem for path in (ROOT / "pipeline/pokertables/kernels").glob("[a-z]*.py")}
    covered = {module.removeprefix("pokertables.kernels.") for module in modules_used(*stages)}
    assert kernels - covered == {"plain_deals"}


def test_a_wrong_kernel_is_not_published(small, source):
    edit, env = source
    before = (small / "holdem_hands.parquet").read_bytes()
    edit("pipeline/pokertables/kernels/whole_tables/sweep.py", "own_term=unit *", "own_term=0 *")
    result = run("build", "holdem_hands", tables=small, env=env)
    assert result.returncode == 1 and "holdem_hands was not published" in result.stderr
    assert (small / "holdem_hands.parquet").read_bytes() == before


@pytest.mark.parametrize("file", ["flops.parquet", "poker.duckdb"])
@pytest.mark.parametrize("spoil", [flip_a_byte, lambda path: path.unlink()])
def test_a_missing_or_damaged_file_is_named_and_rebuilt(small, file, spoil):
    spoil(small / file)
    result = run("verify", tables=small)
    assert result.returncode == 1
    assert f"FAILED  {file.removesuffix('.parquet')}:" in result.stdout
    assert "ok      holdem_hands" in result.stdout and result.stdout.count("FAILED") == 1
    assert rewritten(small, *SMALL) == {file.split(".")[0]}
    ok("verify", tables=small)


def test_a_damaged_table_is_not_loaded(small):
    flip_a_byte(small / "flops.parquet")
    assert statuses(small)["flops"] == "damaged"
    with pytest.raises(pokertables.PokerTablesError, match="flops is damaged"):
        pokertables.load("flops", small)


def one_more(table, column, path):
    frame = pokertables.load(table, TABLES)
    step = 1 if frame[column].dtype == pl.Int64 else 0.01
    write_table(
        CATALOG[table],
        frame.with_columns(frame[column].scatter(9, frame[9, column] + step)),
        {},
        path,
    )


def test_verify_catches_a_wrong_count_under_a_correct_checksum(small):
    path, recorded = small / "holdem_hands.parquet", manifest(small)
    one_more("holdem_hands", "wins", path)
    recorded["tables"]["holdem_hands"]["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    (small / "manifest.json").write_text(json.dumps(recorded))
    result = run("verify", tables=small)
    assert result.returncode == 1
    assert "FAILED  holdem_hands: it is not true that wins, ties and losses" in result.stdout
    assert "build --force holdem_hands" in result.stderr


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("holdem_combos", "card_mask"),
        ("holdem_hands", "equity_rank"),
        ("holdem_categories", "boards"),
        ("holdem_showdowns", "ties"),
        ("holdem_combo_matchups", "wins"),
        ("holdem_matchups", "losses"),
        ("holdem_flop_hits", "flops"),
        ("holdem_multiway", "equity"),
        ("category_frequencies", "count"),
        ("flops", "combos"),
    ],
)
def test_the_invariants_notice_one_changed_figure(tmp_path, table, column):
    paths = {name: TABLES / each.file_name for name, each in CATALOG.items()}
    one_more(table, column, tmp_path / "changed.parquet")
    assert problems_in(CATALOG[table], paths | {table: tmp_path / "changed.parquet"}, threads=2)


def test_effort_and_seed_are_kept_until_given_again(small):
    def build(*options):
        changed = rewritten(small, "holdem_multiway", *options)
        return "holdem_multiway" in changed, manifest(small)["tables"]["holdem_multiway"]

    ok("build", "flops", "--effort", 0.01, tables=small)
    built, first = build("--seed", 7)
    assert built and first["parameters"] == {"effort": 0.01, "seed": 7}
    assert build() == (False, first)
    built, second = build("--seed", 8)
    assert built and second["parameters"] == {"effort": 0.01, "seed": 8}
    assert second["sha256"] != first["sha256"]


def test_an_unknown_format_version_is_explained_and_left_alone(small):
    newer = json.dumps(manifest(small) | {"format_version": 99})
    (small / "manifest.json").write_text(newer)
    for command in (["tables"], ["verify"], ["build"], ["clean"], ["hand", "AA"]):
        assert "format version 99" in refused(*command, tables=small)
    assert (small / "manifest.json").read_text() == newer


def test_a_damaged_manifest_is_mended_by_a_build(small):
    (small / "manifest.json").write_text('{"format_ver')
    assert "damaged" in refused("tables", tables=small)
    assert rewritten(small, "flops") == {"flops", "poker"}


def test_mistakes_say_what_to_do(tmp_path):
    assert "Did you mean omaha_hands?" in refused("build", "omaha_hand", tables=tmp_path)
    assert "'0'" in refused("build", "--effort", 0, tables=tmp_path)
    assert "make tables" in refused("sql", "SELECT 1", tables=tmp_path)
    assert "pokertables build" in refused("verify", tables=tmp_path)
    assert not list(tmp_path.iterdir())
