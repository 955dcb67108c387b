"""`chance-held`."""

from typing import Annotated

import typer

from pokertables.api import held as questions
from pokertables.cli import options
from pokertables.cli.range_text import RANGE_HELP, range_argument
from pokertables.cli.render.output import Destination
from pokertables.rows import Rows


def chance_held(
    held: Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)],
    opponents: options.Opponents = 1,
    dead_cards: options.Dead = None,
    game_name: options.GameName = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="Simulate so many deals, even if it is exact.")
    ] = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    notation: options.Notation = None,
    format: options.RowFormat = None,
    output: options.Output = None,
    tables: options.Tables = None,
) -> None:
    """Show how often at least one opponent is dealt a range.

    Your own cards, and any board, go in --dead.

    \b
    Example:
      pokertables chance-held AA --opponents 8 --dead KsKh
      pokertables chance-held AA --opponents 5 --dead KsKhQdJd --game omaha
    """
    destination = Destination(format, output)
    found = questions.chance_held(
        range_argument(held),
        opponents,
        " ".join(dead_cards or []),
        game_name,
        trials=trials,
        seed=seed,
        threads=threads,
        notation=notation,
        tables=tables,
    )
    is_plain = destination.is_for_reading and not found.std_error
    omit = ["notes", "std_error"] if is_plain else ["notes"]
    destination.send_rows(Rows(questions.ChanceHeld, [found], found.notes), omit=omit)
