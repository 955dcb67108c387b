"""Packs the tables' figures for the page: one array for each figure, in `hand_id` order."""

import base64
import re
import zlib
from collections.abc import Collection
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from pokertables.explorer.page import GAMES
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.cards import STREETS
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM
from pokertables.rules.hand_order import CATEGORIES

_CHANCE_STEPS = 10**7


def explorer_data(folder: Path, tables: Collection[str]) -> dict[str, object]:
    """Of the optional tables, only those among `tables` are read."""
    return {
        "categories": CATEGORIES,
        "streets": list(STREETS),
        "features": FLOP_FEATURES,
        "games": [_game_data(folder, game, tables) for game in GAMES.values()],
    }


def _game_data(folder: Path, game: Game, tables: Collection[str]) -> dict[str, object]:
    def table(kind: str) -> pl.LazyFrame:
        return pl.scan_parquet((folder / f"{game.name}_{kind}.parquet").read_bytes())

    def is_built(kind: str) -> bool:
        return f"{game.name}_{kind}" in tables

    hands, multiway = table("hands").collect(), table("multiway")
    counts = {"combos": hands["combos"]} | _split(multiway, "equity_rank", "rank:{opponents}")
    chances = (
        {name: hands[name] for name in ("win", "tie", "top_share")}
        | _split(multiway, "equity", "equity:{opponents}")
        | _split(multiway, "std_error", "error:{opponents}")
        | _split(table("categories"), "probability", "{street}:{category}")
        | _split(table("showdowns"), "beaten_by_probability", "beaten:{category}")
        | _split(table("flop_hits"), "probability", "hit:{feature}")
    )
    if game == HOLDEM:
        chances |= _split(table("matchups"), "equity", "against:{opponent}")
    if is_built("flop_equity"):
        chances |= _split(_hands_on_flops(table("flop_equity"), hands), "equity", "board:{flop}")
    if is_built("vs_ranges"):
        chances |= _split(table("vs_ranges"), "equity", "range:{opponent}")
    if is_built("hilo_hands"):
        hi_lo = table("hilo_hands").select("equity", "win").collect()
        chances |= {"hilo:equity": hi_lo["equity"], "hilo:scoop": hi_lo["win"]}
    return {
        "name": game.name,
        "title": game.title,
        "holeCards": game.hole_cards,
        "maxOpponents": max_opponents(game),
        "text": {name: " ".join(hands[name]) for name in ("hand", "combo", "ranks", "suit_shape")},
        "handOfCombo": _packed(table("combos").select("hand_id").collect().to_series()),
        "figures": _packed(*counts.values(), *map(_half_steps, chances.values())),
        # The figures' keys in that order, and what each is divided by.
        "units": dict.fromkeys(counts, 1) | dict.fromkeys(chances, 2 * _CHANCE_STEPS),
    }


def _hands_on_flops(combos: pl.LazyFrame, hands: pl.DataFrame) -> pl.LazyFrame:
    """Each hand's mean equity over its combos on each flop. NULL where the flop leaves it none."""
    # Whole numbers sum alike in any order, so the page is the same at every build.
    wins, ties, losses = (pl.col(name).sum() for name in ("wins", "ties", "losses"))
    means = combos.group_by("flop", "hand").agg(equity=(wins + ties / 2) / (wins + ties + losses))
    every = means.select("flop").unique().join(hands.lazy().select("hand_id", "hand"), how="cross")
    return every.join(means, ["flop", "hand"], how="left").sort("flop")


def _split(table: pl.LazyFrame, column: str, key: str) -> dict[str, pl.Series]:
    """One array for each value of `key`, a format string over the table's columns."""
    by = re.findall(r"{(\w+)}", key)
    in_order = pl.col(column).sort_by("hand_id")
    arrays = table.group_by(by, maintain_order=True).agg(in_order).collect()
    keys = [key.format(**row) for row in arrays[by].to_dicts()]
    return dict(zip(keys, arrays[column], strict=True))


def _half_steps(chances: pl.Series) -> ArrayLike:
    """A chance between two steps is put midway, so it rounds as the table's does. NULL is -1."""
    steps = chances.to_numpy() * _CHANCE_STEPS
    half_steps: ArrayLike = np.nan_to_num(np.floor(steps) + np.ceil(steps), nan=-1)
    return half_steps


def _packed(*arrays: ArrayLike) -> str:
    """32-bit numbers. Each array has its lowest bytes first: like bytes compress well together."""
    planes = np.array(arrays, "<i4").view(np.uint8).reshape(len(arrays), -1, 4).transpose(0, 2, 1)
    return base64.b64encode(zlib.compress(planes.tobytes())).decode()
