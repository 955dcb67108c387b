import shutil

import pytest

import pokertables
from running import TABLES

pytest.register_assert_rewrite("released")


@pytest.fixture(scope="session")
def db():
    with pokertables.connect(TABLES) as connection:
        yield connection


@pytest.fixture(scope="session")
def ask(db):
    return lambda sql, *parameters: db.execute(sql, parameters).fetchall()


@pytest.fixture(scope="session")
def value(ask):
    def only_value(sql, *parameters):
        [(found,)] = ask(sql, *parameters)
        return found

    return only_value


@pytest.fixture(scope="session")
def _small_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    pokertables.build(["holdem_hands", "flops"], threads=1, tables=folder)
    return folder


@pytest.fixture
def small(_small_build, tmp_path):
    """A folder to spoil, with holdem_combos, holdem_hands and flops."""
    return shutil.copytree(_small_build, tmp_path / "tables")
