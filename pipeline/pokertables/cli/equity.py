"""`equity` and `equities`."""

from pathlib import Path
from typing import Annotated

import typer

from pokertables.cli.options import (
    Board,
    Dead,
    GameName,
    Notation,
    Output,
    RowFormat,
    Seed,
    Tables,
    Threads,
)
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rows import Style
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA, find_game

Trials = Annotated[
    int | None, typer.Option(metavar="N", help="Simulate N deals, even if it could be exact.")
]


def equity(
    hero: Annotated[
        str,
        typer.Argument(
            metavar="RANGE", help="A hand, a range or random; @FILE reads a file, - standard input."
        ),
    ],
    others: Annotated[
        list[str] | None,
        typer.Argument(metavar="OPPONENT", help="The same, for each opponent. Default: random."),
    ] = None,
    board: Board = "",
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
    opponents: Annotated[
        int, typer.Option(metavar="N", help="N opponents, each random or with the one range given.")
    ] = 1,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="A row for each of the first player's hands.")
    ] = False,
    by_card: Annotated[
        bool, typer.Option("--by-card", help="The first player's equity after each next card.")
    ] = False,
    trials: Trials = None,
    seed: Seed = 0,
    threads: Threads = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """All-in equity of 2 to 10 players, on any board.

    \b
    Example:
      pokertables equity "QQ+,AKs" "15%"
      pokertables equity AsKs "TT+,AQ" random --board Qs9s4d
      pokertables equity AAKKds --game omaha --opponents 5
    """
    from pokertables.api import equity as api
    from pokertables.cli.players import is_random, read_players, seated
    from pokertables.cli.render import equity as render

    if by_hand and by_card:
        raise PokerTablesError("Give --by-hand or --by-card, not both.")
    destination, game = Destination(format, output), find_game(game_name)
    arguments, dead = seated([hero, *(others or [])], opponents), " ".join(dead_cards or [])
    players = read_players(arguments, game, notation, tables)
    spot = players.ranges, board, dead, game.name, trials, seed, threads, None, tables
    # Plain preflop questions are about the first player alone, and have their own columns.
    faces_random = is_random(arguments[1]) and len(arguments) == opponents + 1
    is_plain = not (board or dead or trials) and _is_tabled(game, len(arguments) - 1, faces_random)

    if by_card:
        render.send_each(destination, api.equity_by_card(*spot), players.notes)
    elif is_plain:
        rows = (
            api.equity_by_hand(*spot)
            if by_hand
            else [api.first_players_equity(players.ranges, game.name, seed, threads, tables)]
        )
        render.send_preflop(destination, rows, players, by_hand, faces_random)
    elif by_hand:
        render.send_each(destination, api.equity_by_hand(*spot), players.notes)
    else:
        render.send_players(destination, api.equity(*spot), players)


def _is_tabled(game: Game, opponents: int, random: bool) -> bool:
    if random:
        return game in (HOLDEM, OMAHA) and opponents <= max_opponents(game)
    return game == HOLDEM and opponents == 1


def equities(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="CSV or Parquet, with player1, player2.. and if you like board, dead, game, "
            "put_in1.. and dead_money.",
        ),
    ],
    game_name: Annotated[
        str | None,
        typer.Option("--game", "-g", metavar="GAME", help="For rows that name no game."),
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Equity and all-in EV for each row of a file of spots.

    \b
    Example, for a file of your own:
      pokertables equities allins.csv --output priced.xlsx
    """
    from pokertables.api.equities import price_sheet
    from pokertables.reading.spot_files import read_spots

    destination = Destination(format, output)
    sheet = read_spots(file)
    priced = price_sheet(sheet, threads, game_name, seed, notation, tables)
    added = priced.columns[sheet.frame.width :]
    styles = {name: Style.PERCENT for name in added if name.startswith("equity")}
    failed = priced["error"].count()
    note = f"Priced {priced.height - failed:,} of {counted(priced.height, 'row')}."
    note += f" {failed:,} failed: see the column error." if failed else ""
    destination.send_frame(priced, [note], styles | {"std_error": Style.STD_ERROR})


COMMANDS = (equity, equities)
