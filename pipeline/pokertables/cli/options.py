"""Options that several commands share."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pokertables.api.work import MAX_SEED as MAX_SEED
from pokertables.rules.games import GAMES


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
GameName = Annotated[str, typer.Option("--game", "-g", metavar="GAME", help=f"{', '.join(GAMES)}.")]
Opponents = Annotated[int, typer.Option(metavar="N", help="Opponents, each with random cards.")]
Dead = Annotated[
    list[str] | None,
    typer.Option("--dead", metavar="CARDS", help="Cards known to be elsewhere: AhKh."),
]
Threads = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=1024, help="Threads. Default: all cores.")
]
Notation = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Read ranges in ProPokerTools' language with: ppt."),
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, max=MAX_SEED, help="The seed.")]


def thread_count(given: int | None) -> int:
    if given:
        return given
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
