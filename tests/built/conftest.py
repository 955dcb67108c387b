"""Browsers and pages for the explorer's tests. Console errors and requests fail a test."""

import random
from functools import partial

import polars as pl
import pytest

from browsers import PAGE, PROGRAMS, RANGES, Browsers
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
def visit(tab):
    def open_page(fragment="", width=1280, file=PAGE, afresh=False, drawn=True):
        return tab.visit(file, fragment, width, afresh, drawn)

    tab.problems.clear()
    yield open_page
    assert tab.problems == []


@pytest.fixture
def glance(visit):
    return partial(visit, drawn=False)


@pytest.fixture(scope="session")
def extras(tmp_path_factory):
    """A folder with stand-ins for the long tables, and its page. Noise is the hardest to pack."""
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
    (folder / "all.html").write_text(render(explorer_data(folder, OPTIONAL)), encoding="utf-8")
    return folder
