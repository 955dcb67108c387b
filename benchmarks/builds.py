"""Builds from nothing, beside the last release and the peers.

Our time is the whole process: imports, compilation, inputs, checks and the database. A peer is
timed on one thread for a seeded slice of the same work, and the rest is projected.
"""

import compileall
import math
import os
import random
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, median_low, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar
from unittest.mock import patch

import pokertables
from measure import (
    LAST_RELEASE,
    REPOSITORY,
    Cost,
    command,
    last_release,
    median_seconds,
    process,
    report,
)
from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.cards import CARDS
from pokertables.rules.game import Game
from pokertables.rules.games import OMAHA, OMAHA5, OMAHA5_HILO, OMAHA6, OMAHA_HILO

Piece = TypeVar("Piece")
# Hold'em matchups that differ by more than suit names and seats.
_DISTINCT_MATCHUPS = 47_008
# In CPU-seconds, once compiled.
_LONG_STAGE = 2
# A shared machine's speed drifts, so a close comparison takes each side so many times, by turns.
_TURNS = 15
# Runs the command line, and keeps what it prints in the file named first.
_KEEPING_OUTPUT = """import runpy, sys
sys.stdout = open(sys.argv.pop(1), "w", encoding="utf-8")
runpy.run_module("pokertables", run_name="__main__")"""


class _Build(NamedTuple):
    cost: Cost
    # Wall time, by the name of each table or other file.
    seconds: dict[str, float]


def _from_nothing(*tables: str, checkout: Path = REPOSITORY) -> _Build:
    """With that checkout's source, into an empty folder, and with no kernel compiled yet."""
    compileall.compile_dir(checkout / "pipeline", quiet=1)
    with TemporaryDirectory() as scratch:
        printed, folder, kernels = (Path(scratch, name) for name in ("out", "tables", "kernels"))
        with patch.dict(
            os.environ, PYTHONPATH=str(checkout / "pipeline"), NUMBA_CACHE_DIR=str(kernels)
        ):
            cost = process("-c", _KEEPING_OUTPUT, printed, "build", *tables, "--tables", folder)
        times = re.findall(r"^(\S+) .* ([\d.]+) s$", printed.read_text("utf-8"), re.MULTILINE)
    return _Build(cost, {name: float(seconds) for name, seconds in times})


def about(ratio: float) -> str:
    """To one figure, or two if the first is 1. Ratios between programs vary by about a third."""
    return f"about {round(ratio, -math.floor(math.log10(ratio / 2))):,g}x"


def _report_share(ours: Sequence[Cost], before: Sequence[Cost], target: str) -> None:
    """The median share in a turn, and the quartiles, which show how steady the machine was."""
    low, middle, high = quantiles(a.cpu / b.cpu for a, b in zip(ours, before, strict=True))
    report(
        f"share of {LAST_RELEASE}'s CPU", f"{middle:.2f}, mostly {low:.2f} to {high:.2f}", target
    )


def everything() -> None:
    """The default build from nothing, beside the last release's: medians of five, by turns"""
    builds = [_from_nothing(checkout=each) for each in (last_release(), REPOSITORY) * 5]
    before, now = (sorted(builds[turn::2], key=lambda each: each.cost)[2] for turn in range(2))
    for name, seconds in now.seconds.items():
        was = before.seconds.get(name)
        report(name, f"{seconds:5.1f} s wall" + ("" if was is None else f", from {was:5.1f} s"))
    report("first build", now.cost, "1,000 MB")
    report(LAST_RELEASE, before.cost)
    costs = [each.cost for each in builds]
    _report_share(costs[1::2], costs[::2], "1, aim 0.7")
    report("with nothing to do", command("build"), "2 s wall")


def _seconds_for_each(work: Callable[[Piece], object], pieces: Sequence[Piece]) -> float:
    """Of CPU, once warm."""
    work(pieces[0])
    started = time.process_time()
    for piece in pieces:
        work(piece)
    return (time.process_time() - started) / len(pieces)


