"""What every command does round its own work."""

from typing import Any

import typer
from typer.core import TyperCommand

from pokertables.cli.render.question import restate
from pokertables.cli.render.saving import guarding_inputs
from pokertables.errors import quoted

# They do not change the answer.
_NOT_OF_THE_QUESTION = ("format", "output", "tables", "threads")


def given_once(command: Any, context: Any, arguments: list[str]) -> dict[str, Any]:
    """Each parameter's text, by name. An option that is a list adds up, and no other may repeat."""
    typed, _, in_order = command.make_parser(context).parse_args(list(arguments))
    before_the_command = context.find_root().params
    for option in in_order:
        is_repeated = in_order.count(option) > 1 or before_the_command.get(option.name)
        if is_repeated and not option.multiple:
            context.fail(f"{' or '.join(option.opts)} is given more than once. Give it once")
    return dict(typed)


class Command(TyperCommand):
    # So that we can say what to do about them.
    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed = given_once(self, ctx, args)
        try:
            extra = super().parse_args(ctx, args)
        except typer.BadParameter as error:
            if not (error.param and (value := typed.get(str(error.param.name)))):
                raise
            form, meaning = error.param.get_help_record(ctx) or ("", "")
            ctx.fail(f"{error.param.opts[0]} cannot be {quoted(value)}. Write {form}: {meaning}")
        if extra:
            ctx.fail(
                f"{quoted(' '.join(extra))} is left over. Quote text that has spaces, as in "
                '"QQ+ AK" or --dead "Ah Kh"'
            )
        return extra

    def invoke(self, ctx: Any) -> Any:
        asked = {"question": self.get_short_help_str(limit=200), "command": ctx.command_path}
        for parameter in self.params:
            name, value = str(parameter.name), ctx.params.get(parameter.name)
            is_typed = ctx.get_parameter_source(name).name == "COMMANDLINE"
            if is_typed and name not in _NOT_OF_THE_QUESTION:
                asked |= _labelled(parameter, value)
        restate(asked)
        with guarding_inputs():
            return super().invoke(ctx)


def _labelled(parameter: Any, value: object) -> dict[str, str]:
    is_argument = parameter.param_type_name == "argument"
    label = ((parameter.metavar or parameter.name) if is_argument else parameter.opts[0]).lower()
    label = label.removeprefix("--")
    values = value if isinstance(value, list | tuple) else ["yes" if value is True else value]
    if len(values) == 1:
        return {label: str(values[0])}
    return {f"{label} {number}": str(each) for number, each in enumerate(values, 1)}
