"""The one exception that callers need to catch."""


class PokerTablesError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""
