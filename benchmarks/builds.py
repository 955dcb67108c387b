"""Builds into an empty folder, beside the peers.

Our time is the whole process: imports, compilation, inputs, checks and the database. A peer is
timed on one thread for a seeded slice of the same work, and the rest is projected.
"""

import random
import time
from collections.abc import Callable, Sequence
from tempfile import TemporaryDirectory
from typing import TypeVar

import pokertables
from measure import Cost, command, median_seconds, report
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.games import OMAHA

Piece = TypeVar("Piece")
# Hold'em matchups that differ by more than suit names and seats.
_DISTINCT_MATCHUPS = 47_008


def _build(*tables: str) -> Cost:
    with TemporaryDirectory() as folder:
        return command("build", *tables, "--tables", folder)


def _compare(
    table: str,
    peer: str,
    work: Callable[[Piece], object],
    pieces: Sequence[Piece],
    of: int,
    target: str,
) -> None:
    work(pieces[0])
    started = time.process_time()
    for piece in pieces:
        work(piece)
    timed = time.process_time() - started
    projected, ours = timed * of / len(pieces), _build(table)
    report("pokertables", ours)
    report(f"{peer}, {len(pieces):,} of {of:,}", f"{timed:.1f} s CPU")
    report(f"{peer}, projected", f"{projected:,.0f} s CPU")
    report("less CPU by", f"{projected / ours.cpu:,.0f}x", target)


def _omaha_combos(count: int) -> list[str]:
    combos = pokertables.connect().sql("SELECT combo FROM omaha_hands ORDER BY hand_id").fetchall()
    return [combo for (combo,) in random.Random(0).sample(combos, count)]


def _simulate(combo: str, opponents: int, trials: int) -> None:
    from poker_equity import chunk_from_text

    chunk_from_text("omaha", [combo, *["****"] * opponents], samples=trials, seed=1, threads=1)


def omaha_hands() -> None:
    """omaha_hands, exact, against 1,000,000 trials a hand"""
    _compare(
        "omaha_hands",
        "poker-equity",
        lambda combo: _simulate(combo, 1, 1_000_000),
        _omaha_combos(10),
        of=OMAHA.hands,
        target="400x, aim 1,000x",
    )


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


def omaha_multiway() -> None:
    """omaha_multiway, against 250,000 trials for each simulated row"""
    counts = range(exact_opponents(OMAHA) + 1, max_opponents(OMAHA) + 1)
    _compare(
        "omaha_multiway",
        "poker-equity",
        lambda row: _simulate(*row, trials=250_000),
        [(combo, opponents) for combo in _omaha_combos(3) for opponents in counts],
        of=OMAHA.hands * len(counts),
        target="400x, aim 1,000x",
    )


def threads() -> None:
    """The Omaha kernel, compiled, on one thread and on two"""
    from pokertables.kernels.whole_tables.sweep import wins_and_ties
    from pokertables.kernels.workers import Workers
    from pokertables.stages.job import cards_of

    cards = cards_of(pokertables.load("omaha_combos").unique("hand_id"))
    wins_and_ties(OMAHA, cards, Workers(2))
    cpu, wall = time.process_time(), time.perf_counter()
    wins_and_ties(OMAHA, cards, Workers(2))
    # Unlike the ratio below, this does not depend on how fast a shared core is at the moment.
    busy = (time.process_time() - cpu) / (time.perf_counter() - wall)
    one, two = median_seconds(
        lambda: wins_and_ties(OMAHA, cards, Workers(1)),
        lambda: wins_and_ties(OMAHA, cards, Workers(2)),
        runs=7,
    )
    report("one thread, two threads", f"{one:.1f} s, {two:.1f} s wall")
    report("faster by", f"{one / two:.2f}x", "1.8x")
    report("cores busy on two threads", f"{busy:.2f}")


def everything() -> None:
    """Every table, the database and the explorer"""
    with TemporaryDirectory() as folder:
        report("first build", command("build", "--tables", folder), "about 180 s wall, 2,000 MB")
        report("second build", command("build", "--tables", folder), "2 s wall")


BENCHMARKS = (omaha_hands, matchups, omaha_multiway, everything, threads)
