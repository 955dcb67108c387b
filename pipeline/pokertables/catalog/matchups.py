"""Heads-up matchups in the games with two hole cards."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import CHANCES_DIFFER, differs
from pokertables.catalog.schema import Cost, Invariant, Table, integer, text
from pokertables.rules.games import HOLDEM

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

_BOARDS = comb(48, 5)


def _build_combo_matchups(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.matchups import combo_matchups

    return combo_matchups(job)


_COMBO_MATCHUPS_INVARIANTS = (
    Invariant(
        "results add up to all boards, and give the equity",
        f"""FROM holdem_combo_matchups WHERE wins + ties + losses != {_BOARDS}
            OR {differs("equity", f"(wins + ties / 2) / {_BOARDS}")}""",
    ),
    Invariant(
        "one side's wins are the other's losses",
        """SELECT 1 FROM holdem_combo_matchups HAVING
           bit_xor(hash(combo_id, opponent_combo_id, wins, losses))
           != bit_xor(hash(opponent_combo_id, combo_id, losses, wins))""",
    ),
    Invariant(
        "matchups add up to the results against a random hand",
        """FROM (SELECT combo_id, sum(wins) AS wins, sum(ties) AS ties
                 FROM holdem_combo_matchups GROUP BY combo_id)
           JOIN holdem_combos USING (combo_id) ANTI JOIN holdem_hands USING (hand, wins, ties)""",
        compared_with=(
            "holdem_combos",
            "holdem_hands",
        ),
    ),
)

_COMBO_MATCHUPS = Table(
    name="holdem_combo_matchups",
    description="Every Hold'em combo against every other that shares no card with it, over all "
    "1,712,304 boards. Each pair is listed both ways round.",
    rows=1326 * 1225,
    key=("combo_id", "opponent_combo_id"),
    columns=(
        shared.COMBO_ID,
        integer("opponent_combo_id", "The opponent's `combo_id`."),
        shared.COMBO,
        text("opponent_combo", "The opponent's combo."),
        *shared.RESULTS,
        shared.EQUITY,
    ),
    stage=_build_combo_matchups,
    cost=Cost(4, 17),
    invariants=_COMBO_MATCHUPS_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_combos",),
)


def _build_matchups(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.matchups import matchups

    return matchups(job)


_MATCHUPS_INVARIANTS = (
    Invariant(
        "results add up to all deals, and give the equity",
        f"FROM holdem_matchups WHERE deals != combo_pairs * {_BOARDS} OR {CHANCES_DIFFER}",
    ),
    Invariant(
        "one side's wins are the other's losses",
        """FROM holdem_matchups a ANTI JOIN holdem_matchups b
           ON a.hand = b.opponent AND a.opponent = b.hand AND a.wins = b.losses""",
    ),
    Invariant(
        "matchups add up to the results against a random hand",
        """SELECT hand FROM holdem_matchups m JOIN holdem_hands h USING (hand)
           GROUP BY hand, combos, h.wins, h.ties
           HAVING sum(m.wins) != combos * h.wins OR sum(m.ties) != combos * h.ties""",
        compared_with=("holdem_hands",),
    ),
)

_MATCHUPS = Table(
    name="holdem_matchups",
    description="Every Hold'em hand against every hand, summed over their pairs of combos.",
    rows=HOLDEM.hands**2,
    key=("hand", "opponent"),
    columns=(
        *shared.hand_key(HOLDEM),
        integer("opponent_id", "The opponent's `hand_id`."),
        text("opponent", "The opponent's hand."),
        integer("combo_pairs", "Pairs of combos, one of each hand, that share no card."),
        *shared.RESULTS,
        integer("deals", "`combo_pairs` times 1,712,304 boards."),
        *shared.CHANCES,
    ),
    stage=_build_matchups,
    cost=Cost(0.4, 1.1),
    invariants=_MATCHUPS_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_combos", "holdem_combo_matchups"),
)


TABLES = (_COMBO_MATCHUPS, _MATCHUPS)
