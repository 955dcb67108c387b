"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from pokertables.cli.render.formats import BY_SUFFIX
from pokertables.cli.render.formats import Format as Format
from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.settings import MAX_SEED, MAX_THREADS
from pokertables.rules.games import GAMES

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
    typer.Option("--output", "-o", metavar="FILE", help=f"Write a file: {', '.join(BY_SUFFIX)}."),
]
GameName = Annotated[
    str | None,
    typer.Option(
        "--game", "-g", metavar="GAME", help=f"{', '.join(GAMES)}. Default: by the number of cards."
    ),
]
Opponents = Annotated[int, typer.Option(metavar="N", help="Opponents, each with random cards.")]
Board = Annotated[
    str,
    typer.Option(
        "--board", "--flop", metavar="CARDS", help="Three to five cards: Ks7h2d, or K72r."
    ),
]
OneOrTwoBoards = Annotated[
    list[str] | None,
    typer.Option(
        "--board",
        "--flop",
        metavar="CARDS",
        help="Three to five cards: Ks7h2d, or K72r. Given twice, each board takes half the pot.",
    ),
]
Dead = Annotated[
    list[str] | None,
    typer.Option("--dead", metavar="CARDS", help="Cards known to be elsewhere: AhKh."),
]
Threads = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=MAX_THREADS, help="Threads. Default: all cores."),
]
Notation = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Read ranges in ProPokerTools' language with: ppt."),
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, max=MAX_SEED, help="The seed.")]


def two_boards(boards: list[str] | None) -> tuple[str, str | None]:
    first, *others = boards or [""]
    if len(others) > 1:
        raise PokerTablesError(
            f"A pot has one board or two, and --board is given {1 + len(others)} times."
        )
    return first, others[0] if others else None


def assignments(settings: list[str] | None, example: str) -> dict[str, str]:
    """Each setting is NAME=VALUE."""
    values: dict[str, str] = {}
    for setting in settings or []:
        name, is_assignment, value = setting.partition("=")
        if not is_assignment:
            raise PokerTablesError(f"{quoted(setting)} is not NAME=VALUE, as in {example}.")
        if name in values:
            raise PokerTablesError(f"{quoted(setting)} gives {name} a second value. Give it one.")
        values[name] = value
    return values
