"""An export is whole, true to the build, and read by others' programs with no pokertables."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import duckdb
import polars as pl
import pytest
from filelock import FileLock

import pokertables
from pokertables import PokerTablesError
from pokertables.api.exporting import export
from pokertables.catalog.card import Exported, card
from pokertables.catalog.links import links_of
from pokertables.catalog.schema import Cost, Storage, Table, integer
from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES
from pokertables.reading.settings import progress_listener
from pokertables.rules.games import GAMES, HOLDEM
from pokertables.store.folder import sha256_of
from pokertables.store.manifest import TableEntry
from running import ROOT, environment
from spoiling import flip_a_byte


def scores(job):
    flops = range(3 * job.part, 3 * job.part + 3)
    return pl.DataFrame({"flop_id": flops, "opponent_id": 168, "score": job.parameters["seed"]})


SCORES = Table(
    name="scores",
    description="A small table in parts, which stores only ids.",
    rows=9,
    key=("flop_id",),
    columns=tuple(integer(name, "A number.") for name in ("flop_id", "opponent_id", "score")),
    stage=scores,
    cost=Cost(1, 1),
    game=HOLDEM,
    simulated=True,
    storage=Storage(extra=True, parts=3, copied=False),
)


@pytest.fixture
def with_scores(small, monkeypatch):
    monkeypatch.setitem(TABLES, "scores", SCORES)
    pokertables.build("scores", seed=1, tables=small)
    return small


@pytest.fixture
def out(tmp_path):
    """The export's folder, alone in its parent."""
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared/poker"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def blocks(folder, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (folder / "README.md").read_text())


def test_it_holds_copies_of_the_files_and_of_those_that_name_their_ids(with_scores, out):
    heard = []
    token = progress_listener.set(lambda _, share: heard.append(share))
    shared = export(out, "scores", tables=with_scores)
    progress_listener.reset(token)
    assert [row[:2] for row in shared] == [("holdem_hands", 169), ("flops", 1755), ("scores", 9)]
    assert heard == sorted(heard) and (heard[0], heard[-1]) == (0, 1)
    found, built = contents(out), contents(with_scores)
    data = [name for name in built if name.startswith(("scores/", "flops", "holdem_hands"))]
    assert found.keys() == {"README.md", "LICENSE", "SHA256SUMS", *(f"data/{n}" for n in data)}
    for name in data:
        assert found[f"data/{name}"] == built[name]
        assert not (out / "data" / name).samefile(with_scores / name)
    assert found["LICENSE"] == (ROOT / "LICENSE").read_bytes()
    for private in (out.parents[1].name, str(ROOT), "../"):
        assert private.encode() not in b"".join(found.values())
    readme = found["README.md"].decode()
    assert f"| 9 | simulated, effort 1, seed 1 | {pokertables.__version__} |" in readme
    assert list(out.parent.iterdir()) == [out]
    checker = ["sha256sum"] if shutil.which("sha256sum") else ["shasum", "-a", "256"]
    checked = subprocess.check_output([*checker, "-c", "SHA256SUMS"], cwd=out, text=True)
    assert checked.count(": OK") == len(found) - 1


