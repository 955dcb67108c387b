"""Why there are four weakest-first sweeps: each on its own work, beside the next best one.

All are warm and on one thread. The next best is timed on a slice, and the rest is projected.
"""

import time
from collections.abc import Callable
from math import comb

import numpy as np

import pokertables
from measure import median_seconds, report
from pokertables.kernels.evaluating.pair_tables import PairTables, pair_tables, read_board
from pokertables.kernels.jit import I64, U8, kernel
from pokertables.kernels.spot.two_ranges import TwoRanges
from pokertables.kernels.streets.matchup import HIGH, Matchup, class_key
from pokertables.kernels.streets.opponent_bits import OpponentBits
from pokertables.kernels.whole_tables.sweep import wins_and_ties
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS, FULL_DECK, mask_of
from pokertables.rules.combos import card_masks, card_sets, masks_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.spot import Holding, Spot

# Ks7h2d.
_FLOP = (47, 22, 1)
_FLOPS, _FLOPS_IN_RIVER = 1755, 10


def _holding(text: str, game: Game, board: tuple[int, ...] = ()) -> Holding:
    cards, masks = card_sets(game.deck, game.hole_cards), card_masks(game.deck, game.hole_cards)
    every = Holding(
        np.arange(len(masks)), cards, masks, pokertables.parse_range(text, game.name).weights
    )
    return every.only((every.weights > 0) & (masks & mask_of(board) == 0))


def _range_sweep(game: Game, *texts: str) -> Callable[[], object]:
    hero, opponent = (_holding(text, game, _FLOP) for text in texts)
    spot, groups = Spot(game, _FLOP, 0, (hero, opponent), 2), np.zeros(len(hero.masks), np.int64)
    return lambda: TwoRanges(spot).by_group(groups, Workers())


@kernel
def _classes(tables: PairTables, rivers: U8, keys: I64) -> None:
    for river in range(len(rivers)):
        keys[river] = class_key(read_board(tables, rivers[river], 0, BOARD_CARDS))


def _matchup_sweep(
    game: Game, rivers: U8, *texts: str, counter: type = Matchup
) -> Callable[[], object]:
    keys = np.empty(len(rivers), np.int64)
    _classes(pair_tables(game, BOARD_CARDS), rivers, keys)
    matchup, order = counter(game, *(_holding(text, game) for text in texts)), np.argsort(keys)
    return lambda: matchup.points(HIGH, keys[order], masks_of(rivers)[order], True)


def _compare(
    what: str, own: Callable[[], object], name: str, other: Callable[[], object], times: float = 1
) -> None:
    own()
    other()
    ours, theirs = median_seconds(own, other, runs=3, clock=time.process_time)
    report(what, f"{ours:.3g} s; {name} takes {theirs * times / ours:.1f}x as long")


def sweeps() -> None:
    """Each weakest-first sweep on its own work, beside the next best one"""
    _compare(
        "whole_tables/sweep: omaha_hands",
        lambda: wins_and_ties(OMAHA, card_sets(FULL_DECK, 4)[:1], Workers()),
        "range_sweep",
        _range_sweep(OMAHA, "random", "random"),
        _FLOPS / _FLOPS_IN_RIVER,
    )
    rivers = card_sets(FULL_DECK, BOARD_CARDS)
    on_flop = rivers[masks_of(rivers) & mask_of(_FLOP) == mask_of(_FLOP)]
    assert len(on_flop) == comb(49, 2)
    _compare(
        "range_sweep: AA v KK, Omaha flop",
        _range_sweep(OMAHA, "AA", "KK"),
        "matchup",
        _matchup_sweep(OMAHA, on_flop, "AA", "KK"),
    )
    _compare(
        "matchup: 30% v 30%, Omaha rivers",
        _matchup_sweep(OMAHA, on_flop[:60], "30%", "30%"),
        "opponent_bits",
        _matchup_sweep(OMAHA, on_flop[:60], "30%", "30%", counter=OpponentBits),
    )
    _compare(
        "opponent_bits: JT98ds v 30%",
        _matchup_sweep(OMAHA, on_flop, "JT98ds", "30%", counter=OpponentBits),
        "matchup",
        _matchup_sweep(OMAHA, on_flop, "JT98ds", "30%"),
    )
    eight, some = (
        [pokertables.parse_range(f"{10 * n}%") for n in range(1, 9)],
        rivers[::1300].copy(),
    )
    each = [_matchup_sweep(HOLDEM, some, "random", f"{10 * n}%") for n in range(1, 9)]
    _compare(
        "combo_equities: 8 ranges, rivers",
        lambda: pokertables.combo_equities(some, eight, threads=1),
        "matchup",
        lambda: [sweep() for sweep in each],
    )


BENCHMARKS = (sweeps,)
