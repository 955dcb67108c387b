"""`equity`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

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
    two_boards,
)
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.rows import Rows
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.sheets.lists import split_amounts

if TYPE_CHECKING:
    from pokertables.cli.players import Players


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
    by_combo: Annotated[
        bool, typer.Option("--by-combo", help="A row for each of the first player's combos.")
    ] = False,
    by_feature: Annotated[
        bool,
        typer.Option("--by-feature", help="By what the first player holds on the board, or flops."),
    ] = False,
    by_category: Annotated[
        bool,
        typer.Option(
            "--by-category", help="By the first player's final hand. It needs no opponent."
        ),
    ] = False,
    by_flop: Annotated[
        bool, typer.Option("--by-flop", help="The first of two players' equity on each flop.")
    ] = False,
    having: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FEATURES",
            help="Only the first player's combos with all of these: top_pair,flush_draw.",
        ),
    ] = None,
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
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="Simulate N deals, even if it could be exact.")
    ] = None,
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
      pokertables equity random AA --board Ts9h2c --game omaha --by-feature
    """
    from pokertables.api import holdings
    from pokertables.api.by_flop import equity_by_flop
    from pokertables.api.equity import equity_by_card, equity_by_hand, equity_of
    from pokertables.cli.players import read_players, seated
    from pokertables.cli.render import equity as render
    from pokertables.engines.question import Question, QuestionWithChips

    breakdowns: dict[str, tuple[bool, Callable[..., Rows[Any]]]] = {
        "--by-hand": (by_hand, equity_by_hand),
        "--by-card": (by_card, equity_by_card),
        "--by-combo": (by_combo, holdings.equity_by_combo),
        "--by-feature": (by_feature, holdings.equity_by_feature),
        "--by-category": (by_category, holdings.equity_by_category),
        "--by-flop": (by_flop, equity_by_flop),
    }
    asked = [flag for flag, (is_asked, _) in breakdowns.items() if is_asked]
    chips = ["--put-in"] * bool(put_in) + ["--dead-money"] * (dead_money != "0")
    chips += ["--rake"] * (rake != "0")
    if len(given := asked + chips[:1]) > 1:
        raise PokerTablesError(f"Give just one of {' and '.join(given)}.")
    board, board2 = two_boards(boards)
    is_plain = not (board or board2 or having) and trials is None and runs == 1
    if by_flop and not is_plain:
        raise PokerTablesError(
            "--by-flop deals every flop once, exactly. Drop --board, --runs, --having and --trials."
        )
    if price is not None and not by_flop:
        raise PokerTablesError("--price sums up the flops, so it needs --by-flop.")
    destination, dead = Destination(format, output), " ".join(dead_cards or [])
    is_alone = by_category and not others and opponents == 1
    arguments = [hero] if is_alone else seated([hero, *(others or [])], opponents)
    players = read_players(arguments, game_name, notation, tables)
    question = Question(players.ranges, board, dead, None, trials, seed, threads, None, tables)
    question = replace(question, board2=board2, runs=runs, having=having)
    faces_random = len(players.ranges) == opponents + 1 and players.is_random(1)
    short = is_plain and not (dead or chips) and _has_one_row(players, faces_random)

    if by_flop:
        flops = equity_by_flop(
            players.ranges, dead=dead, price=price, threads=threads, tables=tables
        )
        destination.send_rows(
            replace(flops, notes=(*dict.fromkeys([*players.notes, *flops.notes]),))
        )
    elif asked:
        rows = breakdowns[asked[0]][1](**vars(question))
        render.send_each(destination, rows, players, short and by_hand, faces_random)
    else:
        amounts = _amounts_put_in(put_in, players) if put_in else None
        whole = QuestionWithChips(
            **vars(question), put_in=amounts, dead_money=dead_money, rake=rake
        )
        render.send_players(destination, equity_of(whole, short), players, short, faces_random)


def _amounts_put_in(arguments: list[str], players: "Players") -> list[str]:
    if len({"," in each for each in arguments}) > 1:
        raise PokerTablesError(
            "Where --put-in is repeated, a comma could group thousands or separate amounts. "
            "Give one list, as in --put-in 1000,500,12.5."
        )
    seats = len(players.ranges)
    amounts = split_amounts(arguments, lambda count: count >= seats)
    if folded := amounts[seats:]:
        players.notes.append(f"Seats that folded put in {' and '.join(folded)}.")
    return amounts


def _has_one_row(players: "Players", faces_random: bool) -> bool:
    """The plainest preflop questions are printed as the first player's row alone."""
    game, opponents = players.game, len(players.ranges) - 1
    if faces_random:
        return game in (HOLDEM, OMAHA) and opponents <= max_opponents(game)
    return game == HOLDEM and opponents == 1
