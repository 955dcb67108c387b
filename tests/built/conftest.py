"""Browsers and pages for the explorer's tests. Console errors and requests fail a test."""

import random
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import polars as pl
import pytest

from browsers import PROGRAMS, RANGES, Browsers
from explorer_model import positions
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.explorer.data import explorer_data
from pokertables.explorer.page import NEEDS, OPTIONAL, render
from running import TABLES

_BROWSERS = Browsers()


def pytest_runtest_teardown(nextitem):
    """Starting a browser is slow, so it stays open from one of the explorer's files to the next."""
    if not (nextitem and nextitem.path.name.startswith("test_explorer")):
        _BROWSERS.close()


@pytest.fixture(params=PROGRAMS)
def tab(request):
    return _BROWSERS.tab(request.param)


@pytest.fixture
def explorer(extras):
    """The page that a test opens. Most share the one with every table, as loading is slow."""
    return extras / "all.html"


@pytest.fixture
def visit(tab, explorer):
    def open_page(fragment="", width=1280, file=explorer, afresh=False, drawn=True):
        return tab.visit(file, fragment, width, afresh, drawn)

    tab.problems.clear()
    yield open_page
    assert tab.problems == []


@pytest.fixture
def glance(visit):
    return partial(visit, drawn=False)


def _made_up_seats():
    decisions = [
        (seats, f"{player}_call_{pusher}" if player != pusher else f"{player}_push")
        for seats in range(3, 10)
        for pusher, player in combinations_with_replacement(positions(seats), 2)
        if pusher != "bb"
    ]
    rows = pl.DataFrame(decisions, schema=["seats", "decision"], orient="row")
    for more in (
        pl.DataFrame({"stack": [*range(2, 11), 12, 15, 20]}, {"stack": float}),
        pl.DataFrame({"big_blind_ante": [0.0, 1.0]}),
        pl.read_parquet(TABLES / "holdem_hands.parquet", columns=["hand_id", "hand", "equity"]),
    ):
        rows = rows.join(more, how="cross")
    is_posted_all_in = (pl.col("stack") == 2) & (pl.col("big_blind_ante") == 1)
    rows = rows.filter(~(is_posted_all_in & pl.col("decision").str.starts_with("bb")))
    noise = pl.Series(np.random.default_rng(0).normal(0, 0.1, len(rows)))
    rows = rows.with_columns(gain=10 * pl.col("equity") - 5.5 + noise).with_columns(
        frequency=(0.5 + 50 * pl.col("gain")).clip(0, 1).round(4),
        gain_std_error=(pl.col("seats") - 3) * pl.col("decision").str.len_chars() / 10_000,
        exploitability=0.001,
    )
    declared = CATALOG["holdem_push_fold_seats"]
    assert len(rows) == declared.rows
    return rows.select(column.name for column in declared.columns)


@pytest.fixture(scope="session")
def extras(tmp_path_factory):
    """A folder with made-up long tables, and its page. Noise is the hardest to pack."""
    folder, rng = tmp_path_factory.mktemp("extras"), random.Random(0)
    for name in (*NEEDS, "flops", "holdem_flop_equity", "holdem_push_fold"):
        (folder / f"{name}.parquet").symlink_to(TABLES / f"{name}.parquet")

    def with_noise(frame, *names):
        return frame.with_columns(
            pl.Series(n, [rng.random() for _ in frame["hand"]]) for n in names
        )

    hands = pl.read_parquet(TABLES / "omaha_hands.parquet", columns=["hand_id", "hand", "ranks"])
    # These scoops lie so close together that most differ only beyond the digits that are packed.
    hi_lo = with_noise(hands, "equity", "win").with_columns(pl.col("win") / 10_000 + 0.3)
    hi_lo.write_parquet(folder / "omaha_hilo_hands.parquet")
    pairs = with_noise(hands.join(pl.DataFrame({"opponent": RANGES}), how="cross"), "equity")
    can_meet = (pl.col("opponent") != "AA") | ~pl.col("ranks").str.starts_with("AAA")
    pairs = pairs.with_columns(pl.when(can_meet).then("equity"))
    pairs.write_parquet(folder / "omaha_vs_ranges.parquet")
    _made_up_seats().write_parquet(folder / "holdem_push_fold_seats.parquet")
    (folder / "all.html").write_text(render(explorer_data(folder, OPTIONAL)), encoding="utf-8")
    return folder
