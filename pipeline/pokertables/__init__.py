"""Exact Hold'em and Omaha starting-hand tables."""

from pokertables.errors import PokerTablesError
from pokertables.query.api import connect, load, scan

__all__ = ["PokerTablesError", "__version__", "connect", "load", "scan"]
__version__ = "0.1.0"
