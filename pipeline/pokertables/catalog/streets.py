"""Turns and rivers, and each combo on each board against one random hand."""

from collections.abc import Iterator
from math import ceil, comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.boards import DISTINCT, board_id, board_table, deals_on, result_invariants
from pokertables.catalog.schema import Column, Cost, Storage, Table, integer, real
from pokertables.rules.cards import STREETS
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

# By table: the boards in a row group, and in a part. A lookup then reads one row group.
_CUTS = {
    "holdem_turn_equity": (104, 2080),
    "holdem_river_equity": (112, 4480),
    "omaha_flop_equity": (1, 117),
}


def _build_part(job: "Job") -> "Iterator[pl.DataFrame]":
    from pokertables.stages.street_equity import street_equity

    in_group, in_part = _CUTS[job.table]
    boards = slice(job.part * in_part, (job.part + 1) * in_part)
    return street_equity(job, job.table.split("_")[1], boards, in_group)


def _equity_table(game: Game, street: str, cost: Cost, *more: Column) -> Table:
    name, size = f"{game.name}_{street}_equity", STREETS[street]
    (in_group, in_part), combos = _CUTS[name], comb(game.deck.size - size, game.hole_cards)
    deals = deals_on(game, street)
    return Table(
        name=name,
        description=f"Every {game.title} combo on every distinct {street}, against one random "
        f"hand. The results are of {deals:,} deals. The view `{name}_named` adds names and "
        "shares, and finds a row from real cards.",
        rows=DISTINCT[street] * combos,
        key=(f"{street}_id", "combo_id"),
        columns=(
            board_id(street),
            integer("combo_id", f"As in `{game.dealt_as}_combos`, in the suits of the {street}."),
            *shared.RESULTS[:2],
            *more,
        ),
        stage=_build_part,
        cost=cost,
        invariants=result_invariants(game, street),
        game=game,
        # Its view of names needs the combos.
        inputs=(f"{game.dealt_as}_combos", f"{street}s"),
        storage=Storage(
            extra=True,
            parts=ceil(DISTINCT[street] / in_part),
            copied=False,
            row_group_rows=in_group * combos,
        ),
    )


_TURN_STRENGTHS = (
    real(
        "strength",
        "The share of the 1,035 opposing combos that it beats on the turn. Ties count half.",
    ),
    real("mean_square_strength", "The mean over rivers of the square of its strength: E[HS²]."),
)

TABLES = (
    board_table("turn"),
    board_table("river"),
    _equity_table(HOLDEM, "turn", Cost(10, 69), *_TURN_STRENGTHS),
    _equity_table(HOLDEM, "river", Cost(30, 155)),
    _equity_table(OMAHA, "flop", Cost(170, 1550)),
)
