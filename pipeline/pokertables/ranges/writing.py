"""A range as compact text, as PioSOLVER's numbers, and as rows."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, starmap
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.ranges.combo_sets import (
    SUFFIXES,
    Cards,
    Ids,
    Weights,
    cards_of,
    cards_of_hands,
    hand_names,
    hands_of,
    shapes_of,
)
from pokertables.ranges.terms import MAX_BROAD_TERMS
from pokertables.rules.cards import ACE, RANK_COUNT, RANKS, spelled
from pokertables.rules.combos import hand_name, hand_sizes
from pokertables.rules.game import Game

if TYPE_CHECKING:
    from pokertables.ranges.range import Range

# More than five cards have. All of six cards' would take several GB.
MAX_LISTED = 3_000_000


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
    _check_listed(len(held))
    hands, place = np.unique(hands_of(held.game, held.combo_ids), return_inverse=True)
    names = hand_names(held.game, hands)
    return [
        held.combo_ids.tolist(),
        [spelled(cards) for cards in held.cards.tolist()],
        [names[at] for at in place.tolist()],
        held.combo_weights.tolist(),
    ]


def _check_listed(combos: int) -> None:
    if combos > MAX_LISTED:
        raise PokerTablesError(
            f"This would list {combos:,} combos one by one, and the limit is {MAX_LISTED:,}. "
            "Narrow the range."
        )


def compact_terms(held: "Range", to_the_end: bool = False) -> Iterator[str]:
    """Highest ranks first: whole hands, and then odd combos. No combo is given two weights."""
    game = held.game
    weights, odd = _whole_hands(held) if len(held) > 1 else (np.zeros(0), np.arange(len(held)))
    if to_the_end:
        _check_listed(len(odd))
    if weights.any():
        write = _runs if game.hole_cards == 2 else _groups_and_names
        yield from write(game, cards_of_hands(game)[::-1], weights[::-1])
    for start in range(0, len(odd), 1_000):
        some = odd[start : start + 1_000]
        combos = map(spelled, cards_of(game, held.combo_ids[some]).tolist())
        yield from map(_weighed, combos, held.combo_weights[some].tolist())


def _whole_hands(held: "Range") -> tuple[Weights, Ids]:
    """Each hand's one weight, or 0; and the places in the range of the other combos, last first."""
    sizes, hands = (
        hand_sizes(held.game.deck, held.game.hole_cards),
        hands_of(held.game, held.combo_ids),
    )
    weights = _whole_groups(sizes, hands, held.combo_weights)
    return weights, np.flatnonzero((weights == 0)[hands])[::-1]


def _whole_groups(sizes: Ids, groups: Ids, member_weights: Weights) -> Weights:
    """By group, the weight that all its members have, or 0 if they differ or some are missing."""
    least, most = np.ones(len(sizes)), np.zeros(len(sizes))
    np.minimum.at(least, groups, member_weights)
    np.maximum.at(most, groups, member_weights)
    is_whole = np.bincount(groups, minlength=len(sizes)) == sizes
    return np.where(is_whole & (least == most), most, 0)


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
    ranks = np.ravel_multi_index(tuple(hands.T >> 2), [RANK_COUNT] * game.hole_cards)
    # A wildcard cannot part hands of the same ranks and shape, so one of each kind stands for all.
    _, examples, kinds = np.unique(
        ranks * len(SUFFIXES) + shapes_of(hands), return_index=True, return_inverse=True
    )
    kind_weights = _whole_groups(np.bincount(kinds), kinds, weights)
    unwritten = kind_weights > 0
    yield from islice(_wildcards(game, hands[examples], kind_weights, unwritten), MAX_BROAD_TERMS)

    left = (weights > 0) & (unwritten | (kind_weights == 0))[kinds]
    if _whole_groups(np.bincount(ranks), ranks, weights)[ranks[left]].all():
        # Ranks in any suits, such as AAKK, cannot stand beside names.
        by_ranks = zip(map(_letters, (hands[left] >> 2).tolist()), weights[left], strict=True)
        yield from starmap(_weighed, dict(by_ranks).items())
        return
    # Bare ranks are the rainbow hand only beside a name in parentheses.
    mark = "r" if (shapes_of(hands[left]) == SUFFIXES.index("r")).all() else ""
    for example, weight in zip(hands[left], weights[left], strict=True):
        yield _weighed(hand_name(example.tolist()) + mark, weight)


def _wildcards(
    game: Game, hands: Cards, weights: Weights, left: NDArray[np.bool_]
) -> Iterator[str]:
    """Each term's hands are taken from those `left`."""
    for term, members in _groups(game, hands, left):
        if left[members].any() and np.ptp(weights[members]) == 0:
            left[members] = False
            yield _weighed(term, weights[members[0]])


def _groups(game: Game, hands: Cards, left: NDArray[np.bool_]) -> Iterator[tuple[str, Ids]]:
    """Each term with a wildcard, broadest first, and its hands. It skips those with none `left`."""
    shapes = shapes_of(hands)
    counts = np.array([(hands >> 2 == rank).sum(axis=1) for rank in range(RANK_COUNT)])
    waiting: deque[tuple[list[int], Ids]] = deque([([], np.arange(len(hands)))])
    while waiting:
        ranks, members = waiting.popleft()
        places = _letters(ranks).ljust(game.hole_cards, "*")
        yield places if ranks else "*", members
        for shape in np.flatnonzero(np.bincount(shapes[members[left[members]]])):
            yield places + SUFFIXES[shape], members[shapes[members] == shape]
        if left[members].any() and len(ranks) + 1 < game.hole_cards:
            for rank in reversed(range(min(ranks, default=ACE) + 1)):
                waiting.append(([*ranks, rank], members[counts[rank, members] > ranks.count(rank)]))


def _letters(ranks: Sequence[int]) -> str:
    return "".join(RANKS[rank] for rank in ranks)