def test_others_programs_read_it_and_see_a_second_export(with_scores, out, tmp_path, monkeypatch):
    for name in ("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    from datasets import load_dataset

    for seed in (1, 2):
        pokertables.build("scores", seed=seed, tables=with_scores)
        export(out, tables=with_scores)
        loaded = load_dataset(str(out), "scores", split="train").to_dict()
        assert (loaded["flop_id"], loaded["score"]) == (list(range(9)), [seed] * 9)
    assert len(load_dataset(str(out), "flops", split="train")) == 1755

    for names, queries in ((["flops"], 1), (["holdem_combos", "holdem_hands"], 1), ("scores", 2)):
        export(out, names, tables=with_scores)
        with monkeypatch.context() as inside:
            inside.chdir(out)
            answers = [duckdb.connect().sql(sql).fetchall() for sql in blocks(out, "sql")]
            printed = []
            for code in blocks(out, "python"):
                exec(code, {"print": printed.append})
            assert all(answers) and len(answers) == queries
            assert [len(rows) > 0 for rows in printed] == [True] * 3
    flops = pokertables.load("flops", with_scores)["flop"]
    assert all(row[:2] == (flops[row[2]], "AA") for row in answers[1])

    (out / "data/scores/part-001.parquet").unlink()
    with pytest.raises(FileNotFoundError):
        load_dataset(str(out), "scores", cache_dir=str(tmp_path / "another"))


def test_the_readme_describes_every_table_and_cites_nothing_that_stays_behind():
    entry = TableEntry(sha256="0", fingerprint="0", rows=1, method="exact", parameters={})
    readme = card([Exported(table, entry, "1") for table in TABLES.values()])
    columns = {column.name for table in TABLES.values() for column in table.columns}
    macros = {name for file in macro_files() for name in file.macros}
    assert columns <= set(re.findall(r"(?m)^\| `(\w+)` \|", readme))
    assert not re.search(r"(?i)\b(macro|view)s?\b", readme)
    assert not (macros - columns) & set(re.findall(r"`(\w+)`", readme))
    methods = dict(re.findall(r"(?m)^\| \[`(\w+)`.*\| (.*) \| 1 \|$", readme))
    assert methods["holdem_push_fold"] == "solved" and methods["flops"] == "exact"
    assert "`15%` is the hands" in readme and "rename the suits" in readme
    assert all(f"- `{name}` is " in readme for name in GAMES)
    for table in TABLES.values():
        says_which = {"method", "gain_std_error"} & {column.name for column in table.columns}
        assert bool(says_which) == table.simulated
        names = [column.name for column in table.columns]
        bare = {name[:-3] for name in names if name.endswith("_id") and name[:-3] not in names}
        needed = [link for link in links_of(table) if link.is_needed]
        assert {link.stored for link in needed} == bare
        assert all(TABLES[to.table].key in ((to.kind,), (f"{to.kind}_id",)) for to in needed)


def test_an_older_table_is_described_as_it_is(small, out, monkeypatch):
    flops = TABLES["flops"]
    newer = replace(flops, columns=(*flops.columns, integer("newer", "Of a later release.")))
    monkeypatch.setitem(TABLES, "flops", newer)
    manifest = json.loads((small / "manifest.json").read_text())
    manifest["built_by"] = {"holdem_hands": "0.4.7"}
    (small / "manifest.json").write_text(json.dumps(manifest))
    assert export(out, tables=small).notes[0].startswith("1 table out of date")
    readme = (out / "README.md").read_text()
    assert "| 1,755 | exact | before 0.4.0 |" in readme and "newer" not in readme
    assert "| 169 | exact | 0.4.7 |" in readme


def lose_its_record(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["tables"]["flops"]["fingerprint"] = ""
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("flops", lambda folder: flip_a_byte(folder / "flops.parquet")),
        ("flops", lambda folder: (folder / "flops.parquet").write_text("Mine.")),
        ("flops", lambda folder: (folder / "flops.parquet").unlink()),
        ("flops", lose_its_record),
        ("rivers", lambda folder: None),
    ],
)
def test_a_table_that_is_not_as_built_is_refused_and_the_earlier_export_stays(
    small, out, name, spoil
):
    export(out, tables=small)
    before = contents(out.parent)
    spoil(small)
    with pytest.raises(PokerTablesError, match=f"`pokertables build {name}`"):
        export(out, ["holdem_hands", name], tables=small)
    assert contents(out.parent) == before


@pytest.mark.parametrize("mine", ["notes.txt", "README.md", "data/flops.parquet", ".git/HEAD"])
def test_a_folder_with_anything_of_the_users_is_left_alone(small, out, mine):
    export(out, tables=small)
    (out / mine).parent.mkdir(exist_ok=True)
    with (out / mine).open("a") as file:
        file.write("Mine.")
    before = contents(out)
    with pytest.raises(PokerTablesError, match=f"it holds {mine.removesuffix('/HEAD')}, "):
        export(out, tables=small)
    assert contents(out) == before


