"""Prints the flag reference, `docs/flags.md`."""

from collections.abc import Iterator
from typing import Any

import typer

from pokertables.cli.app import app

_INTRODUCTION = """\
# Flags

<!-- Written by `make dictionary` from pipeline/pokertables/cli. -->

Every command, with its arguments and flags. `--help` shows the same, with examples.
"""


def reference() -> str:
    return "\n".join(
        [_INTRODUCTION, *_sections(typer.main.get_command(app), "pokertables")]
    ).strip()


def _sections(command: Any, name: str) -> Iterator[str]:
    yield f"## {name}\n\n{command.get_short_help_str(limit=200)}\n"
    if command.params:
        rows = [f"| {_spelled(each)} | {_meaning(each)} |" for each in command.params]
        yield "\n".join(["| Argument or flag | Meaning |", "|---|---|", *rows, ""])
    for word, inner in getattr(command, "commands", {}).items():
        yield from _sections(inner, f"{name} {word}")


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
