"""Packs the tables' figures for the page: one array for each figure, in `hand_id` order."""

import base64
import re
import zlib
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import permutations
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from pokertables.explorer.page import GAMES
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.cards import CARDS, STREETS, SUITS
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM
from pokertables.rules.hand_order import CATEGORIES
from pokertables.solving.stakes import seat_names

_STEPS = 10**7
_NULL = -(2**31)
_CHART_KEY = ("stack", "ante", "decision", "hand_id")
_TEXTS = ("hand", "combo", "ranks", "suit_shape")


def explorer_data(folder: Path, tables: Collection[str]) -> dict[str, object]:
    """Of the optional tables, only those among `tables` are read."""
    return {
        "categories": CATEGORIES,
        "streets": list(STREETS),
        "features": FLOP_FEATURES,
        "steps": _STEPS,
        "games": [_game_data(folder, game, tables) for game in GAMES.values()],
        "pushFold": [_solved(rows) for rows in _push_fold_by_seats(folder, tables)],
    }


def _scan(folder: Path, name: str) -> pl.LazyFrame:
    return pl.scan_parquet((folder / f"{name}.parquet").read_bytes())


def _game_data(folder: Path, game: Game, tables: Collection[str]) -> dict[str, object]:
    def table(kind: str) -> pl.LazyFrame:
        return _scan(folder, f"{game.name}_{kind}")

    def is_built(kind: str) -> bool:
        return f"{game.name}_{kind}" in tables

    hands, multiway = table("hands").collect(), table("multiway")
    figures = (
        {name: hands[name] for name in ("win", "tie")}
        | _split(multiway, "equity", "equity:{opponents}")
        | _split(multiway, "std_error", "error:{opponents}")
        | _split(table("categories"), "probability", "{street}:{category}")
        | _split(table("showdowns"), "beaten_by_probability", "beaten:{category}")
        | _split(table("flop_hits"), "probability", "hit:{feature}")
    )
    if game == HOLDEM:
        figures |= _split(table("matchups"), "equity", "against:{opponent}")
    if is_built("vs_ranges"):
        figures |= _split(table("vs_ranges"), "equity", "range:{opponent}")
    if is_built("hilo_hands"):
        hi_lo = table("hilo_hands").select("equity", "win").collect()
        figures |= {"hilo:equity": hi_lo["equity"], "hilo:scoop": hi_lo["win"]}
    arrays = [figure.to_numpy() for figure in figures.values()]
    return {
        "name": game.name,
        "title": game.title,
        "holeCards": game.hole_cards,
        "maxOpponents": max_opponents(game),
        "text": _deflated("\n".join(" ".join(hands[name]) for name in _TEXTS).encode()),
        "combos": _packed(hands["combos"]),
        "handOfCombo": _packed(table("combos").select("hand_id").collect().to_series()),
        "keys": list(figures),
        "halfSteps": _packed(*map(_half_steps, arrays)),
        "places": _packed(*map(_places_within_steps, arrays)),
        "flops": _flops(table("flop_equity")) if is_built("flop_equity") else {},
    }


def _push_fold_by_seats(folder: Path, tables: Collection[str]) -> Iterator[pl.DataFrame]:
    if "holdem_push_fold" not in tables:
        return
    yield _scan(folder, "holdem_push_fold").with_columns(seats=2, gain_std_error=0.0).collect()
    if "holdem_push_fold_seats" in tables:
        rows = _scan(folder, "holdem_push_fold_seats").rename({"big_blind_ante": "ante"})
        yield from rows.collect().partition_by("seats")


