"""Each hand against one random hand."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import CHANCES_DIFFER, differs, named_alike
from pokertables.catalog.schema import Cost, Invariant, Table, integer, real, text
from pokertables.catalog.structure import structure_columns
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _build_hands(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.hands import hands

    return hands(job)


def _hands_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    hands = f"{game.name}_hands"
    return (
        named_alike(hands, combos),
        Invariant(
            f"combos are counted as in {combos}",
            f"""FROM {hands} JOIN (SELECT hand, count(*) AS n FROM {combos} GROUP BY hand)
                USING (hand)
                WHERE combos != n OR {differs("probability", f"n / {game.combos}")}""",
            compared_with=(combos,),
        ),
        Invariant(
            "wins, ties and losses add up to all deals, and give the equity",
            f"FROM {hands} WHERE deals != {game.deals()} OR {CHANCES_DIFFER}",
        ),
        Invariant(
            "weighted wins equal weighted losses",
            f"SELECT 1 FROM {hands} HAVING sum(combos * wins) != sum(combos * losses)",
        ),
        Invariant(
            "ranks and top shares follow the equities",
            f"""FROM {hands} WINDOW as_good AS (ORDER BY equity DESC)
                QUALIFY equity_rank != row_number() OVER (ORDER BY equity DESC, hand_id)
                OR {differs("top_share", f"sum(combos) OVER as_good / {game.combos}")}""",
        ),
    )


def _hands(game: Game) -> Table:
    return Table(
        name=f"{game.name}_hands",
        description=f"Every {game.title} hand: its structure, and the exact result of one of its "
        "combos against one random hand.",
        rows=game.hands,
        key=("hand",),
        columns=(
            *shared.hand_key(game),
            text("combo", "One combo of the hand, as an example."),
            integer("combos", "How many combos the hand has."),
            real("probability", "Chance of being dealt the hand."),
            *structure_columns(game),
            *shared.RESULTS,
            integer("deals", f"Boards times opposing combos: {game.deals():,}."),
            *shared.CHANCES,
            integer("equity_rank", "1 is best. Equal equities are ordered by `hand_id`."),
            real("top_share", "Share of all combos with this equity or more."),
        ),
        stage=_build_hands,
        cost=Cost(20, 1.2) if game == OMAHA else Cost(3, 0.02),
        invariants=_hands_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos",),
    )


TABLES = (_hands(HOLDEM), _hands(OMAHA))
