"""Heads-up matchups in the games with two hole cards."""

from math import comb
from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.claims import CHANCES_DIFFER, differs
from pokertables.catalog.schema import Cost, Invariant, Storage, Table, integer, text
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, SHORT_DECK

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _boards(game: Game) -> int:
    """Boards that two combos can meet."""
    return comb(game.deck.size - 2 * game.hole_cards, BOARD_CARDS)


def _build_combo_matchups(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.matchups import combo_matchups

    return combo_matchups(job)


_COMBO_MATCHUPS_INVARIANTS = (
    Invariant(
        "results add up to all boards, and give the equity",
        f"""FROM holdem_combo_matchups WHERE wins + ties + losses != {_boards(HOLDEM)}
            OR {differs("equity", f"(wins + ties / 2) / {_boards(HOLDEM)}")}""",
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
        compared_with=("holdem_combos", "holdem_hands"),
    ),
)

_COMBO_MATCHUPS = Table(
    name="holdem_combo_matchups",
    description="Every Hold'em combo against every other that shares no card with it, over all "
    f"{_boards(HOLDEM):,} boards. Each pair is listed both ways round.",
    rows=HOLDEM.combos * comb(HOLDEM.deck.size - 2, 2),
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
    cost=Cost(3, 14),
    invariants=_COMBO_MATCHUPS_INVARIANTS,
    game=HOLDEM,
    inputs=("holdem_combos",),
)


def _build_matchups(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.matchups import matchups

    return matchups(job)


def _matchups_invariants(game: Game) -> tuple[Invariant, ...]:
    matchups, hands = f"{game.name}_matchups", f"{game.name}_hands"
    return (
        Invariant(
            "results add up to all deals, and give the equity",
            f"FROM {matchups} WHERE deals != combo_pairs * {_boards(game)} OR {CHANCES_DIFFER}",
        ),
        Invariant(
            "one side's wins are the other's losses",
            f"""FROM {matchups} a ANTI JOIN {matchups} b
                ON a.hand = b.opponent AND a.opponent = b.hand AND a.wins = b.losses""",
        ),
        Invariant(
            "matchups add up to the results against a random hand",
            f"""SELECT hand FROM {matchups} m JOIN {hands} h USING (hand)
                GROUP BY hand, combos, h.wins, h.ties
                HAVING sum(m.wins) != combos * h.wins OR sum(m.ties) != combos * h.ties""",
            compared_with=(hands,),
        ),
    )


def _matchups(game: Game, cost: Cost, inputs: tuple[str, ...], extra: bool = False) -> Table:
    return Table(
        name=f"{game.name}_matchups",
        description=f"Every {game.title} hand against every hand, summed over their pairs of "
        "combos.",
        rows=game.hands**2,
        key=("hand", "opponent"),
        columns=(
            *shared.hand_key(game),
            integer("opponent_id", "The opponent's `hand_id`."),
            text("opponent", "The opponent's hand."),
            integer("combo_pairs", "Pairs of combos, one of each hand, that share no card."),
            *shared.RESULTS,
            integer("deals", f"`combo_pairs` times {_boards(game):,} boards."),
            *shared.CHANCES,
        ),
        stage=_build_matchups,
        cost=cost,
        invariants=_matchups_invariants(game),
        game=game,
        inputs=inputs,
        storage=Storage(extra=extra),
    )


TABLES = (
    _COMBO_MATCHUPS,
    _matchups(HOLDEM, Cost(0.4, 1.1), ("holdem_combos", "holdem_combo_matchups")),
    _matchups(SHORT_DECK, Cost(2, 0.3), ("short_deck_combos",), extra=True),
)