def _compare(
    table: str,
    peer: str,
    work: Callable[[Piece], object],
    pieces: Sequence[Piece],
    of: int,
    target: str,
) -> None:
    each = _seconds_for_each(work, pieces)
    timed, projected, ours = each * len(pieces), each * of, _from_nothing(table).cost
    report("pokertables", ours)
    report(f"{peer}, {len(pieces):,} of {of:,}", f"{timed:.1f} s CPU")
    report(f"{peer}, projected", f"{projected:,.0f} s CPU")
    report("less CPU by", about(projected / ours.cpu), target)


def _combos(game: Game, count: int) -> list[str]:
    rng = random.Random(0)
    return ["".join(rng.sample(CARDS, game.hole_cards)) for _ in range(count)]


def _simulate(combo: str, opponents: int, trials: int, game: str = "omaha") -> None:
    from poker_equity import chunk_from_text

    players = [combo, *["*" * (len(combo) // 2)] * opponents]
    chunk_from_text(game, players, samples=trials, seed=1, threads=1)


def _beside_a_million_trials(game: Game, peers_name: str, target: str) -> None:
    _compare(
        f"{game.name}_hands",
        "poker-equity",
        lambda combo: _simulate(combo, 1, 1_000_000, peers_name),
        _combos(game, 10),
        of=game.hands,
        target=target,
    )


def omaha_hands() -> None:
    """omaha_hands, exact, beside the last release and 1,000,000 trials a hand: medians, by turns"""
    simulate, combos = partial(_simulate, opponents=1, trials=1_000_000), _combos(OMAHA, 4 * _TURNS)
    peer, ours, before = [], [], []
    for turn in range(_TURNS):
        peer.append(_seconds_for_each(simulate, combos[turn::_TURNS]) * OMAHA.hands)
        ours.append(_from_nothing("omaha_hands").cost)
        before.append(_from_nothing("omaha_hands", checkout=last_release()).cost)
    report("pokertables", median_low(ours))
    report(LAST_RELEASE, median_low(before))
    _report_share(ours, before, "0.8")
    report(f"poker-equity, projected from {len(combos)}", f"{median(peer):,.0f} s CPU")
    ratios = (theirs / each.cpu for theirs, each in zip(peer, ours, strict=True))
    report("less CPU by", f"{round(median(ratios), -2):,.0f}x", "2,000x")


def omaha_hilo_hands() -> None:
    """omaha_hilo_hands, exact, against 1,000,000 trials a hand"""
    _beside_a_million_trials(OMAHA_HILO, "omaha_hi_lo", "200x, aim 400x, in 4,000 MB")


def omaha5_hands() -> None:
    """omaha5_hands, likewise"""
    _beside_a_million_trials(OMAHA5, "omaha_five", "500x, aim 1,000x, in 4,000 MB")


def omaha5_hilo_hands() -> None:
    """omaha5_hilo_hands, likewise"""
    _beside_a_million_trials(OMAHA5_HILO, "omaha_five_hi_lo", "500x, aim 2,000x, in 4,000 MB")


def omaha6_hands() -> None:
    """omaha6_hands, likewise"""
    _beside_a_million_trials(OMAHA6, "omaha_six", "1,000x, aim 5,000x, in 4,000 MB")


def omaha_matchups() -> None:
    """omaha_matchups and omaha_vs_ranges, in poker-equity's exact matchups"""
    from poker_equity import exact_from_text

    [matchup] = median_seconds(
        lambda: exact_from_text("omaha", ["AsAhKsKh", "JdTd9c8c"], ""), clock=time.process_time
    )
    ours = _from_nothing("omaha_matchups", "omaha_vs_ranges").cost
    report("pokertables", ours, "2,000 MB")
    report("poker-equity, one matchup", f"{matchup:.2f} s CPU")
    report("as much CPU as", f"{ours.cpu / matchup:.0f} matchups", "400, aim 100")


def matchups() -> None:
    """holdem_combo_matchups, exact on both sides"""
    from pokerfast import equity

    pairs = pokertables.connect().sql(
        """SELECT combo, opponent_combo FROM holdem_combo_matchups
           ORDER BY hash(combo_id, opponent_combo_id) LIMIT 2000"""
    )
    _compare(
        "holdem_combo_matchups",
        "pokerfast",
        lambda pair: equity.equity(list(pair)),
        pairs.fetchall(),
        of=_DISTINCT_MATCHUPS,
        target="10x, aim 30x",
    )


def _beside_trials_by_row(game: Game, peers_name: str, target: str = "") -> None:
    counts = range(exact_opponents(game) + 1, max_opponents(game) + 1)
    _compare(
        f"{game.name}_multiway",
        "poker-equity",
        lambda row: _simulate(*row, trials=250_000, game=peers_name),
        [(combo, opponents) for combo in _combos(game, 3) for opponents in counts],
        of=game.hands * len(counts),
        target=target,
    )


def omaha_multiway() -> None:
    """omaha_multiway, against 250,000 trials for each simulated row"""
    _beside_trials_by_row(OMAHA, "omaha", "400x, aim 1,000x")


def omaha5_hilo_multiway() -> None:
    """omaha5_hilo_multiway, likewise"""
    _beside_trials_by_row(OMAHA5_HILO, "omaha_five_hi_lo")


def omaha6_multiway() -> None:
    """omaha6_multiway and its input, beside the last release's default build"""
    unit, ours = _from_nothing(checkout=last_release()).cost, _from_nothing("omaha6_multiway").cost
    report("pokertables", ours, "2,000 MB")
    report("as much CPU as", f"{ours.cpu / unit.cpu:.1f} default builds", "25, aim 10")


def flop_equity() -> None:
    """holdem_flop_equity, against every combo's exact equity on each flop"""
    from xiapl.card import Card
    from xiapl.range import Range
    from xiapl.simulation import SimulationOptions, calculate_range_equity
    from xiapl.utils import cards_to_mask

    ours = _from_nothing("holdem_flop_equity").cost
    options, everything = SimulationOptions.exact(), Range.all()
    options.threads = 1
    flop = cards_to_mask([Card.from_string(card) for card in ("Js", "9s", "4h")])
    started = time.process_time()
    calculate_range_equity(everything, everything, flop, options)
    timed, flops = time.process_time() - started, TABLES["flops"].rows
    report("pokertables", ours)
    report(f"xiapl, 1 of {flops:,}", f"{timed:.1f} s CPU")
    report("xiapl, projected", f"{timed * flops:,.0f} s CPU")
    report("less CPU by", about(timed * flops / ours.cpu), "200x")


def _run_stage(table: Table, threads: int) -> None:
    from pokertables.runner.parquet import each_frame
    from pokertables.stages.job import Job

    job = Job(
        inputs={name: pokertables.load(name) for name in table.inputs},
        games={
            game.name: game for name in (table.name, *table.inputs) if (game := TABLES[name].game)
        },
        parameters={"effort": 1, "seed": 0},
        table=table.name,
        workers=Workers(threads),
    )
    list(each_frame(table.stage(job)))


def threads() -> None:
    """Each long stage of the default build, compiled, on one thread and on two: medians of three"""
    for table in TABLES.values():
        if table.storage.extra or table.cost.cpu_seconds < _LONG_STAGE:
            continue
        _run_stage(table, 2)
        cpu, wall = time.process_time(), time.perf_counter()
        _run_stage(table, 2)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        if cpu >= _LONG_STAGE:
            one, two = median_seconds(*(partial(_run_stage, table, n) for n in (1, 2)), runs=3)
            # Cores busy, unlike the ratio, does not follow how fast a shared core is just now.
            times = f"{one:.1f} s and {two:.1f} s wall, {cpu / wall:.1f} cores busy"
            report(table.name, f"{one / two:.1f}x: {times}", "1.8x")


BENCHMARKS = (
    everything,
    omaha_hands,
    matchups,
    omaha_multiway,
    omaha5_hilo_multiway,
    omaha6_multiway,
    omaha_hilo_hands,
    omaha5_hands,
    omaha5_hilo_hands,
    omaha6_hands,
    omaha_matchups,
    flop_equity,
    threads,
)
