"""Which hand wins at a table of random hands."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs
from pokertables.catalog.schema import Cost, Frames, Invariant, Table, integer, real, text
from pokertables.rules.accuracy import WINNING_HANDS_STD_ERROR, max_opponents
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.hand_order import CATEGORIES

if TYPE_CHECKING:
    from pokertables.stages.job import Job


def _build_winning_hands(job: "Job") -> Frames:
    from pokertables.stages.winning_hands import winning_hands

    return winning_hands(job)


def _invariants(game: Game) -> tuple[Invariant, ...]:
    table, hands, showdowns = (f"{game.name}_{n}" for n in ("winning_hands", "hands", "showdowns"))
    best = "fsum(h.probability * (s.wins + s.ties + beaten_by) / deals)"
    return (
        Invariant(
            "each size of table's chances add up to 1",
            f"""SELECT players FROM {table} GROUP BY players
                HAVING {differs("fsum(probability)", "1")}""",
        ),
        Invariant(
            "two players are exact and have no error, and more are simulated and have one",
            f"""FROM {table} WHERE (players = 2) != (std_error = 0)
                OR method != if(players = 2, 'exact', 'simulated')""",
        ),
        Invariant(
            f"with two players, the best hand is one that wins or ties in {showdowns}",
            f"""SELECT category FROM {table} w JOIN {showdowns} s USING (category)
                JOIN {hands} h USING (hand_id) WHERE players = 2 GROUP BY category, w.probability
                HAVING {differs("w.probability", best)}""",
            compared_with=(hands, showdowns),
        ),
        Invariant(
            "a player more makes the best hand no worse, within the errors",
            f"""FROM (
                    SELECT *, sum(probability) OVER up AS at_most, sum(std_error) OVER up AS error
                    FROM {table} WINDOW up AS (PARTITION BY players ORDER BY category_rank)
                ) QUALIFY at_most - 5 * error
                    > lag(at_most) OVER (PARTITION BY category ORDER BY players)""",
        ),
    )


def _winning_hands(game: Game, cost: Cost) -> Table:
    seats = max_opponents(game) + 1
    return Table(
        name=f"{game.name}_winning_hands",
        description=f"The category of the best {game.title} hand at the river, among 2 to {seats} "
        "random hands: exact for 2, simulated beyond.",
        rows=(seats - 1) * len(CATEGORIES),
        key=("players", "category"),
        columns=(
            integer("players", "Players, each with random cards, all at showdown.", 2, seats),
            *shared.CATEGORY,
            real("probability", "Chance that the best hand is of the category."),
            text("method", "`exact` or `simulated`."),
            real(
                "std_error",
                f"Standard error of `probability`: at most {WINNING_HANDS_STD_ERROR} at the "
                "default effort, and 0 in exact rows.",
            ),
        ),
        stage=_build_winning_hands,
        cost=cost,
        invariants=_invariants(game),
        game=game,
        inputs=(f"{game.name}_hands", f"{game.name}_showdowns"),
        simulated=True,
    )


TABLES = (_winning_hands(HOLDEM, Cost(1, 0.01)), _winning_hands(OMAHA, Cost(2, 0.01)))
