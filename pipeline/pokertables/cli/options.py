"""Options that several commands share."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pokertables.errors import PokerTablesError
from pokertables.games import GAMES, Game


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


Tables = Annotated[
    Path | None,
    typer.Option(
        "--tables", metavar="DIR", help="The tables' folder. Else POKERTABLES_DIR, else ./tables."
    ),
]
RowFormat = Annotated[
    Format | None,
    typer.Option("--format", "-f", case_sensitive=False, help="How to print rows. Default: table."),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write a .csv, .json, .md, .parquet or .xlsx file."
    ),
]
GameName = Annotated[str, typer.Option("--game", "-g", metavar="GAME", help="holdem or omaha.")]
Opponents = Annotated[int, typer.Option(metavar="N", help="Opponents, each with random cards.")]
Dead = Annotated[
    list[str] | None,
    typer.Option("--dead", metavar="CARDS", help="Cards known to be elsewhere: AhKh."),
]
Threads = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=1024, help="Threads. Default: all cores.")
]
MAX_SEED = 2**53

_OTHER_NAMES = {"nlhe": "holdem", "nlh": "holdem", "texasholdem": "holdem", "plo": "omaha"}


def thread_count(given: int | None) -> int:
    if given:
        return given
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def find_game(name: str) -> Game:
    spelled = "".join(filter(str.isalnum, name.lower()))
    if game := GAMES.get(_OTHER_NAMES.get(spelled, spelled)):
        return game
    raise PokerTablesError(f"There is no game '{name}'. Write --game holdem or --game omaha.")


def check_opponents(game: Game, opponents: int) -> None:
    if not 1 <= opponents <= game.max_opponents:
        raise PokerTablesError(
            f"{game.title} tables have 1 to {game.max_opponents} opponents, not '{opponents}'. "
            "Write, say, --opponents 5."
        )
