"""Adds a meeting up by hand. One combo against another is five lookups."""

import numpy as np

from pokertables.kernels.jit import I64, U16, kernel
from pokertables.kernels.omaha_matchups.blocks import flat
from pokertables.kernels.omaha_matchups.meeting import Meeting
from pokertables.kernels.omaha_matchups.sides import SUITINGS, Combos, combos_of
from pokertables.kernels.omaha_matchups.suit_blind import TIES

# A sum by hand is a result, plus the number of its combos `<< _COMBOS`.
_COMBOS = 2 * TIES
_COUNT_MASK = (1 << TIES) - 1


@kernel
def add_by_hand(
    meeting: Meeting, heroes: Combos, own: int, others: Combos, hands: U16, sums: I64
) -> None:
    """Add the heroes of their multiset number `own` to `sums[hero's place, hands[other]]`, which
    `unpacked` reads."""
    kinds = meeting.kinds
    for multiset in range(len(meeting.changes)):
        changes, blind = meeting.changes[multiset], meeting.blind[multiset] + (1 << _COMBOS)
        for i in combos_of(heroes, own):
            mask, ours, row = heroes.masks[i], heroes.suitings[i], sums[heroes.places[i]]
            # For each suit, `[opponent's suiting * SUITINGS]`.
            c, d = flat(changes[kinds[0], 0, ours[0] :]), flat(changes[kinds[1], 0, ours[1] :])
            h, s = flat(changes[kinds[2], 0, ours[2] :]), flat(changes[kinds[3], 0, ours[3] :])
            for j in combos_of(others, multiset):
                theirs = others.suitings[j]
                result = blind + c[theirs[0] * SUITINGS] + d[theirs[1] * SUITINGS]
                result += h[theirs[2] * SUITINGS] + s[theirs[3] * SUITINGS]
                row[hands[j]] += result * (mask & others.masks[j] == 0)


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
