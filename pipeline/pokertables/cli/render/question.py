"""What the running command was asked, for a file that will be read without its author."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import pokertables

_asked: dict[str, str] = {}
_warnings: list[str] = []


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _warnings.append(record.getMessage())


@contextmanager
def recording(asked: Mapping[str, str]) -> Iterator[None]:
    logger, handler = logging.getLogger("pokertables"), _Warnings(logging.WARNING)
    logger.addHandler(handler)
    _asked.update(asked)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        _asked.clear()
        _warnings.clear()


def restate(asked: Mapping[str, str]) -> None:
    """For a command that can put its question better than its arguments do."""
    _asked.clear()
    _asked.update({label: said.strip() for label, said in asked.items()})


def about(notes: Sequence[str]) -> list[tuple[str, str]]:
    """A label and a text for each line."""
    noted = (("note", note) for note in (*notes, *_warnings))
    return [*_asked.items(), *noted, ("made with", f"pokertables {pokertables.__version__}")]
