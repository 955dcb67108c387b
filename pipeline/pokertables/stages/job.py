"""What a stage is given."""

from collections import UserDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from pokertables.kernels.jit import Array
from pokertables.kernels.workers import Workers
from pokertables.rules.combos import cards_of_masks
from pokertables.rules.game import Game

MakePiece = Callable[[], pl.DataFrame]


class Inputs(UserDict[str, Any]):
    """It is given each table's files, and reads them only once the table is asked for."""

    def __getitem__(self, name: str) -> pl.DataFrame:
        if not isinstance(table := self.data[name], pl.DataFrame):
            table = self.data[name] = pl.read_parquet(table, glob=False, hive_partitioning=False)
        return table


@dataclass(frozen=True)
class Job:
    # The tables that the stage declares as its inputs, by name.
    inputs: Mapping[str, pl.DataFrame]
    # The table's own game first, if it has one, then those of its inputs. By name.
    games: Mapping[str, Game]
    parameters: Mapping[str, float]
    workers: Workers
    # The name of the table to make.
    table: str = ""
    # Which part to make, of a table that is stored in parts.
    part: int = 0
    # The tables that this build has still to make, this one too.
    due: frozenset[str] = frozenset()
    # Counts that a stage leaves for one of those, so that they are made once.
    kept: dict[Hashable, Array] = field(default_factory=dict)
    # `piece(number, make)` is `make()`, or what that gave in a build that was stopped.
    piece: Callable[[int, MakePiece], pl.DataFrame] = lambda _number, make: make()

    @property
    def game(self) -> Game:
        return next(iter(self.games.values()))

    def combos(self, game: Game) -> pl.DataFrame:
        return self.inputs[f"{game.dealt_as}_combos"]

    def examples(self, game: Game) -> pl.DataFrame:
        """The first combo of each hand, in hand order."""
        return self.combos(game).unique("hand_id", keep="first", maintain_order=True)


def cards_of(rows: pl.DataFrame) -> Array:
    """The cards of each row's `card_mask`, highest first."""
    masks = rows["card_mask"].to_numpy()
    return cards_of_masks(masks, int(masks[0]).bit_count())
