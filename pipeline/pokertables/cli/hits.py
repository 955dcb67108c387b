"""`hits`."""

COMMANDS = ()
