"""The one exception that callers need to catch."""

from collections.abc import Callable


class PokerTablesError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""


def as_text(value: object, spell: Callable[[object], str] = str) -> str:
    """Whatever a caller passed, as text."""
    try:
        return spell(value)
    except ValueError:  # Python refuses to write an integer of thousands of digits.
        return f"<huge {type(value).__name__}>"


def quoted(value: object, spell: Callable[[object], str] = str) -> str:
    """A user's value for a message: in quotes, on one line, and cut if it is long."""
    line = " ".join(as_text(value, spell)[:200].split())
    return f"'{line if len(line) <= 80 else line[:77] + '...'}'"
