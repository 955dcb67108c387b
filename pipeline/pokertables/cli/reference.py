"""Prints the flag reference, `docs/flags.md`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import typer

from pokertables.cli.app import app

_INTRODUCTION = """\
# Flags

<!-- Written by `make dictionary` from pipeline/pokertables/cli. -->

Every command, with its arguments and flags. `--help` shows the same, with examples. These flags are
shared by several commands, each of which names those that it takes."""
_HEADER = ("| Argument or flag | Meaning |", "|---|---|")
_SHARED_BY = 4


def reference() -> str:
    commands = dict(_commands(typer.main.get_command(app), "pokertables"))
    flags = (each for command in commands.values() for each in command.params)
    uses = Counter(_row(each) for each in flags if each.param_type_name == "option")
    shared = [row for row, count in uses.most_common() if count >= _SHARED_BY]
    sections = [_INTRODUCTION, "\n".join([*_HEADER, *shared])]
    for name, command in commands.items():
        own = [_row(each) for each in command.params if _row(each) not in shared]
        also = ", ".join(f"`{each.opts[0]}`" for each in command.params if _row(each) in shared)
        summary = command.get_short_help_str(limit=200) + f" It takes {also}." * bool(also)
        sections += [f"## {name}", summary, "\n".join([*_HEADER, *own]) * bool(own)]
    return "\n\n".join(filter(None, sections))


def _commands(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _row(parameter: Any) -> str:
    return f"| {_spelled(parameter)} | {_meaning(parameter)} |"


def _spelled(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()) + "..." * (parameter.nargs < 0)
        return f"`{name}`" if parameter.required else f"`[{name}]`"
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return ", ".join(f"`{flag}{value}`" for flag in parameter.opts)


def _meaning(parameter: Any) -> str:
    has_default = parameter.default not in (None, "") and parameter.default is not False
    return f"{parameter.help or ''}{f' Default: {parameter.default}.' * has_default}".strip()


if __name__ == "__main__":
    print(reference())
