"""The arrays for bots, and equity by flop."""

import time
from collections.abc import Sequence
from functools import partial

import numpy as np

import pokertables
from measure import median_seconds, report
from pokertables.api.by_flop import FlopEquity

_cpu_seconds = partial(median_seconds, clock=time.process_time)


def _deals(count: int) -> np.ndarray:
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(0).permuted(decks, axis=1)


def street_arrays() -> None:
    """state_ids beside strengths, then histograms and equities on one thread"""
    deals = _deals(1_000_000)
    for kind in np.uint8, np.int64:
        state = deals[:, :2].astype(kind), deals[:, 2:7].astype(kind)
        both = partial(pokertables.strengths, *state), partial(pokertables.state_ids, *state)
        valued, numbered = _cpu_seconds(*both, runs=9)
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


def _loop_over_equity(ranges: list[pokertables.Range], rows: Sequence[FlopEquity]) -> None:
    for row in rows:
        equity = pokertables.equity(ranges, row.flop, threads=1).equity[0]
        assert abs(equity - row.equity) < 1e-12


BENCHMARKS = (street_arrays, by_flop)
