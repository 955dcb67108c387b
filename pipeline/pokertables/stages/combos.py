"""Enumerates the combos, and folds them into hands that differ only by suit names."""

from itertools import chain, combinations

import numpy as np
import polars as pl

from pokertables.cards import CARDS, RANKS
from pokertables.games import Game
from pokertables.kernels.jit import Array
from pokertables.stages.job import Job


def combos(job: Job, game: Game) -> pl.DataFrame:
    cards = enumerate_cards(game.hole_cards)
    hand_id, first_combo = fold_suits(cards)
    names = pl.Series([hand_name(example) for example in cards[first_combo].tolist()])
    return spell(cards, "combo").with_columns(
        combo_id=np.arange(len(cards)), hand_id=hand_id, hand=names.gather(hand_id)
    )


def enumerate_cards(count: int) -> Array:
    """Every set of `count` cards, highest card first, in ascending order of card mask."""
    descending = chain.from_iterable(combinations(range(51, -1, -1), count))
    return np.fromiter(descending, np.int64).reshape(-1, count)[::-1]


def fold_suits(cards: Array) -> tuple[Array, Array]:
    """Each row's class under suit relabelling, and each class's first row, in that order."""
    rank_bits = 1 << cards // 4
    ranks_by_suit = np.stack([(rank_bits * (cards % 4 == suit)).sum(axis=1) for suit in range(4)])
    key = (1 << 13 * np.arange(4)) @ np.sort(ranks_by_suit, axis=0)
    _, first, inverse = np.unique(key, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse], np.sort(first)


def spell(cards: Array, name: str) -> pl.DataFrame:
    """The cards as `card1`.., written together as `name`, and as `card_mask`."""
    text = pl.Series(CARDS)
    frame = pl.DataFrame({f"card{i}": text.gather(c.copy()) for i, c in enumerate(cards.T, 1)})
    return frame.with_columns(
        pl.concat_str(pl.all()).alias(name), card_mask=(1 << cards).sum(axis=1)
    )


def suit_groups(cards: list[int]) -> list[list[int]]:
    """The ranks held in each suit, as a name lists them. `cards` is descending."""
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(card % 4, []).append(card // 4)
    return sorted(groups.values(), reverse=True)


def hand_name(cards: list[int]) -> str:
    groups = ["".join(RANKS[rank] for rank in group) for group in suit_groups(cards)]
    if len(cards) > 2:
        return "".join(group if len(group) == 1 else f"({group})" for group in groups)
    if len(groups) == 1:
        return groups[0] + "s"
    return "".join(groups) + ("" if groups[0] == groups[1] else "o")


def usual_spelling(rows: pl.DataFrame, class_id: str) -> pl.DataFrame:
    """The last row of each class, which takes its suits in the order s, h, d, c."""
    return rows.unique(class_id, keep="last").sort(class_id)
