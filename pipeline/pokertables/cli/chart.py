"""`chart`."""

from pathlib import Path
from typing import Annotated

import typer

from pokertables.cli.options import Board, Dead, GameName, Notation, Tables, Threads
from pokertables.cli.range_text import RANGE_HELP
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.reading.boards import read_board
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import mask_of, spelled


def chart(
    shown: Annotated[str | None, typer.Argument(metavar="RANGE", help=RANGE_HELP)] = None,
    opponents: Annotated[
        int | None, typer.Option(metavar="N", help="Show equity against N opponents.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="RANGE", help="Show equity against this range.")
    ] = None,
    board: Board = "",
    dead_cards: Dead = None,
    game_name: GameName = None,
    notation: Notation = None,
    threads: Threads = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write an .svg picture.")
    ] = None,
    tables: Tables = None,
) -> None:
    """Print the grid of Hold'em or short-deck hands: equity, or a range's combos.

    \b
    Example:
      pokertables chart --opponents 5
      pokertables chart --against "QQ+,AK" --board Js9s4h
      pokertables chart "22+,ATs+,KQ" --dead AhKh --output range.svg
    """
    from pokertables.api.equity import equity_by_hand
    from pokertables.cli.players import read_players, seated
    from pokertables.cli.render.chart import equity_chart, print_chart, range_chart
    from pokertables.cli.render.output import write_text
    from pokertables.cli.render.picture import picture, picture_file
    from pokertables.reading.ranges import range_label

    svg = picture_file(output)
    dead, count = " ".join(dead_cards or []), 1 if opponents is None else opponents
    arguments = ["*" if shown is None else shown, *([] if against is None else [against])]
    players = read_players(seated(arguments, count), game_name, notation, tables)
    game = players.game
    if game.hole_cards != 2:
        raise PokerTablesError(
            f"The hands of {game.title} fit no grid. Use `pokertables top --game {game.name}`."
        )
    gone = mask_of(parse_cards(dead, game.deck))
    if opponents is None and against is None and not board and (shown is not None or dead):
        label = range_label(shown or "all hands")
        drawn = range_chart(players.ranges[0], gone, label, range_label(dead))
    else:
        rows = equity_by_hand(players.ranges, board, dead, threads=threads, tables=tables)
        title = players.labels[1] + f", {count} times" * (count > 1)
        title = counted(count, "random hand") if against is None else title
        title += f" on {spelled(read_board(board, game))}" if board else ""
        title += f" with {range_label(dead)} dead" if gone else ""
        drawn = equity_chart(
            rows, game.deck, title, [*dict.fromkeys([*players.notes, *rows.notes])]
        )
    if svg:
        write_text(svg, picture(drawn.title, [drawn], []))
    else:
        print_chart(drawn)
