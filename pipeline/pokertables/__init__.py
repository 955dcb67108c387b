"""Exact poker tables, and the questions that they answer.

Each name is imported when it is first used, so that `import pokertables` is instant.
"""

from importlib import import_module

from pokertables.errors import PokerTablesError

__version__ = "0.2.0"

# The public names, by the module that holds them.
_PUBLIC = {
    "api.tables": "connect load scan",
    "api.building": "build verify clean list_tables",
    "api.queries": "query",
    "api.evaluating": "evaluate showdown",
    "api.arrays": "strengths low_strengths combo_ids hand_ids",
    "api.hands": "hand hands range_profile",
    "api.top": "top",
    "api.simulate": "simulate",
    "api.calc": "combinations permutations factorial draw_odds odds at_least_once expected_value",
    "api.ranges": "parse_range read_range",
    "ranges.range": "Range",
    "api.combos": "combos",
    "api.equity": "equity equity_by_hand equity_by_card",
    "api.equities": "equities",
    "api.hits": "hits",
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = ["PokerTablesError", "__version__", "connect", "load", "scan"]


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'pokertables' has no attribute '{name}'")
    globals()[name] = getattr(import_module(f"pokertables.{_MODULE_OF[name]}"), name)
    return globals()[name]
