"""Each hand against several random hands."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Cost, Frames, Invariant, Storage, Table, integer, real, text
from pokertables.rules.accuracy import exact_opponents, max_opponents, max_std_error
from pokertables.rules.game import Game
from pokertables.rules.games import (
    HOLDEM,
    OMAHA,
    OMAHA5,
    OMAHA5_HILO,
    OMAHA6,
    OMAHA_HILO,
    SHORT_DECK,
    SHORT_DECK_TRIPS,
)

if TYPE_CHECKING:
    from pokertables.stages.job import Job


def _build_multiway(job: "Job") -> Frames:
    from pokertables.stages.multiway import multiway

    return multiway(job)


def _multiway_invariants(game: Game) -> tuple[Invariant, ...]:
    hands = f"{game.name}_hands"
    multiway = f"{game.name}_multiway"
    # A part of a hi-lo pot is from a share of one half to all of one and half of the other.
    least, most = (0.5, 0.75) if game.hi_lo else (1, 0.5)
    return (
        named_alike(multiway, hands),
        Invariant(
            f"one opponent is as in {hands}",
            f"""FROM {multiway} m JOIN {hands} h USING (hand) WHERE opponents = 1
                AND (m.win != h.win OR m.tie != h.tie OR m.equity != h.equity)""",
            compared_with=(hands,),
        ),
        Invariant(
            "exact rows have no error, and simulated rows have one",
            f"""FROM {multiway} WHERE CASE WHEN opponents <= {exact_opponents(game)}
                THEN method != 'exact' OR std_error != 0 OR trials != 0
                ELSE method != 'simulated' OR std_error = 0 OR trials = 0 END""",
        ),
        Invariant(
            "win and tie have an error where equity has one",
            f"""FROM {multiway} WHERE (win_std_error = 0) != (std_error = 0)
                OR (tie_std_error = 0) != (std_error = 0)""",
        ),
        Invariant(
            "equity is the wins and a share of the ties",
            f"""FROM {multiway} WHERE equity > win + tie * {most} + 1e-12
                OR equity < win + tie * {least} / (opponents + 1) - 1e-12""",
        ),
        Invariant(
            "equity falls with opponents",
            f"""FROM {multiway}
                QUALIFY equity > lag(equity) OVER (PARTITION BY hand_id ORDER BY opponents)""",
        ),
        Invariant(
            "ranks follow the equities",
            f"""FROM {multiway} QUALIFY equity_rank
                != row_number() OVER (PARTITION BY opponents ORDER BY equity DESC, hand_id)""",
        ),
        Invariant(
            "top shares follow the equities",
            f"""FROM {multiway} JOIN (SELECT hand_id, combos FROM {hands}) USING (hand_id)
                WINDOW as_good AS (PARTITION BY opponents ORDER BY equity DESC)
                QUALIFY {differs("top_share", f"sum(combos) OVER as_good / {game.combos}")}""",
            compared_with=(hands,),
        ),
        Invariant(
            "the average combo has an equal share of the pot",
            f"""SELECT opponents FROM {multiway} JOIN (SELECT hand_id, probability FROM {hands})
                USING (hand_id) GROUP BY opponents
                HAVING abs(fsum(probability * equity) - 1 / (opponents + 1))
                    > 2 * sum(probability * std_error) + 1e-12""",
            compared_with=(hands,),
        ),
    )


def _multiway(game: Game, cost: Cost, extra: bool = False) -> Table:
    return Table(
        name=f"{game.name}_multiway",
        description=f"Each {game.title} hand against 1 to {max_opponents(game)} random hands: "
        f"exact up to {exact_opponents(game)}, simulated beyond.",
        rows=game.hands * max_opponents(game),
        key=("hand", "opponents"),
        columns=(
            *shared.hand_key(game),
            integer("opponents", "Opponents, each with random cards, all at showdown."),
            *(shared.HI_LO_CHANCES if game.hi_lo else shared.CHANCES),
            integer(
                "equity_rank",
                "1 is best, for this number of opponents. Approximate in simulated rows. Equal "
                "equities are ordered by `hand_id`.",
            ),
            text("method", "`exact` or `simulated`."),
            real(
                "std_error",
                f"Standard error of `equity`: at most {max_std_error(game)} at the default effort, "
                "and 0 in exact rows.",
            ),
            integer(
                "trials",
                "Times the hand was dealt in; 0 in exact rows. A trial is worth more than a "
                "plain deal, so take the error from `std_error`, not from this count.",
            ),
            real(
                "top_share",
                "Share of all combos with this equity or more, against this number of opponents. "
                "In simulated rows it rests on simulated ranks, so it is approximate.",
            ),
            real("win_std_error", "Standard error of `win`; 0 in exact rows."),
            real("tie_std_error", "Standard error of `tie`; 0 in exact rows."),
        ),
        stage=_build_multiway,
        cost=cost,
        invariants=_multiway_invariants(game),
        game=game,
        inputs=(f"{game.name}_hands",),
        storage=Storage(extra=extra, copied=game.listed),
        simulated=True,
    )


TABLES = (
    _multiway(HOLDEM, Cost(6, 0.09)),
    _multiway(OMAHA, Cost(4, 7.1)),
    _multiway(OMAHA_HILO, Cost(18, 7.1), extra=True),
    _multiway(OMAHA5, Cost(40, 59), extra=True),
    _multiway(OMAHA5_HILO, Cost(90, 59), extra=True),
    _multiway(OMAHA6, Cost(300, 330), extra=True),
    _multiway(SHORT_DECK, Cost(7, 0.04), extra=True),
    _multiway(SHORT_DECK_TRIPS, Cost(7, 0.04), extra=True),
)
