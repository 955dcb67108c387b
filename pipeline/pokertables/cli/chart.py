"""`chart`."""

from typing import Annotated

import typer

from pokertables.cli.options import Board, Dead, GameName, Notation, Tables, Threads
from pokertables.cli.range_text import RANGE_HELP
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import mask_of, spelled
from pokertables.rules.games import find_game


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
    game_name: GameName = "holdem",
    notation: Notation = None,
    threads: Threads = None,
    tables: Tables = None,
) -> None:
    """Print the grid of Hold'em or short-deck hands: equity, or a range's combos.

    \b
    Example:
      pokertables chart --opponents 5
      pokertables chart --against "QQ+,AK" --board Js9s4h
      pokertables chart "22+,ATs+,KQ" --dead AhKh
    """
    from pokertables.api.equity import equity_by_hand
    from pokertables.cli.players import read_players, seated
    from pokertables.cli.range_text import range_argument
    from pokertables.cli.render.chart import equity_chart, print_chart, range_chart
    from pokertables.reading.ranges import range_label

    game, dead = find_game(game_name), " ".join(dead_cards or [])
    if game.hole_cards != 2:
        raise PokerTablesError(
            f"The hands of {game.title} fit no grid. Use `pokertables top --game {game.name}`."
        )
    hero, gone = "*" if shown is None else shown, mask_of(parse_cards(dead, game.deck))
    if opponents is None and against is None and not board and (shown is not None or dead):
        held = range_argument(hero, game, notation, tables)
        drawn = range_chart(held, gone, range_label(shown or "all hands"), range_label(dead))
    else:
        count, other = 1 if opponents is None else opponents, [] if against is None else [against]
        players = read_players(seated([hero, *other], count), game, notation, tables)
        rows = equity_by_hand(
            players.ranges, board, dead, game.name, threads=threads, tables=tables
        )
        title = players.labels[1] + f", {count} times" * (count > 1)
        title = counted(count, "random hand") if against is None else title
        title += f" on {spelled(parse_cards(board))}" if board else ""
        title += f" with {range_label(dead)} dead" if gone else ""
        drawn = equity_chart(rows, title, players.notes)
    print_chart(drawn, game.deck)


COMMANDS = (chart,)
