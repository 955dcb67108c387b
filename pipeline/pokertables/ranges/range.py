"""A weight for each combo of a game."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.combo_sets import Ids, Weights, cards_of, holds_any
from pokertables.ranges.writing import combo_columns, compact_terms
from pokertables.rules.game import Game

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Range:
    """Made by `parse_range` and `read_range`, and never changed.

    `a | b` gives each combo the larger of its weights, `a & b` the smaller, and `a - b` what is
    left of its weight in `a`. `notes` name anything in the text that other tools read otherwise.
    """

    game: Game
    # The combos held, rising, and the weight of each, above 0. Both are read-only.
    combo_ids: Ids
    combo_weights: Weights
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.combo_ids.flags.writeable = self.combo_weights.flags.writeable = False

    @classmethod
    def from_weights(cls, game: Game, weights: Weights, notes: tuple[str, ...] = ()) -> "Range":
        ids = np.flatnonzero(weights > 0)
        return cls(game, ids, weights[ids], notes)

    def __len__(self) -> int:
        return len(self.combo_ids)

    @property
    def weights(self) -> Weights:
        """By `combo_id`."""
        weights = np.zeros(self.game.combos)
        weights[self.combo_ids] = self.combo_weights
        return weights

    @property
    def cards(self) -> NDArray[np.uint8]:
        """`[combos held, hole cards]`, highest card first."""
        return cards_of(self.game, self.combo_ids)

    def without_cards(self, card_mask: int) -> "Range":
        if not card_mask:
            return self
        live = ~holds_any(self.game, self.combo_ids, card_mask)
        return replace(self, combo_ids=self.combo_ids[live], combo_weights=self.combo_weights[live])

    def to_text(self) -> str:
        """Compact text, such as `33+,A7s+,KQo`, that reads back as the same weights."""
        return ",".join(compact_terms(self, to_the_end=True)) or "AA:0"

    def short_text(self, characters: int = 130) -> str | None:
        """The compact text for a reader, or None if it is longer. The rest is never worked out."""
        terms, are_all = self._first_terms(characters)
        return ", ".join(terms) if are_all else None

    def to_frame(self) -> "pl.DataFrame":
        """A row for each combo held: `combo_id`, `combo`, `hand` and `weight`."""
        import polars as pl

        schema = {"combo_id": int, "combo": str, "hand": str, "weight": float}
        return pl.DataFrame(combo_columns(self), schema, orient="col")

    def __or__(self, other: "Range") -> "Range":
        return self.from_weights(self.game, np.maximum(self.weights, self._weights_of(other)))

    def __and__(self, other: "Range") -> "Range":
        return self.from_weights(self.game, np.minimum(self.weights, self._weights_of(other)))

    def __sub__(self, other: "Range") -> "Range":
        return self.from_weights(self.game, self.weights - self._weights_of(other))

    def _weights_of(self, other: object) -> Weights:
        if isinstance(other, Range) and other.game.dealt_as == self.game.dealt_as:
            return other.weights
        raise PokerTablesError(
            f"A range of {self.game.title} combines only with another from parse_range, not "
            f"with {quoted(other, repr)}."
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Range)
            and self.game.dealt_as == other.game.dealt_as
            and np.array_equal(self.combo_ids, other.combo_ids)
            and np.array_equal(self.combo_weights, other.combo_weights)
        )

    def __hash__(self) -> int:
        return hash((self.game.dealt_as, len(self), self.combo_ids[:100].tobytes()))

    def __repr__(self) -> str:
        return f"<Range of {self.game.name}, {counted(len(self), 'combo')}: {self.summary()}>"

    def summary(self) -> str:
        """The compact text for a reader, cut to a line or two."""
        terms, are_all = self._first_terms(130)
        return ", ".join(terms if are_all else [*terms, f"and more: {counted(len(self), 'combo')}"])

    def _first_terms(self, room: int) -> tuple[list[str], bool]:
        if len(self) == self.game.combos and self.combo_weights.min() == 1:
            return ["every hand"], True
        terms: list[str] = []
        for term in compact_terms(self):
            if (room := room - len(term) - 2) < 0:
                return terms, False
            terms.append(term)
        return terms or ["no hands"], True


def noted(held: Range, *notes: str) -> Range:
    """With these notes before its own."""
    return replace(held, notes=(*notes, *held.notes)) if notes else held
