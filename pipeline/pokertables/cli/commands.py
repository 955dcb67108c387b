"""The subcommands. Each is imported when it is asked for, so that one does not pay for all."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from pokertables.cli.command import Command

SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
# The commands of each module in this folder, in the order of the help.
_COMMANDS = {
    "hand": "hand",
    "equity": "equity",
    "equities": "equities",
    "showdown": "showdown",
    "hits": "hits",
    "held": "chance-held",
    "combos": "combos range",
    "top": "top",
    "chart": "chart",
    "tournaments": "icm bubble-factors",
    "push_fold": "push-fold",
    "explore": "explore",
    "sql": "sql query",
    "simulate": "simulate",
    "building": "build tables verify export clean",
    "calc": "calc",
}
_MODULE_OF = {name: module for module, names in _COMMANDS.items() for name in names.split()}


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module = import_module(f"pokertables.cli.{_MODULE_OF[name]}")
        parent = typer.Typer(**SETTINGS)
        if hasattr(module, "app"):
            parent.add_typer(module.app, name=name)
        else:
            # A module may parse its arguments in its own way, with a subclass.
            register = parent.command(name, cls=getattr(module, "CommandClass", Command))
            register(getattr(module, name.replace("-", "_")))
        return typer.main.get_group(parent).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Any = _Commands()
