"""What the running command was asked, for a file that will be read without its author."""

from collections.abc import Mapping, Sequence

import pokertables

_asked: dict[str, str] = {}
# What the library has warned of since.
warnings: list[str] = []


def restate(asked: Mapping[str, str]) -> None:
    """A command may call it again, if it can put its question better than its arguments do."""
    _asked.clear()
    _asked.update({label: said.strip() for label, said in asked.items()})


def about(notes: Sequence[str]) -> list[tuple[str, str]]:
    """A label and a text for each line."""
    noted = (("note", note) for note in (*notes, *warnings))
    return [*_asked.items(), *noted, ("made with", f"pokertables {pokertables.__version__}")]
