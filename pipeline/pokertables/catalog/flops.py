"""The distinct flops, and how hands hit them."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.schema import Cost, Invariant, Table, flag, integer, real, text
from pokertables.rules.cards import STREETS
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _build_flops(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.flops import flops

    return flops(job)


_FLOPS_INVARIANTS = (
    Invariant(
        "weights add up to all flops, and give the probabilities",
        f"""FROM flops QUALIFY sum(combos) OVER () != {comb(52, 3)}
            OR {differs("probability", f"combos / {comb(52, 3)}")}""",
    ),
)

_FLOPS = Table(
    name="flops",
    description="The flops that differ by more than suit names, with weights and textures.",
    rows=1755,
    key=("flop",),
    columns=(
        integer("flop_id", "The flop's number, from 0."),
        text("flop", "One example, written like a combo."),
        shared.CARD_MASK,
        *shared.cards(STREETS["flop"]),
        integer("combos", "How many of the 22,100 flops it stands for."),
        real("probability", "Their share of all flops."),
        shared.RANKS,
        text("suit_pattern", "`rainbow`, `two_tone` or `monotone`."),
        text("pairing", "`unpaired`, `one_pair` or `trips`."),
        shared.HIGH_CARD,
        flag("straight_possible", "Some two hole cards make a straight."),
        flag("flush_possible", "Some two hole cards make a flush."),
    ),
    stage=_build_flops,
    cost=Cost(0.1, 0.03),
    invariants=_FLOPS_INVARIANTS,
)


def _build_flop_hits(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.flops import flop_hits

    return flop_hits(job)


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
            f"""FROM (SELECT map(list(feature), list(flops)) AS n FROM {hits} GROUP BY hand)
                WHERE greatest(n['nut_flush_draw'], n['combo_draw']) > n['flush_draw']
                OR n['thirteen_plus_outs'] > n['wrap'] OR n['set'] > n['two_pair_or_better']""",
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
        cost=Cost(15, 0.5) if game == OMAHA else Cost(2, 0.01),
        invariants=_flop_hits_invariants(game),
        game=game,
        inputs=(f"{game.dealt_as}_combos", "flops"),
    )


TABLES = (_FLOPS, _flop_hits(HOLDEM), _flop_hits(OMAHA))
