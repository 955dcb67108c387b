"""Exact poker tables, and the questions that they answer.

Each name is imported when it is first used, so that `import pokertables` is instant.
"""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

from pokertables import forks as _forks  # noqa: F401 (it watches for forks from now on)
from pokertables.errors import PokerTablesError as PokerTablesError

if TYPE_CHECKING:
    from pokertables.api.arrays import combo_ids as combo_ids
    from pokertables.api.arrays import hand_ids as hand_ids
    from pokertables.api.arrays import low_strengths as low_strengths
    from pokertables.api.arrays import strengths as strengths
    from pokertables.api.building import build as build
    from pokertables.api.building import clean as clean
    from pokertables.api.building import list_tables as list_tables
    from pokertables.api.building import verify as verify
    from pokertables.api.by_flop import equity_by_flop as equity_by_flop
    from pokertables.api.calc import at_least_once as at_least_once
    from pokertables.api.calc import combinations as combinations
    from pokertables.api.calc import draw_odds as draw_odds
    from pokertables.api.calc import expected_value as expected_value
    from pokertables.api.calc import factorial as factorial
    from pokertables.api.calc import odds as odds
    from pokertables.api.calc import permutations as permutations
    from pokertables.api.equities import equities as equities
    from pokertables.api.equity import equity as equity
    from pokertables.api.equity import equity_by_card as equity_by_card
    from pokertables.api.equity import equity_by_hand as equity_by_hand
    from pokertables.api.evaluating import evaluate as evaluate
    from pokertables.api.evaluating import showdown as showdown
    from pokertables.api.hands import hand as hand
    from pokertables.api.hands import hands as hands
    from pokertables.api.hands import range_profile as range_profile
    from pokertables.api.hits import hits as hits
    from pokertables.api.queries import query as query
    from pokertables.api.ranges import combos as combos
    from pokertables.api.ranges import parse_range as parse_range
    from pokertables.api.ranges import read_range as read_range
    from pokertables.api.simulate import simulate as simulate
    from pokertables.api.streets import combo_equities as combo_equities
    from pokertables.api.streets import equity_histograms as equity_histograms
    from pokertables.api.streets import state_ids as state_ids
    from pokertables.api.top import top as top
    from pokertables.api.tournaments import icm as icm
    from pokertables.api.tournaments import push_fold as push_fold
    from pokertables.built.connection import connect as connect
    from pokertables.built.connection import load as load
    from pokertables.built.connection import scan as scan
    from pokertables.ranges.range import Range as Range

__version__ = "0.3.0"

# Messages reach only a program that asks for them.
logging.getLogger(__name__).addHandler(logging.NullHandler())

# The public names, by the module that holds them.
_PUBLIC = {
    "built.connection": "connect load scan",
    "api.building": "build verify clean list_tables",
    "api.queries": "query",
    "api.evaluating": "evaluate showdown",
    "api.arrays": "strengths low_strengths combo_ids hand_ids",
    "api.hands": "hand hands range_profile",
    "api.top": "top",
    "api.simulate": "simulate",
    "api.calc": "combinations permutations factorial draw_odds odds at_least_once expected_value",
    "api.ranges": "parse_range read_range combos",
    "ranges.range": "Range",
    "api.equity": "equity equity_by_hand equity_by_card",
    "api.equities": "equities",
    "api.hits": "hits",
    "api.tournaments": "icm push_fold",
    "api.streets": "state_ids equity_histograms combo_equities",
    "api.by_flop": "equity_by_flop",
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = ["PokerTablesError", "__version__", *_MODULE_OF]


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'pokertables' has no attribute '{name}'")
    globals()[name] = getattr(import_module(f"pokertables.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
