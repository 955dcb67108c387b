"""Adds a meeting up over combos. One combo against another is five lookups."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U8, U16, inlined, kernel
from pokertables.kernels.omaha_matchups.blocks import flat
from pokertables.kernels.omaha_matchups.meeting import Meeting
from pokertables.kernels.omaha_matchups.sides import SUITINGS, Combos
from pokertables.kernels.omaha_matchups.suit_blind import TIES

# A sum by hand is a result, plus the number of its combos `<< _COMBOS`.
_COMBOS = 2 * TIES
_COUNT_MASK = (1 << TIES) - 1
# The start and stop of the others' multisets that are met.
Span = tuple[int, int]


class _Seated(NamedTuple):
    """One combo of the hero's, facing one multiset."""

    mask: int
    blind: int
    # For each suit, `[opponent's suiting]`.
    changes: tuple[I64, I64, I64, I64]


@inlined
def _seat(meeting: Meeting, multiset: int, heroes: Combos, i: int) -> _Seated:
    changes, kinds, ours = meeting.changes[multiset], meeting.kinds, heroes.suitings[i]
    by_suit = (
        changes[kinds[0], ours[0]],
        changes[kinds[1], ours[1]],
        changes[kinds[2], ours[2]],
        changes[kinds[3], ours[3]],
    )
    return _Seated(heroes.masks[i], meeting.blind[multiset], by_suit)


@inlined
def _result(hero: _Seated, theirs: U8) -> int:
    c, d, h, s = hero.changes
    result: int = hero.blind + c[theirs[0]] + d[theirs[1]] + h[theirs[2]] + s[theirs[3]]
    return result


@inlined
def _of(combos: Combos, multiset: int) -> range:
    return range(np.uint64(combos.starts[multiset]), np.uint64(combos.starts[multiset + 1]))


@kernel
def add_weighted(
    meeting: Meeting, heroes: Combos, own: int, others: Combos, met: Span, weights: F64, totals: F64
) -> None:
    """Add up the heroes of their multiset number `own` against the others, who have `weights`.

    `totals[hero]` gains the hero's wins, ties and opposing combos.
    """
    for multiset in range(met[0], met[1]):
        for i in _of(heroes, own):
            hero = _seat(meeting, multiset, heroes, i)
            wins = ties = combos = 0.0
            for j in _of(others, multiset):
                result = _result(hero, others.suitings[j])
                weight = weights[j] * (hero.mask & others.masks[j] == 0)
                wins += weight * (result & _COUNT_MASK)
                ties += weight * (result >> TIES)
                combos += weight
            totals[i, 0] += wins
            totals[i, 1] += ties
            totals[i, 2] += combos


@kernel
def add_weighted_for_others(
    meeting: Meeting, heroes: Combos, own: int, others: Combos, met: Span, weights: F64, totals: F64
) -> None:
    """As `add_weighted` from the other seat: the heroes have `weights`, and the others `totals`.

    A run of heroes with one weight is summed in integers, and weighed once.
    """
    kinds, start, end = meeting.kinds, heroes.starts[own], heroes.starts[own + 1]
    while start < end:
        weight, stop = weights[start], start + 1
        while stop < end and weights[stop] == weight:
            stop += 1
        for multiset in range(met[0], met[1]):
            changes, blind = meeting.changes[multiset], meeting.blind[multiset]
            for j in _of(others, multiset):
                mask, theirs = others.masks[j], others.suitings[j]
                c, d = (
                    flat(changes[kinds[0], 0, theirs[0] :]),
                    flat(changes[kinds[1], 0, theirs[1] :]),
                )
                h, s = (
                    flat(changes[kinds[2], 0, theirs[2] :]),
                    flat(changes[kinds[3], 0, theirs[3] :]),
                )
                results = losses = combos = 0
                for i in range(np.uint64(start), np.uint64(stop)):
                    ours, fits = heroes.suitings[i], 1 * (mask & heroes.masks[i] == 0)
                    result = blind + c[ours[0] * SUITINGS] + d[ours[1] * SUITINGS]
                    result = result + h[ours[2] * SUITINGS] + s[ours[3] * SUITINGS] & -fits
                    results, losses = results + result, losses + (result & _COUNT_MASK)
                    combos += fits
                ties = results - losses >> TIES
                totals[j, 0] += weight * (meeting.boards * combos - losses - ties)
                totals[j, 1] += weight * ties
                totals[j, 2] += weight * combos
        start = stop


@kernel
def add_by_hand(
    meeting: Meeting, heroes: Combos, own: int, others: Combos, hands: U16, sums: I64
) -> None:
    """Add to `sums[hero's place, hands[other]]`, which `unpacked` reads."""
    for multiset in range(len(meeting.changes)):
        for i in _of(heroes, own):
            hero, row = _seat(meeting, multiset, heroes, i), sums[heroes.places[i]]
            for j in _of(others, multiset):
                result = _result(hero, others.suitings[j]) + (1 << _COMBOS)
                row[hands[j]] += result * (hero.mask & others.masks[j] == 0)


def unpacked(sums: I64) -> tuple[I64, I64, I64]:
    """Opposing combos, wins and ties."""
    return sums >> _COMBOS, sums & _COUNT_MASK, sums >> TIES & _COUNT_MASK


@kernel
def add_by_group(sums: I64, groups: I64, totals: I64) -> None:
    """Add `sums[row, hand]` to `totals[row, groups[hand]]`, in the order of `unpacked`."""
    for row in range(len(sums)):
        for hand in range(len(groups)):
            packed, total = sums[row, hand], totals[row, np.uint64(groups[hand])]
            total[0] += packed >> _COMBOS
            total[1] += packed & _COUNT_MASK
            total[2] += packed >> TIES & _COUNT_MASK
