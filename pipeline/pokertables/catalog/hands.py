"""Each hand against one random hand."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import CHANCES_DIFFER, differs, named_alike
from pokertables.catalog.schema import Column, Cost, Invariant, Storage, Table, integer, real, text
from pokertables.catalog.showdowns import with_showdowns
from pokertables.catalog.structure import later_columns, rank_invariant, structure_columns
from pokertables.rules.cards import RANKS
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
    import polars as pl

    from pokertables.stages.job import Job


_HI_LO_RESULTS = (
    integer("wins", "Deals in which the hand scoops the whole pot."),
    integer("ties", "Deals in which it takes a part: `three_quarters + halves + quarters`."),
    integer("losses", "Deals in which it takes nothing."),
    integer("three_quarters", "Deals in which it wins one half and shares the other."),
    integer("halves", "Deals in which it takes half the pot, in any way."),
    integer("quarters", "Deals in which it shares one half and loses the other."),
    integer("high_wins", "Deals in which it alone has the best high."),
    integer("high_ties", "Deals in which the highs are equal."),
    integer("low_wins", "Deals in which it has a low, and the opponent a worse one or none."),
    integer("low_ties", "Deals in which both have the same low."),
    integer("low_losses", "Deals in which the opponent has a low, and it a worse one or none."),
)
_HI_LO_CHANCES_DIFFER = " OR ".join(
    [
        "wins + ties + losses != deals",
        "three_quarters + halves + quarters != ties",
        differs("win", "wins / deals"),
        differs("tie", "ties / deals"),
        differs("equity", "(4 * wins + 3 * three_quarters + 2 * halves + quarters) / 4 / deals"),
    ]
)


def _build_hands(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.hands import hands

    return hands(job)


def _combos_invariants(game: Game) -> tuple[Invariant, ...]:
    hands, combos = f"{game.name}_hands", f"{game.dealt_as}_combos"
    if game.listed:
        return (
            named_alike(hands, combos),
            Invariant(
                f"combos are counted as in {combos}",
                f"""FROM {hands} JOIN (SELECT hand_id, count(*) AS n FROM {combos} GROUP BY hand_id)
                    USING (hand_id) WHERE combos != n""",
                compared_with=(combos,),
            ),
        )
    suitings = " * ".join(
        f"[1, 4, 6, 4, 1][1 + len(ranks) - len(replace(ranks, '{rank}', ''))]" for rank in RANKS
    )
    return (
        Invariant(
            "the hands of each set of ranks have all the ways to suit it",
            f"SELECT ranks FROM {hands} GROUP BY ranks HAVING sum(combos) != {suitings}",
        ),
    )


def _hands_invariants(game: Game) -> tuple[Invariant, ...]:
    hands = f"{game.name}_hands"
    chances_differ = _HI_LO_CHANCES_DIFFER if game.hi_lo else CHANCES_DIFFER
    return (
        *_combos_invariants(game),
        rank_invariant(game),
        Invariant(
            "a hand's probability is its share of the combos",
            f"FROM {hands} WHERE {differs('probability', f'combos / {game.combos}')}",
        ),
        Invariant(
            "wins, ties and losses add up to all deals, and give the equity",
            f"FROM {hands} WHERE deals != {game.deals()} OR {chances_differ}",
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


def _hi_lo_invariants(game: Game) -> tuple[Invariant, ...]:
    hands, high_only = f"{game.name}_hands", f"{game.dealt_as}_hands"
    return (
        Invariant(
            "one side's three quarters are the other's quarters, and its low wins their low losses",
            f"""SELECT 1 FROM {hands}
                HAVING sum(combos * three_quarters) != sum(combos * quarters)
                OR sum(combos * low_wins) != sum(combos * low_losses)""",
        ),
        Invariant(
            "only a hand with a low wins or shares the low",
            f"""FROM {hands} WHERE three_quarters > low_wins + low_ties
                OR low_wins + low_ties > low_boards * {game.deals() // game.boards()}""",
        ),
        Invariant(
            f"the highs are those of {high_only}",
            f"""FROM {hands} split JOIN {high_only} high USING (hand_id)
                WHERE split.high_wins != high.wins OR split.high_ties != high.ties""",
            compared_with=(high_only,),
        ),
    )


def _result_columns(game: Game) -> tuple[Column, ...]:
    deals = integer("deals", f"Boards times opposing combos: {game.deals():,}.")
    if game.hi_lo:
        low_boards = integer("low_boards", f"Boards, of {game.boards():,}, that give it a low.")
        return (*_HI_LO_RESULTS, low_boards, deals, *shared.HI_LO_CHANCES)
    return (*shared.RESULTS, deals, *shared.CHANCES)


def _hands(game: Game, cost: Cost, extra: bool = False) -> Table:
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
            *_result_columns(game),
            integer("equity_rank", "1 is best. Equal equities are ordered by `hand_id`."),
            real("top_share", "Share of all combos with this equity or more."),
            *later_columns(game),
        ),
        stage=_build_hands,
        cost=cost,
        invariants=_hands_invariants(game) + (_hi_lo_invariants(game) if game.hi_lo else ()),
        game=game,
        inputs=(f"{game.dealt_as}_combos",) if game.listed else (),
        storage=Storage(extra=extra),
    )


TABLES = (
    with_showdowns(_hands(HOLDEM, Cost(3, 0.02))),
    with_showdowns(_hands(OMAHA, Cost(4, 1))),
    _hands(OMAHA_HILO, Cost(8, 1.5), extra=True),
    _hands(OMAHA5, Cost(17, 7.5), extra=True),
    _hands(OMAHA5_HILO, Cost(50, 11.4), extra=True),
    _hands(OMAHA6, Cost(90, 55), extra=True),
    _hands(SHORT_DECK, Cost(3, 0.02), extra=True),
    _hands(SHORT_DECK_TRIPS, Cost(3, 0.02), extra=True),
)
