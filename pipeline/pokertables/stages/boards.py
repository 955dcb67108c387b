"""The flops, turns or rivers that differ by more than suit names."""

import numpy as np
import polars as pl

from pokertables.rules.cards import FULL_DECK, STREETS
from pokertables.rules.combos import cards_of_masks, hand_masks, hand_sizes
from pokertables.rules.textures import Texture, texture
from pokertables.stages.combos import spell


def boards(street: str) -> pl.DataFrame:
    size = STREETS[street]
    first, combos = cards_of_masks(hand_masks(FULL_DECK, size), size), hand_sizes(FULL_DECK, size)
    # A class's first board takes its suits in the order c, d, h, s. People write the reverse.
    cards = np.sort(first ^ 3, axis=1)[:, ::-1]
    textures = zip(*(texture(board, FULL_DECK) for board in cards.tolist()), strict=True)
    return (
        spell(cards, street)
        .hstack(pl.DataFrame(dict(zip(Texture._fields, textures, strict=True))))
        .with_columns(
            pl.Series(f"{street}_id", np.arange(len(cards))),
            combos=combos,
            probability=combos / combos.sum(),
        )
    )
