"""The tables of every street, the arrays for bots, and equity by flop."""

import os
import re
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import pokertables
from measure import REPOSITORY, Cost, command, median_seconds, on_release_2, process, report

_cpu_seconds = partial(median_seconds, clock=time.process_time)


def _deals(count: int) -> np.ndarray:
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(0).permuted(decks, axis=1)


def _cold_build(table: str) -> tuple[Cost, int]:
    """Into an empty folder, with no kernel compiled. Also the bytes of the table."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/cache"):
        cost = command("build", table, "--tables", f"{folder}/tables")
        return cost, sum(part.stat().st_size for part in Path(folder, "tables", table).iterdir())


def street_tables() -> None:
    """The turn, river and Omaha flop tables, beside release 2's omaha_matchups"""
    with on_release_2():
        yardstick, _ = _cold_build("omaha_matchups")
    report("release 2's omaha_matchups", yardstick)
    for table, target in [
        ("holdem_turn_equity", "2,000 MB"),
        ("holdem_river_equity", "1x, 2,000 MB"),
        ("omaha_flop_equity", "2.5x, 2,000 MB, 2,500 MB of disk"),
    ]:
        cost, size = _cold_build(table)
        ratio = cost.cpu / yardstick.cpu
        report(table, f"{ratio:.2f}x: {cost}, {size / 1e6:,.0f} MB of disk", target)


def street_arrays() -> None:
    """state_ids beside strengths, then histograms and equities on one thread"""
    deals = _deals(1_000_000)
    for kind in np.uint8, np.int64:
        state = deals[:, :2].astype(kind), deals[:, 2:7].astype(kind)
        works = partial(pokertables.strengths, *state), partial(pokertables.state_ids, *state)
        valued, numbered = _cpu_seconds(*works, runs=9)
        figure = f"{1000 * numbered:.0f} ms: {numbered / valued:.1f}x strengths"
        report(f"a million rivers, as {kind.__name__}", figure, "8x, aiming for 3x")
    eight = [pokertables.parse_range(f"{10 * band}%") for band in range(1, 9)]
    for street, size, count in ("flop", 3, 10), ("turn", 4, 200), ("river", 5, 2000):
        boards = deals[:count, :size]
        works = {"8 ranges": partial(pokertables.combo_equities, boards, eight, threads=1)}
        if street != "river":
            works["histograms"] = partial(pokertables.equity_histograms, boards, threads=1)
        for name, seconds in zip(works, _cpu_seconds(*works.values(), runs=3), strict=True):
            report(f"{name}, a {street}", f"{1000 * seconds / count:.2f} ms")


def by_flop() -> None:
    """equity_by_flop, beside a loop of equity over its rows, projected from 40 of them"""
    for players, game in [
        (["AsKs", "QdQh"], "holdem"),
        (["15%", "30%"], "holdem"),
        (["JsTs9h8h", "AA"], "omaha"),
        (["JT98ds", "AA"], "omaha"),
    ]:
        ranges = [pokertables.parse_range(player, game) for player in players]
        ask = partial(pokertables.equity_by_flop, ranges, game, threads=1)
        rows = ask()
        some = rows[:: len(rows) // 40]
        loop = partial(_loop_over_equity, ranges, some)
        loop()
        ours, looped = _cpu_seconds(ask, loop, runs=1)
        looped *= len(rows) / len(some)
        figure = f"{ours:.2f} s, {looped:,.0f} s: {looped / ours:.0f}x"
        report(" against ".join(players), figure, "5x, aiming for 20x")


def _loop_over_equity(ranges: list[pokertables.Range], rows: list) -> None:
    for row in rows:
        equity = pokertables.equity(ranges, row.flop, threads=1).equity[0]
        assert abs(equity - row.equity) < 1e-12


def buckets() -> None:
    """The bot author's recipe in docs/streets.md, for the whole deck"""
    page = (REPOSITORY / "docs/streets.md").read_text("utf-8")
    [recipe] = re.findall(r"(?ms)^```py\n(.*?)^```", page)
    command("build", "turns", "rivers")
    check = "assert [len(np.unique(each)) for each in BUCKETS.values()] == [50] * 3"
    report("the recipe", process("-c", recipe + check), "900 s, aiming for 300 s, and 4,000 MB")


BENCHMARKS = (street_tables, street_arrays, by_flop, buckets)
