"""The exact kernels and the array functions, beside the last release. Each side is a process of
its own, warm and on one thread, and they take turns. The times are of CPU."""

import subprocess
import sys
from contextlib import nullcontext

from measure import LAST_RELEASE, on_last_release, report

_SCRIPT = """
import time, timeit
import numpy as np
from pokertables import *
decks = np.random.default_rng(0).permuted(np.tile(np.arange(52, dtype="i1"), ({deals}, 1)), axis=1)
{setup}
times = timeit.repeat({work!r}, timer=time.process_time, repeat={runs}, number=1, globals=globals())
print(min(times))
"""


def _compare(label: str, work: str, target: str, runs: int, setup: str, deals: int = 0) -> None:
    """`setup` has `decks` to use: so many shuffled rows of cards."""
    script, seconds = _SCRIPT.format(work=work, setup=setup, runs=runs, deals=deals), []
    for release in nullcontext(), on_last_release("omaha5_hands", "omaha5_hilo_hands"):
        with release:
            seconds.append(float(subprocess.check_output([sys.executable, "-c", script])))
    ours, theirs = (f"{1000 * each:,.3f} ms" if each < 1 else f"{each:.1f} s" for each in seconds)
    report(label, f"{ours}; {LAST_RELEASE} {theirs}: {seconds[1] / seconds[0]:.1f}x", target)


def known_hands() -> None:
    """Known hands, from text in to result out"""
    for hands, board in [
        ("AhKh QsQd", "Qh9h6c"),
        ("AhKh QsQd 8c7c", "Qh9h6c"),
        ("AsAhKsKh JdTd9c8c", "Qh9h6c"),
        ("AhKh QsQd 8c7c", ""),
    ]:
        work = f"equity({hands.split()}, {board!r}, threads=1)"
        _compare(
            f"{hands} {board}", work, "1.35x, aiming for 2.7x" if board else "no slower", 500, ""
        )


def wide_ranges_on_a_flop() -> None:
    """Two ranges of 30% on a flop"""
    for game, board, target, runs in [
        ("holdem", "Ks7h2d", "no slower", 50),
        ("omaha", "Ks7s2d", "no slower", 5),
        ("omaha5", "Ks7h2d", "2x, aiming for 4x", 1),
        ("omaha5_hilo", "8s5h2d", "2x, aiming for 12x", 1),
    ]:
        setup = f"equity(['30%', '30%'], '{board}JcTc', game='{game}')"
        work = f"equity(['30%', '30%'], '{board}', game='{game}', threads=1)"
        _compare(f"{game} on {board}", work, target, runs, setup)


def arrays_of_hands() -> None:
    """`strengths` and `state_ids` on a million rows"""
    for function, held, shown, target in [
        ("strengths", 2, 5, "no slower"),
        ("strengths", 4, 5, "1.5x, aiming for 3x"),
        ("strengths", 6, 5, "1.5x"),
        ("state_ids", 2, 5, "no slower"),
        ("state_ids", 4, 3, "no slower"),
    ]:
        setup = f"cards = decks[:, : {held + shown}].astype(np.int64)"
        work = f"{function}(cards[:, :{held}], cards[:, {held}:])"
        _compare(f"{function}, {held} cards on {shown}", work, target, 9, setup, 10**6)


def every_flop() -> None:
    """`equity_by_flop`"""
    compiling = "equity_by_flop(['JsTs9h8h', 'AAKK'], 'omaha')"
    for players, game, runs in [
        (["15%", "30%"], "holdem", 2),
        (["JsTs9h8h", "AA"], "omaha", 2),
        (["JT98ds", "20%"], "omaha", 1),
    ]:
        work = f"equity_by_flop({players}, '{game}', threads=1)"
        _compare(" against ".join(players), work, "no slower", runs, compiling)


BENCHMARKS = (known_hands, wide_ranges_on_a_flop, arrays_of_hands, every_flop)