def _solved(rows: pl.DataFrame) -> dict[str, object]:
    """One number of seats: a chart of every hand for each stack, ante and decision, in order."""
    seats = rows["seats"][0]
    choices = [rows.select(key).unique() for key in _CHART_KEY]
    # A big blind that is all in from posting has no rows, and its charts get no error.
    every = reduce(lambda some, more: some.join(more, how="cross"), choices)
    rows = every.join(rows, _CHART_KEY, "left").sort(_CHART_KEY)
    stacks, antes, decisions, hands = (each.to_series().sort() for each in choices)
    errors = rows["gain_std_error"].gather_every(len(hands))
    # From three seats there are 600,000 gains, and a third decimal would mostly be noise.
    decimals = 3 if seats == 2 else 2
    return {
        "seats": seats,
        "positions": seat_names(seats),
        "stacks": [f"{stack:g}" for stack in stacks],
        "antes": [f"{ante:g}" for ante in antes],
        "decisions": list(decisions),
        "frequencies": _packed((rows["frequency"].fill_null(0) * 10**6).round()),
        "decimals": decimals,
        "gains": _packed((rows["gain"].fill_null(0) * 2 * 10**decimals).floor()),
        "errors": errors.round_sig_figs(2).to_list(),
    }


def _flops(table: pl.LazyFrame) -> dict[str, str]:
    """Each flop's half pots won by each combo, in `combo_id` order and three bytes apiece.

    Of the combos that differ only by the names of suits, only the first is kept. These counts
    hardly compress, and as they are the page decodes only the flop that is picked.
    """
    flops = table.group_by("flop_id").agg(pl.first("flop")).sort("flop_id").collect()["flop"]
    rows = table.select("flop_id", "combo_id", won=2 * pl.col("wins") + pl.col("ties")).collect()
    combos = np.column_stack(np.tril_indices(len(CARDS), -1))
    won = np.full((len(flops), len(combos)), -1, "<i4")
    won[rows["flop_id"], rows["combo_id"]] = rows["won"]

    ranks, suits = np.divmod(np.arange(len(CARDS)), len(SUITS))
    renamings = len(SUITS) * ranks + np.array(list(permutations(range(len(SUITS)))))[:, suits]
    card_bits = 1 << renamings
    # The first renaming changes nothing, and masks ascend with `combo_id`.
    masks = card_bits[:, combos].sum(axis=2)
    is_no_earlier = masks >= masks[0]
    packed = {}
    for flop, counts in zip(flops, won, strict=True):
        renamed = card_bits[:, [CARDS.index(card) for card in re.findall("..", flop)]].sum(axis=1)
        kept = counts[is_no_earlier[renamed == renamed[0]].all(axis=0) & (counts >= 0)]
        packed[flop] = base64.b64encode(kept.view("u1").reshape(-1, 4)[:, :3].tobytes()).decode()
    return packed


def _split(table: pl.LazyFrame, column: str, key: str) -> dict[str, pl.Series]:
    """One array for each value of `key`, a format string over the table's columns."""
    by = re.findall(r"{(\w+)", key)
    in_order = pl.col(column).sort_by("hand_id")
    arrays = table.group_by(by, maintain_order=True).agg(in_order).collect()
    keys = [key.format(**row) for row in arrays[by].to_dicts()]
    return dict(zip(keys, arrays[column], strict=True))


def _half_steps(figures: NDArray[np.float64]) -> NDArray[np.float64]:
    """A figure between two steps is put midway, so it rounds as the table's does."""
    steps = figures * _STEPS
    return np.where(np.isnan(steps), _NULL, np.floor(steps) + np.ceil(steps))


def _places_within_steps(figures: NDArray[np.float64]) -> ArrayLike:
    """How many different figures below each are packed alike. With these, ranks are exact."""
    different, place = np.unique(figures, return_inverse=True)
    _, first, step = np.unique(_half_steps(different), return_index=True, return_inverse=True)
    return place - first[step[place]]


def _packed(*arrays: ArrayLike) -> str:
    """32-bit numbers, with the lowest byte of each first: like bytes compress well together."""
    by_byte = np.array(arrays, "<i4").view(np.uint8).reshape(-1, 4).T
    return _deflated(by_byte.tobytes())


def _deflated(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()
