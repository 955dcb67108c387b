"""`icm` and `push-fold`."""

COMMANDS = ()
