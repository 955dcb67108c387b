"""How often each category is made."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Cost, Invariant, Table, integer, real, text
from pokertables.rules.cards import STREETS
from pokertables.rules.deals import DEALS
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.hand_order import CATEGORIES

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

_BOARDS = comb(48, 5)


def _build_categories(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.categories import categories

    return categories(job)


def _categories_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    categories = f"{game.name}_categories"
    return (
        named_alike(categories, combos),
        Invariant(
            "categories add up to the boards of each street",
            f"""FROM {categories} WINDOW street AS (PARTITION BY hand_id, board_cards)
                QUALIFY {differs("probability", "boards / sum(boards) OVER street")}
                OR sum(boards) OVER street
                   != {[game.boards(n) for n in range(1, 6)]}[board_cards]""",
        ),
    )


def _categories(game: Game) -> Table:
    return Table(
        name=f"{game.name}_categories",
        description=f"How often each {game.title} hand's best five cards are in each category.",
        rows=game.hands * len(STREETS) * len(CATEGORIES),
        key=("hand", "street", "category"),
        columns=(
            *shared.hand_key(game),
            text("street", "`flop`, `turn` or `river`."),
            integer("board_cards", "3, 4 or 5: the street, to sort by."),
            *shared.CATEGORY,
            integer("boards", "Boards on which one combo of the hand makes the category."),
            real("probability", "Their share of the street's boards."),
        ),
        stage=_build_categories,
        cost=Cost(8, 0.7) if game == OMAHA else Cost(1, 0.02),
        invariants=_categories_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos",),
    )


def _build_category_frequencies(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.categories import category_frequencies

    return category_frequencies(job)


_CATEGORY_FREQUENCIES_INVARIANTS = (
    Invariant(
        "categories add up to all deals, and give the chances",
        f"""FROM category_frequencies WINDOW deals AS (PARTITION BY deal)
            QUALIFY {differs("probability", "count / sum(count) OVER deals")}
            OR {differs("1", "(odds_against + 1) * probability")}
            OR sum(count) OVER deals != CASE deal
                WHEN 'five_card' THEN {comb(52, 5)} WHEN 'six_card' THEN {comb(52, 6)}
                WHEN 'seven_card' THEN {comb(52, 7)} ELSE {comb(52, 4) * _BOARDS} END""",
    ),
    Invariant(
        "counts are the sums of holdem_categories",
        f"""SELECT deal FROM category_frequencies JOIN holdem_categories USING (category)
            JOIN holdem_combos USING (hand_id)
            WHERE deal = ['five_card', 'six_card', 'seven_card'][board_cards - 2]
            GROUP BY deal, category, count, board_cards HAVING sum(boards)
                != count * {[comb(n, HOLDEM.hole_cards) for n in (5, 6, 7)]}[board_cards - 2]""",
        compared_with=(
            "holdem_categories",
            "holdem_combos",
        ),
    ),
    Invariant(
        "counts are the sums of omaha_categories",
        """SELECT category FROM category_frequencies JOIN omaha_categories USING (category)
           JOIN omaha_hands USING (hand_id) WHERE deal = 'omaha' AND street = 'river'
           GROUP BY category, count HAVING sum(boards * combos) != count""",
        compared_with=(
            "omaha_categories",
            "omaha_hands",
        ),
    ),
)

_CATEGORY_FREQUENCIES = Table(
    name="category_frequencies",
    description="How often the best five cards are in each category, over all deals.",
    rows=len(DEALS) * len(CATEGORIES),
    key=("deal", "category"),
    columns=(
        text(
            "deal",
            "`five_card`, `six_card` or `seven_card`: every set of that many cards. `omaha`: "
            "every combo with every five-card board.",
        ),
        *shared.CATEGORY,
        integer("count", "Deals in the category."),
        real("probability", "Their share of all deals."),
        real("odds_against", "Other deals for each one in the category: x in 'x to 1'."),
        integer("distinct_values", "Different hand strengths that occur in the category."),
    ),
    stage=_build_category_frequencies,
    cost=Cost(7, 0.01),
    invariants=_CATEGORY_FREQUENCIES_INVARIANTS,
    inputs=("holdem_combos", "omaha_combos"),
)


TABLES = (_categories(HOLDEM), _categories(OMAHA), _CATEGORY_FREQUENCIES)
