"""Push or fold at a table of three seats or more."""

from itertools import product
from math import comb, inf
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import named_alike
from pokertables.catalog.schema import Cost, Invariant, Storage, Table, integer, real, text
from pokertables.rules.games import HOLDEM

if TYPE_CHECKING:
    from collections.abc import Iterator

    import polars as pl

    from pokertables.stages.job import Job

_SEATS, _STACKS, _ANTES = range(3, 10), (*range(2, 11), 12, 15, 20), (0, 1)
SPOTS = tuple(product(_SEATS, _STACKS, _ANTES))


def decisions_in(seats: int, stack: float, ante: float) -> int:
    """A push and a call for each seat but one, and for each two. A big blind may be all in."""
    return seats - 1 + comb(seats - (stack <= 1 + ante), 2)


def _build(job: "Job") -> "Iterator[pl.DataFrame]":
    from pokertables.stages.push_fold_seats import push_fold_seats

    return push_fold_seats(job, SPOTS)


PUSH_FOLD_SEATS = Table(
    name="holdem_push_fold_seats",
    description="Hold'em in which each of 3 to 9 seats, with equal stacks, folds or goes all in, "
    "for chips. It has each push, and each call of one push. Folded cards stay out of the deck, "
    "and any number may be all in. Three seats are exact.",
    rows=sum(decisions_in(*spot) for spot in SPOTS) * HOLDEM.hands,
    key=("seats", "stack", "big_blind_ante", "decision", "hand"),
    columns=(
        integer("seats", "The players at the table: 3 to 9.", min(_SEATS), max(_SEATS)),
        real(
            "stack",
            "Each stack in big blinds, before blinds and ante: 2 to 10, 12, 15 or 20.",
            low=min(_STACKS),
            high=max(_STACKS),
        ),
        real(
            "big_blind_ante",
            "What the big blind antes, in big blinds: 0 or 1. With a stack of 2, an ante leaves it "
            "all in, with no decision.",
        ),
        text(
            "decision",
            "Such as `co_push` or `bb_call_co`. From the end the seats are `bb`, `sb`, `btn`, "
            "`co`, `hj` and `lj`. Any before those are `utg`, `utg1` and `utg2`, from the first.",
        ),
        *shared.hand_key(HOLDEM),
        real("frequency", "How often the hand goes all in, 0..1."),
        real("gain", "The big blinds that it expects all in, less those by folding.", -inf, inf),
        real(
            "gain_std_error",
            "Standard error of `gain`, for a typical hand at this decision. 0 for three seats.",
            high=inf,
        ),
        real(
            "exploitability",
            "The most big blinds that a seat of this table gains by a best response. From four "
            "seats it is measured on fresh deals, whose luck only adds to it.",
            high=inf,
        ),
    ),
    stage=_build,
    cost=Cost(240, 3),
    invariants=(
        named_alike("holdem_push_fold_seats", "holdem_combos"),
        Invariant(
            "a hand that gains or loses over 0.002 big blinds is not mixed",
            """FROM holdem_push_fold_seats
               WHERE (gain > 0.002 AND frequency < 1) OR (gain < -0.002 AND frequency > 0)""",
        ),
        Invariant(
            "aces always go all in, and only three seats are exact",
            """FROM holdem_push_fold_seats
               WHERE (hand = 'AA' AND frequency < 1) OR (seats = 3) != (gain_std_error = 0)""",
        ),
    ),
    game=HOLDEM,
    inputs=("holdem_combos", "holdem_three_way"),
    simulated=True,
    storage=Storage(extra=True),
)
