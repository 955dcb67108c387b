"""Deals ranges that want the same cards, so that nearly all independent draws would clash.

The players are dealt in turn, each from the combos that still fit. That alone would be biased, so
a deal weighs its true chance over the chance that it was dealt with. The weights have to be nearly
equal, or a few deals would carry the answer, and a short run that missed them would not know it:

- A player is steered away from the cards that later players need.
- Now and then a player takes any combo that fits, so that none is rare where the steering is wrong.
- A wide range is shuffled, and a player chooses from a window of it in which several fit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U64, Whole, inlined, kernel
from pokertables.kernels.sampling.shuffle import new_state, random_share
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.spot import Holding

# The combos of a range that show its demand for cards, and the rounds in which demands settle.
_SAMPLE, _ROUNDS = 2000, 20
_MOST_DEMAND = 1e9
# The players in an average deal who take any combo that fits. The steering can be wrong for many
# at once, so a share of the deals are loose, and there each player does so with this chance.
_UNSTEERED_PLAYERS, _LOOSE_DEALS, _UNSTEERED_IF_LOOSE = 0.2, 0.15, 0.5
_STEERED, _EVEN = range(2)
# A window is at first the widest, and then what holds so many fitting combos on average.
_WIDEST, _NARROWEST, _FITTING = 8192, 64, 16
_SURVEYED = 200
# The chance of an average combo. Whole numbers let the sums vectorise.
_MEAN_CHANCE = 2**46
_SECONDS_PER_PLAYER, _SECONDS_PER_ENTRY = 8e-8, 6e-10


class Crowd(NamedTuple):
    """Each range is a shuffled run of entries, followed by a repeat of its first window."""

    # `[player]`
    first: I64
    entries: I64
    window: I64
    # `[entry]`: its cards and its true weight. `[_STEERED or _EVEN, entry]`: its chance.
    masks: I64
    weights: F64
    chances: I64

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
    masks, weights, steered = (
        np.concatenate([part for each in column for part in (each, each[:_WIDEST])])
        for column in zip(*runs, strict=True)
    )
    first = np.cumsum(entries + window) - entries - window
    crowd = Crowd(first, entries, window, masks, weights, np.stack([steered, steered * 0 + 1]))

    seen, hands = np.zeros((len(ranges), 2)), np.empty((_SURVEYED, len(ranges)), np.int64)
    _deal(crowd, new_state(0), _SURVEYED, hands, np.empty(_SURVEYED), seen)
    enough = _FITTING * window * (seen[:, 0] + 1) / (seen[:, 1] + 1e-9)
    return crowd._replace(window=np.minimum(np.maximum(enough, _NARROWEST), window).astype(int))


def _ease_of_cards(ranges: Sequence[Holding]) -> F64:
    """`[player, card]`: roughly the chance that the later players can do without the card.

    This is belief propagation: a player's demand for a card is the odds of holding it, were it
    free, given what the others demand of the rest. A poor guess costs time, and adds no bias.
    """
    samples, demand = list(map(_sample, ranges)), np.zeros((len(ranges), CARD_COUNT))
    for _ in range(_ROUNDS):
        for player, (cards, weights) in enumerate(samples):
            ease = 1 / (1 + np.delete(demand, player, axis=0).sum(axis=0))
            chances = weights * ease[cards].prod(axis=1)
            held = np.bincount(cards.ravel(), np.repeat(chances, cards.shape[1]), CARD_COUNT)
            without = np.maximum(chances.sum() - held, chances.sum() / _MOST_DEMAND)
            demand[player] = np.minimum(held / without / ease, _MOST_DEMAND)
    return np.array([1 / (1 + demand[player + 1 :].sum(axis=0)) for player in range(len(ranges))])


def _sample(held: Holding) -> tuple[I64, F64]:
    """Cards and weights that stand for the range, with light combos too: a crowd may need them."""
    chances = held.weights + held.weights.mean()
    totals = np.cumsum(chances)
    picked = np.searchsorted(totals, (np.arange(_SAMPLE) + 0.5) * totals[-1] / _SAMPLE)
    combos, times = np.unique(picked, return_counts=True)
    return held.cards[combos].astype(np.int64), times * held.weights[combos] / chances[combos]


def _run(held: Holding, ease: F64) -> tuple[I64, F64, I64]:
    """A range's entries: their masks, weights and steered chances."""
    steered = held.weights.copy()
    for cards in held.cards.T:
        steered *= ease[cards]
    steered /= steered.mean()
    # A heavy combo is split, or a window's sum would hang on whether it was there.
    copies = np.ceil(steered / 2).astype(np.int64).clip(min=1)
    chances = np.ceil(_MEAN_CHANCE * steered / copies).astype(np.int64).clip(min=1)
    weights = held.weights / held.weights.mean() / copies
    order = np.random.default_rng(0).permutation(np.repeat(np.arange(len(copies)), copies))
    return held.masks[order], weights[order], chances[order]


