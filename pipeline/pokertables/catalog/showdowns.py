"""What each hand wins with, and loses to."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Cost, Invariant, Table, integer, real
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.hand_order import CATEGORIES

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _build_hands(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.showdowns import hands_beside_showdowns

    return hands_beside_showdowns(job)


def _build_categories(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.showdowns import categories_beside_showdowns

    return categories_beside_showdowns(job)


def _build_showdowns(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.showdowns import showdowns

    return showdowns(job)


def with_showdowns(table: Table) -> Table:
    """A game's hands or categories, which the sweep for its showdowns counts too."""
    game, kind = table.name.rsplit("_", 1)
    stage = _build_hands if kind == "hands" else _build_categories
    return replace(table, stage=stage, counted_with=f"{game}_showdowns")


def _showdowns_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    hands = f"{game.name}_hands"
    categories = f"{game.name}_categories"
    showdowns = f"{game.name}_showdowns"
    return (
        named_alike(showdowns, combos),
        Invariant(
            f"showdowns add up to the results in {hands}",
            f"""SELECT hand FROM {showdowns} s JOIN {hands} h USING (hand)
                GROUP BY hand, h.wins, h.ties, h.losses
                HAVING sum(s.wins) != h.wins OR sum(s.ties) != h.ties
                OR sum(s.losses) != h.losses OR sum(beaten_by) != h.losses""",
            compared_with=(hands,),
        ),
        Invariant(
            f"each category comes as often as on the river in {categories}",
            f"""FROM {showdowns} JOIN {categories} USING (hand, category) WHERE street = 'river'
                AND wins + ties + losses != boards * {game.deals() // game.boards()}""",
            compared_with=(categories,),
        ),
        Invariant(
            "a category wins as often as it beats a hand",
            f"""SELECT category FROM {showdowns} JOIN {combos} USING (hand_id) GROUP BY category
                HAVING sum(wins) != sum(beaten_by)""",
            compared_with=(combos,),
        ),
        Invariant(
            "probabilities follow the counts",
            f"""FROM {showdowns}
                WHERE {differs("beaten_by_probability", f"beaten_by / {game.deals()}")}""",
        ),
    )


def _showdowns(game: Game) -> Table:
    return Table(
        name=f"{game.name}_showdowns",
        description=f"What each {game.title} hand wins with and loses to, for one combo against "
        "one random hand.",
        rows=game.hands * len(CATEGORIES),
        key=("hand", "category"),
        columns=(
            *shared.hand_key(game),
            *shared.CATEGORY,
            integer("wins", "Deals won outright while holding the category."),
            integer("ties", "Deals tied while holding the category."),
            integer("losses", "Deals lost while holding the category."),
            integer("beaten_by", "Deals lost to an opponent who holds the category."),
            real("beaten_by_probability", "`beaten_by` as a share of all deals."),
        ),
        stage=_build_showdowns,
        cost=Cost(18, 3.1) if game == OMAHA else Cost(7, 0.05),
        invariants=_showdowns_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos",),
    )


TABLES = (_showdowns(HOLDEM), _showdowns(OMAHA))
