"""How the tournament commands take their lists of amounts."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import typer

from pokertables.cli.command import Command
from pokertables.errors import PokerTablesError
from pokertables.reading.amount_lists import is_file_name, typed_list
from pokertables.sheets.amounts import is_amount

_LIST_FLAGS = ("--payouts", "--other-stacks", "--bounties", "--blinds")
PAYOUTS = typer.Option(
    metavar="PRIZES", help="From first place down: 50,30,20, or @FILE with lines or JSON."
)
OtherStacks = Annotated[
    list[str] | None,
    typer.Option(metavar="STACKS", help="Those of the players at other tables: 4,15 or @FILE."),
]


class CommandWithLists(Command):
    """In `--payouts 70 30`, the 30 must not become a stack. Nor is -5 a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled, flag, values, has_stacks = [], "", list[str](), False
        for argument in args:
            if re.match("--|-[a-z]", argument):
                flag, *values = argument.split("=", 1)
                values += [""] * (flag == "--other-tables")
            else:
                # Stacks may still follow a list that is all in one argument.
                if flag in _LIST_FLAGS and values and (has_stacks or not _is_a_list(values[0])):
                    spelled.append(flag)
                has_stacks |= flag not in _LIST_FLAGS and (not flag or bool(values))
                values.append(argument)
            spelled.append(f" {argument}" if re.match(r"-[\d.$€£]", argument) else argument)
        return super().parse_args(ctx, spelled)


def payouts_in(arguments: list[str]) -> str:
    """As a file's name, or as pasted lines."""
    if len(arguments) > 1 and any(map(is_file_name, arguments)):
        raise PokerTablesError("Give the payouts in one file, or type them all, but not both.")
    return "\n".join(arguments)


def stacks_in(
    arguments: list[str] | None, would_do: Callable[[int], bool] = lambda count: count >= 2
) -> Sequence[float | str] | Mapping[str, float | str]:
    return typed_list(arguments, "stacks", would_do) if arguments else ()


def _is_a_list(argument: str) -> bool:
    """500,300,200 is one, though it could be thousands, and 1,000 is not."""
    is_one = is_amount(argument) and not re.fullmatch(r"\d+([, ][1-9][\d.]*)+", argument)
    return is_file_name(argument) or not is_one
