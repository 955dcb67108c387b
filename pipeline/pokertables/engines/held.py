"""The chance that at least one of several random hands is in a range.

A combo's weight is the chance that it counts. For a narrow range the answer is exact, by
inclusion and exclusion: it is the chance that a given hand is in the range, for each hand; less the
chance that a given two are, for each two; and so on.
"""

from math import comb

import numpy as np

from pokertables.engines.task import Floats
from pokertables.kernels.workers import Workers, slices
from pokertables.ranges.range import Range
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.combos import ids_of, masks_of
from pokertables.rules.spot import ANY_CARDS, Spot

# Of trying a combo beside a choice of others. This many take about a fifth of a second.
_MOST_STEPS = 3_000_000
_DEALS_PER_TASK = 50_000


def count_held(live: Range, cards_left: int, opponents: int) -> float | None:
    """None if the range is too wide. `live` has only combos of the cards that are left."""
    size, weight = live.game.hole_cards, float(live.combo_weights.sum())
    if opponents == 1 or weight in (0, comb(cards_left, size)):
        return weight / comb(cards_left, size)
    ways = _ways_to_choose(live, opponents) if len(live) < _MOST_STEPS else None
    if ways is None:
        return None
    chance, per_way = 0.0, 1.0
    for dealt in range(opponents):
        # One more combo goes to any of the hands still to be dealt.
        per_way *= (opponents - dealt) / comb(cards_left - dealt * size, size)
        chance += (-1) ** dealt * ways[dealt + 1] * per_way
    return min(float(chance), 1)


def _ways_to_choose(live: Range, most: int) -> Floats | None:
    """`[n]`: the ways to choose n combos that share no card, by weight. None if it takes too long.

    The cards are taken in turn, each with its combos. A choice so far is remembered only by its
    size and by the cards it holds that later combos need, so choices merge. The least used cards
    come first, which leaves the fewest to remember.
    """
    masks, weights = masks_of(live.cards), live.combo_weights
    # A choice is a card mask, with its size in the bits above.
    choices, ways, steps = np.zeros(1, np.int64), np.ones(1), 0
    for card in np.argsort(np.bincount(live.cards.ravel()), kind="stable"):
        is_due = masks >> card & 1 == 1
        steps += len(choices) * int(is_due.sum())
        if steps > _MOST_STEPS:
            return None
        fits = (choices[:, None] & masks[is_due] == 0) & (choices[:, None] >> CARD_COUNT < most)
        choice, combo = fits.nonzero()
        choices = np.append(choices, choices[choice] + masks[is_due][combo] + (1 << CARD_COUNT))
        ways = np.append(ways, ways[choice] * weights[is_due][combo])
        masks, weights = masks[~is_due], weights[~is_due]
        needed = np.where(choices >> CARD_COUNT < most, np.bitwise_or.reduce(masks), 0)
        choices, merged = np.unique(choices & (needed | -1 << CARD_COUNT), return_inverse=True)
        ways = np.bincount(merged, ways).astype(float)
    return np.bincount(choices >> CARD_COUNT, ways, most + 1).astype(float)


def simulate_held(
    live: Range, dead: int, opponents: int, trials: int | None, seed: int, workers: Workers
) -> tuple[float, float]:
    """The chance, and its standard error."""
    from pokertables.kernels.sampling.dealer import dealer_for
    from pokertables.kernels.sampling.shuffle import new_state
    from pokertables.kernels.sampling.sums import DEFAULT_TRIALS, means_and_errors, sums_of

    game, weight_of = live.game, np.zeros(live.game.combos)
    weight_of[live.combo_ids] = live.combo_weights
    dealer = dealer_for(Spot(game, (), dead, (ANY_CARDS,) * opponents, opponents), range(opponents))
    assert dealer is not None
    hands_only = dealer._replace(boards=[])

    def run(deals: slice) -> Floats:
        cards = hands_only.deal(deals.stop - deals.start, new_state(seed, 5, deals.start)).cards
        weights = weight_of[ids_of(game.deck, cards.reshape(-1, game.hole_cards))]
        held = 1 - (1 - weights.reshape(-1, opponents)).prod(axis=1, keepdims=True)
        return np.asarray(sums_of(held).sum(axis=0))

    sums = sum(workers.map(run, slices(trials or DEFAULT_TRIALS, _DEALS_PER_TASK)))
    [chance], [error] = means_and_errors(np.asarray(sums))
    return float(chance), float(error)
