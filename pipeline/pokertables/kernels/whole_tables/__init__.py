"""Exact counts for every hand at once."""
