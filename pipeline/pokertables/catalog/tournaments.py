"""Three-way matchups, and push or fold."""

from itertools import permutations
from math import comb, inf
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import differs, named_alike
from pokertables.catalog.push_fold_seats import PUSH_FOLD_SEATS
from pokertables.catalog.schema import Cost, Invariant, Storage, Table, integer, real, text
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.finishing_orders import ORDERS, PLACES, Order, winners
from pokertables.rules.games import HOLDEM

if TYPE_CHECKING:
    from collections.abc import Callable

    import polars as pl

    from pokertables.stages.job import Job

_SEATS = range(3)
THREE_WAY_BOARDS = comb(HOLDEM.deck.size - 3 * HOLDEM.hole_cards, BOARD_CARDS)
_STACKS = tuple(halves / 2 for halves in range(3, 51))
_ANTES = (0, 0.1, 0.125)


def _build_three_way(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.three_way import three_way

    return three_way(job)


def _deals(holds: "Callable[[Order], bool]") -> str:
    """SQL for the deals that end in such an order."""
    return "+".join(name for order, name in zip(ORDERS[3], PLACES, strict=True) if holds(order))


def _wins(seat: int, sharing: int) -> str:
    return _deals(lambda order: order[seat] == 1 and len(winners(order, _SEATS)) == sharing)


def _pots_won(seat: int) -> str:
    return " + ".join(f"({_wins(seat, sharing)}) / {sharing}" for sharing in (1, 2, 3))


def _seated(a: int, b: int, c: int) -> str:
    """The rows as they read with the seats in this order. Equal hands give a row only once."""
    repeats = " OR ".join(
        f"hand{x + 1}_id = hand{y + 1}_id" for x, y in ((a, b), (a, c), (b, c)) if x > y
    )
    return f"""SELECT hand{a + 1}_id AS hand_id, hand{b + 1}_id AS opponent_id,
        {_deals(lambda order: order[a] < order[b])} AS wins,
        {_deals(lambda order: order[a] == order[b])} AS ties,
        {_wins(a, 1)} AS beats_both, combos, equity{a + 1} AS equity
        FROM holdem_three_way WHERE NOT ({repeats or "false"})"""


_EVERY_SEATING = " UNION ALL ".join(_seated(*seats) for seats in permutations(_SEATS))
# The third hands that two combos and a board leave.
_THIRD_HANDS = comb(HOLDEM.deck.size - BOARD_CARDS - 2 * HOLDEM.hole_cards, HOLDEM.hole_cards)

_THREE_WAY_INVARIANTS = (
    Invariant(
        "hands ascend, the orders add up to all deals, and they give the equities",
        f"""FROM holdem_three_way WHERE hand2_id NOT BETWEEN hand1_id AND hand3_id
            OR {"+".join(PLACES)} != combos * {THREE_WAY_BOARDS} OR """
        + " OR ".join(
            differs(f"equity{seat + 1}", f"({_pots_won(seat)}) / combos / {THREE_WAY_BOARDS}")
            for seat in _SEATS
        ),
    ),
    Invariant(
        "hands are numbered and named as in holdem_combos",
        " UNION ALL ".join(
            f"""FROM (SELECT DISTINCT hand{n}_id AS hand_id, hand{n} AS hand FROM holdem_three_way)
                ANTI JOIN holdem_combos USING (hand_id, hand)"""
            for n in (1, 2, 3)
        ),
        compared_with=("holdem_combos",),
    ),
    Invariant(
        f"summed over a third hand, results are {_THIRD_HANDS} times those in holdem_matchups",
        f"""FROM (SELECT hand_id, opponent_id, sum(wins) AS wins, sum(ties) AS ties
                  FROM ({_EVERY_SEATING}) GROUP BY ALL) AS summed
            FULL JOIN holdem_matchups AS two USING (hand_id, opponent_id)
            WHERE (summed.wins, summed.ties)
                IS DISTINCT FROM ({_THIRD_HANDS} * two.wins, {_THIRD_HANDS} * two.ties)""",
        compared_with=("holdem_matchups",),
    ),
    Invariant(
        "summed over two hands, results are those against two opponents in holdem_multiway",
        f"""SELECT hand_id FROM ({_EVERY_SEATING}) AS three
            JOIN (FROM holdem_multiway WHERE opponents = 2) AS summed USING (hand_id)
            GROUP BY hand_id, summed.win, summed.equity
            HAVING {differs("summed.win", f"sum(beats_both) / sum(combos) / {THREE_WAY_BOARDS}")}
                OR {differs("summed.equity", "fsum(three.equity * combos) / sum(combos)")}""",
        compared_with=("holdem_multiway",),
    ),
)


def _order_in_words(order: Order) -> str:
    def hands(place: int) -> str:
        return " = ".join(f"`hand{seat + 1}`" for seat in _SEATS if order[seat] == place)

    return f"Deals that end {' > '.join(map(hands, sorted(set(order))))}."


_THREE_WAY = Table(
    name="holdem_three_way",
    description="Every three Hold'em hands that can be dealt together, once, in the order of their "
    f"ids. The `places` columns count `combos` times {THREE_WAY_BOARDS:,} deals by how they end: "
    "digit k is the place of hand k. The macro `three_way` takes hands in any order.",
    # Of the triples, 325 need more than four cards of a rank, or than its suits allow.
    rows=comb(HOLDEM.hands + 2, 3) - 325,
    key=("hand1_id", "hand2_id", "hand3_id"),
    columns=(
        *(integer(f"hand{n}_id", f"The `hand_id` of hand {n}.") for n in (1, 2, 3)),
        *(text(f"hand{n}", f"Hand {n}, such as `AKs`.") for n in (1, 2, 3)),
        integer("combos", "The ways to deal these hands to three seats.", low=1),
        *map(integer, PLACES, map(_order_in_words, ORDERS[3])),
        *(real(f"equity{n}", f"Hand {n}'s average share of the pot, 0..1.") for n in (1, 2, 3)),
    ),
    stage=_build_three_way,
    cost=Cost(30, 50),
    invariants=_THREE_WAY_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_combos",),
    storage=Storage(extra=True),
)


def _build_push_fold(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.push_fold import push_fold

    return push_fold(job, _STACKS, _ANTES)


_PUSH_FOLD_INVARIANTS = (
    named_alike("holdem_push_fold", "holdem_combos"),
    Invariant(
        "gains follow from the other player's frequencies and holdem_matchups",
        """WITH against AS (
                SELECT stack, ante, decision = 'sb_push' AS calling, m.hand_id,
                    sum(combo_pairs) AS dealt, sum(combo_pairs * frequency) AS met,
                    sum(combo_pairs * frequency * (2 * equity - 1)) * stack AS won
                FROM holdem_push_fold other JOIN holdem_matchups m ON opponent_id = other.hand_id
                GROUP BY stack, ante, decision, m.hand_id
            )
            FROM holdem_push_fold JOIN against USING (stack, ante, hand_id)
            WHERE calling = (decision = 'bb_call_sb') AND abs(gain - CASE
                WHEN calling THEN won / met + 1 + ante
                ELSE (won + (dealt - met) * (1 + ante)) / dealt + 0.5 + ante END) > 1e-9""",
        compared_with=("holdem_matchups",),
        costly=True,
    ),
    Invariant(
        "a best response gains under 0.0001 big blinds",
        """SELECT 1 FROM holdem_push_fold JOIN holdem_combos USING (hand_id)
           GROUP BY stack, ante, decision
           HAVING avg(greatest(gain, 0) - frequency * gain) > 1e-4""",
        compared_with=("holdem_combos",),
    ),
)

_PUSH_FOLD = Table(
    name="holdem_push_fold",
    description="Heads-up Hold'em in which the small blind goes all in or folds, and the big blind "
    "calls or folds. Both play for chips. At each stack, neither can gain 0.0001 big blinds by "
    "playing otherwise.",
    rows=len(_STACKS) * len(_ANTES) * 2 * HOLDEM.hands,
    key=("stack", "ante", "decision", "hand"),
    columns=(
        real(
            "stack",
            "The shorter stack in big blinds, before blinds and antes: 1.5 to 25, by halves.",
            low=min(_STACKS),
            high=max(_STACKS),
        ),
        real("ante", "What each player antes, in big blinds: 0, 0.1 or 0.125."),
        text("decision", "`sb_push`, or `bb_call_sb`."),
        *shared.hand_key(HOLDEM),
        real("frequency", "How often the hand goes all in, 0..1."),
        real("gain", "The big blinds that it expects all in, less those by folding.", -inf, inf),
    ),
    stage=_build_push_fold,
    cost=Cost(2, 0.4),
    invariants=_PUSH_FOLD_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_matchups",),
)

TABLES = (_PUSH_FOLD, _THREE_WAY, PUSH_FOLD_SEATS)
