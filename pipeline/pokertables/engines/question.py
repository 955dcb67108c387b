"""A question about a spot, as one value. Python and the terminal both pass it, so a new option is
a new field here, and the flag that fills it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import wraps
from inspect import signature
from typing import Any, NamedTuple, ParamSpec, TypeVar

from pokertables.engines.task import Task
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.reading.chips import Amount
from pokertables.reading.features import first_player_having
from pokertables.reading.game import Player
from pokertables.reading.settings import read_seed, read_trials, workers_for
from pokertables.reading.spots import read_spot
from pokertables.store.folder import Folder


@dataclass
class Question:
    """As it was typed: nothing has been checked."""

    players: Iterable[Player]
    board: str | None = ""
    dead: str | None = ""
    game: str | None = None
    trials: int | None = None
    seed: int = 0
    threads: int | None = None
    notation: str | None = None
    tables: Folder = None
    _: KW_ONLY
    board2: str | None = None
    runs: int = 1
    # Features of `hits`, all of which the first player has.
    having: str | Iterable[str] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.players, Iterator):
            self.players = list(self.players)


@dataclass
class QuestionWithChips(Question):
    _: KW_ONLY
    put_in: Iterable[Amount] | None = None
    dead_money: Amount = 0
    rake: Amount = 0


Fields = ParamSpec("Fields")
Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


def takes_fields_of(
    question: Callable[Fields, Asked],
) -> Callable[[Callable[[Asked], Answer]], Callable[Fields, Answer]]:
    """Turns a function of a question into a public one, whose parameters are its fields."""

    def publish(answer: Callable[[Asked], Answer]) -> Callable[Fields, Answer]:
        @wraps(answer)
        def public(*arguments: Fields.args, **keywords: Fields.kwargs) -> Answer:
            return answer(question(*arguments, **keywords))

        # For `help` and for editors.
        described: Any = public
        fields, returned = signature(question), answer.__annotations__["return"]
        described.__signature__ = fields.replace(return_annotation=returned)
        hints = {name: field.annotation for name, field in fields.parameters.items()}
        public.__annotations__ = hints | {"return": returned}
        return public

    return publish


class Work(NamedTuple):
    task: Task
    workers: Workers
    # On how the question was read.
    notes: tuple[str, ...]


def read_question(question: Question) -> Work:
    workers = workers_for("Working out the equity", question.threads)
    seed = read_seed(question.seed)
    trials = None if question.trials is None else read_trials(question.trials)
    spot, notes = read_spot(
        question.players,
        question.board,
        question.dead,
        question.game,
        question.notation,
        question.tables,
        board2=question.board2,
        runs=question.runs,
    )
    is_unfinished = any(board.to_come for board in spot.each_board)
    if question.runs != 1 and spot.board2 not in (None, spot.board) and is_unfinished:
        raise PokerTablesError(
            "Two boards that are each run twice would be four. Give a second board or two runs, "
            "not both: the equity is the same, but the chance to scoop is not."
        )
    if question.having is not None:
        spot, kept = first_player_having(spot, question.having)
        notes += kept
    return Work(Task(spot, question.tables, seed, trials), workers, notes)
