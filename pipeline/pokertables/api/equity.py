"""All-in equity in any spot: for each player, for each hand of a range, or for each next card.

A player is a hand, a range or `random`, as text or a `Range`. Without `game`, hands or patterns of
four cards or more make it that Omaha, and otherwise it is Hold'em.
"""

from dataclasses import dataclass
from math import isnan
from operator import is_not
from typing import Any, NamedTuple

from pokertables.engines.breakdowns import ranked_cards, ranked_hands
from pokertables.engines.choice import outcomes_of
from pokertables.engines.columns import figure_columns, known, rows_of
from pokertables.engines.question import Question, QuestionWithChips, read_question, takes_fields_of
from pokertables.engines.side_pots import chips_expected
from pokertables.engines.task import Outcomes, Wanted
from pokertables.errors import PokerTablesError
from pokertables.phrases import method_of
from pokertables.ranges.combo_sets import hand_names
from pokertables.reading.chips import read_pots
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules.cards import CARDS
from pokertables.rules.pot import ERRORS, FIGURES

Figures = tuple[float, ...]


@dataclass(frozen=True)
class Equity:
    """Each tuple has an item for each player. `win` is the chance of the whole pot, `tie` of a
    part of it, and `equity` is the mean share."""

    equity: Figures
    win: Figures
    tie: Figures
    # Of `equity`. It is 0 if `method` is `exact`, and never 0 if it is `simulated`.
    std_error: Figures
    method: str
    trials: int
    notes: tuple[str, ...]
    # Only in hi-lo. A player is quartered with a share above nothing, and a quarter at most.
    high_win: Figures | None = None
    high_tie: Figures | None = None
    low_win: Figures | None = None
    low_tie: Figures | None = None
    quartered: Figures | None = None
    # Only with `put_in`: the chips that each expects back, and a bound on their standard error.
    ev: Figures | None = None
    ev_std_error: Figures | None = None
    # 0 where the figure is exact. None where it has none, or a table from before 0.4 lacks it.
    win_std_error: Figures | None = None
    tie_std_error: Figures | None = None
    high_win_std_error: Figures | None = None
    high_tie_std_error: Figures | None = None
    low_win_std_error: Figures | None = None
    low_tie_std_error: Figures | None = None
    quartered_std_error: Figures | None = None


class HandEquity(NamedTuple):
    """The figures and their errors are those of `Equity`, as in `CardEquity`. Two boards have no
    `win`, `tie` or `quartered`."""

    hand: str
    combos: int
    win: Chance | None
    tie: Chance | None
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None
    win_std_error: StdError | None = None
    tie_std_error: StdError | None = None
    high_win_std_error: StdError | None = None
    high_tie_std_error: StdError | None = None
    low_win_std_error: StdError | None = None
    low_tie_std_error: StdError | None = None
    quartered_std_error: StdError | None = None
    # Of the hand's worst and best combo. None where only the hand as a whole was worked out.
    lowest_equity: Chance | None = None
    highest_equity: Chance | None = None


class CardEquity(NamedTuple):
    card: str
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None
    win_std_error: StdError | None = None
    tie_std_error: StdError | None = None
    high_win_std_error: StdError | None = None
    high_tie_std_error: StdError | None = None
    low_win_std_error: StdError | None = None
    low_tie_std_error: StdError | None = None
    quartered_std_error: StdError | None = None


@takes_fields_of(QuestionWithChips)
def equity(question: QuestionWithChips) -> Equity:
    """Each player's equity: exact where that is cheap, else simulated. `trials` simulates.

    With `board2`, or `runs=2` to deal the rest of the board twice, each board takes half of every
    pot. `put_in` has each player's chips, then those of any seats that folded. It adds `.ev`.
    """
    return equity_of(question)


def equity_of(question: QuestionWithChips, first_only: bool = False) -> Equity:
    """The first player's figures alone may be far quicker: a table may have them all."""
    task, workers, notes = read_question(question)
    chips = question.put_in, question.dead_money, question.rake
    is_given = any(map(is_not, chips, (None, 0, 0)))
    if not (pots := read_pots(len(task.spot.players), *chips) if is_given else None):
        task = task._replace(wanted=Wanted.FIRST_PLAYER) if first_only else task
        found = outcomes_of(task, workers)
        return _equity(found, 1 if first_only else None, notes)
    found, expected = chips_expected(task, pots, workers)
    return _equity(found, None, notes, tuple(expected.mean), tuple(expected.std_error))


def _equity(
    found: Outcomes,
    seats: int | None,
    notes: tuple[str, ...],
    ev: Figures | None = None,
    ev_std_error: Figures | None = None,
) -> Equity:
    columns: dict[str, Any] = {}
    for names, values in (FIGURES, found.figures), (ERRORS, found.errors):
        for name, column in zip(names, values[0, :seats].T.tolist(), strict=False):
            columns[name] = None if isnan(sum(column)) else tuple(column)
    method = method_of(max(columns["std_error"] + (ev_std_error or ())))
    return Equity(
        **columns,
        method=method,
        trials=found.trials,
        notes=notes + found.notes,
        ev=ev,
        ev_std_error=ev_std_error,
    )


@takes_fields_of(Question)
def equity_by_hand(question: Question) -> Rows[HandEquity]:
    """The equity of each hand in the first player's range, best first, with its live `combos`."""
    task, workers, notes = read_question(question)
    found = ranked_hands(task, workers)
    columns = figure_columns(found.figures, found.errors) | {
        "hand": hand_names(task.spot.game, found.hand_ids),
        "combos": found.combos.tolist(),
        "lowest_equity": known(found.lowest),
        "highest_equity": known(found.highest),
    }
    return rows_of(HandEquity, columns, notes + found.notes)


@takes_fields_of(Question)
def equity_by_card(question: Question) -> Rows[CardEquity]:
    """The first player's equity after each card that can follow a flop or turn, best first."""
    task, workers, notes = read_question(question)
    if task.spot.board2 is not None:
        raise PokerTablesError(
            "Each of two boards has its own next card, so equity by card is for one board. Ask "
            "for each with the other's cards dead."
        )
    if not task.spot.board or not task.spot.to_come:
        raise PokerTablesError("Equity by the next card needs a board of 3 or 4 cards.")
    cards, figures, errors = ranked_cards(task, workers)
    columns = figure_columns(figures, errors) | {"card": [CARDS[card] for card in cards]}
    return rows_of(CardEquity, columns, notes)
