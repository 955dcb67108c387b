"""Exact counts for the players of one spot."""
