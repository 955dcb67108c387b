"""The first of two players' equity over every flop, in groups of flops or of what is held on them.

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
from pokertables.kernels.jit import F64, I64, U8, U16, inlined, kernel
from pokertables.kernels.streets import matchup, opponent_bits
from pokertables.kernels.streets.matchup import HIGH, LOW_HALF, NOTHING, class_key
from pokertables.kernels.streets.real_boards import number_of, renamed
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, FULL_DECK, STREETS, SUITS
from pokertables.rules.combos import card_masks, card_sets, cards_of_masks, masks_of
from pokertables.rules.spot import Holding, Spot

FLOP = STREETS["flop"]
# `[renaming, suit]`: its new name.
EVERY_RENAMING = np.array(list(permutations(range(len(SUITS)))))
_FLOPS_IN_RIVER = comb(BOARD_CARDS, FLOP)
_SECONDS_PER_TASK, _POINTS_PER_TASK = 0.1, 250_000
# A river is one number that sorts by class: its `class_key`, the rivers that it stands for, and
# its row of `card_sets`.
_ROW_BITS, _COUNT_BITS = 22, 5
# The values of `class_key`, near enough. Renaming suits leaves a quarter of them or more.
_CLASSES = 150_000
_renamed = inlined(renamed)


class DistinctFlops(NamedTuple):
    masks: I64
    # `[flop of the full deck, in ascending mask]`: the row of `masks` that stands for it.
    row_of_flop: I64
    # `[row]`: how many it stands for.
    flops: I64


class DistinctBoards(NamedTuple):
    flops: DistinctFlops
    rivers: I64


class FlopEquities(NamedTuple):
    """`[row]`, for each flop that differs and can be dealt."""

    cards: U8
    # The real flops that it stands for.
    flops: I64
    probability: F64
    equity: F64


class Method(NamedTuple):
    # A fixed estimate, so that neither the choice nor a limit depends on the clock.
    seconds: float
    counter: type[matchup.Matchup | opponent_bits.OpponentBits]


def rivers_to_score(spot: Spot, renamings: I64) -> float:
    """About so many are left once each stands for its renamings."""
    return comb(spot.free.bit_count(), BOARD_CARDS) / len(renamings)


def quickest(spot: Spot, renamings: I64, heroes: int, opponent: int) -> Method:
    """For so many heroes, against the player in that seat."""
    game, rivers = spot.game, rivers_to_score(spot, renamings)
    sizes, weights = (heroes, spot.combos(opponent)), np.unique(spot.players[opponent].weights)
    classes = min(_CLASSES / min(len(renamings), len(SUITS)) / rivers, 1)
    by_bits = opponent_bits.seconds_per_board(game, *sizes, max(len(weights), 1), classes)
    by_sweep, boards = matchup.seconds_per_board(game, *sizes), rivers * (1 + game.hi_lo)
    if by_bits < by_sweep:
        return Method(boards * by_bits, opponent_bits.OpponentBits)
    return Method(boards * by_sweep, matchup.Matchup)


def seconds_for_flops(spot: Spot, renamings: I64) -> float:
    hero, opponent = sorted(range(2), key=spot.combos)
    return quickest(spot, renamings, spot.combos(hero), opponent).seconds


def flop_equities(spot: Spot, renamings: I64, workers: Workers) -> FlopEquities:
    """`renamings` are the spot's `harmless_renamings`."""
    spot, boards = spot.listed(), distinct_boards(spot, renamings)
    hero, opponent = sorted(range(2), key=spot.combos)
    masks, row_of_flop, flops = boards.flops
    groups = row_of_flop.astype(np.uint16)[:, None]
    deals, pots = pots_by_group(
        spot, renamings, boards, spot.players[hero], opponent, groups, workers
    )
    dealt = np.flatnonzero(deals)
    equity = np.minimum(pots[dealt] / deals[dealt], 1)
    return FlopEquities(
        cards=cards_of_masks(masks[dealt], FLOP),
        flops=flops[dealt],
        probability=deals[dealt] / deals[dealt].sum(),
        equity=1 - equity if hero else equity,
    )


