"""The names that programs written against a release use. Anything may be added after them."""

import re

import pytest

from released import RELEASES, recorded, surface
from released.answers import differences, kept
from released.asking import questions

LATEST = RELEASES[max(RELEASES)]
# Left out, these follow from the rest of the question. The released answers hold them to account.
MAY_DEFAULT_TO_NONE = ("game", "--game", "-g")


@pytest.fixture(scope="module")
def today(db):
    return {
        "commands": surface.commands(),
        "macros": surface.macros(db),
        "queries": surface.queries(),
    }


def keeps_default(name, was, now):
    return now == was or (now == "None" and name in MAY_DEFAULT_TO_NONE)


@pytest.mark.parametrize(("release", "name"), recorded("functions"))
def test_a_function_keeps_its_parameters(release, name):
    was, now = RELEASES[release]["functions"][name], surface.functions([name])[name]
    was_in_order, now_in_order = ([p[0] for p in each if p[1] == "either"] for each in (was, now))
    assert now_in_order[: len(was_in_order)] == was_in_order
    defaults = {parameter: default for parameter, _, *default in now}
    for parameter, _, *default in was:
        assert parameter in defaults
        now_default = defaults.pop(parameter)
        assert not default or keeps_default(parameter, *default, *now_default or ["required"])
    assert all(defaults.values()), "A new parameter needs a default."


@pytest.mark.parametrize(("release", "name"), recorded("commands"))
def test_a_command_keeps_its_arguments_and_flags(today, release, name):
    was, now = RELEASES[release]["commands"][name], today["commands"][name]
    assert len(now["arguments"]) >= len(was["arguments"])
    for number, (least, most) in enumerate(now["arguments"]):
        was_least, was_most = [*was["arguments"], *[[0, most]] * (number + 1)][number]
        assert least <= was_least and most in (was_most, "many")
    assert was["flags"].keys() <= now["flags"].keys()
    for flag, default in now["flags"].items():
        if flag in was["flags"]:
            is_left_out = {was["flags"][flag], default} <= {"None", ""}
            assert is_left_out or keeps_default(flag, was["flags"][flag], default), flag
        else:
            assert default != "required", flag


@pytest.mark.parametrize("release", RELEASES)
def test_the_macros_keep_their_parameters(today, release):
    was, now = RELEASES[release]["macros"], today["macros"]
    # These come with their extra tables, and their questions hold them to account.
    extra = [
        q for q, needs in questions().items() if needs in (["first_rows"], ["holdem_three_way"])
    ]
    absent = set(re.findall(r"(\w+)\(", " ".join(extra))) - now.keys()
    was = {name: each for name, each in was.items() if name not in absent}
    assert {name: now.get(name, [])[: len(each)] for name, each in was.items()} == was


@pytest.mark.parametrize(("release", "name"), recorded("queries"))
def test_a_named_query_keeps_its_parameters(today, release, name):
    for setting in RELEASES[release]["queries"][name]:
        # A default that is not listed is worked out by the query, and its answer is recorded.
        assert {setting, setting.partition("=")[0] + "="} & set(today["queries"][name]), setting


@pytest.mark.parametrize(("release", "name"), recorded("columns"))
def test_a_table_declares_its_columns_first(release, name):
    was = list(RELEASES[release]["columns"][name].items())
    assert list(surface.columns(name).items())[: len(was)] == was


def test_every_question_is_recorded_and_none_is_dropped():
    assert list(LATEST["answers"]) == list(questions())
    assert {question for _, question in recorded("answers")} == set(questions())


def test_the_questions_use_all_that_was_released():
    used = set(re.findall(r"push-fold|\w+", " ".join(questions())))
    names = {*LATEST["functions"], *LATEST["macros"], *LATEST["queries"]}
    names |= {word for command in LATEST["commands"] for word in command.split()}
    # test_upgrade.py runs the first two, and `explore` opens a browser.
    assert names - used == {"verify", "clean", "explore"}


def exact(**changed):
    return {"rows": {"hand": ["AA"] * 99, "equity": [0.5] * 99} | changed}


def simulated(**changed):
    rows = {"hand": ["AA", "KK"], "equity": [0.7, 0.6], "std_error": [0.001, 0.001]}
    return {"rows": rows | changed}


@pytest.mark.parametrize(
    ("was", "now", "is_same"),
    [
        (exact(), exact(equity=[0.5 + 1e-15] * 99, added=[1] * 99), True),
        (exact(), exact(equity=[0.5] * 98 + [0.500001]), False),
        (exact(), exact(hand=["AA"] * 98), False),
        (exact(), {"rows": {"added": [1] * 99} | exact()["rows"]}, False),
        ({"fields": {"low": None}}, {"fields": {}}, False),
        ({"near": [0.01, 1, 2]}, {"near": [0.01, 1, 2.005]}, True),
        ({"near": [0.01, 1, 2]}, {"near": [1, 1, 2.02]}, False),
        (simulated(), simulated(equity=[0.7, 0.603]), True),
        (simulated(), simulated(equity=[0.7, 0.61]), False),
        (simulated(), simulated(hand=["KK", "AA"]), False),
        (simulated(), simulated(std_error=[0.001, 0.01]), False),
        (simulated(std_error=[0.001, 0]), simulated(), False),
    ],
)
def test_the_comparison_notices_what_it_should(was, now, is_same):
    assert (not list(differences(kept(was), now))) == is_same