@pytest.mark.parametrize("mine", ["notes.txt", "README.md", "LICENSE"])
def test_an_edited_export_is_left_alone_though_its_checksums_were_renewed(small, out, mine):
    export(out, tables=small)
    sums = dict(line.split()[::-1] for line in (out / "SHA256SUMS").read_text().splitlines())
    (out / mine).write_bytes(b"Mine." + contents(out).get(mine, b""))
    sums[mine] = sha256_of(out / mine)
    (out / "SHA256SUMS").write_text("".join(f"{sums[file]}  {file}\n" for file in sums))
    before = contents(out)
    with pytest.raises(PokerTablesError, match="it holds"):
        export(out, tables=small)
    assert contents(out) == before


def test_a_file_that_is_saved_there_during_the_export_is_kept(small, out):
    export(out, "flops", tables=small)
    before = contents(out.parent)
    token = progress_listener.set(lambda *_: (out / "notes.txt").write_text("Mine."))
    with pytest.raises(PokerTablesError, match="changed during the export"):
        export(out, tables=small)
    progress_listener.reset(token)
    assert contents(out.parent) == before | {"poker/notes.txt": b"Mine."}


def test_only_a_folder_that_can_be_replaced_is_taken(small, out, tmp_path, monkeypatch):
    (link := tmp_path / "link").symlink_to(small)
    (loop := tmp_path / "loop").symlink_to(loop)
    out.mkdir(mode=0o700)
    monkeypatch.chdir(out)
    for folder, names, said in [
        (link, None, "tables' own"),
        (small / "omaha_matchups", None, "tables' own"),
        (small / "flops.parquet", None, "is a file"),
        (tmp_path, None, "it holds"),
        (loop, None, "Cannot export"),
        (".", None, "you are in it"),
        ("", None, "path of a folder"),
        (None, None, "path of a folder"),
        ("new", [], "names is empty"),
        ("new", ["flop"], "Did you mean flops"),
    ]:
        with pytest.raises(PokerTablesError, match=said):
            export(folder, names, tables=small)
    monkeypatch.chdir(tmp_path)
    running = FileLock(out.with_name(".poker.pokertables") / "lock")
    with running, pytest.raises(PokerTablesError, match="Another export"):
        export(out, tables=small)
    assert len(export(out, tables=small)) == 3 and out.stat().st_mode & 0o777 == 0o700


STOPPED = """
import os, resource, signal, sys
from pokertables.api.exporting import export
from pokertables.reading.settings import progress_listener

resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
try:
    export(sys.argv[1])
except Exception as error:
    print(error, os.listdir(os.path.dirname(sys.argv[1])), flush=True)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
progress_listener.set(lambda _, share: share > 0.5 and os.kill(os.getpid(), signal.SIGKILL))
export(sys.argv[1])
"""


def test_a_full_disk_or_a_kill_leaves_the_earlier_export_whole(small, out):
    export(out, "flops", tables=small)
    before, command = contents(out), [sys.executable, "-c", STOPPED, out]
    result = subprocess.run(command, env=environment(small), capture_output=True, text=True)
    assert result.stdout == f"Cannot export to {out}: File too large. ['poker']\n"
    assert result.returncode == -signal.SIGKILL and contents(out) == before
    export(out, tables=small)
    assert list(out.parent.iterdir()) == [out]


def test_the_earlier_export_comes_back_if_the_new_cannot_move_in(small, out, monkeypatch):
    def rename(path, to):
        if path.name == "new":
            raise KeyboardInterrupt
        os.rename(path, to)  # noqa: PTH104

    export(out, "flops", tables=small)
    before = contents(out.parent)
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(KeyboardInterrupt):
        export(out, tables=small)
    assert contents(out.parent) == before
