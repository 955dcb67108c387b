"""The three-way table, push or fold and ICM, beside a peer or a plain solver."""

import random
import time
from functools import partial
from itertools import permutations, product

import numpy as np

import pokertables
from builds import _compare, about
from measure import command, median_seconds, report
from pokertables.rules.cards import CARDS
from pokertables.rules.finishing_orders import ORDERS, PLACES, reseated
from pokertables.solving.betting import tree_of
from pokertables.solving.exact import payoffs_by_order
from pokertables.solving.icm import Floats
from pokertables.solving.stakes import Stakes
from pokertables.solving.worths import Worths

# Three combos that differ by more than suit names and seats, at the least.
_DISTINCT_TRIPLES = 12_700_000
_HANDS = 169


def three_way() -> None:
    """holdem_three_way, exact on both sides"""
    from pokerfast import equity

    rng = random.Random(0)
    dealt = ["".join(rng.sample(CARDS, 6)) for _ in range(500)]
    _compare(
        "holdem_three_way",
        "pokerfast",
        lambda cards: equity.equity([cards[:4], cards[4:8], cards[8:]]),
        dealt,
        of=_DISTINCT_TRIPLES,
        target="300x, aim 1,000x",
    )


class _PlainSolver:
    """CFR+ on a full tensor for each ending and seat, with the players updated in turn."""

    def __init__(self, stakes: Stakes) -> None:
        self.tree, rows = tree_of(stakes), pokertables.load("holdem_three_way")
        chances = np.zeros((len(ORDERS[3]), _HANDS, _HANDS, _HANDS))
        for seats in permutations(range(3)):
            cells = [rows[f"hand{seat + 1}_id"].to_numpy() for seat in seats]
            for name, order in zip(PLACES, reseated(seats), strict=True):
                chances[order, *cells] = rows[name].to_numpy()
        chances /= chances.sum()
        # `[ending][seat]`, with the seat's own hand on the first axis.
        self.tensors = [
            [
                np.ascontiguousarray(np.moveaxis(np.tensordot(each, chances, 1), seat, 0))
                for seat, each in enumerate(payoffs.T)
            ]
            for payoffs in payoffs_by_order(self.tree, Worths(stakes, self.tree))
        ]

    def gains(self, seat: int, all_in: Floats) -> Floats:
        gains = np.zeros_like(all_in)
        for faced, stays, tensors in zip(
            self.tree.faced, self.tree.stays, self.tensors, strict=True
        ):
            if faced[seat] >= 0:
                reach = np.where(stays[:, None], all_in[faced], 1 - all_in[faced])
                second, third = np.delete(np.where(faced[:, None] < 0, 1, reach), seat, axis=0)
                gains[faced[seat]] += (1 if stays[seat] else -1) * (tensors[seat] @ third @ second)
        return gains

    def solve(self, rounds: int) -> Floats:
        all_in = np.full((len(self.tree.decisions), _HANDS), 0.5)
        regrets, total = np.zeros((2, *all_in.shape)), np.zeros_like(all_in)
        for done, seat in product(range(1, rounds + 1), range(3)):
            gains = self.gains(seat, all_in)
            regrets = np.maximum(regrets + np.array([gains * (1 - all_in), -gains * all_in]), 0)
            either = regrets.sum(axis=0)
            np.divide(regrets[0], either, out=all_in, where=either > 0)
            total += done**2 * all_in * (seat == 2)
        return total / sum(done**2 for done in range(1, rounds + 1))

    def exploitability(self, all_in: Floats) -> float:
        gains = [self.gains(seat, all_in) for seat in range(3)]
        return max(float(np.sum(np.maximum(each, 0) - all_in * each)) for each in gains)


def push_fold() -> None:
    """Three stacks of 10 big blinds, beside 50 rounds of CFR+ in plain NumPy"""
    command("build", "holdem_three_way")
    report("the whole command", command("push-fold", "10", "10", "10"))
    plain, solutions = _PlainSolver(Stakes((10, 10, 10))), []
    found = pokertables.push_fold([10, 10, 10])
    theirs, ours = median_seconds(
        lambda: solutions.append(plain.solve(50)),
        lambda: pokertables.push_fold([10, 10, 10]),
        runs=3,
        clock=time.process_time,
    )
    report("plain NumPy", f"{theirs:.2f} s CPU, to {plain.exploitability(solutions[0]):.0e}")
    report("pokertables, warm", f"{ours:.2f} s CPU, to {found.exploitability:.0e}")
    report("share of the plain solver's CPU", f"{ours / theirs:.2f}", "0.5, aim 0.1")
    heads_up, wide = median_seconds(
        lambda: pokertables.push_fold([10, 10]),
        lambda: pokertables.equity(["15%", "70%", "22+,A2+"]),
        clock=time.process_time,
    )
    report("heads-up, warm", f"{1000 * heads_up:.0f} ms CPU")
    report("equity of three wide ranges, warm", f"{1000 * wide:.0f} ms CPU")


def icm() -> None:
    """Nine players who are all paid, and then large fields"""
    from pokerkit import calculate_icm

    stacks, payouts = range(1, 10), range(9, 0, -1)
    theirs, ours = median_seconds(
        lambda: list(calculate_icm(payouts, stacks)),
        lambda: pokertables.icm(stacks, payouts),
        runs=3,
        clock=time.process_time,
    )
    report("pokerkit", f"{1000 * theirs:.0f} ms CPU")
    report("pokertables", f"{1000 * ours:.2f} ms CPU")
    report("less CPU by", about(theirs / ours))
    for players, target in (20, ""), (1_000, "60 ms"), (10_000, ""):
        field = np.random.default_rng(0).lognormal(10, 1, players).tolist()
        paid = (1e4 / np.arange(1, max(players * 3 // 20, 20) + 1)).tolist()
        [seconds] = median_seconds(partial(pokertables.icm, field, paid), clock=time.process_time)
        report(f"{players:,} players, {len(paid):,} paid", f"{1000 * seconds:.1f} ms CPU", target)


BENCHMARKS = (three_way, push_fold, icm)
