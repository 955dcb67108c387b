"""What a tracker writes in a cell: a street, a game, a number of runs, or an unseen hand."""

import re
from functools import lru_cache

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.cards import STREETS
from pokertables.rules.game import Game
from pokertables.rules.games import find_game, game_named
from pokertables.sheets.sheet import heading_key

_CARDS_OUT = dict.fromkeys(("preflop", "préflop", "pre", "pf", "beforetheflop"), 0) | STREETS
# These are streets only under a heading for the street.
INITIALS = {"p": 0, **{street[0]: cards for street, cards in STREETS.items()}}
YES = ("yes", "y", "true")
_RUNS = dict.fromkeys(("", "0", "1", "once", "no", "n", "false"), 1)
_RUNS |= dict.fromkeys(("2", "twice", *YES), 2)
UNSEEN = re.compile(r"(?i)(?<![^\s,\[(])(?:xx+|\?\?+|x[ ,]+x)(?![^\s,\])])")

_STAKE = r"(?<![\d.])(?:[1-6]0+|250*|[125]k)(?!\d)"
_BLIND = r"[$€£]?\d[\d.,]*(?: ?€)?"
_BARE_STAKES = re.compile(rf"(?i)(?:nl|plo) ?{_STAKE}|{_STAKE} ?(?:nl|plo)|nl ?[245]")
# What a tracker says of a game, beside its name, that changes no showdown.
_FORMAT = re.compile(
    r"(?i)(?<![a-z])(?:cash|ring|games?|zoom|rush|snap|blitz|zone|fast[- ]?(?:fold|forward)?"
    r"|mtt|stt|s[n&]g|sit ?(?:&|n|and) ?go|spin(?: ?(?:&|n|and) ?go(?:ld)?)?s?|expresso|twister"
    r"|tour(?:nament|ney)?s?|freeroll|satellite|freezeout|rebuy|re-?entry|mystery|progressive"
    r"|p?ko|bounty|knockout|(?:hyper[- ]?)?turbo|hyper|regular|deep(?:stack)?|cap"
    r"|ante|live|online|home|heads[- ]?up|hu|full[- ]?ring|(?:double[- ]board )?bomb[- ]?pots?"
    r"|usd|eur|gbp)(?![a-z])"
    r"|(?:10|\d)[- ]?(?:max|handed)"
    # Blinds, though not the 5/8 of five-card hi-lo; stakes; and a hand's number.
    rf"|(?<![\w.])(?![456][-/]8\b){_BLIND}(?: ?[-/] ?{_BLIND})+(?![-\w+])|{_STAKE}|\d{{5,}}"
)
_BETTING = re.compile(r"(?:(?:no|pot|fixed)?limit|[npf]l)?")


@lru_cache(1024)
def cards_out(cell: str) -> int | None:
    """On the street that a word names, as `Pre-Flop` and `all-in on the turn` do."""
    return _CARDS_OUT.get(re.sub("^(allin|ai)?(on)?(the)?|allin$", "", heading_key(cell)))


def street_in(cell: str) -> int:
    """The cards that were out."""
    if (cards := INITIALS.get(cell.lower(), cards_out(cell))) is None:
        raise PokerTablesError(
            f"{quoted(cell)} is not a street: preflop, flop, turn or river. If the column holds "
            "something else, give --column street=."
        )
    return cards


def runs_in(cell: str) -> int:
    if not (runs := _RUNS.get(cell.lower().removesuffix(".0"))):
        raise PokerTablesError(f"runs must be 1 or 2, not {quoted(cell)}.")
    return runs


def is_format(cell: str) -> bool:
    """Whether it says only how the game was offered, as `Zoom 6-max` and `No Limit` do."""
    return bool(_BETTING.fullmatch("".join(filter(str.isalnum, _FORMAT.sub("", cell).lower()))))


@lru_cache(1024)
def game_in(cell: str, default: Game | None) -> Game | None:
    """Stakes such as PLO50 are written for every Omaha, so they give way to `default`."""
    if _BARE_STAKES.fullmatch(cell):
        return default or (game_named("plo") if "plo" in cell.lower() else None)
    if named := game_named(cell):
        return named
    if is_format(cell):
        return default
    advice = "If the column holds something else, give --column game=."
    return game_named(_FORMAT.sub(" ", cell)) or find_game(cell, advice)


def names_a_game(cell: str) -> bool:
    try:
        return not is_format(cell) and game_in(cell, None) is not None
    except PokerTablesError:
        return False
