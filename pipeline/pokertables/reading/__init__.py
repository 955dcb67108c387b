"""What a caller typed, to a game, ranges and spots."""
