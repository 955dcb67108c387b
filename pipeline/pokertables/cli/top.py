"""`top`."""

from typing import Annotated

import typer

from pokertables.api.database import Database
from pokertables.api.rankings import against_random, method_note
from pokertables.cli.options import (
    GameName,
    Opponents,
    Output,
    RowFormat,
    Tables,
)
from pokertables.cli.range_text import range_label, read_text, reading_of
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.rules.accuracy import exact_opponents
from pokertables.rules.games import find_game


def top(
    within: Annotated[
        str | None, typer.Argument(metavar="RANGE", help="Rank only the hands of this range.")
    ] = None,
    game_name: GameName = "holdem",
    opponents: Opponents = 1,
    worst: Annotated[bool, typer.Option("--worst", help="Start from the worst hand.")] = False,
    limit: Annotated[
        int, typer.Option("--limit", "-n", metavar="N", min=0, help="Hands to show; 0 for all.")
    ] = 20,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Rank hands by equity against random hands.

    \b
    Example:
      pokertables top --game omaha
      pokertables top "22+,Axs" --opponents 5 --worst -n 10
    """
    game, database = find_game(game_name), Database.open(tables)
    notes, only, parameters = [method_note(game, opponents)], "", {}
    if within is not None:
        if _looks_like_a_count(within):
            raise PokerTablesError(
                f"'{within}' could be a number or ranks. Write -n {within} for that many hands, "
                "or ranks from the highest, as in T9 or 52."
            )
        parameters = {"text": read_text(within)}
        notes = reading_of(database, game, parameters["text"], range_label(within)) + notes
        only = f"WHERE hand IN (SELECT hand FROM {game.name}_range($text))"
    simulated = opponents > exact_opponents(game)
    if simulated:
        notes.append("The order of hands within two errors of each other is uncertain.")
    destination = Destination(format, output)
    # The short heading keeps a printed table within 80 columns.
    rank = "rank" if destination.is_for_reading else "equity_rank"
    rows = database.relation(
        f"""FROM (
                SELECT r.equity_rank AS {rank}, hand, combo, combos, r.win, r.tie, r.equity,
                    {"std_error," if simulated else ""}
                    sum(combos) OVER (ORDER BY r.equity DESC) / {game.combos} AS top_share
                FROM {game.name}_hands JOIN {against_random(game, opponents)} r USING (hand)
            ) {only} ORDER BY {rank} {"DESC" if worst else ""}
            LIMIT {min(limit, game.hands) or game.hands}""",
        **parameters,
    )
    destination.send(rows, notes, most=None)


def _looks_like_a_count(text: str) -> bool:
    """5, 10 and 25 do. 22, 52 and 2345 are hands."""
    if not text.isdecimal():
        return False
    rising = len(text) < 4 and list(text) != sorted(text, reverse=True)
    return len(text) == 1 or rising or "0" in text or "1" in text


COMMANDS = (top,)
