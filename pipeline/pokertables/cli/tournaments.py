"""`icm` and `push-fold`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokertables.cli.command import Command
from pokertables.cli.options import Notation, Output, RowFormat, Tables, amounts_in, assignments
from pokertables.cli.range_text import range_argument, refuse_two_from_standard_input
from pokertables.cli.render import text
from pokertables.cli.render.output import Destination, write_text
from pokertables.errors import PokerTablesError
from pokertables.reading.game import Saved

if TYPE_CHECKING:
    from pokertables.api.tournaments import PushFold
    from pokertables.solving.betting import Stakes

_LIST_FLAGS = ("--payouts", "--other-stacks")
_SEATS = ("button", "small blind", "big blind")
_DECISIONS = {
    "btn_push": "The button pushes",
    "sb_call": "The small blind calls the button",
    "bb_call_btn": "The big blind calls the button",
    "bb_call_both": "The big blind calls both",
    "sb_push": "The small blind pushes",
    "bb_call_sb": "The big blind calls the small blind",
}
_PAYOUTS_HELP = "The prizes, from first place down: 50,30,20."


class CommandClass(Command):
    """In `--payouts 70 30`, the 30 must not become a stack. Nor is -5 a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled, flag, values, has_stacks = [], "", list[str](), False
        for argument in args:
            if re.match("--|-[a-z]", argument):
                flag, *values = argument.split("=", 1)
            else:
                # Stacks may still follow a list that is all in one argument.
                in_list = flag in _LIST_FLAGS and bool(values)
                if in_list and (has_stacks or len(amounts_in(values[:1])) < 2):
                    spelled.append(flag)
                has_stacks |= flag not in _LIST_FLAGS and (not flag or bool(values))
                values.append(argument)
            spelled.append(f" {argument}" if re.match(r"-[\d.]", argument) else argument)
        return super().parse_args(ctx, spelled)


def icm(
    stacks: Annotated[list[str], typer.Argument(metavar="STACK", help="Each player's chips.")],
    payouts: Annotated[list[str], typer.Option(metavar="PRIZES", help=_PAYOUTS_HELP)],
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Show what each tournament stack is worth in prizes.

    \b
    Example:
      pokertables icm 5000 3000 2000 --payouts 70,30
    """
    from pokertables.api import tournaments

    Destination(format, output).send_rows(tournaments.icm(amounts_in(stacks), amounts_in(payouts)))


def push_fold(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACK",
            help="In big blinds, before posting: the button's, if any, then the two blinds'.",
        ),
    ],
    ante: Annotated[str, typer.Option(metavar="BLINDS", help="What each player antes.")] = "0",
    big_blind_ante: Annotated[
        str, typer.Option(metavar="BLINDS", help="What the big blind antes for the table.")
    ] = "0",
    payouts: Annotated[list[str] | None, typer.Option(metavar="PRIZES", help=_PAYOUTS_HELP)] = None,
    other_stacks: Annotated[
        list[str] | None,
        typer.Option(metavar="STACKS", help="Those of the players who are not in the hand: 4,15."),
    ] = None,
    fixed: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECISION=RANGE", help="Play this range, and solve the rest around it."
        ),
    ] = None,
    decision: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Show only this one of {', '.join(_DECISIONS)}."),
    ] = None,
    notation: Notation = None,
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
    """Solve Hold'em for two or three players who each fold or go all in.

    \b
    Example:
      pokertables push-fold 10 10 --ante 0.125 --output heads-up.svg
      pokertables push-fold 12 8 --payouts 50,30,20 --other-stacks 2,20
      pokertables push-fold 10 10 --fixed "bb_call_sb=15%"
    """
    from dataclasses import replace

    from pokertables.api import tournaments
    from pokertables.cli.render.chart import decision_chart, print_decision
    from pokertables.cli.render.picture import picture, picture_file
    from pokertables.reading.tournaments import read_decision, read_stakes

    svg = picture_file(output, or_rows=True)
    if svg and format:
        raise PokerTablesError(f"--format {format} does not fit '{output}'. Drop one.")
    destination = Destination(format, None if svg else output)
    given = amounts_in(stacks), ante, big_blind_ante, payouts and amounts_in(payouts)
    stakes = read_stakes(*given, amounts_in(other_stacks or []))
    found = tournaments.push_fold(
        *given, stakes.other_stacks, _fixed(fixed or []), notation, tables
    )
    shown = [read_decision(name, list(found.ranges)) for name in decision or found.ranges]

    title, results = _spot_in_words(stakes), _results(stakes, found)
    charts = [
        decision_chart(
            f"{_DECISIONS[name]} ({name})",
            found.ranges[name],
            {row.hand: row.frequency for row in found.rows if row.decision == name},
        )
        for name in dict.fromkeys(shown)
    ]
    if svg and not charts:
        raise PokerTablesError(
            "There is no chart to draw: with these stacks nobody has a decision."
        )
    if svg:
        write_text(svg, picture(title, charts, [results, *found.notes]))
        for note in found.notes:
            text.say(note)
    elif destination.is_printed_table:
        print(*text.wrapped(title), sep="\n", end="\n\n")
        for chart in charts:
            print_decision(chart)
        key = ["A hand that is named goes all in, a dot folds, and a percentage does both."]
        for note in [*key * bool(charts), results, *found.notes]:
            print(*text.wrapped(note), sep="\n")
    else:
        rows = [row for row in found.rows if row.decision in shown]
        destination.send_rows(replace(found.rows, items=rows, notes=(title, results, *found.notes)))


def _fixed(arguments: list[str]) -> dict[str, str | Saved]:
    texts = assignments(arguments, "sb_push=50%")
    refuse_two_from_standard_input(*texts.values())
    return {name: range_argument(held) for name, held in texts.items()}


def _spot_in_words(stakes: "Stakes") -> str:
    def listed(amounts: tuple[float, ...]) -> str:
        return " / ".join(f"{amount:.10g}" for amount in amounts)

    seats = zip(_SEATS[-len(stakes.stacks) :], stakes.stacks, strict=True)
    parts = [
        f"Push or fold, in big blinds: {', '.join(f'{seat} {stack:g}' for seat, stack in seats)}"
    ]
    parts += [f"ante {stakes.ante:g}"] * bool(stakes.ante)
    parts += [f"big-blind ante {stakes.big_blind_ante:g}"] * bool(stakes.big_blind_ante)
    parts += [f"other stacks {listed(stakes.other_stacks)}"] * bool(stakes.other_stacks)
    parts += [f"payouts {listed(stakes.payouts[:20])}"] * bool(stakes.payouts)
    return "; ".join(parts)


def _results(stakes: "Stakes", found: "PushFold") -> str:
    seats = zip(_SEATS[-len(found.ev) :], found.ev, found.ev_change, strict=True)
    each = ", ".join(f"{seat} {ev:,.3f} ({change:+z,.3f})" for seat, ev, change in seats)
    return f"Expected {'prizes' if stakes.payouts else 'stacks'} after the hand: {each}."
