"""The boards of a street that differ by more than suit names, and what holds of results on them."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs
from pokertables.catalog.schema import (
    Column,
    Cost,
    Invariant,
    Storage,
    Table,
    flag,
    integer,
    real,
    text,
)
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, STREETS
from pokertables.rules.game import Game

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

DISTINCT = {"flop": 1755, "turn": 16_432, "river": 134_459}
_COSTS = {"flop": Cost(0.1, 0.03), "turn": Cost(0.2, 0.1), "river": Cost(1, 0.5)}
_PAIRINGS = {
    "flop": "`unpaired`, `one_pair` or `trips`.",
    "turn": "`unpaired`, `one_pair`, `two_pair`, `trips` or `quads`.",
    "river": "`unpaired`, `one_pair`, `two_pair`, `trips`, `full_house` or `quads`.",
}


def _build_boards(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.boards import boards

    return boards(job.table.removesuffix("s"))


def board_id(street: str) -> Column:
    return integer(f"{street}_id", f"The {street}'s number, from 0.")


def board_table(street: str) -> Table:
    name, real_boards, is_flop = f"{street}s", comb(CARD_COUNT, STREETS[street]), street == "flop"
    return Table(
        name=name,
        description=f"The {name} that differ by more than suit names, with weights and textures."
        + ("" if is_flop else f" A {street} is a whole board, with its cards in no order."),
        rows=DISTINCT[street],
        key=(street,),
        columns=(
            board_id(street),
            text(street, "One example, written like a combo."),
            shared.CARD_MASK,
            *shared.cards(STREETS[street]),
            integer("combos", f"How many of the {real_boards:,} {name} it stands for."),
            real("probability", f"Their share of all {name}."),
            shared.RANKS,
            *[text("suit_pattern", "`rainbow`, `two_tone` or `monotone`.")] * is_flop,
            text("pairing", _PAIRINGS[street]),
            shared.HIGH_CARD,
            flag("straight_possible", "Some two hole cards make a straight."),
            flag("flush_possible", "Some two hole cards make a flush."),
        ),
        stage=_build_boards,
        cost=_COSTS[street],
        invariants=(
            Invariant(
                f"weights add up to all {name}, and give the probabilities",
                f"""FROM {name} QUALIFY sum(combos) OVER () != {real_boards}
                    OR {differs("probability", f"combos / {real_boards}")}""",
            ),
        ),
        storage=Storage(extra=not is_flop),
    )


def deals_on(game: Game, street: str) -> int:
    """The runouts times the opposing combos that one combo meets on one board."""
    shown = STREETS[street]
    runouts = comb(game.deck.size - game.hole_cards - shown, BOARD_CARDS - shown)
    return runouts * game.deals() // game.boards()


def result_invariants(game: Game, street: str) -> tuple[Invariant, ...]:
    name, boards, deals = f"{game.name}_{street}_equity", f"{street}s", deals_on(game, street)
    hands, combos = f"{game.name}_hands", f"{game.dealt_as}_combos"
    rows = comb(game.deck.size - STREETS[street], game.hole_cards)
    # Each river holds this many boards of the street.
    times = comb(BOARD_CARDS, STREETS[street])
    return (
        Invariant(
            f"each {street} has every combo that it leaves, and their wins equal their losses",
            f"""SELECT 1 FROM {name} GROUP BY {street}_id
                HAVING count(*) != {rows} OR max(wins + ties) > {deals}
                OR sum(2 * wins + ties) != {rows * deals}""",
        ),
        Invariant(
            f"weighted by their {boards}, results add up to those of {hands}",
            f"""SELECT 1 FROM (
                    SELECT combo_id, sum(combos * wins) AS wins, sum(combos * ties) AS ties
                    FROM {name} JOIN {boards} USING ({street}_id) GROUP BY combo_id
                ) e
                JOIN {combos} USING (combo_id) RIGHT JOIN {hands} h USING (hand_id)
                GROUP BY hand_id, h.combos, h.wins, h.ties
                HAVING sum(e.wins) IS DISTINCT FROM {times} * h.combos * h.wins
                OR sum(e.ties) != {times} * h.combos * h.ties""",
            compared_with=(boards, combos, hands),
        ),
    )
