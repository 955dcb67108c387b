"""The value of a hand."""
