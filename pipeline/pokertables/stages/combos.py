"""Enumerates the combos, and folds them into hands that differ only by suit names."""

from functools import reduce
from operator import add

import numpy as np
import polars as pl

from pokertables.kernels.jit import Array
from pokertables.rules.cards import CARDS, SUITS, cards_in
from pokertables.rules.combos import (
    by_suit,
    card_sets,
    group_name,
    hand_masks,
    hand_name,
    masks_of,
    suit_classes,
)
from pokertables.rules.game import Game
from pokertables.stages.job import Job


def combos(job: Job) -> pl.DataFrame:
    game = job.game
    cards = card_sets(game.deck, game.hole_cards)
    hand_id, _ = suit_classes(game.deck, game.hole_cards)
    return spell(cards, "combo").with_columns(
        combo_id=np.arange(len(cards)), hand_id=hand_id, hand=hand_names(game).gather(hand_id)
    )


def hand_names(game: Game) -> pl.Series:
    """`[hand_id]`. A name of more than two cards is its suits' groups, which are few."""
    masks = hand_masks(game.deck, game.hole_cards)
    if game.hole_cards == 2:
        return pl.Series([hand_name(cards_in(mask)) for mask in masks.tolist()])
    groups = []
    for suit in by_suit(masks):
        distinct, group = np.unique(suit, return_inverse=True)
        texts = [
            group_name([card // len(SUITS) for card in cards_in(m)]) for m in distinct.tolist()
        ]
        groups.append(pl.Series(texts).gather(group))
    return reduce(add, groups)


def spell(cards: Array, name: str) -> pl.DataFrame:
    """The cards as `card1`.., written together as `name`, and as `card_mask`."""
    text = pl.Series(CARDS)
    frame = pl.DataFrame({f"card{i}": text.gather(c.copy()) for i, c in enumerate(cards.T, 1)})
    return frame.with_columns(pl.concat_str(pl.all()).alias(name), card_mask=masks_of(cards))
