"""The one exception that callers need to catch."""


class PokerTablesError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""


def quoted(text: str) -> str:
    """A user's text for a message: in quotes, on one line, and cut if it is long."""
    line = " ".join(text[:200].split())
    return f"'{line if len(line) <= 80 else line[:77] + '...'}'"
