"""The two simulators on shared deals, each at the other's work; and who holds a range."""

import time
from collections.abc import Callable

import numpy as np

import pokertables
from measure import command, median_seconds, report
from pokertables.kernels.sampling.each_hand import plan_groups
from pokertables.kernels.sampling.multiway import simulate_multiway
from pokertables.kernels.sampling.shared_turns import play_turns
from pokertables.kernels.sampling.spot_deals import Sampling
from pokertables.kernels.sampling.sums import MAX_STD_ERROR, means_and_errors
from pokertables.kernels.workers import Workers
from pokertables.rules.games import OMAHA
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import ANY_CARDS, Spot

_SLICE = 500_000


def _cpu(work: Callable[[], object]) -> float:
    return median_seconds(work, runs=3, clock=time.process_time)[0]


def two_simulators() -> None:
    """Every Omaha hand against random hands, to 0.001. Only a bit for each deal can play ranges"""

    def by_bits(opponents: int) -> float:
        """Projected from a slice of the deals, for a hand with the mean error."""
        spot = Spot(OMAHA, (), 0, (ANY_CARDS,) * (opponents + 1), opponents + 1)
        spot = spot.first_listed_by_hand()
        plan = plan_groups(spot, np.arange(OMAHA.hands), Sampling(100, 0, Workers()))
        assert plan is not None
        started = time.process_time()
        sums = play_turns(plan.dealer, plan.turns, np.full(OMAHA.hands, _SLICE), (0, 0), Workers())
        variance = np.mean(means_and_errors(sums)[1][:, EQUITY] ** 2)
        return (time.process_time() - started) * float(variance) / MAX_STD_ERROR**2

    cards = Spot(OMAHA, (), 0, (ANY_CARDS,), 1).first_listed_by_hand().players[0].cards
    exact = pokertables.load("omaha_hands")["equity"].to_numpy()
    seated = _cpu(lambda: simulate_multiway(OMAHA, cards, exact, 1, 0, Workers()))
    bits = [by_bits(opponents) for opponents in range(2, 9)]
    report("Seats, 2 to 8 opponents at once", f"{seated:.1f} s")
    report("Bits, 2 opponents", f"{bits[0]:.2f} s")
    report("Bits, 2 to 8 opponents", f"{sum(bits):.1f} s, projected")


def who_holds_it() -> None:
    """chance_held: warm in Python, and as a whole process"""
    for held, game in ("AA", "holdem"), ("15%", "holdem"), ("60%", "holdem"), ("AA", "omaha6"):
        method = pokertables.chance_held(held, 5, game=game).method
        warm = _cpu(lambda: pokertables.chance_held(held, 5, game=game))  # noqa: B023
        whole = command("chance-held", held, "--opponents", "5", "-g", game).cpu
        report(f"{held} in {game}, {method}", f"{warm * 1000:.0f} ms; {whole:.1f} s")


BENCHMARKS = (two_simulators, who_holds_it)
