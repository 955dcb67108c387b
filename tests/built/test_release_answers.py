"""The releases' whole answers and exact figures, from today's tables and from their own."""

import json
from contextlib import ExitStack
from functools import cache

import pytest

import pokertables
from released import RELEASES, recorded
from released.asking import asker, questions
from released.checks import assert_answer_as_released, assert_table_as_released
from released.folders import remake
from released.surface import STREET_TABLES
from running import TABLES

RELEASED = {name for _, name in recorded("digests")}
BUILT = RELEASED & json.loads((TABLES / "manifest.json").read_text())["tables"].keys()
# The extra tables that take seconds. The rest are compared where `make tables-all` has built them.
QUICK = {"turns", "rivers"} | {
    name for name in RELEASED if name.startswith("short_deck") and not name.endswith("multiway")
}
AT_HAND = BUILT | QUICK
# What the questions' headings call the rows that a remade folder has of the tables in parts.
STARTS = {"first_parts": {"omaha_matchups"}, "first_rows": {*STREET_TABLES}}
IN_PARTS = set().union(*STARTS.values())


def skip_unless_at_hand(needs):
    tables = set().union(*(STARTS.get(name, {name}) for name in needs)) - {"no", "tables"}
    if missing := sorted(tables - AT_HAND):
        pytest.skip(f"`make tables-all` builds {', '.join(missing)}.")


def tables_in(release):
    """Those of a folder that `remake` gives, as the questions' headings name them."""
    had = RELEASES[release]["digests"].keys()
    return (AT_HAND & had) - IN_PARTS | {start for start in STARTS if STARTS[start] <= had}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Each table's folder."""
    quick = TABLES
    if not QUICK <= BUILT:
        quick = tmp_path_factory.mktemp("quick")
        pokertables.build(sorted(QUICK), threads=1, tables=quick)
    return {name: quick if name in QUICK else TABLES for name in AT_HAND}


@pytest.fixture(scope="module")
def asker_of():
    with ExitStack() as stack:
        yield cache(lambda folder: stack.enter_context(asker(folder)))


@pytest.fixture(scope="module")
def folder_of(sources, tmp_path_factory):
    """A release's folder, which no question may change."""
    made = {}

    def stamps(folder):
        return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}

    @cache
    def folder(release):
        remade = remake(release, tmp_path_factory.mktemp(f"release_{release}"), sources)
        made[remade] = stamps(remade)
        return remade

    yield folder
    assert made == {each: stamps(each) for each in made}


@pytest.mark.parametrize("name", sorted(RELEASED))
def test_a_table_keeps_every_exact_figure(sources, name):
    skip_unless_at_hand([name])
    assert_table_as_released(name, sources[name])
    if name not in IN_PARTS:
        with pokertables.connect(sources[name]) as database:
            assert database.table(name).pl().equals(pokertables.load(name, sources[name]))


def test_only_extra_tables_are_left_out():
    extra = {row.table for row in pokertables.list_tables(TABLES) if row.build == "extra"}
    assert extra >= RELEASED - BUILT


@pytest.mark.parametrize("question", questions())
def test_a_question_keeps_its_answer(request, asker_of, question):
    skip_unless_at_hand(questions()[question])
    quick = QUICK.intersection(questions()[question])
    folder = request.getfixturevalue("sources")[quick.pop()] if quick else TABLES
    assert_answer_as_released(question, asker_of(folder))


@pytest.mark.parametrize(
    ("release", "question"),
    [
        (release, question)
        for release, question in recorded("answers")
        if {*questions()[question]} <= tables_in(release)
    ],
)
def test_an_older_folder_answers_before_any_rebuild(folder_of, asker_of, release, question):
    assert_answer_as_released(question, asker_of(folder_of(release)), [release])


@pytest.mark.parametrize("release", RELEASES)
def test_an_older_folder_serves_its_tables_and_todays_macros(folder_of, release):
    folder = folder_of(release)
    held = json.loads((folder / "manifest.json").read_text())["tables"]
    statuses = {row.table: row.status for row in pokertables.list_tables(folder)}
    assert {statuses[name] for name in held} <= {"out of date", "up to date"}
    for name in IN_PARTS & RELEASES[release]["digests"].keys():
        assert_table_as_released(name, folder, [release])
    with pokertables.connect(folder) as database:
        assert {name for (name,) in database.execute("SHOW TABLES").fetchall()} >= held.keys()
        assert database.sql("SELECT try_omaha5_hand('AsAhKsKhQd')").fetchall() == [("(AK)(AK)Q",)]
