"""Reads the built tables: the connection, and the rankings."""
