"""Pieces that several stages' frames share."""

import numpy as np
import polars as pl

from pokertables.kernels.jit import F64, I64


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


def top_shares(results: F64 | I64, combos: I64) -> F64:
    """For each hand, the share of all combos that have its result or a better one."""
    _, place = np.unique(-results, return_inverse=True)
    shares: F64 = np.cumsum(np.bincount(place, combos))[place] / combos.sum()
    return shares
