"""Push charts go down by high card: in `Jx+ T2s+ T6o+ 5x+`, the last term stops at the nines."""

import re
from collections.abc import Sequence

from pokertables.ranges.terms import Term
from pokertables.rules.card_text import capitals
from pokertables.rules.cards import RANKS

_AND_UP = re.compile(rf"([{RANKS}])[X*]([SO]?)\+")
_SPELLED_OUT = re.compile(rf"([{RANKS}])(?!\1)([{RANKS}])([SO]?)(?:[-+].*)?")


def as_charted(terms: Sequence[Term], notes: list[str]) -> Sequence[Term]:
    """Of two `x+` terms, the lower stops below the next rank that other terms spell out."""
    and_up = {
        term: (RANKS.index(found[1]), found[2])
        for term in terms
        if term.body.endswith("+") and (found := _AND_UP.fullmatch(capitals(term.body)))
    }
    if len(and_up) < 2:
        return terms
    highest = max(rank for rank, _ in and_up.values())
    spelled_out = {
        (max(map(RANKS.index, found.group(1, 2))), found[3])
        for term in terms
        if (found := _SPELLED_OUT.fullmatch(capitals(term.body)))
    }
    stopped = {}
    for term, (rank, suits) in and_up.items():
        stops = [r for r, s in spelled_out if rank < r < highest and {s, suits} != {"S", "O"}]
        if stops:
            stop = RANKS[min(stops)]
            stopped[term] = term._replace(body=f"{term.body}!{stop}x+")
            notes.append(f"As in a push chart, {term.body} stops below a high card of {stop}.")
    return [stopped.get(term, term) for term in terms]
