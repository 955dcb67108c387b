"""A range as compact text, as PioSOLVER's numbers, and as rows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from pokertables.ranges.combo_sets import Ids, Weights, cards_of
from pokertables.rules.cards import RANK_COUNT, RANKS, spelled
from pokertables.rules.combos import card_sets, hand_name, suit_classes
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
    hand_of_combo, first_combo = suit_classes(held.game.deck, held.game.hole_cards)
    hands, place = np.unique(hand_of_combo[held.combo_ids], return_inverse=True)
    names = [hand_name(cards) for cards in cards_of(held.game, first_combo[hands]).tolist()]
    return [
        held.combo_ids.tolist(),
        [spelled(cards) for cards in held.cards.tolist()],
        [names[at] for at in place.tolist()],
        held.combo_weights.tolist(),
    ]


def compact_terms(held: "Range") -> Iterator[str]:
    """Highest ranks first: whole hands, and then odd combos. No combo is given two weights."""
    game = held.game
    in_a_term = np.zeros(len(held), bool)
    if len(held) > 1:
        if game.hole_cards > 2 and (by_ranks := _terms_in_any_suits(held)):
            yield from by_ranks
            return
        hand_of_combo, first_combo = suit_classes(game.deck, game.hole_cards)
        weights = _whole_groups(held, hand_of_combo)
        whole = np.flatnonzero(weights)[::-1]
        terms = _runs if game.hole_cards == 2 else _names
        yield from terms(game, first_combo[whole], weights[whole].tolist())
        in_a_term = weights[hand_of_combo[held.combo_ids]] > 0
    odd = np.flatnonzero(~in_a_term)[::-1]
    for cards, weight in zip(held.cards[odd], held.combo_weights[odd], strict=True):
        yield _weighed(spelled(cards.tolist()), weight)


def _whole_groups(held: "Range", group_of_combo: Ids) -> Weights:
    """By group, the weight that all its combos have, or 0 if they differ."""
    sizes, groups = np.bincount(group_of_combo), group_of_combo[held.combo_ids]
    weights = np.zeros(len(sizes))
    weights[groups] = held.combo_weights
    alike = np.bincount(groups[weights[groups] == held.combo_weights], minlength=len(sizes))
    return np.where(alike == sizes, weights, 0)


def _runs(game: Game, examples: Ids, weights: Sequence[float]) -> Iterator[str]:
    """Pairs, then suited and offsuit hands under each high card."""
    weight_of = dict(zip(map(hand_name, cards_of(game, examples).tolist()), weights, strict=True))
    ladders = [[rank * 2 for rank in RANKS[::-1]]] + [
        [RANKS[high] + kicker + suits for kicker in RANKS[:high][::-1]]
        for suits in "so"
        for high in reversed(range(RANK_COUNT))
    ]
    for ladder in ladders:
        for weight, hands in groupby(ladder, weight_of.get):
            top, *rest = hands
            if weight and not rest:
                yield _weighed(top, weight)
            elif weight:
                yield _weighed(f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}", weight)


def _names(game: Game, examples: Ids, weights: Sequence[float]) -> Iterator[str]:
    cards = cards_of(game, examples)
    suits = np.sort(cards % 4, axis=1)
    # Bare ranks are the rainbow hand only beside a name in parentheses.
    mark = "" if (suits[:, 1:] == suits[:, :-1]).any() else "r"
    for example, weight in zip(cards, weights, strict=True):
        yield _weighed(hand_name(example.tolist()) + mark, weight)


def _terms_in_any_suits(held: "Range") -> list[str]:
    """Terms such as AAKK, if the range pays no heed to suits. They cannot stand beside names."""
    game = held.game
    if len(held) == game.combos and np.ptp(held.combo_weights) == 0:
        return [_weighed("*", held.combo_weights[0])]
    shape = [RANK_COUNT] * game.hole_cards
    ranks = np.ravel_multi_index(tuple(card_sets(game.deck, game.hole_cards).T >> 2), shape)
    weights = _whole_groups(held, ranks)
    if not weights[ranks[held.combo_ids]].all():
        return []
    dealt = np.flatnonzero(np.bincount(ranks))[::-1]
    return list(
        _fewest_ranks(game, np.column_stack(np.unravel_index(dealt, shape)), weights[dealt])
    )


def _fewest_ranks(game: Game, rows: Ids, weights: Weights) -> Iterator[str]:
    """`rows` are all the ranks that can be dealt. AA** stands for every row with two aces."""
    counts = (rows[:, :, None] == np.arange(RANK_COUNT)).sum(axis=1, dtype=np.int8).T.copy()
    unnamed = weights > 0
    for size in range(1, game.hole_cards):
        for ranks in combinations_with_replacement(game.deck.ranks[::-1], size):
            fits = np.all([counts[rank] >= ranks.count(rank) for rank in {*ranks}], axis=0)
            if (unnamed & fits).any() and np.ptp(weights[fits]) == 0:
                yield _weighed(_letters(ranks).ljust(game.hole_cards, "*"), weights[fits][0])
                unnamed &= ~fits
    for row, weight in zip(rows[unnamed].tolist(), weights[unnamed], strict=True):
        yield _weighed(_letters(row), weight)


def _letters(ranks: Sequence[int]) -> str:
    return "".join(RANKS[rank] for rank in ranks)
