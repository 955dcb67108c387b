"""A folder with `holdem_three_way`, which is built at most once for all the tests that read it."""

from functools import cache

import pokertables
from pokertables.built.connection import is_built
from running import TABLES, folder_with


@cache
def with_three_way(tmp_path_factory):
    if is_built("holdem_three_way", TABLES):
        return TABLES
    names = [f"holdem_{name}" for name in ("combos", "hands", "matchups", "multiway")]
    folder = folder_with(tmp_path_factory.mktemp("three_way"), *names)
    pokertables.build(["holdem_three_way"], tables=folder)
    return folder
