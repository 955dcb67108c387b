"""One function per table, from counts to a data frame. Nothing here knows of terminals."""
