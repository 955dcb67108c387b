"""How often each category is made."""

from math import comb, inf
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Column, Cost, Invariant, Storage, Table, integer, real, text
from pokertables.catalog.showdowns import with_showdowns
from pokertables.rules.cards import STREETS
from pokertables.rules.deals import DEALS
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES, HOLDEM, OMAHA, OMAHA5, SHORT_DECK, SHORT_DECK_TRIPS
from pokertables.rules.hand_order import CATEGORIES

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _build_categories(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.categories import categories

    return categories(job)


def _categories_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    categories = f"{game.name}_categories"
    return (
        named_alike(categories, combos),
        Invariant(
            "categories are ranked in the game's order",
            f"FROM {categories} WHERE category != {list(game.order.categories)}[category_rank]",
        ),
        Invariant(
            "categories add up to the boards of each street",
            f"""FROM {categories} WINDOW street AS (PARTITION BY hand_id, board_cards)
                QUALIFY {differs("probability", "boards / sum(boards) OVER street")}
                OR sum(boards) OVER street
                   != {[game.boards(n) for n in range(1, 6)]}[board_cards]""",
        ),
    )


def _category_columns(game: Game) -> tuple[Column, ...]:
    category, rank = shared.CATEGORY
    moved = [
        f"`{name}` is {place}"
        for place, name in enumerate(game.order.categories, 1)
        if name != CATEGORIES[place - 1]
    ]
    if moved:
        rank = rank._replace(description=f"{rank.description} In this game {', '.join(moved)}.")
    return category, rank


def _categories(game: Game, cost: Cost, extra: bool = False) -> Table:
    return Table(
        name=f"{game.name}_categories",
        description=f"How often each {game.title} hand's best five cards are in each category.",
        rows=game.hands * len(STREETS) * len(CATEGORIES),
        key=("hand", "street", "category"),
        columns=(
            *shared.hand_key(game),
            text("street", "`flop`, `turn` or `river`."),
            integer("board_cards", "3, 4 or 5: the street, to sort by."),
            *_category_columns(game),
            integer("boards", "Boards on which one combo of the hand makes the category."),
            real("probability", "Their share of the street's boards."),
        ),
        stage=_build_categories,
        cost=cost,
        invariants=_categories_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos",),
        storage=Storage(extra=extra),
    )


def _build_category_frequencies(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.categories import category_frequencies

    return category_frequencies(job)


def _all_deals(game: Game, board_cards: int) -> int:
    if 0 in game.hole_cards_played:
        return comb(game.deck.size, game.hole_cards + board_cards)
    return game.combos * game.boards(board_cards)


_ALL_DEALS = " ".join(
    f"WHEN '{deal}' THEN {_all_deals(GAMES[game], board_cards)}"
    for deal, (game, board_cards) in DEALS.items()
)
_CATEGORY_FREQUENCIES_INVARIANTS = (
    Invariant(
        "categories add up to all deals, and give the chances",
        f"""FROM category_frequencies WINDOW deals AS (PARTITION BY deal)
            QUALIFY {differs("probability", "count / sum(count) OVER deals")}
            OR {differs("1", "(odds_against + 1) * probability")}
            OR sum(count) OVER deals != CASE deal {_ALL_DEALS} END""",
    ),
    Invariant(
        "counts are the sums of holdem_categories",
        f"""SELECT deal FROM category_frequencies JOIN holdem_categories USING (category)
            JOIN holdem_combos USING (hand_id)
            WHERE deal = ['five_card', 'six_card', 'seven_card'][board_cards - 2]
            GROUP BY deal, category, count, board_cards HAVING sum(boards)
                != count * {[comb(n, HOLDEM.hole_cards) for n in (5, 6, 7)]}[board_cards - 2]""",
        compared_with=("holdem_categories", "holdem_combos"),
    ),
    Invariant(
        "counts are the sums of omaha_categories",
        """SELECT category FROM category_frequencies JOIN omaha_categories USING (category)
           JOIN omaha_hands USING (hand_id) WHERE deal = 'omaha' AND street = 'river'
           GROUP BY category, count HAVING sum(boards * combos) != count""",
        compared_with=("omaha_categories", "omaha_hands"),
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
        real("odds_against", "Other deals for each one in the category: x in 'x to 1'.", high=inf),
        integer("distinct_values", "Different hand strengths that occur in the category."),
    ),
    stage=_build_category_frequencies,
    cost=Cost(0.5, 0.01),
    invariants=_CATEGORY_FREQUENCIES_INVARIANTS,
    inputs=("holdem_combos", "omaha_combos", "holdem_categories", "omaha_categories"),
)


TABLES = (
    with_showdowns(_categories(HOLDEM, Cost(0.5, 0.02))),
    with_showdowns(_categories(OMAHA, Cost(1.5, 0.5))),
    _CATEGORY_FREQUENCIES,
    _categories(OMAHA5, Cost(24, 9), extra=True),
    _categories(SHORT_DECK, Cost(1, 0.02), extra=True),
    _categories(SHORT_DECK_TRIPS, Cost(1, 0.02), extra=True),
)
