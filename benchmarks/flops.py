"""The flop table, built from nothing as in `builds.py`, and `hits`."""

import time

import pokertables
from builds import _from_nothing, about
from measure import median_seconds, report
from pokertables.catalog.tables import TABLES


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


def hits() -> None:
    """pokertables.hits for every combo, on a flop, once compiled"""
    for game in "holdem", "omaha", "omaha5":
        [seconds] = median_seconds(lambda game=game: pokertables.hits("*", "Js9s4h", game=game))
        report(game, f"{1000 * seconds:,.0f} ms")


BENCHMARKS = (flop_equity, hits)
