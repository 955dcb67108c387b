"""The releases' whole answers and exact figures, from today's tables and from their own."""

import json
import warnings
from contextlib import ExitStack
from functools import cache

import pytest

import pokertables
from released import RELEASES, recorded
from released.asking import asker, questions
from released.checks import assert_answer_as_released, assert_table_as_released
from released.folders import remake
from running import TABLES

RELEASED = {name for _, name in recorded("digests")}
BUILT = RELEASED & json.loads((TABLES / "manifest.json").read_text())["tables"].keys()
SHORT_DECK = {name for name in RELEASED if name.startswith("short_deck")}
# These take minutes, so they are compared only where `make tables-all` has built them.
COSTLY = {"omaha_matchups", "omaha_vs_ranges", "omaha_hilo_hands"} | {
    name for name in RELEASED if name.startswith("omaha5")
}
AT_HAND = RELEASED - (COSTLY - BUILT)


def can_ask(needs, tables):
    return needs == ["no", "tables"] or {*needs} <= tables


def tables_in(release):
    """Those of a folder that `remake` gives, as the questions' headings name them."""
    held = AT_HAND & RELEASES[release]["digests"].keys()
    has_parts = "omaha_matchups" in RELEASES[release]["digests"]
    return held - {"omaha_matchups"} | ({"first_parts"} if has_parts else set())


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Each table's folder."""
    short_deck = TABLES
    if not SHORT_DECK <= BUILT:
        short_deck = tmp_path_factory.mktemp("short_deck")
        pokertables.build(sorted(SHORT_DECK), threads=1, tables=short_deck)
    return {name: short_deck if name in SHORT_DECK else TABLES for name in AT_HAND}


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


@pytest.mark.parametrize("name", sorted(AT_HAND))
def test_a_table_keeps_every_exact_figure(sources, name):
    assert_table_as_released(name, sources[name])
    if name != "omaha_matchups":
        with pokertables.connect(sources[name]) as database:
            assert database.table(name).pl().equals(pokertables.load(name, sources[name]))


def test_only_the_costly_tables_are_left_out():
    assert RELEASED - BUILT <= SHORT_DECK | COSTLY
    if left_out := sorted(RELEASED - AT_HAND):
        warnings.warn(
            f"Not built, so not compared with the releases here: {', '.join(left_out)}. "
            "`make tables-all` builds them.",
            stacklevel=1,
        )


@pytest.mark.parametrize(
    "question",
    [
        question
        for question, needs in questions().items()
        if can_ask(needs, AT_HAND | ({"first_parts"} if "omaha_matchups" in BUILT else set()))
    ],
)
def test_a_question_keeps_its_answer(request, asker_of, question):
    short_deck = SHORT_DECK.intersection(questions()[question])
    folder = request.getfixturevalue("sources")[short_deck.pop()] if short_deck else TABLES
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
    if "omaha_matchups" in held:
        assert_table_as_released("omaha_matchups", folder, [release])
    with pokertables.connect(folder) as database:
        assert {name for (name,) in database.execute("SHOW TABLES").fetchall()} >= held.keys()
        assert database.sql("SELECT try_omaha5_hand('AsAhKsKhQd')").fetchall() == [("(AK)(AK)Q",)]
