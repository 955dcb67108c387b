"""The flop tables, built into an empty folder: the whole process, as in `builds.py`."""

import time
from tempfile import TemporaryDirectory

import pokertables
from measure import command, median_seconds, report
from pokertables.catalog.tables import TABLES


def flop_equity() -> None:
    """holdem_flop_equity, against every combo's exact equity on each flop"""
    from xiapl.card import Card
    from xiapl.range import Range
    from xiapl.simulation import SimulationOptions, calculate_range_equity
    from xiapl.utils import cards_to_mask

    with TemporaryDirectory() as folder:
        ours = command("build", "holdem_flop_equity", "--tables", folder)
    options, everything = SimulationOptions.exact(), Range.all()
    options.threads = 1
    flop = cards_to_mask([Card.from_string(card) for card in ("Js", "9s", "4h")])
    started = time.process_time()
    calculate_range_equity(everything, everything, flop, options)
    timed, flops = time.process_time() - started, TABLES["flops"].rows
    report("pokertables", ours)
    report(f"xiapl, 1 of {flops:,}", f"{timed:.1f} s CPU")
    report("xiapl, projected", f"{timed * flops:,.0f} s CPU")
    report("less CPU by", f"{timed * flops / ours.cpu:,.0f}x", "200x")


def hits() -> None:
    """pokertables.hits for every combo, on a flop, once compiled"""
    for game in "holdem", "omaha", "omaha5":
        [seconds] = median_seconds(lambda game=game: pokertables.hits("*", "Js9s4h", game=game))
        report(game, f"{1000 * seconds:,.0f} ms")


BENCHMARKS = (flop_equity, hits)