@inlined
def _fitting(masks: I64, chances: I64, start: Whole, stop: Whole, taken: int) -> tuple[int, int]:
    """The entries that hold no card `taken`: the sum of their chances, and their number."""
    total = count = 0
    for entry in range(np.uint64(start), np.uint64(stop)):
        fits = masks[entry] & taken == 0
        total, count = total + chances[entry] * fits, count + fits
    return total, count


@inlined
def _choose(masks: I64, chances: I64, start: int, stop: int, taken: int, target: int) -> int:
    """The entry at which the chances of those that fit first add up to more than `target`."""
    while stop - start > _NARROWEST // 2:
        middle = (start + stop) // 2
        before, _ = _fitting(masks, chances, start, middle, taken)
        if target < before:
            stop = middle
        else:
            start, target = middle, target - before
    chosen = start
    for entry in range(np.uint64(start), np.uint64(stop)):
        target -= chances[entry] * (masks[entry] & taken == 0)
        chosen += target >= 0
    return chosen


@kernel
def _deal(
    crowd: Crowd, state: U64, attempts: int, hands: I64, weights: F64, seen: F64
) -> tuple[int, int]:
    """`seen[player]` gains the windows looked at, and the average combos that fitted in them."""
    counter, made, begun = state[0], 0, 0
    masks, steered = crowd.masks, crowd.chances[_STEERED]
    usually = _UNSTEERED_PLAYERS / len(crowd.first)
    while made < len(weights) and begun < attempts:
        counter, share = random_share(counter)
        unsteered = _UNSTEERED_IF_LOOSE if share < _LOOSE_DEALS else usually
        # The hands so far: their true weight, and their chance as a usual deal and as a loose one.
        taken, weight, if_usual, if_loose = 0, 1.0, 1 - _LOOSE_DEALS, _LOOSE_DEALS
        for player in range(len(crowd.first)):
            counter, share = random_share(counter)
            start = crowd.first[player] + int(share * crowd.entries[player])
            stop = start + crowd.window[player]
            left, fitting = _fitting(masks, steered, start, stop, taken)
            seen[player, 0] += 1
            seen[player, 1] += left / _MEAN_CHANCE
            if not fitting:
                weight = 0.0
                break
            counter, share = random_share(counter)
            way, total = (_EVEN, fitting) if share < unsteered else (_STEERED, left)
            counter, share = random_share(counter)
            target = min(int(share * total), total - 1)
            entry = _choose(masks, crowd.chances[way], start, stop, taken, target)
            hands[made, player] = masks[entry]
            taken |= masks[entry]
            chance, weight = steered[entry] / left, weight * crowd.weights[entry]
            if_usual *= chance + usually * (1 / fitting - chance)
            if_loose *= chance + _UNSTEERED_IF_LOOSE * (1 / fitting - chance)
        weights[made] = weight / (if_usual + if_loose)
        made += weight > 0
        begun += 1
    state[0] = counter
    return made, begun
