"""`showdown`."""

COMMANDS = ()
