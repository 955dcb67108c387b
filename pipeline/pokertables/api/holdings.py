"""The first player's equity by what is held: each combo, each feature, or the final category."""

from collections.abc import Sized
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pokertables.engines.breakdowns import best_first
from pokertables.engines.choice import outcomes_of
from pokertables.engines.columns import figure_columns, known, rows_of
from pokertables.engines.holdings import each_category, each_feature
from pokertables.engines.question import Question, Work, read_question, takes_fields_of
from pokertables.engines.task import Outcomes, Wanted
from pokertables.errors import PokerTablesError
from pokertables.phrases import method_of
from pokertables.ranges.range import Range
from pokertables.ranges.writing import MAX_LISTED, combo_columns
from pokertables.reading.features import refuse_different_boards
from pokertables.reading.ranges import as_range
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules.cards import STREETS, spelled
from pokertables.rules.features import features_of


class ComboEquity(NamedTuple):
    combo: str
    hand: str
    # As the range gives it.
    weight: float
    equity: Chance
    std_error: StdError
    method: str


class FeatureEquity(NamedTuple):
    """`share` is of the deals, so it allows for the opponents' cards. With none, there is no
    `equity`."""

    kind: str
    feature: str
    share: Chance
    equity: Chance | None
    std_error: StdError | None
    method: str
    share_std_error: StdError


class CategoryEquity(NamedTuple):
    """The figures hold when the category comes. One player alone has only its `probability`."""

    category: str
    probability: Chance
    win: Chance | None
    tie: Chance | None
    equity: Chance | None
    std_error: StdError | None
    method: str
    probability_std_error: StdError
    win_std_error: StdError | None
    tie_std_error: StdError | None


@takes_fields_of(Question)
def equity_by_combo(question: Question) -> Rows[ComboEquity]:
    """The equity of each live combo in the first player's range, best first."""
    task, workers, notes = read_question(question)
    if (combos := task.spot.combos(0)) > MAX_LISTED:
        raise PokerTablesError(
            f"The first player has {combos:,} combos, and the limit is {MAX_LISTED:,}. Narrow the "
            "range, or ask by hand."
        )
    spot = task.spot.listed(1)
    task = task._replace(spot=spot, grouped_by=np.arange(combos), wanted=Wanted.EQUITIES)
    found = outcomes_of(task, workers)
    order, ids = best_first(found), spot.players[0].combo_ids
    # A spot keeps only the ratios of the weights.
    typed = as_range(next(iter(question.players)), spot.game, question.notation, question.tables)
    live = Range(spot.game, ids, typed.combo_weights[np.searchsorted(typed.combo_ids, ids)])
    columns = figure_columns(found.figures[order, 0], found.errors[order, 0])
    for name, cells in zip(("combo", "hand", "weight"), combo_columns(live)[1:], strict=True):
        columns[name] = [cells[place] for place in order.tolist()]
    return rows_of(ComboEquity, columns, notes + found.notes)


@takes_fields_of(Question)
def equity_by_feature(question: Question) -> Rows[FeatureEquity]:
    """For each row of `hits` on the first player's range: its share, and its equity.

    With no board, for two players, it is by what the range flops, over every flop.
    """
    task, workers, notes = _on_one_board(question, "equity by feature")
    board = task.spot.board
    kinds = features_of(task.spot.game, len(board) or STREETS["flop"])
    found = each_feature(task, list(kinds), workers)
    columns = _columns(found, "share") | {"feature": list(kinds), "kind": list(kinds.values())}
    when = f"holds on {spelled(board)}" if board else "flops"
    note = f"By what the first player {when}. A combo is in one category; the other rows overlap."
    return rows_of(FeatureEquity, columns, (*notes, *found.notes, note))


@takes_fields_of(Question)
def equity_by_category(question: Question) -> Rows[CategoryEquity]:
    """Each category that the first player can make by the river, best first: how often it comes,
    and the equity then. One player alone gets the probabilities."""
    players = question.players
    alone = isinstance(players, Sized) and len(players) == 1
    alone &= not isinstance(players, str | Range)
    question = replace(question, players=[*players, "random"] if alone else players)
    task, workers, notes = _on_one_board(question, "equity by category")
    found = each_category(task, alone, workers)
    found = found._replace(figures=found.figures * np.nan) if alone else found
    columns = _columns(found, "probability") | {"category": [*task.spot.game.order.categories]}
    rows = rows_of(CategoryEquity, columns, notes + found.notes)
    return replace(rows, items=[row for row in rows[::-1] if row.probability])


def _on_one_board(question: Question, asked: str) -> Work:
    """Two runs of a board are alike, so one stands for both."""
    task, workers, notes = read_question(question)
    refuse_different_boards(task.spot, asked)
    if task.spot.board2 is not None:
        notes += ("The figures are those of each run, for its half of the pot.",)
    return Work(task._replace(spot=task.spot.each_board[0]), workers, notes)


def _columns(found: Outcomes, chance: str) -> dict[str, list[object]]:
    """`chance` names the column for each group's share of the deals."""
    assert found.frequency is not None and found.frequency_errors is not None
    figures = found.figures[:, 0]
    errors = np.where(np.isnan(figures), np.nan, found.errors[:, 0])
    return figure_columns(figures, errors) | {
        chance: known(found.frequency),
        f"{chance}_std_error": known(found.frequency_errors),
        "method": [method_of(found.trials)] * len(figures),
    }
