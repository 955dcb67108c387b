"""Pieces that several stages' frames share."""

import polars as pl

from pokertables.rules.hand_order import CATEGORIES

PAIRINGS = {
    (1,): "unpaired",
    (2,): "one_pair",
    (2, 2): "two_pair",
    (3,): "trips",
    (4,): "quads",
}


def pairing(ranks: list[int]) -> str:
    repeats = tuple(n for n in map(ranks.count, set(ranks)) if n > 1)
    return PAIRINGS[repeats or (1,)]


def category_keys() -> pl.DataFrame:
    return pl.DataFrame({"category": CATEGORIES, "category_rank": range(1, len(CATEGORIES) + 1)})


def every_pair(outer: pl.DataFrame, inner: pl.DataFrame) -> pl.DataFrame:
    """Each row of `outer` with each of `inner`, in the order of a flattened array."""
    return outer.join(inner, how="cross", maintain_order="left_right")


def hand_keys(examples: pl.DataFrame) -> pl.DataFrame:
    return examples.select("hand_id", "hand")


def with_equity(frame: pl.DataFrame) -> pl.DataFrame:
    """Add the chances that follow from heads-up `wins`, `ties` and `deals`."""
    # NumPy rounds each quotient correctly, where polars may multiply by a reciprocal.
    wins, ties, deals = frame.select("wins", "ties", "deals").to_numpy().T
    return frame.with_columns(win=wins / deals, tie=ties / deals, equity=(wins + ties / 2) / deals)


def equity_rank() -> pl.Expr:
    """Rows are in hand order, so equal equities are ranked by `hand_id`."""
    return pl.col("equity").rank("ordinal", descending=True).alias("equity_rank")
