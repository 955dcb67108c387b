"""Arrays in, integer counts out. Nothing here knows of files or terminals."""
