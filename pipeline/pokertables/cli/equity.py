"""`equity`."""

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
from pokertables.cli.ranges import Range, no_equity_with
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.rules.accuracy import exact_opponents
from pokertables.rules.games import HOLDEM, find_game


def equity(
    context: typer.Context,
    hero: Range,
    opponent: Annotated[
        str | None, typer.Argument(metavar="OPPONENT", help="A Hold'em hand or range.")
    ] = None,
    game_name: GameName = "holdem",
    opponents: Opponents = 1,
    by_hand: Annotated[bool, typer.Option("--by-hand", help="One row for each hand.")] = False,
    board: Annotated[str | None, typer.Option("--board", "--flop", hidden=True)] = None,
    dead: Annotated[str | None, typer.Option(hidden=True)] = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Preflop all-in equity against a range or random hands.

    \b
    Example:
      pokertables equity "QQ+,AKs" "15%"
      pokertables equity AAKKds --game omaha --opponents 5
    """
    game = find_game(game_name)
    if opponent and opponent.lower() in ("v", "vs", "vs.", "versus") and context.args:
        opponent = context.args.pop(0)
    if dead:
        raise no_equity_with(dead, "combos")
    if context.args or board:
        raise PokerTablesError(
            f"Cannot use '{board or ' '.join(context.args)}': the tables are preflop only, with no "
            'board and one opposing range. Quote each range: equity "QQ+, AKs" "15%".'
        )
    if opponent is not None and opponent.strip().lower() in ("random", "*", "100%"):
        opponent = None
    if opponent is not None and (game != HOLDEM or opponents != 1):
        raise PokerTablesError(
            f"Cannot play against '{range_label(opponent)}': no table holds Omaha, or several "
            "opponents, against a range. Leave it out to play against random hands."
        )
    if hero == opponent == "-":
        raise PokerTablesError("Only one range can be '-'. Put the other in a file, as @FILE.")

    database = Database.open(tables)
    text, label = read_text(hero), range_label(hero)
    notes = reading_of(database, game, text, label)
    if opponent is None:
        counting = f"SELECT count(DISTINCT hand) AS hands FROM {game.name}_range($text)"
        held = database.row(counting, text=text)["hands"]
        if not held:
            raise PokerTablesError(f"'{label}' holds no combos. Write a range such as AA or 15%.")
        means = ", ".join(
            f"weighted_avg({c}, weight) AS {c}" for c in ("win", "tie", "equity", "std_error")
        )
        rows = database.relation(
            f"""SELECT {"hand" if by_hand else "$label AS hero"}, {opponents} AS opponents, {means}
                FROM {game.name}_range($text) JOIN {against_random(game, opponents)} USING (hand)
                GROUP BY ALL ORDER BY equity DESC""",
            text=text,
            **({} if by_hand else {"label": label}),
        )
        notes.append(method_note(game, opponents))
        if opponents > exact_opponents(game) and held > 1 and not by_hand:
            notes.append("For several hands, the error is their average, which is an upper bound.")
    else:
        other, other_label = read_text(opponent), range_label(opponent)
        notes += reading_of(database, game, other, other_label)
        notes.append("Exact, with card removal.")
        if by_hand:
            rows = database.relation("FROM range_equity_by_hand($a, $b)", a=text, b=other)
        else:
            rows = database.relation(
                "SELECT $hero AS hero, $opponent AS opponent, * FROM range_equity($a, $b)",
                hero=label,
                opponent=other_label,
                a=text,
                b=other,
            )
    Destination(format, output).send(rows, list(dict.fromkeys(notes)))


COMMANDS = (equity,)
