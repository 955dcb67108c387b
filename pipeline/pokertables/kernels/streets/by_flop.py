"""The first of two players' equity on every flop.

Each river lies in ten flops, so it is scored once and added to them all. Where renaming the suits
leaves both ranges and the dead cards as they are, the boards that it exchanges do equally well, and
the highest stands for them all.
"""

from functools import reduce
from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import PairTables, pair_tables, read_board
from pokertables.kernels.jit import F64, I64, U8, inlined, kernel
from pokertables.kernels.streets.matchup import HIGH, LOW_HALF, NOTHING, Matchup, class_key
from pokertables.kernels.streets.real_boards import number_of, renamed
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, FULL_DECK, STREETS, SUITS
from pokertables.rules.combos import card_masks, card_sets, cards_of_masks, masks_of
from pokertables.rules.spot import Holding, Spot

_FLOP = STREETS["flop"]
_SECONDS_PER_TASK = 0.1
# A river is one number that sorts by class: its `class_key`, the rivers that it stands for, and
# its row of `card_sets`.
_ROW_BITS, _COUNT_BITS = 22, 5
_renamed = inlined(renamed)


class FlopEquities(NamedTuple):
    """`[row]`, for each flop that differs and can be dealt."""

    cards: U8
    # The real flops that it stands for.
    flops: I64
    probability: F64
    equity: F64


def seconds_for_flops(spot: Spot, renamings: I64) -> float:
    """A fixed estimate, so that a limit never depends on the clock."""
    rivers = comb(spot.free.bit_count(), BOARD_CARDS) / len(renamings)
    fewer, more = sorted(map(spot.combos, range(2)))
    # A large range shares nearly all of the other's subsets.
    terms = (fewer + more * min(fewer / 500, 1)) * (1 << spot.game.hole_cards)
    return rivers * (3e-7 + 1.5e-9 * (more + terms)) * (1 + spot.game.hi_lo)


def flop_equities(spot: Spot, renamings: I64, workers: Workers) -> FlopEquities:
    """`renamings` are the spot's `harmless_renamings`."""
    game, free, players = spot.game, spot.free, spot.listed().players
    hero, opponent = sorted(players, key=lambda player: len(player.masks))
    matchup = Matchup(game, hero, opponent)

    every_flop = card_masks(FULL_DECK, _FLOP)
    highest = np.max([renamed(every_flop, names) for names in renamings], axis=0)
    masks, row_of_flop, flops = np.unique(highest, return_inverse=True, return_counts=True)
    pairs = matchup.points(NOTHING, np.zeros_like(masks), masks) * (masks & ~free == 0)

    cards = card_sets(FULL_DECK, BOARD_CARDS)
    rivers = np.empty(len(cards), np.int64)
    rivers = rivers[: _list_rivers(pair_tables(game, BOARD_CARDS), cards, free, renamings, rivers)]
    rivers.sort()
    contests = (HIGH, LOW_HALF) if game.hi_lo else (HIGH,)

    def score(some: slice) -> F64:
        classes, rest = np.divmod(rivers[some], 1 << _COUNT_BITS + _ROW_BITS)
        counts, rows = np.divmod(rest, 1 << _ROW_BITS)
        boards, by_flop = masks_of(cards[rows]), np.zeros(len(every_flop))
        for contested in contests:
            _add_to_flops(boards, counts * matchup.points(contested, classes, boards), by_flop)
        return by_flop

    per_task = int(len(rivers) * _SECONDS_PER_TASK / seconds_for_flops(spot, renamings)) + 1
    by_flop = reduce(np.add, workers.map(score, slices(len(rivers), per_task)), 0 * every_flop)
    runouts = comb(spot.unseen.bit_count() - _FLOP - 2 * game.hole_cards, BOARD_CARDS - _FLOP)
    dealt = np.flatnonzero(pairs)
    weights = (flops * pairs)[dealt]
    points = np.bincount(row_of_flop, by_flop)[dealt]
    equity = np.minimum(points / weights / (2 * runouts * len(contests)), 1)
    return FlopEquities(
        cards=cards_of_masks(masks[dealt], _FLOP),
        flops=flops[dealt],
        probability=weights / weights.sum(),
        equity=equity if hero is players[0] else 1 - equity,
    )


def harmless_renamings(spot: Spot) -> I64:
    """`[renaming, suit]`: those that change nothing in the spot."""

    def keeps(player: Holding, names: tuple[int, ...]) -> bool:
        masks = renamed(player.masks, names)
        places = np.searchsorted(player.masks, masks) % max(len(masks), 1)
        return np.array_equal(player.masks[places], masks) and np.array_equal(
            player.weights[places], player.weights
        )

    return np.array(
        [
            names
            for names in permutations(range(len(SUITS)))
            if renamed(spot.dead, names) == spot.dead
            and all(keeps(player, names) for player in spot.players)
        ]
    )


@kernel
def _list_rivers(tables: PairTables, cards: U8, free: int, renamings: I64, rivers: I64) -> int:
    """The result is how many there are."""
    listed = 0
    for row in range(len(cards)):
        mask, unchanged = 0, 0
        for i in range(BOARD_CARDS):
            mask |= 1 << cards[row, i]
        if mask & ~free:
            continue
        for names in renamings:
            image = _renamed(mask, names)
            if image > mask:
                break
            unchanged += image == mask
        else:
            key = class_key(read_board(tables, cards[row], 0, BOARD_CARDS))
            rivers[listed] = (key << _COUNT_BITS | len(renamings) // unchanged) << _ROW_BITS | row
            listed += 1
    return listed


@kernel
def _add_to_flops(rivers: I64, points: F64, by_flop: F64) -> None:
    """Each flop is a river less two of its cards."""
    for river in range(len(rivers)):
        turns = rivers[river]
        for done in range(BOARD_CARDS):
            first, turns = turns & -turns, turns & turns - 1
            later = turns
            for _ in range(done + 1, BOARD_CARDS):
                second, later = later & -later, later & later - 1
                by_flop[number_of(rivers[river] - first - second, _FLOP, 0)] += points[river]
