"""`simulate`: deals at random, and sets the result beside the tables."""

from typing import Annotated

import typer

from pokertables.api import simulate as questions
from pokertables.cli.options import GameName, Opponents, Output, RowFormat, Seed, Tables, Threads
from pokertables.cli.render.output import Destination
from pokertables.reading.settings import MAX_TRIALS, MIN_TRIALS
from pokertables.rules.deals import DEALS


def simulate(
    what: Annotated[
        list[str], typer.Argument(metavar="DEAL", help=f"{', '.join(DEALS)}, or one hand.")
    ],
    game: GameName = None,
    opponents: Opponents = 1,
    trials: Annotated[
        int, typer.Option(metavar="N", min=MIN_TRIALS, max=MAX_TRIALS, help="Deals.")
    ] = 1_000_000,
    seed: Seed = 0,
    threads: Threads = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Check the tables by shuffling and dealing.

    \b
    Example:
      pokertables simulate seven_card
      pokertables simulate AsAhKsKh --opponents 5 --trials 5000000
    """
    Destination(format, output).send_rows(
        questions.simulate(" ".join(what), opponents, trials, seed, threads, tables, game=game)
    )