def pots_by_group(
    spot: Spot,
    renamings: I64,
    boards: DistinctBoards,
    heroes: Holding,
    opponent: int,
    groups: U16,
    workers: Workers,
) -> tuple[F64, F64]:
    """`[group]`: the weight of the deals up to the flop, and that times the heroes' equity.

    `groups` is `[flop, hero]`, or `[flop, 1]` for all heroes alike. No renaming may change a group.
    `opponent` is a seat, whose combos are listed.
    """
    game, group_count, apart = spot.game, int(groups.max()) + 1, groups.shape[1] > 1
    seconds, counter = quickest(spot, renamings, len(heroes.masks), opponent)
    points_of = counter(game, heroes, spot.players[opponent]).points
    contests = (HIGH, LOW_HALF)[: 1 + game.hi_lo]

    def add_up(flop_numbers: U16, counts: I64, points: F64) -> F64:
        tally = np.zeros((flop_numbers.shape[1], group_count))
        _add_to_groups(groups, flop_numbers, counts, points, tally)
        return np.asarray(tally.sum(axis=0))

    def deal_flops(some: slice) -> F64:
        masks = boards.flops.masks[some]
        numbers = np.searchsorted(card_masks(FULL_DECK, FLOP), masks).astype(np.uint16)
        counts = boards.flops.flops[some] * (masks & ~spot.free == 0)
        return add_up(numbers[:, None], counts, points_of(NOTHING, 0 * masks, masks, apart))

    def score_rivers(some: slice) -> F64:
        rivers = boards.rivers[some]
        classes, counts = (
            rivers >> _COUNT_BITS + _ROW_BITS,
            rivers >> _ROW_BITS & 2**_COUNT_BITS - 1,
        )
        masks = masks_of(card_sets(FULL_DECK, BOARD_CARDS).take(rivers & 2**_ROW_BITS - 1, axis=0))
        numbers = np.empty((len(masks), _FLOPS_IN_RIVER), np.uint16)
        _list_flops(masks, numbers)
        points = reduce(np.add, (points_of(each, classes, masks, apart) for each in contests))
        return add_up(numbers, counts, points)

    per_task = 1 + min(
        int(len(boards.rivers) * _SECONDS_PER_TASK / seconds), _POINTS_PER_TASK // groups.shape[1]
    )
    deals = sum(map(deal_flops, slices(len(boards.flops.masks), per_task)), np.zeros(group_count))
    points = sum(workers.map(score_rivers, slices(len(boards.rivers), per_task)), 0 * deals)
    runouts = comb(spot.unseen.bit_count() - FLOP - 2 * game.hole_cards, BOARD_CARDS - FLOP)
    return deals, points / (2 * runouts * len(contests))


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


def distinct_flops(renamings: I64) -> DistinctFlops:
    highest = np.max([renamed(card_masks(FULL_DECK, FLOP), names) for names in renamings], axis=0)
    return DistinctFlops(*np.unique(highest, return_inverse=True, return_counts=True))


def distinct_boards(spot: Spot, renamings: I64) -> DistinctBoards:
    cards, tables = card_sets(FULL_DECK, BOARD_CARDS), pair_tables(spot.game, BOARD_CARDS)
    rivers = np.empty(len(cards), np.int64)
    rivers = rivers[: _list_rivers(tables, cards, spot.free, renamings, rivers)]
    rivers.sort()
    return DistinctBoards(distinct_flops(renamings), rivers)


@kernel
def _list_rivers(tables: PairTables, cards: U8, free: int, renamings: I64, rivers: I64) -> int:
    """Those of `free` cards that no renaming makes higher. The result is how many there are."""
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
def _list_flops(rivers: I64, numbers: U16) -> None:
    """Fill `[river, flop]`. Each flop is the river's mask less two of its cards."""
    for river in range(len(rivers)):
        turns, listed = rivers[river], 0
        for done in range(BOARD_CARDS):
            first, turns = turns & -turns, turns & turns - 1
            later = turns
            for _ in range(done + 1, BOARD_CARDS):
                second, later = later & -later, later & later - 1
                numbers[river, listed] = number_of(rivers[river] - first - second, FLOP, 0)
                listed += 1


@kernel
def _add_to_groups(groups: U16, flops: U16, counts: I64, points: F64, tally: F64) -> None:
    """Add `counts[board] * points[board, hero]` to the hero's group on each of `flops[board]`.
    `tally` has a row for each of those, so that one sum need not wait for the last."""
    for board in range(len(flops)):
        for hero in range(points.shape[1]):
            if points[board, hero]:
                worth = counts[board] * points[board, hero]
                for i in range(flops.shape[1]):
                    tally[i, groups[flops[board, i], hero]] += worth
