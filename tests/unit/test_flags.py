"""In every command, a flag that is given twice adds up or is refused. It never replaces."""

from itertools import product

import pytest
import typer

from pokertables.cli.app import app

ROOT = typer.main.get_command(app)


def commands(command, path=()):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*path, name))


COMMANDS = {" ".join(path): command for path, command in commands(ROOT)}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_flag_replaces_another(name):
    command = COMMANDS[name]
    for option in (each for each in command.params if each.param_type_name == "option"):
        for first, second in product(option.opts, repeat=2):
            twice = [first, second] if option.is_flag else [first, "11", second, "22"]
            if option.multiple:
                context = command.make_context(name, twice, resilient_parsing=True)
                assert [str(each) for each in context.params[option.name]] == ["11", "22"]
            else:
                with pytest.raises(typer.TyperException, match=f"{first}.* given more than once"):
                    ROOT([*name.split(), *twice], standalone_mode=False)


@pytest.mark.parametrize(
    "arguments", ["top -n3 --limit=4", "--tables a top --tables b", "--tables a --tables b calc"]
)
def test_nor_in_any_spelling_or_place(arguments):
    with pytest.raises(typer.TyperException, match="more than once"):
        ROOT(arguments.split(), standalone_mode=False)
