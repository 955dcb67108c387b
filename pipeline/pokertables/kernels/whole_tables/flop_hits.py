"""Counts the flops on which each hand has each made hand or draw.

For a flop, each two hole cards get a value and a word of facts. A hand has the best value and
all the facts of its pairs of cards, and its features follow from those.
"""

from itertools import combinations

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values, pair_values
from pokertables.kernels.jit import Array, count_bits, kernel, step, unrolled
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES, USUAL_ORDER

PLAIN, FLUSH, CATEGORY_OF_VALUE = five_card_values(USUAL_ORDER)
_FEATURE = {name: 1 << bit for bit, name in enumerate(FLOP_FEATURES)}
_TOP_PAIR, _NUTS = _FEATURE["top_pair"], _FEATURE["nuts"]
_FLUSH_DRAW, _COMBO_DRAW = _FEATURE["flush_draw"], _FEATURE["combo_draw"]
_GUTSHOT, _OPEN_ENDED, _WRAP = _FEATURE["gutshot"], _FEATURE["open_ended"], _FEATURE["wrap"]
_THIRTEEN_OUTS = _FEATURE["thirteen_plus_outs"]
# One more fact, which cancels the straight draws of the hand's other pairs.
_HAS_STRAIGHT = 1 << len(FLOP_FEATURES)

_STRAIGHT = CATEGORIES.index("straight")
_CARDS = np.arange(52)
_ONE_CARD_PER_RANK = int("1" * 13, 16)
_FLOPS_PER_TASK = 15


