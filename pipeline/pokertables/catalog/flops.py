"""The distinct flops, how hands hit them, and equity on them."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.boards import board_id, board_table, deals_on, result_invariants
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Cost, Invariant, Table, integer, real, text
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA

if TYPE_CHECKING:
    from collections.abc import Iterator

    import polars as pl

    from pokertables.stages.job import Job

_FLOPS = board_table("flop")


def _build_flop_hits(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.flop_hits import flop_hits

    return flop_hits(job)


_IMPLICATIONS = """('nut_flush_draw', 'flush_draw'), ('combo_draw', 'flush_draw'),
    ('thirteen_plus_outs', 'wrap'), ('set', 'two_pair_or_better')"""


def _flop_hits_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    hits = f"{game.name}_flop_hits"
    return (
        named_alike(hits, combos),
        Invariant(
            "probabilities follow the counts",
            f"FROM {hits} WHERE {differs('probability', f'flops / {game.boards(3)}')}",
        ),
        Invariant(
            "no feature is commoner than one that it implies",
            f"""FROM {hits} a JOIN (VALUES {_IMPLICATIONS}) AS p(feature, implied) USING (feature)
                JOIN {hits} b ON b.hand_id = a.hand_id AND b.feature = implied
                WHERE a.flops > b.flops""",
        ),
    )


def _flop_hits(game: Game) -> Table:
    features = " ".join(f"`{name}`: {meaning}" for name, meaning in FLOP_FEATURES.items())
    return Table(
        name=f"{game.name}_flop_hits",
        description=f"How often each {game.title} hand flops each made hand or draw.",
        rows=game.hands * len(FLOP_FEATURES),
        key=("hand", "feature"),
        columns=(
            *shared.hand_key(game),
            text("feature", f"What is hit. Features may overlap. {features}"),
            integer("flops", f"Flops, of {game.boards(3):,}, on which one combo has the feature."),
            real("probability", "Their share of all flops."),
        ),
        stage=_build_flop_hits,
        cost=Cost(1.8, 0.5) if game == OMAHA else Cost(0.8, 0.01),
        invariants=_flop_hits_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos", "flops"),
    )


def _build_flop_equity(job: "Job") -> "Iterator[pl.DataFrame]":
    from pokertables.stages.street_equity import flop_equity

    return flop_equity(job)


# What a flop leaves: combos for the hero, then for an opponent.
_COMBOS_ON_FLOP, _OPPONENTS_ON_FLOP = comb(49, 2), comb(47, 2)
_DEALS_ON_FLOP = deals_on(HOLDEM, "flop")

_FLOP_EQUITY_INVARIANTS = (
    Invariant(
        "results add up to all deals, and give the equity, which bounds the mean square",
        f"""FROM holdem_flop_equity WHERE wins + ties + losses != {_DEALS_ON_FLOP}
            OR {differs("equity", f"(wins + ties / 2) / {_DEALS_ON_FLOP}")}
            OR mean_square_strength NOT BETWEEN equity * equity - 1e-12 AND equity + 1e-12""",
    ),
    Invariant(
        "on each flop, the mean strength is a half",
        f"""SELECT flop_id FROM holdem_flop_equity GROUP BY flop_id
            HAVING {differs("avg(strength)", "0.5")}""",
    ),
    Invariant(
        "flops, combos and hands are named as in their tables, and share no card",
        """FROM holdem_flop_equity e
           LEFT JOIN flops f USING (flop_id) LEFT JOIN holdem_combos c USING (combo_id)
           WHERE e.flop IS DISTINCT FROM f.flop OR e.combo IS DISTINCT FROM c.combo
           OR e.hand != c.hand OR f.card_mask & c.card_mask != 0""",
        compared_with=("flops", "holdem_combos"),
    ),
    *result_invariants(HOLDEM, "flop"),
)

_FLOP_EQUITY = Table(
    name="holdem_flop_equity",
    description="Every Hold'em combo on every distinct flop, against one random hand. The results "
    f"are of {_DEALS_ON_FLOP:,} deals: each opposing combo, with each turn and river.",
    rows=_FLOPS.rows * _COMBOS_ON_FLOP,
    key=("flop_id", "combo_id"),
    columns=(
        board_id("flop"),
        text("flop", "As in `flops`. The macro `distinct_flop` gives it for a flop in any suits."),
        shared.COMBO_ID,
        text("combo", "In the suits of `flop`. The macro `combo_on_flop` gives it for real cards."),
        shared.hand_key(HOLDEM)[1],
        text("category", f"The hand on the flop. {shared.CATEGORY[0].description}"),
        shared.CATEGORY[1],
        *shared.RESULTS,
        shared.EQUITY,
        real(
            "strength",
            f"The share of the {_OPPONENTS_ON_FLOP:,} opposing combos that it beats on the flop. "
            "Ties count half.",
        ),
        real(
            "mean_square_strength",
            "The mean over turns and rivers of the square of the strength on the river: E[HS²]. "
            "At equal equity, it is higher for a draw.",
        ),
    ),
    stage=_build_flop_equity,
    cost=Cost(4, 31),
    invariants=_FLOP_EQUITY_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_combos", "flops"),
)

TABLES = (_FLOPS, _flop_hits(HOLDEM), _flop_hits(OMAHA), _FLOP_EQUITY)
