"""Our own notation: from terms to a weight for each combo."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from pokertables.errors import PokerTablesError
from pokertables.ranges.combo_sets import ComboSet, cards_of, every_combo, without
from pokertables.ranges.notes import other_readings
from pokertables.ranges.patterns import combos_in
from pokertables.ranges.percentages import Percentages
from pokertables.ranges.push_charts import as_charted
from pokertables.ranges.range import Range
from pokertables.ranges.terms import (
    EMPTY,
    EVERY_HAND,
    MAX_BROAD_TERMS,
    NUMBER,
    BadTermError,
    RefusedTermError,
    Term,
)
from pokertables.rules.card_text import capitals
from pokertables.rules.cards import spelled
from pokertables.rules.game import Game

MAX_EXCEPTIONS = 100

_DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
# 15%, 5%-10%, 5-10%, 15%6h.
_SHARE = re.compile(rf"(?:({_DECIMAL})%?-)?({_DECIMAL})%(?:([0-9]{{1,2}})[hH])?")
_LABEL = re.compile(r"[0-9]+(?:\.([0-9]+))?%")
# As charts are printed: a comma after the share, and only spaces between the terms.
_CHARTED = re.compile(r"\s*[0-9.]+ ?% *,\s*[^\s,;]+(?: +[^\s,;]+)+[\s,;]*")


@cache
def every_hand(game: Game) -> Range:
    # One number stands for all the weights, of which six cards have 163 MB.
    return Range(game, every_combo(game), np.broadcast_to(1.0, game.combos))


@dataclass
class Parser:
    """Reads one range, and gathers its notes."""

    game: Game
    percentages: Percentages
    # Whether four bare ranks are the rainbow hand, as they are beside any name in parentheses.
    among_names: bool = False
    notes: list[str] = field(default_factory=list)
    # The first combo that is given two weights.
    _reweighed: int | None = None

    def parse(self, terms: Sequence[Term], text: str) -> Range:
        if not terms:
            raise PokerTablesError(EMPTY)
        self.among_names |= any("(" in term.body for term in terms)
        _check_limits(terms, self.game)
        if self.game.hole_cards == 2:
            terms = as_charted(terms, self.notes)
        held = self._after_label(terms, text)
        if held is None:
            held = self._weigh(terms)
        else:
            terms = terms[1:]
        if self._reweighed is not None:
            combo = spelled(cards_of(self.game, np.array([self._reweighed]))[0].tolist())
            self.notes.append(
                f"{combo} is given two weights, and the last holds. Some tools keep the first or "
                "the largest."
            )
        notes = (
            *self.notes,
            *self.percentages.notes,
            *other_readings(terms, self.game, self.among_names),
        )
        return Range(self.game, held.combo_ids, held.combo_weights, notes)

    def _after_label(self, terms: Sequence[Term], text: str) -> Range | None:
        """Push-fold tools write a range's share before it: `9.2%, 22+ K2s+`."""
        if len(terms) == 1 or not (label := _LABEL.fullmatch(terms[0].typed)):
            return None
        is_charted = _CHARTED.fullmatch(text)
        if not (is_charted or label[1]):
            return None
        held = self._weigh(terms[1:])
        share = 100 * held.combo_weights.sum() / self.game.combos
        if abs(share - float(label[0][:-1])) > 0.5001 / 10 ** len((label[1] or "")[:9]):
            if not is_charted:
                return None
            raise RefusedTermError(
                label[0],
                f"looks like a chart's label, but the terms after it hold {share:.1f}% of all "
                f"combos. Delete it, or put it last to add the best {label[0]} to them.",
            )
        self.notes.append(f"{label[0]} is the share of the terms after it, so it is their label.")
        return held

    def _weigh(self, terms: Sequence[Term]) -> Range:
        """The last term that names a combo sets its weight."""
        if len(terms) == 1 and terms[0].body.upper() in EVERY_HAND and terms[0].weight == 1:
            return every_hand(self.game)
        distinct = list({(t.body, t.weight): t for t in reversed(terms)}.values())[::-1]
        # Until a term names many combos, a dict saves going through all that the game has.
        listed: dict[int, float] = {}
        for place, term in enumerate(distinct):
            combos = self._combos(term)
            if not isinstance(combos, list):
                return self._weigh_all(listed, combos, distinct[place:])
            for combo in combos:
                if self._reweighed is None and listed.get(combo, term.weight) != term.weight:
                    self._reweighed = combo
                listed[combo] = term.weight
        ids = sorted(combo for combo, weight in listed.items() if weight)
        return Range(self.game, np.array(ids, np.int64), np.array([listed[i] for i in ids], float))

    def _weigh_all(self, listed: dict[int, float], first: ComboSet, terms: list[Term]) -> Range:
        # Each combo holds its weight's number, from 1: a byte, where the weight would take eight.
        weights = [0.0, *{*listed.values(), *(term.weight for term in terms)}]
        numbers = {weight: number for number, weight in enumerate(weights)}
        given = np.zeros(self.game.combos, np.min_scalar_type(len(weights)))
        given[list(listed)] = [numbers[weight] for weight in listed.values()]
        may_clash = len(weights) > 2 and self._reweighed is None
        for place, term in enumerate(terms):
            combos, number = self._combos(term) if place else first, numbers[term.weight]
            if may_clash and (clash := ((old := given[combos]) > 0) & (old != number)).any():
                self._reweighed, may_clash = combos[int(clash.argmax())], False
            given[combos] = number
        ids = np.flatnonzero((given > 0) & (given != numbers[0]))
        return Range(self.game, ids, np.array(weights)[given[ids]])

    def _combos(self, term: Term) -> ComboSet:
        first, *exceptions = term.body.replace(" ", "").split("!")
        try:
            combos = self._part(first, is_exception=False)
            # Solvers list names such as 33o, with no weight.
            if len(combos) == 0 and "%" not in first and term.weight:
                raise BadTermError("is impossible: no hand has those ranks with those suits.")
            if exceptions:
                parts = (self._part(part, is_exception=True) for part in exceptions)
                return without(self.game, combos, parts)
        except BadTermError as problem:
            is_number = re.fullmatch(f"(?![2-9]+$){NUMBER}", term.typed)
            hint = " A weight is written AK:0.5." if is_number else ""
            raise RefusedTermError(term.typed, f"{problem}{hint}") from None
        return combos

    def _part(self, part: str, is_exception: bool) -> ComboSet:
        if "%" in part and (share := _SHARE.fullmatch(part)):
            low, high = sorted([float(share[1] or 0), float(share[2])])
            return self.percentages.between(low, high, players=int(share[3] or 2))
        if (part := capitals(part)) in EVERY_HAND:
            return every_combo(self.game)
        return combos_in(part, self.game, is_exception=is_exception, among_names=self.among_names)


def _check_limits(terms: Sequence[Term], game: Game) -> None:
    for term in terms:
        if term.body.count("!") > MAX_EXCEPTIONS:
            raise RefusedTermError(term.typed, f"has over {MAX_EXCEPTIONS} exceptions.")
    if len(terms) > MAX_BROAD_TERMS:
        bodies = "\n".join({term.body for term in terms})
        narrow = f"(?![^!\n]*%)(?:[^2-9TJQKA!/\n]*+[2-9TJQKA]){{{game.hole_cards}}}"
        if len(re.findall(f"^(?!{narrow})", capitals(bodies), re.M)) > MAX_BROAD_TERMS:
            raise PokerTablesError(
                f"The range has over {MAX_BROAD_TERMS:,} different terms with wildcards or "
                "percentages."
            )
