"""What every command does round its own work."""

from typing import Any

from typer.core import TyperCommand

from pokertables.cli.render.question import recording
from pokertables.cli.render.saving import guarding_inputs

# They do not change the answer.
_NOT_OF_THE_QUESTION = ("format", "output", "tables", "threads")


class Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        asked = {"question": self.get_short_help_str(limit=200), "command": ctx.command_path}
        for parameter in self.params:
            name, value = str(parameter.name), ctx.params.get(parameter.name)
            is_typed = ctx.get_parameter_source(name).name == "COMMANDLINE"
            if is_typed and name not in _NOT_OF_THE_QUESTION:
                asked |= _labelled(parameter, value)
        with guarding_inputs(), recording(asked):
            return super().invoke(ctx)


def _labelled(parameter: Any, value: object) -> dict[str, str]:
    is_argument = parameter.param_type_name == "argument"
    label = ((parameter.metavar or parameter.name) if is_argument else parameter.opts[0]).lower()
    label = label.removeprefix("--")
    values = value if isinstance(value, list | tuple) else ["yes" if value is True else value]
    if len(values) == 1:
        return {label: str(values[0])}
    return {f"{label} {number}": str(each) for number, each in enumerate(values, 1)}
