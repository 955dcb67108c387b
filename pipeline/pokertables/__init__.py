"""Exact Hold'em and Omaha starting-hand tables."""

__version__ = "0.1.0"
