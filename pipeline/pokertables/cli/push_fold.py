"""`push-fold`."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pokertables.cli.amount_lists import (
    PAYOUTS,
    CommandWithLists,
    OtherStacks,
    payouts_in,
    stacks_in,
)
from pokertables.cli.options import Notation, RowFormat, Seed, Tables, Threads, assignments
from pokertables.cli.range_text import range_argument, refuse_two_from_standard_input
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError
from pokertables.reading.amount_lists import typed_list
from pokertables.reading.game import Saved
from pokertables.sheets.lists import split_amounts

CommandClass = CommandWithLists


def push_fold(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACK",
            help="Each seat's, before posting, in order of action. The last two are the blinds'.",
        ),
    ],
    blinds: Annotated[
        list[str] | None,
        typer.Option(metavar="SMALL,BIG", help="With them, amounts are chips. Else big blinds."),
    ] = None,
    ante: Annotated[str, typer.Option(metavar="AMOUNT", help="What each player antes.")] = "0",
    big_blind_ante: Annotated[
        str, typer.Option(metavar="AMOUNT", help="What the big blind antes for the table.")
    ] = "0",
    payouts: Annotated[list[str] | None, PAYOUTS] = None,
    other_stacks: OtherStacks = None,
    other_tables: Annotated[
        bool, typer.Option("--other-tables", help="The other stacks really are at other tables.")
    ] = False,
    bounties: Annotated[
        list[str] | None,
        typer.Option(metavar="MONEY", help="On each head, the other stacks' last, or one for all."),
    ] = None,
    progressive: Annotated[
        str | None,
        typer.Option(metavar="SHARE", help="Of a bounty, what goes on the winner's head: 0.5."),
    ] = None,
    fixed: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECISION=RANGE", help="Play this range, and solve the rest around it."
        ),
    ] = None,
    decision: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Show this one's chart: co_push, or bb_call_co_btn."),
    ] = None,
    notation: Notation = None,
    seed: Seed = 0,
    threads: Threads = None,
    format: RowFormat = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the charts as .svg, or the rows as .csv, .json, .md, .parquet or .xlsx.",
        ),
    ] = None,
    tables: Tables = None,
) -> None:
    """Solve Hold'em for 2 to 10 seats that each fold or go all in.

    \b
    Example:
      pokertables push-fold 10 10 --ante 0.125 --output heads-up.svg
      pokertables push-fold 12 8 --payouts 50,30,20 --other-stacks 2,20
      pokertables push-fold 10 10 --fixed "bb_call_sb=15%"
    """
    from pokertables.api import push_fold as api
    from pokertables.cli.render import push_fold as render
    from pokertables.cli.render.picture import picture_file

    svg = picture_file(output, or_rows=True)
    if svg and format:
        raise PokerTablesError(f"--format {format} does not fit '{output}'. Drop one.")
    destination = Destination(format, None if svg else output)
    # With no blinds, a stack in the thousands cannot be meant.
    seats = stacks_in(stacks, lambda count: bool(blinds) and count >= 2)
    if isinstance(seats, Mapping):
        raise PokerTablesError("Give the stacks alone, with no names, in order of action.")
    if blinds and re.fullmatch(r"\d\d?,[1-9]\d\d", lone := " ".join(other_stacks or [])):
        raise PokerTablesError(
            f"--other-stacks {lone} could be one stack or two. Write {lone.replace(',', '')} or "
            f"{lone.replace(',', '/')}."
        )
    others = stacks_in(other_stacks, lambda _: bool(blinds))
    found = api.push_fold(
        seats,
        ante,
        big_blind_ante,
        payouts_in(payouts) if payouts else None,
        others,
        _fixed(fixed or []),
        notation,
        tables,
        blinds=split_amounts(blinds, lambda count: count == 2) if blinds else None,
        bounties=_bounties(bounties, len(seats) + len(others)) if bounties else None,
        progressive=progressive,
        other_tables=other_tables,
        decisions=decision or (),
        seed=seed,
        threads=threads,
    )
    if svg:
        render.draw(found, decision, svg)
    elif destination.is_printed_table:
        render.print_solution(found, decision)
    else:
        destination.send_rows(render.rows_of(found, decision))


def _fixed(arguments: list[str]) -> dict[str, str | Saved]:
    texts = assignments(arguments, "sb_push=50%")
    refuse_two_from_standard_input(*texts.values())
    return {name: range_argument(held) for name, held in texts.items()}


def _bounties(arguments: list[str], players: int) -> float | str | Sequence[float | str]:
    amounts = typed_list(arguments, "bounties", lambda count: count == players)
    if isinstance(amounts, Mapping):
        raise PokerTablesError(
            "Give the bounties alone, with no names, in the order of the stacks."
        )
    return amounts[0] if len(amounts) == 1 else amounts
