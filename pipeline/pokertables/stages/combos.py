"""Enumerates the combos, and folds them into hands that differ only by suit names."""

import numpy as np
import polars as pl

from pokertables.kernels.jit import Array
from pokertables.rules.cards import CARDS
from pokertables.rules.combos import card_sets, hand_name, masks_of, suit_classes
from pokertables.stages.job import Job


def combos(job: Job) -> pl.DataFrame:
    game = job.game
    cards = card_sets(game.deck, game.hole_cards)
    hand_id, first_combo = suit_classes(game.deck, game.hole_cards)
    names = pl.Series([hand_name(example) for example in cards[first_combo].tolist()])
    return spell(cards, "combo").with_columns(
        combo_id=np.arange(len(cards)), hand_id=hand_id, hand=names.gather(hand_id)
    )


def spell(cards: Array, name: str) -> pl.DataFrame:
    """The cards as `card1`.., written together as `name`, and as `card_mask`."""
    text = pl.Series(CARDS)
    frame = pl.DataFrame({f"card{i}": text.gather(c.copy()) for i, c in enumerate(cards.T, 1)})
    return frame.with_columns(pl.concat_str(pl.all()).alias(name), card_mask=masks_of(cards))


def usual_spelling(rows: pl.DataFrame, class_id: str) -> pl.DataFrame:
    """The last row of each class, which takes its suits in the order s, h, d, c."""
    return rows.unique(class_id, keep="last").sort(class_id)
