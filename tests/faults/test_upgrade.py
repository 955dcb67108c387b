"""A build upgrades a folder that an earlier release wrote, and `clean` knows its files."""

import json
import re
import shutil

import pytest

import pokertables
from pokertables.explorer.page import NEEDS
from released import RELEASES
from released.asking import asker, questions
from released.checks import assert_answer_as_released, assert_table_as_released
from released.folders import remake
from running import TABLES

HOLDEM = ["holdem_combos", "holdem_hands", "holdem_multiway"]
OMAHA = ["omaha_combos", "omaha_hands", "omaha_multiway"]
CHOSEN = {"effort": 0.01, "seed": 7}


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def older(release, tmp_path_factory):
    """With an effort and seed of its owner's choice, and made by other code than today's."""
    folder = remake(
        release, tmp_path_factory.mktemp("older"), dict.fromkeys(HOLDEM + OMAHA, TABLES)
    )
    manifest = manifest_of(folder)
    for name, entry in manifest["tables"].items():
        entry["fingerprint"] = "0" * 64
        entry["parameters"] = CHOSEN if name.endswith("multiway") else {}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


@pytest.fixture
def folder(older, tmp_path):
    return shutil.copytree(older, tmp_path / "tables")


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_build_upgrades_it_and_loses_nothing(release, older, folder):
    # A simulated table is slow to rebuild, and every format keeps its effort and seed alike.
    rebuilt = HOLDEM if release == min(RELEASES) else HOLDEM[:2]
    steps = pokertables.build(rebuilt[-1], threads=1, tables=folder)
    assert [step.table for step in steps if step.rows] == rebuilt
    assert re.search(r"still served: .*omaha_combos,? omaha_hands", steps.notes[0])

    manifest = manifest_of(folder)
    assert manifest["format_version"] == manifest_of(TABLES)["format_version"] >= 2
    for name in ("holdem_multiway", "omaha_multiway"):
        assert manifest["tables"][name]["parameters"] == CHOSEN
    assert files_in(folder) == files_in(older)
    statuses = {row.table: row.status for row in pokertables.list_tables(folder)}
    with pokertables.connect(folder) as database:
        for name in manifest_of(older)["tables"]:
            assert statuses[name] == ("up to date" if name in rebuilt else "out of date")
            assert_table_as_released(name, folder, [release])
            assert database.table(name).pl().equals(pokertables.load(name, folder))
    with asker(folder) as ask:
        for question in RELEASES[release]["answers"]:
            if questions()[question] == ["first_parts"]:
                assert_answer_as_released(question, ask, [release])


def test_tables_that_lack_newer_columns_are_still_on_the_explorer(tmp_path):
    folder = remake(min(RELEASES), tmp_path, dict.fromkeys(NEEDS, TABLES))
    pokertables.build("flops", threads=1, tables=folder)
    assert set(manifest_of(folder)["files"]["explorer.html"]["tables"]) == set(NEEDS)
    assert (folder / "explorer.html").stat().st_size > 1e6


def test_verify_says_that_it_is_out_of_date(older):
    findings = {finding.table: finding for finding in pokertables.verify(older, threads=1)}
    assert findings["holdem_hands"]._fields[:4] == ("table", "ok", "problems", "not_checked")
    for name in HOLDEM + OMAHA:
        assert not findings[name].ok and "out of date" in findings[name].problems


def test_clean_knows_its_files(folder):
    files = files_in(folder)
    assert len(pokertables.clean(folder)) == len(files) - 1
    assert [path.name for path in folder.iterdir()] == [".pokertables.lock"]
