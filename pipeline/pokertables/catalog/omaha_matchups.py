"""Omaha hands against hands and ranges."""

from collections.abc import Iterable
from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import CHANCES_DIFFER, named_alike
from pokertables.catalog.schema import Cost, Invariant, Storage, Table, integer, text
from pokertables.rules.games import OMAHA

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

STANDARD_RANGES = ("AA", "KK", "QQ", "AA,KK", "5%", "10%", "15%", "20%", "30%", "50%")
_BOARDS = comb(44, 5)
# A part for each two highest ranks. Its size is roughly that of the combos which have them.
_PART_SIZES = tuple(
    (6 if high == second else 16) * comb(4 * second + 2, 2)
    for high in OMAHA.deck.ranks
    for second in range(high + 1)
)


def _build_matchups(job: "Job") -> "Iterable[pl.DataFrame]":
    from pokertables.stages.omaha_matchups import matchups

    return matchups(job, STANDARD_RANGES)


_MATCHUPS_INVARIANTS = (
    Invariant(
        "matchups add up to the results against a random hand",
        f"""FROM (SELECT hand_id, sum(wins) AS wins, sum(ties) AS ties,
                     sum(opponent_combos) * {_BOARDS} AS deals
                  FROM omaha_matchups GROUP BY hand_id)
            ANTI JOIN omaha_hands USING (hand_id, wins, ties, deals)""",
        compared_with=("omaha_hands",),
    ),
    Invariant(
        "one side's wins are the other's losses",
        f"""SELECT 1 FROM (
                SELECT hand_id, opponent_id, combos * m.wins AS wins, combos * m.ties AS ties,
                    combos * (opponent_combos * {_BOARDS} - m.wins - m.ties) AS losses
                FROM omaha_matchups m JOIN omaha_hands USING (hand_id)
            )
            HAVING bit_xor(hash(hand_id, opponent_id, wins, ties, losses))
                != bit_xor(hash(opponent_id, hand_id, losses, ties, wins))""",
        compared_with=("omaha_hands",),
        costly=True,
    ),
)

_MATCHUPS = Table(
    name="omaha_matchups",
    description="One combo of every Omaha hand against every hand, summed over the opposing "
    f"combos, each on {_BOARDS:,} boards. Hands that cannot meet have no row.",
    rows=269_401_405,
    key=("hand_id", "opponent_id"),
    columns=(
        shared.hand_key(OMAHA)[0],
        integer("opponent_id", "The opponent's `hand_id`."),
        integer("opponent_combos", "The opponent's combos that share no card with the hand's one."),
        *shared.RESULTS[:2],
    ),
    stage=_build_matchups,
    cost=Cost(100, 1250),
    invariants=_MATCHUPS_INVARIANTS,
    game=OMAHA,
    inputs=("omaha_hands",),
    storage=Storage(
        extra=True,
        parts=len(_PART_SIZES),
        copied=False,
        part_sizes=_PART_SIZES,
        row_group_rows=491_520,
    ),
)


def _build_vs_ranges(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.omaha_matchups import vs_ranges

    return vs_ranges(job, STANDARD_RANGES, _MATCHUPS.storage.share_of)


_IN_RANGE = """CASE WHEN ends_with(opponent, '%') THEN top_share <= opponent[:-2]::INT / 100
    ELSE regexp_matches(ranks, replace(opponent, ',', '|')) END"""

_VS_RANGES_INVARIANTS = (
    named_alike("omaha_vs_ranges", "omaha_hands"),
    Invariant(
        "results add up to all deals, and give the equity",
        f"""FROM omaha_vs_ranges WHERE deals != opponent_combos * {_BOARDS}
            OR (equity IS NULL) != (deals = 0) OR {CHANCES_DIFFER}""",
    ),
    Invariant(
        "each range meets every combo that it leaves, and breaks even against itself",
        f"""SELECT 1 FROM (
                SELECT r.*, combos, {_IN_RANGE} AS held
                FROM omaha_vs_ranges r JOIN omaha_hands USING (hand_id)
            )
            GROUP BY opponent
            HAVING sum(combos * opponent_combos) != sum(combos) FILTER (held) * {comb(48, 4)}
                OR sum(combos * (wins - losses)) FILTER (held) != 0""",
        compared_with=("omaha_hands",),
    ),
    Invariant(
        "ranks follow the equities",
        """FROM omaha_vs_ranges QUALIFY equity_rank IS DISTINCT FROM CASE WHEN deals > 0 THEN
           row_number() OVER (PARTITION BY opponent ORDER BY equity DESC NULLS LAST, hand_id)
           END""",
    ),
)

_VS_RANGES = Table(
    name="omaha_vs_ranges",
    description="One combo of every Omaha hand against ten standard ranges, exactly. The chances "
    "and the rank are NULL where the hand leaves the range no combo.",
    rows=OMAHA.hands * len(STANDARD_RANGES),
    key=("hand", "opponent"),
    columns=(
        *shared.hand_key(OMAHA),
        text("opponent", f"The range: {', '.join(f'`{name}`' for name in STANDARD_RANGES)}."),
        integer("opponent_combos", "The range's combos that share no card with the hand's one."),
        *shared.RESULTS,
        integer("deals", f"`opponent_combos` times {_BOARDS:,} boards."),
        *shared.CHANCES,
        integer("equity_rank", "1 is best against this range. Equals are ordered by `hand_id`."),
    ),
    stage=_build_vs_ranges,
    counted_with="omaha_matchups",
    cost=Cost(35, 7),
    invariants=_VS_RANGES_INVARIANTS,
    game=OMAHA,
    inputs=("omaha_hands",),
    nullable=("win", "tie", "equity", "equity_rank"),
    storage=Storage(extra=True),
)

TABLES = (_MATCHUPS, _VS_RANGES)