def count_flop_hits(
    game: Game, combos: Array, hand_of_combo: Array, flops: Array, weights: Array, workers: Workers
) -> Array:
    """`[hand, feature]`, for one combo. Each row of `flops` stands for `weights` flops."""
    masks = (1 << combos.astype(np.int64)).sum(axis=1)
    by_hand = np.argsort(hand_of_combo, kind="stable")
    combos, masks, hand_of_combo = combos[by_hand], masks[by_hand], hand_of_combo[by_hand]
    combos_of_hand = np.bincount(hand_of_combo)
    hole = unrolled(game.hole_cards)

    def run(rows: slice) -> Array:
        tally = np.zeros((len(combos_of_hand), len(FLOP_FEATURES)), np.int64)
        features = np.zeros(len(combos), np.uint16)
        for flop, weight in zip(flops[rows].astype(np.int64), weights[rows], strict=True):
            value, facts, outs = _describe_pairs(game, flop)
            top_cards = 15 << 4 * (flop[0] // 4) if flop[0] // 4 != flop[1] // 4 else 0
            seen = (1 << flop).sum()
            best = _best_pairs_first(value, flop)
            _find_features(
                combos, masks, hole, seen, top_cards, value, facts, outs, *best, features
            )
            _add_up(features, combos_of_hand, weight, tally)
        return tally

    totals = sum(workers.map(run, slices(len(flops), _FLOPS_PER_TASK)))
    # Every combo of a hand hits equally many flops, so the division is exact.
    hits: Array = totals // combos_of_hand[:, None]
    return hits


def _describe_pairs(game: Game, flop: Array) -> tuple[Array, Array, Array]:
    """By `[card, card]`: the value, the facts, and the turn cards that make a straight."""
    rank_a, rank_b = _CARDS[:, None] // 4, _CARDS // 4
    suit_a, suit_b = _CARDS[:, None] % 4, _CARDS % 4
    ranks, suits = flop // 4, flop % 4
    value = pair_values(PLAIN, ranks[None], game)[0][rank_a, rank_b]
    has_straight = CATEGORY_OF_VALUE[value] == _STRAIGHT

    flush_draw, nut_draw, backdoor = np.zeros((3, 52, 52), bool)
    for suit in set(suits):
        held = (suit_a == suit).astype(int) + (suit_b == suit)
        suited = np.where(held >= max(1, min(game.hole_cards_played)), held, 0)
        suited = np.where(suited > 0, suited + (suits == suit).sum(), 0)
        nut = max(set(range(suit, 52, 4)) - set(flop))
        value = np.where(suited == 5, FLUSH[*ranks][rank_a, rank_b], value)
        flush_draw |= suited == 4
        nut_draw |= (suited == 4) & ((_CARDS[:, None] == nut) | (nut == _CARDS))
        backdoor |= suited == 3

    # A hand must beat the category that the flop's own pair or trips gives a mere pair.
    distinct = len(set(ranks))
    lowest = {3: "two_pair", 2: "three_of_a_kind", 1: "full_house"}[distinct]
    pocket_pair = rank_a == rank_b
    facts = (
        _FEATURE["set"] * (pocket_pair & np.isin(rank_a, ranks))
        | _FEATURE["overpair"] * (pocket_pair & (rank_a > ranks[0]))
        | _FEATURE["two_pair_or_better"] * (CATEGORY_OF_VALUE[value] >= CATEGORIES.index(lowest))
        | _FLUSH_DRAW * flush_draw
        | _FEATURE["nut_flush_draw"] * nut_draw
        | _FEATURE["backdoor_flush_draw"] * backdoor
        | _HAS_STRAIGHT * has_straight
    )

    turns = np.column_stack([np.tile(ranks, (13, 1)), np.arange(13)])
    straights = CATEGORY_OF_VALUE[pair_values(PLAIN, turns, game)] == _STRAIGHT
    outs = (straights * (15 << 4 * np.arange(13))[:, None, None]).sum(axis=0)
    return value, facts.astype(np.uint16), outs[rank_a, rank_b]


_PAIRS = np.array(list(combinations(range(52), 2)))
_PAIR_MASKS = (1 << _PAIRS).sum(axis=1)


def _best_pairs_first(value: Array, flop: Array) -> tuple[Array, Array]:
    """The values and masks of the two-card holdings that the flop leaves, strongest first."""
    live = _PAIR_MASKS & (1 << flop).sum() == 0
    values = value[*_PAIRS[live].T]
    order = np.argsort(values)[::-1]
    return values[order], _PAIR_MASKS[live][order]


@kernel
def _find_features(
    combos: Array,
    masks: Array,
    hole: tuple[int, ...],
    flop: int,
    top_cards: int,
    pair_value: Array,
    pair_facts: Array,
    pair_outs: Array,
    best_values: Array,
    best_masks: Array,
    features: Array,
) -> None:
    for combo in range(len(combos)):
        mask = masks[combo]
        value = facts = outs = 0
        for i in range(len(hole)):
            for j in range(i):
                a, b = combos[combo, i], combos[combo, j]
                value = max(value, pair_value[a, b])
                facts |= pair_facts[a, b]
                outs |= pair_outs[a, b]
        facts |= _TOP_PAIR * (count_bits(mask & top_cards) == 1)
        facts |= _straight_draws(0 if facts & _HAS_STRAIGHT else outs & ~(mask | flop), facts)
        # The strongest holding that the hero does not block.
        best = 0
        while best_values[best] > value and best_masks[best] & mask:
            best += 1
        facts |= _NUTS * (best_values[best] <= value)
        features[combo] = 0 if mask & flop else facts


@step
def _straight_draws(outs: int, facts: int) -> int:
    ranks = count_bits((outs | outs >> 1 | outs >> 2 | outs >> 3) & _ONE_CARD_PER_RANK)
    return (
        _GUTSHOT * (ranks == 1)
        | _OPEN_ENDED * (ranks == 2)
        | _WRAP * (ranks >= 3)
        | _THIRTEEN_OUTS * (count_bits(outs) >= 13)
        | _COMBO_DRAW * ((ranks > 0) & (facts & _FLUSH_DRAW != 0))
    )


# A word of features spread to one byte each, in two halves, so that one addition counts eight.
_SPREAD = np.array([sum((n >> i & 1) << 8 * i for i in range(8)) for n in range(256)], np.int64)


@kernel
def _add_up(features: Array, combos_of_hand: Array, weight: int, tally: Array) -> None:
    """Combos are in hand order. No hand has over 24, so a byte holds each count."""
    start = 0
    for hand in range(len(combos_of_hand)):
        low = high = 0
        for combo in range(start, start + combos_of_hand[hand]):
            low += _SPREAD[features[combo] & 255]
            high += _SPREAD[features[combo] >> 8]
        start += combos_of_hand[hand]
        for bit in range(tally.shape[1]):
            tally[hand, bit] += weight * ((low if bit < 8 else high) >> 8 * (bit & 7) & 255)
