"""Questions about many hands or wide ranges, beside release 2. Each is a whole process, once
compiled, and its time is of CPU. Where release 2 takes minutes, it is projected from a slice."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import pokertables
from measure import command, on_release_2, report
from pokertables.built.connection import is_built
from pokertables.ranges.by_hand import held_hands
from pokertables.ranges.combo_sets import hand_names
from pokertables.store.folder import MANIFEST, tables_folder

_SLICE = 42
_BUILD = "less than release 2's default build"


def _cpu(question: str, *more: str) -> float:
    return command(*question.split(), *more).cpu


def _compare(
    question: str,
    target: str,
    warm_up: str,
    projected: Callable[[], float] | None = None,
    needs: tuple[str, ...] = (),
    timed: Callable[[str], float] = _cpu,
) -> None:
    """`warm_up` is a small question that compiles the same kernels."""
    print(f"  {question}")
    if not all(map(is_built, needs)):
        report("", "not measured: run `make tables-all`")
        return
    seconds = []
    for release, work in (nullcontext(), None), (on_release_2(*needs), projected):
        with release:
            timed(warm_up)
            seconds.append(work() if work else timed(question))
    ours, theirs = seconds
    before = f"release 2 {theirs:,.1f} s{', projected' if projected else ''}"
    report("", f"{ours:.1f} s; {before}: {theirs / ours:,.1f}x", target)


def _from_a_few_hands(first: str, others: str, game: str) -> Callable[[], float]:
    """Release 2 simulates each hand apart, so its time is a straight line in their number."""
    held = pokertables.parse_range(first, game)
    hands = held_hands(held)[0]
    some = hand_names(held.game, np.random.default_rng(0).choice(hands, _SLICE, replace=False))

    def projected() -> float:
        rest = *others.split(), "--by-hand", "-g", game
        # The first run may compile.
        _, two, all_ = (_cpu("equity", ",".join(some[:n]), *rest) for n in (2, 2, _SLICE))
        return all_ + (all_ - two) / (_SLICE - 2) * (len(hands) - _SLICE)

    return projected


def every_hand() -> None:
    """Every hand of a range, where it has to be simulated"""
    for game, few in ("plo8", "AKQJ"), ("plo5", "AKQJT"):
        warm_up, projected = (
            f"equity {few} AA --by-hand -g {game}",
            _from_a_few_hands("*", "AA", game),
        )
        _compare(f"top --against AA -g {game}", _BUILD, warm_up, projected)
    _compare(
        "equity 20% 15% 10% --by-hand -g omaha",
        "5x, aim 100x",
        "equity AKQJ 15% 10% --by-hand -g omaha",
        _from_a_few_hands("20%", "15% 10%", "omaha"),
    )
    _compare("chart --against 15% --opponents 3", "5x", "chart QQ+ --against 15% --opponents 3")


def wide_ranges_on_a_flop() -> None:
    """Two wide ranges on a flop, whole and by the next card"""

    def projected() -> float:
        """Release 2 sweeps each runout apart. A turn has 48, and a river one."""
        turn, river = (_cpu(f"{question}{cards}") for cards in ("9c", "9c4c"))
        return river + (turn - river) / 47 * comb(49, 2)

    question = "equity 30% 30% -g plo5 --board Ks7h2d"
    warm_up = "equity AAKK QQJJ -g plo5 --board Ks7h2d"
    _compare(question, "2x, aim 40x", warm_up, projected, needs=("omaha5_hands",))
    _compare(
        "equity 20% 20% -g omaha --board Ks7h2d --by-card",
        "",
        "equity AA KK -g omaha --board Ks7h2d9c",
    )


def wide_omaha_preflop() -> None:
    """Wide Omaha ranges before the flop, as if only the default tables were built"""

    def without_their_tables(question: str) -> float:
        with TemporaryDirectory() as folder:
            ignore = shutil.ignore_patterns("omaha_matchups", "*_equity")
            shutil.copytree(tables_folder(None), folder, ignore=ignore, dirs_exist_ok=True)
            manifest = json.loads(Path(folder, MANIFEST).read_bytes())
            manifest["tables"].pop("omaha_vs_ranges", None)
            Path(folder, MANIFEST).write_text(json.dumps(manifest))
            return _cpu(question, "--tables", folder)

    for question, warm_up in [
        ("equity 20% 20% -g omaha", "equity AKQ AKQ -g omaha"),
        ("top -g omaha --against 25%", "top -g omaha --against AAKK"),
    ]:
        _compare(question, "2x", warm_up, timed=without_their_tables)


def calling_hands() -> None:
    """A query of omaha_matchups for every hand"""
    question = "query omaha_calling_hands against="
    needs = "omaha_matchups", "omaha_vs_ranges"
    _compare(f"{question}AA,KK,QQ", "3x", f"{question}AA", needs=needs)


def crowded_table() -> None:
    """Ten narrow ranges"""
    question = "equity TT+,AQ+ TT+,AQ+ --opponents 9"
    _compare(question, _BUILD, f"{question} --trials 100")


def first_question() -> None:
    """A question on a flop, with nothing compiled"""

    def cold(question: str) -> float:
        with TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
            return _cpu(question)

    _compare("equity AsKs TT+,AQ --board Qs9s4d", "2x", "--version", timed=cold)


BENCHMARKS = (
    every_hand,
    wide_ranges_on_a_flop,
    wide_omaha_preflop,
    calling_hands,
    crowded_table,
    first_question,
)
