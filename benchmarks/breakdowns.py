"""Two boards, and equity by what is held, each beside the plain question. Times are of CPU."""

import time
from collections.abc import Callable, Mapping
from functools import partial

import pokertables
from measure import command, median_seconds, report

_FLOP, _SECOND_FLOP = "Ts9h2c", "6d5d4c"
# From small to large. The last is simulated.
_ON_A_FLOP = (
    ("holdem", ["AsAh", "KdQd"]),
    ("holdem", ["AA", "KK"]),
    ("holdem", ["15%", "30%"]),
    ("omaha", ["20%", "AsAhKd7c"]),
    ("omaha", ["random", "AA"]),
    ("holdem", ["15%", "30%", "30%"]),
)


def _beside(plain: Callable[[], object], others: Mapping[str, Callable[[], object]]) -> str:
    works = plain, *others.values()
    runs = 15 if max(median_seconds(*works, runs=1)) < 0.1 else 3
    base, *seconds = median_seconds(*works, runs=runs, clock=time.process_time)
    ratios = (f"{name} {each / base:.1f}x" for name, each in zip(others, seconds, strict=True))
    return f"{1000 * base:,.2f} ms; {', '.join(ratios)}"


def two_boards() -> None:
    """equity on one flop, on two, and on one that is run twice"""
    for game, players in _ON_A_FLOP:
        one = partial(pokertables.equity, players, _FLOP, game=game, threads=1)
        both = {"two": partial(one, board2=_SECOND_FLOP), "twice": partial(one, runs=2)}
        report(" ".join(players), _beside(one, both), "at most 2.5x")
    known = partial(pokertables.equity, ["AsAhKd7c", "JsTs9h8h"], "Qs9d2c", board2="7h6h2d")
    [seconds] = median_seconds(known, runs=101, clock=time.process_time)
    report("two Omaha hands on two flops", f"{1000 * seconds:.2f} ms", "5 ms")


def by_what_is_held() -> None:
    """equity on a flop, and then by feature, by category, by combo and having a feature"""
    for game, players in _ON_A_FLOP:
        asked = {"players": players, "board": _FLOP, "game": game, "threads": 1}
        others: dict[str, Callable[[], object]] = {
            by: partial(getattr(pokertables, f"equity_by_{by}"), **asked)
            for by in ("feature", "category", "combo")
        }
        one = partial(pokertables.equity, players, _FLOP, game=game, threads=1)
        others["having"] = partial(one, having="overpair")
        report(" ".join(players), _beside(one, others), "feature at most 3x")


def by_what_is_flopped() -> None:
    """equity_by_flop, and then equity_by_feature with no board"""
    for game, players in (
        ("holdem", ["AsKs", "QdQh"]),
        ("holdem", ["15%", "30%"]),
        ("omaha", ["JT98ds", "AA"]),
        ("omaha", ["AA", "JT98ds"]),
    ):
        flops = partial(pokertables.equity_by_flop, players, game, threads=1)
        features = partial(pokertables.equity_by_feature, players, game=game, threads=1)
        report(" ".join(players), _beside(flops, {"feature": features}), "at most 3x")


def breakdowns_at_the_terminal() -> None:
    """The same, each as a whole process"""
    flags = f"--board {_SECOND_FLOP}", "--by-feature", "--by-category", "--by-combo"
    for game, players in _ON_A_FLOP[2], _ON_A_FLOP[4]:
        asked = "equity", *players, "--board", _FLOP, "--game", game
        for more in "", *flags, "--having overpair":
            cost = min(command(*asked, *more.split()) for _ in range(2))
            report(f"{' '.join(players)} {more}", cost)


BENCHMARKS = (two_boards, by_what_is_held, by_what_is_flopped, breakdowns_at_the_terminal)
