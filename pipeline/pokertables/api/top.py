"""Hands in order of equity."""

from typing import NamedTuple

import numpy as np

from pokertables.built.rankings import (
    against_random,
    hands_table,
    low_chances,
    method_note,
    open_for,
    top_share,
)
from pokertables.engines.breakdowns import RankedHands, ranked_hands
from pokertables.engines.task import Task
from pokertables.errors import PokerTablesError
from pokertables.phrases import method_used
from pokertables.ranges.by_hand import held_hands
from pokertables.ranges.combo_sets import Ids, hand_names
from pokertables.reading.game import Player, game_of, note_on_game
from pokertables.reading.ranges import as_range, range_label, reading_of
from pokertables.reading.settings import flag, whole_number, workers_for
from pokertables.reading.spots import read_spot
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules.accuracy import exact_opponents
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.games import OMAHA
from pokertables.rules.pot import EQUITY, HIGH_WIN
from pokertables.store.folder import Folder


class RankedHand(NamedTuple):
    equity_rank: int
    hand: str
    # An example. None against a range, which may treat a hand's combos differently.
    combo: str | None
    combos: int
    # In hi-lo, a scoop.
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    # The share of combos with this equity or more.
    top_share: Chance
    # None, except in hi-lo against one random hand.
    low_win: Chance | None = None
    low_tie: Chance | None = None
    # None from a table that an older release built.
    win_std_error: StdError | None = None
    tie_std_error: StdError | None = None


def top(
    within: Player | None = None,
    game: str | Game | None = None,
    opponents: int = 1,
    against: Player | None = None,
    worst: bool = False,
    limit: int | None = 20,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[RankedHand]:
    """The best hands against random `opponents`, or heads-up `against` a range.

    `within` shows only a range's hands, with their ranks among all. A `limit` of 0 or None is none.
    """
    given = [each for each in (within, against) if each is not None]
    rules = game_of(given, game, notation)
    most = None if limit is None else whole_number("limit", limit, 0, 10**18) or None
    worst = flag("worst", worst)
    notes, held = [*note_on_game(rules, game, given)], None
    if within is not None:
        held = as_range(within, rules, notation, tables)
        notes += reading_of(held, within)
    if against is None:
        shown = None if held is None else held_hands(held)[0]
        rows = _against_random(rules, opponents, shown, worst, most, tables)
        is_simulated = opponents > exact_opponents(rules)
        notes.append(method_note(rules, opponents))
    elif whole_number("opponents", opponents, 1, MAX_PLAYERS - 1) != 1:
        raise PokerTablesError("Give --opponents or --against, not both: a range is one opponent.")
    else:
        opposing = as_range(against, rules, notation, tables)
        # In the other games every hand takes many seconds, where a few take one.
        alone = held if rules.hole_cards > 2 and rules != OMAHA else None
        spot, _ = read_spot(
            ["*" if alone is None else alone, opposing], "", "", rules, None, tables
        )
        # A hand's rank among all needs the equity of each that is ahead of it.
        task = Task(spot, tables, leaders=most if held is alone else None, worst=worst)
        ranking = ranked_hands(task, workers_for("Ranking the hands", None))
        places = np.arange(len(ranking.hand_ids))
        if held is not None:
            places = places[np.isin(ranking.hand_ids, held_hands(held)[0])]
        rows = _rows(rules, ranking, places[:: -1 if worst else 1][:most])
        is_simulated = bool(ranking.std_error.any())
        notes += [] if alone is None else ["The ranks and shares are among these hands alone."]
        notes += reading_of(opposing, against)
        method = method_used(is_simulated)
        notes.append(f"Against {range_label(against)}, with card removal: {method}.")
    if is_simulated:
        notes.append("The order of hands within two errors of each other is uncertain.")
    return Rows(RankedHand, rows[:most], tuple(dict.fromkeys(notes)))


def _against_random(
    game: Game, opponents: int, shown: Ids | None, worst: bool, most: int | None, tables: Folder
) -> list[RankedHand]:
    """Only the rows that are shown become Python's: six cards have nearly a million."""
    database = open_for(game, tables)
    hands, results = hands_table(database, game), against_random(game, opponents)
    rows = database.typed_rows(
        RankedHand,
        f"""SELECT * EXCLUDE hand_id FROM (
                SELECT hand_id, r.equity_rank, hand, combo, combos, r.win, r.tie, r.equity,
                    std_error, {"top_share" if opponents == 1 else top_share(game)},
                    {", ".join(low_chances(game, opponents))}, win_std_error, tie_std_error
                FROM {hands} JOIN {results} r USING (hand)
            ) WHERE {shown is None} OR hand_id IN (SELECT unnest($ids::BIGINT[]))
            ORDER BY equity_rank {"DESC" if worst else ""} LIMIT {most or game.hands}""",
        # As text, which DuckDB takes far sooner than a list.
        ids=str([] if shown is None else shown.tolist()),
    )
    return list(rows)


def _rows(game: Game, ranking: RankedHands, places: Ids) -> list[RankedHand]:
    falling, as_good = -ranking.figures[:, EQUITY], np.cumsum(ranking.combos)
    last_equal = np.searchsorted(falling, falling[places], side="right") - 1
    columns = (
        ranking.combos[places],
        *ranking.figures[places, :HIGH_WIN].T,
        ranking.std_error[places],
        as_good[last_equal] / as_good[-1],
        *np.full((2, len(places)), None),
        *ranking.errors[places, :EQUITY].T,
    )
    names = hand_names(game, ranking.hand_ids[places])
    rows = zip((places + 1).tolist(), names, *(column.tolist() for column in columns), strict=True)
    return [RankedHand(rank, name, None, *figures) for rank, name, *figures in rows]
