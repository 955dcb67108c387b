"""Push or fold for four seats or more: its speed, and its distance from the tests' plain judge."""

import sys
import time

import numpy as np

import pokertables
from builds import about
from measure import REPOSITORY, command, median_seconds, report

_NINE = [12, 5, 25, 8, 17, 3, 21, 9, 14]
_FINAL_TABLE = {"stacks": _NINE, "big_blind_ante": 1, "payouts": [30, 20, 14, 10, 8, 6, 5, 4, 3]}
# What pocket-ICM states for six seats.
_PEER_SECONDS = 180
_JUDGED_DEALS = 40_000_000
_JUDGED = {
    "4 seats of 3": {"stacks": [3] * 4, "ante": 0.1},
    "4 seats of 25": {"stacks": [25] * 4},
    "6 seats of 3": {"stacks": [3] * 6, "ante": 0.1},
    "6 seats of 10": {"stacks": [10] * 6, "big_blind_ante": 1},
    "9 seats of 3": {"stacks": [3] * 9, "ante": 0.1},
    "9 seats of 10": {"stacks": [10] * 9, "ante": 0.1},
    "9 seats of 25": {"stacks": [25] * 9, "big_blind_ante": 1},
    "9 of 3 to 25, prizes": _FINAL_TABLE,
    "6 of 3 to 6, prizes": {"stacks": [3, 5, 4, 6, 3, 4], "ante": 0.1, "payouts": [50, 30, 20]},
    "4 on a satellite's bubble": {
        "stacks": [20, 4, 10, 22],
        "big_blind_ante": 1,
        "payouts": [1] * 3,
    },
    "6 of 3 to 20, bounties": {
        "stacks": [8, 20, 3, 12, 5, 9],
        "big_blind_ante": 1,
        "payouts": [50, 30, 20],
        "bounties": [10, 25, 15, 10, 30, 10],
        "progressive": 0.5,
    },
}


def full_table() -> None:
    """Push or fold for six, nine and ten seats, on one thread"""
    command("build", "holdem_three_way")
    flags = ["--big-blind-ante", "1", "--payouts", ",".join(map(str, _FINAL_TABLE["payouts"]))]
    command("push-fold", "5", "5", "5", "5")
    whole = command("push-fold", *map(str, _NINE), *flags)
    report("nine with prizes, whole command", whole, "15 s and 1 GB, aim 2 s")
    field = np.random.default_rng(0).lognormal(3, 0.7, 991)
    spots = {
        "six seats of 10": {"stacks": [10] * 6},
        "nine with prizes": _FINAL_TABLE,
        "nine in a field of 1,000": _FINAL_TABLE
        | {"payouts": range(250, 100, -1), "other_stacks": field},
        "nine seats of 10": _JUDGED["9 seats of 10"],
        "nine seats of 3": _JUDGED["9 seats of 3"],
        "ten seats of 3": {"stacks": [3] * 10, "ante": 0.1},
    }
    pokertables.push_fold([5] * 4)
    for name, spot in spots.items():
        [seconds] = median_seconds(
            lambda spot=spot: pokertables.push_fold(**spot, threads=1),
            runs=1,
            clock=time.process_time,
        )
        report(f"{name}, warm", f"{seconds:.1f} s CPU")
        if len(spot["stacks"]) == 6:
            report("less than pocket-ICM states by", about(_PEER_SECONDS / seconds), "aim 100x")


def full_table_judged() -> None:
    """The worst seat of each table, in big blinds, on 40 million of the judge's deals"""
    sys.path.append(str(REPOSITORY / "tests"))
    from plain_deals import HANDS, history_of, judge

    command("build", "holdem_three_way")
    for name, spot in _JUDGED.items():
        found = pokertables.push_fold(**spot)
        verdict, unit = judge(found.rows, _JUDGED_DEALS, **spot), found.stakes.big_blind_worth
        cells = [(history_of(row[0], len(found.ev)), HANDS.index(row[1])) for row in found.rows]
        cell, common = tuple(np.transpose(cells)), verdict.chance[np.transpose(cells)[0]] > 0.02
        missed = np.array([row.gain for row in found.rows]) - verdict.gain[cell]
        stated = [found.gain_std_error[row.decision] for row in found.rows]
        in_errors = missed[common] / np.hypot(stated, verdict.gain_error[cell])[common]
        report(
            name,
            f"stated {found.exploitability / unit:.4f}, "
            f"response {verdict.response.max() / unit:.4f}, "
            f"with hindsight {verdict.hindsight.max() / unit:.4f}, "
            f"ev off by {abs(found.ev - verdict.ev).max() / unit:.4f} "
            f"(judge's error {verdict.ev_error.max() / unit:.4f}), "
            f"gains off by {np.sqrt(np.mean(in_errors**2)):.2f} errors",
            "response 0.002, ev 0.005",
        )


BENCHMARKS = (full_table, full_table_judged)
