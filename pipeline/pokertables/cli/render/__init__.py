"""Prints results, or writes them to files."""
