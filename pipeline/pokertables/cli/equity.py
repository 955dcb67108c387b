"""`equity` and `equities`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokertables.cli.options import (
    Dead,
    GameName,
    Notation,
    OneOrTwoBoards,
    Output,
    RowFormat,
    Seed,
    Tables,
    Threads,
    amounts_in,
    assignments,
    two_boards,
)
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rows import Style
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.games import HOLDEM, OMAHA

if TYPE_CHECKING:
    from pokertables.cli.players import Players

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
    boards: OneOrTwoBoards = None,
    runs: Annotated[
        int, typer.Option(metavar="N", help="2 deals the rest of the board twice.")
    ] = 1,
    dead_cards: Dead = None,
    game_name: GameName = None,
    opponents: Annotated[
        int, typer.Option(metavar="N", help="N opponents, each random or with the one range given.")
    ] = 1,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="A row for each of the first player's hands.")
    ] = False,
    by_card: Annotated[
        bool, typer.Option("--by-card", help="The first player's equity after each next card.")
    ] = False,
    by_flop: Annotated[
        bool, typer.Option("--by-flop", help="The first of two players' equity on each flop.")
    ] = False,
    price: Annotated[
        str | None,
        typer.Option(metavar="SHARE", help="With --by-flop: how often the equity is this or more."),
    ] = None,
    put_in: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CHIPS",
            help="Each player's chips, then any folded seats': 20,100,100. Adds ev.",
        ),
    ] = None,
    dead_money: Annotated[
        str, typer.Option(metavar="CHIPS", help="Other chips in the main pot.")
    ] = "0",
    rake: Annotated[
        str, typer.Option(metavar="CHIPS", help="Taken from the contested pots.")
    ] = "0",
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
      pokertables equity AAKKds --opponents 5
      pokertables equity AsAh KdKc AdQd --put-in 20,100,100
      pokertables equity AhAd 8s7s --board Kc9d2h --board 6s5s4d
    """
    from pokertables.api import equity as api
    from pokertables.cli.players import read_players, seated
    from pokertables.cli.render import equity as render
    from pokertables.engines.question import Question, QuestionWithChips

    board, board2 = two_boards(boards)
    has_chips = bool(put_in) or (dead_money, rake) != ("0", "0")
    if by_hand + by_card + by_flop + has_chips > 1:
        raise PokerTablesError("Give just one of --by-hand, --by-card, --by-flop and --put-in.")
    if by_flop and (board or board2 or runs != 1 or trials):
        raise PokerTablesError(
            "--by-flop deals every flop once, exactly. Drop --board, --runs and --trials."
        )
    if price is not None and not by_flop:
        raise PokerTablesError("--price sums up the flops, so it needs --by-flop.")
    destination, dead = Destination(format, output), " ".join(dead_cards or [])
    players = read_players(seated([hero, *(others or [])], opponents), game_name, notation, tables)
    question = Question(
        players.ranges,
        board,
        dead,
        None,
        trials,
        seed,
        threads,
        None,
        tables,
        board2=board2,
        runs=runs,
    )
    faces_random = players.is_random(1) and len(players.ranges) == opponents + 1
    is_plain = not (board or dead or trials or has_chips) and runs == 1
    short = is_plain and _has_one_row(players, faces_random)

    if by_flop:
        from pokertables.api.by_flop import equity_by_flop

        flops = equity_by_flop(
            players.ranges, dead=dead, price=price, threads=threads, tables=tables
        )
        destination.send_rows(
            replace(flops, notes=(*dict.fromkeys([*players.notes, *flops.notes]),))
        )
    elif by_hand or by_card:
        rows = (api.equity_by_hand if by_hand else api.equity_by_card)(**vars(question))
        render.send_each(destination, rows, players, short, faces_random)
    else:
        amounts = _amounts_put_in(put_in, players) if put_in else None
        asked = QuestionWithChips(
            **vars(question), put_in=amounts, dead_money=dead_money, rake=rake
        )
        result = api.equity_of(asked, first_only=short)
        render.send_players(destination, result, players, short, faces_random)


def _amounts_put_in(arguments: list[str], players: "Players") -> list[str]:
    if len({"," in each for each in arguments}) > 1:
        raise PokerTablesError(
            "Where --put-in is repeated, a comma could group thousands or separate amounts. "
            "Give one list, as in --put-in 1000,500,12.5."
        )
    seats = len(players.ranges)
    amounts = amounts_in(arguments)
    if folded := amounts[seats:]:
        players.notes.append(f"Seats that folded put in {' and '.join(folded)}.")
    return amounts


def _has_one_row(players: "Players", faces_random: bool) -> bool:
    """The plainest preflop questions are printed as the first player's row alone."""
    game, opponents = players.game, len(players.ranges) - 1
    if faces_random:
        return game in (HOLDEM, OMAHA) and opponents <= max_opponents(game)
    return game == HOLDEM and opponents == 1


def equities(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="CSV, xlsx or Parquet, with player1, player2.. and if you like board, street, "
            "dead, game, put_in1.., dead_money and rake.",
        ),
    ],
    game_name: Annotated[
        str | None,
        typer.Option("--game", "-g", metavar="GAME", help="For rows that name no game."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="OURS=YOURS", help="Read your column as one of ours: board=Karten."),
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
    from pokertables.api.equities import price_file
    from pokertables.reading.spot_files import read_spots
    from pokertables.reading.spot_rows import SpotRows

    destination, columns = Destination(format, output), assignments(column, "board=Karten")
    spots = read_spots(file, columns)
    priced, notes = price_file(spots, threads, game_name, seed, notation, tables, columns)
    added = priced.columns[spots.frame.width :]
    if destination.kind == "xlsx":
        priced = SpotRows(spots, columns).with_numbers().hstack(priced[added])
    styles = {name: Style.PERCENT for name in added if name.startswith("equity")}
    failed = priced["error"].count()
    note = f"Priced {priced.height - failed:,} of {counted(priced.height, 'row')}."
    note += f" {failed:,} failed: see the column error." if failed else ""
    destination.send_frame(priced, [*notes, note], styles | {"std_error": Style.STD_ERROR})
