"""`top`."""

from typing import Annotated

import typer

from pokertables.api import top as questions
from pokertables.cli.options import GameName, Notation, Opponents, Output, RowFormat, Tables
from pokertables.cli.range_text import RANGE_HELP, range_argument, refuse_two_from_standard_input
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.reading.game import game_of
from pokertables.rules.accuracy import exact_opponents


def top(
    within: Annotated[
        str | None, typer.Argument(metavar="RANGE", help="Rank only the hands of this range.")
    ] = None,
    game_name: GameName = None,
    opponents: Opponents = 1,
    against: Annotated[
        str | None, typer.Option(metavar="RANGE", help=f"Rank against this. {RANGE_HELP}")
    ] = None,
    worst: Annotated[bool, typer.Option("--worst", help="Start from the worst hand.")] = False,
    limit: Annotated[
        int, typer.Option("--limit", "-n", metavar="N", min=0, help="Hands to show; 0 for all.")
    ] = 20,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Rank hands by equity against random hands, or against a range.

    \b
    Example:
      pokertables top --game omaha
      pokertables top "22+,Axs" --opponents 5 --worst -n 10
      pokertables top --against "QQ+,AK"
    """
    destination = Destination(format, output)
    if within is not None and _looks_like_a_count(within):
        raise PokerTablesError(
            f"'{within}' could be a number or ranks. Write -n {within} for that many hands, "
            "or ranks from the highest, as in T9 or 52."
        )
    refuse_two_from_standard_input(within, against)
    shown, opposing = (text and range_argument(text) for text in (within, against))
    game = game_of(filter(None, (shown, opposing)), game_name, notation)
    rows = questions.top(
        shown, game_name, opponents, opposing, worst, min(limit, game.hands), notation, tables
    )
    has_lows = game.hi_lo and against is None and opponents == 1
    omit = [] if has_lows else ["low_win", "low_tie"]
    if opponents <= exact_opponents(game) and not any(row.std_error for row in rows):
        omit += ["std_error", "win_std_error", "tie_std_error"]
    # A printed table keeps within 80 columns.
    if destination.is_for_reading:
        omit += ["win_std_error", "tie_std_error"]
    if against is not None or (has_lows and destination.is_for_reading):
        omit.append("combo")
    headings = {"equity_rank": "rank", "win": "scoop" if game.hi_lo else "win"}
    destination.send_rows(
        rows, omit=omit, headings=headings if destination.is_for_reading else None, most=None
    )


def _looks_like_a_count(text: str) -> bool:
    """5, 10 and 25 do. 22, 52 and 2345 are hands."""
    if not text.isdecimal():
        return False
    rising = len(text) < 4 and list(text) != sorted(text, reverse=True)
    return len(text) == 1 or rising or "0" in text or "1" in text
