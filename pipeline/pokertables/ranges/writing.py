"""A range as compact text, as PioSOLVER's numbers, and as rows."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, starmap
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokertables.ranges.combo_sets import Cards, Ids, Weights, cards_of, hand_names, suffixes_of
from pokertables.rules.cards import ACE, RANK_COUNT, RANKS, spelled
from pokertables.rules.combos import hand_name, suit_classes
from pokertables.rules.game import Game

if TYPE_CHECKING:
    from pokertables.ranges.range import Range


@lru_cache(1024)
def _written(weight: float) -> str:
    """The fewest digits that read back as the same number."""
    return np.format_float_positional(weight, trim="-")


def _weighed(term: str, weight: float) -> str:
    return term if weight == 1 else f"{term}:{_written(weight)}"


def pio_numbers(held: "Range") -> str:
    return " ".join(map(_written, held.weights.tolist()))


def combo_columns(held: "Range") -> list[list[Any]]:
    """The `combo_id`, `combo`, `hand` and `weight` of each combo."""
    hand_of_combo, _ = suit_classes(held.game.deck, held.game.hole_cards)
    hands, place = np.unique(hand_of_combo[held.combo_ids], return_inverse=True)
    names = hand_names(held.game, hands)
    return [
        held.combo_ids.tolist(),
        [spelled(cards) for cards in held.cards.tolist()],
        [names[at] for at in place.tolist()],
        held.combo_weights.tolist(),
    ]


def compact_terms(held: "Range") -> Iterator[str]:
    """Highest ranks first: whole hands, and then odd combos. No combo is given two weights."""
    game, odd = held.game, np.ones(len(held), bool)
    if len(held) > 1:
        hand_of_combo, first_combo = suit_classes(game.deck, game.hole_cards)
        weights = _whole_groups(hand_of_combo, held.combo_ids, held.combo_weights)
        odd = weights[hand_of_combo[held.combo_ids]] == 0
        terms = _runs if game.hole_cards == 2 else _groups_and_names
        yield from terms(game, cards_of(game, first_combo[::-1]), weights[::-1])
    for cards, weight in zip(held.cards[odd][::-1], held.combo_weights[odd][::-1], strict=True):
        yield _weighed(spelled(cards.tolist()), weight)


def _whole_groups(group_of: Ids, members: Ids, member_weights: Weights) -> Weights:
    """By group, the weight that all its members have, or 0 if they differ or some have none."""
    sizes, groups = np.bincount(group_of), group_of[members]
    weights = np.zeros(len(sizes))
    weights[groups] = member_weights
    alike = np.bincount(groups[weights[groups] == member_weights], minlength=len(sizes))
    return np.where(alike == sizes, weights, 0)


def _runs(_game: Game, hands: Cards, weights: Weights) -> Iterator[str]:
    """Pairs, then suited and offsuit hands under each high card."""
    weight_of = dict(zip(map(hand_name, hands.tolist()), weights.tolist(), strict=True))
    ladders = [[rank * 2 for rank in RANKS[::-1]]] + [
        [RANKS[high] + kicker + suits for kicker in RANKS[:high][::-1]]
        for suits in "so"
        for high in reversed(range(RANK_COUNT))
    ]
    for ladder in ladders:
        for weight, run in groupby(ladder, weight_of.get):
            top, *rest = run
            if weight and not rest:
                yield _weighed(top, weight)
            elif weight:
                yield _weighed(f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}", weight)


def _groups_and_names(game: Game, hands: Cards, weights: Weights) -> Iterator[str]:
    """Terms such as AA** and KK**ds, then the hands that are left."""
    left = weights > 0
    for term, members in _groups(game, hands, left):
        if left[members].any() and np.ptp(weights[members]) == 0:
            left[members] = False
            yield _weighed(term, weights[members[0]])

    ranks = np.ravel_multi_index(tuple(hands.T >> 2), [RANK_COUNT] * game.hole_cards)
    if _whole_groups(ranks, np.arange(len(hands)), weights)[ranks[left]].all():
        # Ranks in any suits, such as AAKK, cannot stand beside names.
        by_ranks = zip(map(_letters, (hands[left] >> 2).tolist()), weights[left], strict=True)
        yield from starmap(_weighed, dict(by_ranks).items())
        return
    # Bare ranks are the rainbow hand only beside a name in parentheses.
    mark = "r" if (suffixes_of(hands[left]) == "r").all() else ""
    for example, weight in zip(hands[left], weights[left], strict=True):
        yield _weighed(hand_name(example.tolist()) + mark, weight)


def _groups(game: Game, hands: Cards, left: NDArray[np.bool_]) -> Iterator[tuple[str, Ids]]:
    """Each term with a wildcard, broadest first, and its hands. It skips those with none `left`."""
    suffixes = suffixes_of(hands)
    counts = np.array([(hands >> 2 == rank).sum(axis=1) for rank in range(RANK_COUNT)])
    waiting: deque[tuple[list[int], Ids]] = deque([([], np.arange(len(hands)))])
    while waiting:
        ranks, members = waiting.popleft()
        places = _letters(ranks).ljust(game.hole_cards, "*")
        yield places if ranks else "*", members
        for suffix in np.unique(suffixes[members[left[members]]]):
            yield places + suffix, members[suffixes[members] == suffix]
        if left[members].any() and len(ranks) + 1 < game.hole_cards:
            for rank in reversed(range(min(ranks, default=ACE) + 1)):
                waiting.append(([*ranks, rank], members[counts[rank, members] > ranks.count(rank)]))


def _letters(ranks: Sequence[int]) -> str:
    return "".join(RANKS[rank] for rank in ranks)
