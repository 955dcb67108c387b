"""Questions about many hands or wide ranges, beside the last release. Each is a whole process,
once compiled, and its time is of CPU."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from measure import LAST_RELEASE, command, on_last_release, report
from pokertables.built.connection import is_built
from pokertables.store.folder import MANIFEST, tables_folder

_NO_SLOWER = "no slower"


def _cpu(question: str, *more: str) -> float:
    return command(*question.split(), *more).cpu


def _compare(
    question: str,
    target: str,
    warm_up: str,
    needs: tuple[str, ...] = (),
    timed: Callable[[str], float] = _cpu,
) -> None:
    """`warm_up` is a small question that compiles the same kernels."""
    print(f"  {question}")
    if not all(map(is_built, needs)):
        report("", "not measured: run `make tables-all`")
        return
    seconds = []
    for release in nullcontext(), on_last_release(*needs):
        with release:
            timed(warm_up)
            seconds.append(timed(question))
    ours, theirs = seconds
    report("", f"{ours:.1f} s; {LAST_RELEASE} {theirs:,.1f} s: {theirs / ours:,.1f}x", target)


def _against_aces(game: str, few: str, target: str) -> None:
    _compare(f"top --against AA -g {game}", target, f"equity {few} AA --by-hand -g {game}")


def every_hand() -> None:
    """Every hand of a range, where it has to be simulated"""
    _against_aces("plo8", "AKQJ", _NO_SLOWER)
    _against_aces("plo5", "AKQJT", "2x, aim 5x")
    _against_aces("bigo", "AKQJT", "3x, aim 10x")
    others = "15% 10% --by-hand -g omaha"
    _compare(f"equity 20% {others}", _NO_SLOWER, f"equity AKQJ {others}")
    chart = "--against 15% --opponents 3"
    _compare(f"chart {chart}", _NO_SLOWER, f"chart QQ+ {chart}")


def six_cards() -> None:
    """Wide six-card ranges, by hand and by card. The last release takes some minutes"""
    _against_aces("plo6", "AKQJT9", "5x, aim 40x")
    for by in "--by-card", "--by-hand":
        spot = f"-g plo6 --board Ks7h2d {by}"
        warm_up = f"equity AKQJT9 random random {spot} --trials 100"
        _compare(f"equity 20% 20% 20% {spot}", "5x, aim 20x", warm_up, ("omaha6_hands",))


def against_five() -> None:
    """A wide range by hand against five random hands, from the multiway tables"""
    for game in "omaha5", "omaha5_hilo", "omaha6":
        question = f"equity 30% --opponents 5 --by-hand -g {game}"
        if is_built(f"{game}_multiway"):
            report(question, f" {min(_cpu(question) for _ in range(2)):.1f} s", "aim 2 s")


def by_next_card() -> None:
    """Two wide ranges on a flop, by the next card"""
    _compare(
        "equity 20% 20% -g omaha --board Ks7h2d --by-card",
        _NO_SLOWER,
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

    for question, target, warm_up in [
        ("equity 20% 20% -g omaha", _NO_SLOWER, "equity AKQ AKQ -g omaha"),
        ("top -g omaha --against 25%", "2x, aim 4x", "top -g omaha --against AAKK"),
    ]:
        _compare(question, target, warm_up, timed=without_their_tables)


def calling_hands() -> None:
    """A query of omaha_matchups for every hand"""
    question = "query omaha_calling_hands against="
    needs = "omaha_matchups", "omaha_vs_ranges"
    _compare(f"{question}AA,KK,QQ", _NO_SLOWER, f"{question}AA", needs=needs)


def crowded_table() -> None:
    """Ten narrow ranges"""
    question = "equity TT+,AQ+ TT+,AQ+ --opponents 9"
    _compare(question, _NO_SLOWER, f"{question} --trials 100")


def first_question() -> None:
    """A question on a flop, with nothing compiled"""

    def cold(question: str) -> float:
        with TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
            return _cpu(question)

    _compare("equity AsKs TT+,AQ --board Qs9s4d", _NO_SLOWER, "--version", timed=cold)


BENCHMARKS = (
    every_hand,
    six_cards,
    against_five,
    by_next_card,
    wide_omaha_preflop,
    calling_hands,
    crowded_table,
    first_question,
)
