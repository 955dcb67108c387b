"""A folder with `holdem_three_way`, which is built at most once for all the tests that read it."""

import pokertables
from pokertables.built.connection import is_built
from running import TABLES, folder_with


def with_three_way(tmp_path_factory):
    if is_built("holdem_three_way", TABLES):
        return TABLES
    if not (folder := tmp_path_factory.getbasetemp() / "three_way").exists():
        folder.mkdir()
        folder_with(folder, *(f"holdem_{n}" for n in ("combos", "hands", "matchups", "multiway")))
        pokertables.build(["holdem_three_way"], tables=folder)
    return folder
