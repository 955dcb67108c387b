"""Deals ranges that want the same cards, so that nearly all independent draws would clash.

The players are dealt in turn, each from the combos that still fit. That alone would be biased, so
a deal counts by the weight that each player had left to choose from. Two things keep those
weights nearly equal:

- A player is steered away from the cards that later players need, and the weight undoes it.
- The weight left is summed over a window of the shuffled range, wide enough for several to fit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U64, Whole, inlined, kernel
from pokertables.kernels.sampling.free_ranges import share_of
from pokertables.kernels.sampling.shuffle import new_state, random_bits
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.spot import Holding

# The combos of a range that show its demand for cards, and the rounds in which demands settle.
_SAMPLE, _ROUNDS = 2000, 20
_MOST_USE = 0.99
# A window is at first the widest, and then what holds so many fitting combos on average.
_WIDEST, _NARROWEST, _FITTING = 8192, 64, 16
_SURVEYED = 200
# The chance of an average combo. Whole numbers let the sums vectorise.
_MEAN_CHANCE = 2**30
_SECONDS_PER_PLAYER, _SECONDS_PER_ENTRY = 8e-8, 6e-10


class Crowd(NamedTuple):
    """Each range is a shuffled run of entries, followed by a repeat of its first window."""

    # `[player]`
    first: I64
    entries: I64
    window: I64
    # `[entry]`: its cards, how likely it is to be chosen, and its true weight over that.
    masks: I64
    chances: I64
    corrections: F64

    @property
    def seconds_per_attempt(self) -> float:
        return len(self.window) * _SECONDS_PER_PLAYER + int(self.window.sum()) * _SECONDS_PER_ENTRY

    def deal(self, state: U64, attempts: int, hands: I64, weights: F64) -> tuple[int, int]:
        """Fills `hands[deal, player]` and `weights[deal]`. Returns the deals made and begun."""
        return _deal(self, state, attempts, hands, weights, np.zeros((len(self.window), 2)))


def crowd_of(ranges: Sequence[Holding]) -> Crowd:
    runs = [_run(held, ease) for held, ease in zip(ranges, _ease_of_cards(ranges), strict=True)]
    entries = np.array([len(masks) for masks, _, _ in runs])
    window = np.minimum(entries, _WIDEST)
    masks, chances, corrections = (
        np.concatenate([np.append(each, each[:_WIDEST]) for each in column])
        for column in zip(*runs, strict=True)
    )
    first = np.cumsum(entries + window) - entries - window
    crowd = Crowd(first, entries, window, masks, chances, corrections)

    seen, hands = np.zeros((len(ranges), 2)), np.empty((_SURVEYED, len(ranges)), np.int64)
    _deal(crowd, new_state(0), _SURVEYED, hands, np.empty(_SURVEYED), seen)
    enough = _FITTING * window * (seen[:, 0] + 1) / (seen[:, 1] + 1e-9)
    return crowd._replace(window=np.minimum(np.maximum(enough, _NARROWEST), window).astype(int))


def _ease_of_cards(ranges: Sequence[Holding]) -> F64:
    """`[player, card]`: roughly the chance that the later players can do without the card.

    This is belief propagation: a player's demand for a card is the odds of holding it, were it
    free, given what the others demand of the rest. A poor guess costs time, and adds no bias.
    """
    samples = []
    for held in ranges:
        totals = np.cumsum(held.weights)
        picked = np.searchsorted(totals, (np.arange(_SAMPLE) + 0.5) * totals[-1] / _SAMPLE)
        combos, times = np.unique(picked, return_counts=True)
        samples.append((held.cards[combos].astype(np.int64), times))
    demand = np.zeros((len(ranges), CARD_COUNT))
    for _ in range(_ROUNDS):
        for own, (cards, times) in zip(demand, samples, strict=True):
            ease = 1 / (1 + demand.sum(axis=0) - own)
            chances = np.repeat(times * ease[cards].prod(axis=1), cards.shape[1])
            use = np.bincount(cards.ravel(), chances, CARD_COUNT) * cards.shape[1] / chances.sum()
            use = np.minimum(use, _MOST_USE)
            own[:] = (own + np.minimum(use / (1 - use) / ease, 1 / (1 - _MOST_USE))) / 2
    later: F64 = np.cumsum(demand[::-1], axis=0)[::-1] - demand
    return 1 / (1 + later)


def _run(held: Holding, ease: F64) -> tuple[I64, I64, F64]:
    steered = held.weights * ease[held.cards].prod(axis=1)
    # A heavy combo is split, or a window's sum would hang on whether it was there.
    copies = np.ceil(steered / (2 * steered.mean())).astype(np.int64).clip(min=1)
    chances = np.ceil(_MEAN_CHANCE * steered / steered.mean() / copies).astype(np.int64).clip(min=1)
    corrections = held.weights / held.weights.mean() / (copies * chances)
    order = np.random.default_rng(0).permutation(np.repeat(np.arange(len(copies)), copies))
    return held.masks[order], chances[order], corrections[order]


@inlined
def _fitting(crowd: Crowd, start: Whole, stop: Whole, taken: int) -> int:
    total = 0
    for entry in range(np.uint64(start), np.uint64(stop)):
        total += crowd.chances[entry] * (crowd.masks[entry] & taken == 0)
    return total


@inlined
def _choose(crowd: Crowd, start: int, stop: int, taken: int, target: int) -> int:
    """The entry at which the chances of those that fit first add up to more than `target`."""
    while stop - start > _NARROWEST // 2:
        middle = (start + stop) // 2
        before = _fitting(crowd, start, middle, taken)
        if target < before:
            stop = middle
        else:
            start, target = middle, target - before
    chosen = start
    for entry in range(np.uint64(start), np.uint64(stop)):
        target -= crowd.chances[entry] * (crowd.masks[entry] & taken == 0)
        chosen += target >= 0
    return chosen


@kernel
def _deal(
    crowd: Crowd, state: U64, attempts: int, hands: I64, weights: F64, seen: F64
) -> tuple[int, int]:
    """`seen[player]` gains the windows looked at, and the average combos that fitted in them."""
    counter, made, begun = state[0], 0, 0
    while made < len(weights) and begun < attempts:
        taken, weight = 0, 1.0
        for player in range(len(crowd.first)):
            counter, bits = random_bits(counter)
            start = crowd.first[player] + int(share_of(bits) * crowd.entries[player])
            stop = start + crowd.window[player]
            left = _fitting(crowd, start, stop, taken)
            seen[player, 0] += 1
            seen[player, 1] += left / _MEAN_CHANCE
            if not left:
                weight = 0.0
                break
            counter, bits = random_bits(counter)
            entry = _choose(crowd, start, stop, taken, int(share_of(bits) * left))
            hands[made, player] = crowd.masks[entry]
            taken |= crowd.masks[entry]
            weight *= left * crowd.corrections[entry]
        weights[made] = weight
        made += weight > 0
        begun += 1
    state[0] = counter
    return made, begun
