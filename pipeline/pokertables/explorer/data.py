"""Packs the tables' figures for the page: one array for each figure, in `hand_id` order."""

import base64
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


def explorer_data(folder: Path, tables: Collection[str] = ()) -> dict[str, object]:
    return {
        "categories": CATEGORIES,
        "streets": list(STREETS),
        "features": FLOP_FEATURES,
        "games": [_game_data(folder, game) for game in GAMES.values()],
    }


def _game_data(folder: Path, game: Game) -> dict[str, object]:
    def table(kind: str) -> pl.DataFrame:
        return pl.read_parquet((folder / f"{game.name}_{kind}.parquet").read_bytes())

    hands, multiway = table("hands"), table("multiway")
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
    return {
        "name": game.name,
        "title": game.title,
        "holeCards": game.hole_cards,
        "maxOpponents": max_opponents(game),
        "text": {name: " ".join(hands[name]) for name in ("hand", "combo", "ranks", "suit_shape")},
        "handOfCombo": _packed(table("combos")["hand_id"]),
        "figures": _packed(*counts.values(), *map(_half_steps, chances.values())),
        # The figures' keys in that order, and what each is divided by.
        "units": dict.fromkeys(counts, 1) | dict.fromkeys(chances, 2 * _CHANCE_STEPS),
    }


def _split(table: pl.DataFrame, column: str, key: str) -> dict[str, pl.Series]:
    """One array for each value of `key`, a format string over the table's columns."""
    by = [name for name in table.columns if f"{{{name}}}" in key]
    groups = table.sort("hand_id", maintain_order=True).partition_by(by)
    return {key.format(**group.row(0, named=True)): group[column] for group in groups}


def _half_steps(chances: pl.Series) -> ArrayLike:
    """A chance between two steps is put midway. So it rounds as the table's figure does."""
    steps = chances.to_numpy() * _CHANCE_STEPS
    half_steps: ArrayLike = np.floor(steps) + np.ceil(steps)
    return half_steps


def _packed(*arrays: ArrayLike) -> str:
    """32-bit numbers. Each array has its lowest bytes first: like bytes compress well together."""
    planes = np.array(arrays, "<u4").view(np.uint8).reshape(len(arrays), -1, 4).transpose(0, 2, 1)
    return base64.b64encode(zlib.compress(planes.tobytes())).decode()
