"""What a program written against release 1 relies on. Anything may be added after it."""

import inspect

import pytest

import pokertables
import released
from released import assert_answers_as_released, release_1
from running import TABLES


@pytest.mark.parametrize(("name", "was"), release_1()["commands"].items())
def test_a_command_keeps_its_arguments_and_flags(name, was):
    now = released.commands()[name]
    assert was["flags"].keys() <= now["flags"].keys()
    for flag, default in was["flags"].items():
        # None leaves the default to the command, which the released answers hold to account.
        assert now["flags"][flag] == default or "None" in (now["flags"][flag], default), flag
    assert sum(now["arguments"]) <= sum(was["arguments"])


def test_the_functions_keep_their_parameters():
    for name, parameters in [("connect", []), ("load", ["name"]), ("scan", ["name"])]:
        now = inspect.signature(getattr(pokertables, name))
        now.bind(*parameters)
        now.bind(*parameters, "folder")
        now.bind(**dict.fromkeys([*parameters, "tables"]))
    assert issubclass(pokertables.PokerTablesError, Exception) and pokertables.__version__


def test_the_macros_keep_their_parameters(db):
    now, was = released.macros(db), release_1()["macros"]
    assert {name: now[name][: len(each)] for name, each in was.items() if name in now} == was


def test_the_named_queries_keep_their_parameters():
    now = released.queries(TABLES)
    for name, settings in release_1()["queries"].items():
        taken = {setting.split("=")[0] for setting in now[name]}
        assert {setting.split("=")[0] for setting in settings} <= taken, name


@pytest.mark.parametrize(("name", "was"), release_1()["tables"].items())
def test_a_table_keeps_its_columns_and_every_exact_figure(db, name, was):
    frame = pokertables.load(name, TABLES)
    first = [(column, str(dtype)) for column, dtype in frame.schema.items()][: len(was["columns"])]
    assert first == list(was["columns"].items())
    assert released.digest(frame.select(list(was["columns"]))) == was["digest"]
    assert db.table(name).pl().equals(frame)


@pytest.mark.parametrize("question", release_1()["answers"])
def test_a_question_keeps_its_answer(question):
    assert_answers_as_released(question, TABLES)
