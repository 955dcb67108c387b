"""`icm` and `bubble-factors`."""

from typing import Annotated

import typer

from pokertables.cli.amount_lists import (
    PAYOUTS,
    CommandWithLists,
    OtherStacks,
    payouts_in,
    stacks_in,
)
from pokertables.cli.options import Output, RowFormat
from pokertables.cli.render.output import Destination

CommandClass = CommandWithLists
_Stacks = Annotated[
    list[str],
    typer.Argument(metavar="STACK", help="Each player's chips: 5000, Ann=5000, or @FILE for all."),
]


def icm(
    stacks: _Stacks,
    payouts: Annotated[list[str], PAYOUTS],
    play_for: Annotated[
        str, typer.Option(metavar="MONEY", help="What a deal keeps back from first prize.")
    ] = "0",
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Show what each tournament stack is worth in prizes.

    \b
    Example:
      pokertables icm 5000 3000 2000 --payouts 70,30
      pokertables icm Ann=120k Ben=80k Cy=45k --payouts 566,470,429 --play-for 50
    """
    from pokertables.api import tournaments

    destination = Destination(format, output)
    destination.send_rows(tournaments.icm(stacks_in(stacks), payouts_in(payouts), play_for))


def bubble_factors(
    stacks: _Stacks,
    payouts: Annotated[list[str], PAYOUTS],
    other_stacks: OtherStacks = None,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Show how much more each player risks than can win, all in against each other.

    \b
    Example:
      pokertables bubble-factors 25 10 2 13 --payouts 50,30,20
    """
    from pokertables.api import tournaments

    destination, held, others = (
        Destination(format, output),
        stacks_in(stacks),
        stacks_in(other_stacks),
    )
    destination.send_rows(
        tournaments.bubble_factors(held, payouts_in(payouts), other_stacks=others)
    )
