"""One hand, or a group of them, against one random hand.

With no `game`, it follows from the number of cards.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertables.built.profiles import HandProfile, hand_profile
from pokertables.built.rankings import hands_table, low_chances, open_for
from pokertables.errors import PokerTablesError
from pokertables.ranges.by_hand import held_hands
from pokertables.ranges.range import Range
from pokertables.reading.game import Player
from pokertables.reading.hands import named_range, only_hand, unspaced
from pokertables.reading.ranges import range_label, read_ranges
from pokertables.rows import Chance, Rows
from pokertables.rules.game import Game
from pokertables.store.folder import Folder


class HandSummary(NamedTuple):
    hand: str
    # These three are the whole hand's, whatever part of it a range holds.
    combo: str
    combos: int
    probability: Chance
    equity: Chance
    equity_rank: int
    top_share: Chance
    # These two are None outside hi-lo.
    scoop: Chance | None
    low_win: Chance | None


@dataclass(frozen=True)
class RangeProfile:
    """Each combo counts by its weight. Equities are exact, against one random hand."""

    game: Game
    # Best first.
    hands: Rows[HandSummary]
    combos: int
    weight: float
    # The chance of being dealt the range.
    probability: float
    equity: float
    std_dev: float
    # The equities that a quarter, half and three quarters of the weight do not exceed.
    quartiles: tuple[float, float, float]

    @property
    def best(self) -> HandSummary:
        return self.hands[0]

    @property
    def worst(self) -> HandSummary:
        return self.hands[-1]


def hand(
    cards: Player,
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> HandProfile:
    """The profile of some cards, or of a name that covers one hand, such as `AKs` or `AAKKds`."""
    held = named_range(cards, game, notation, tables)
    first = only_hand(held, cards)
    return hand_profile(open_for(held.game, tables), held.game, first, as_dealt=len(held) == 1)


def hands(
    name: Player,
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[HandSummary]:
    """A row for each hand that a name or a range covers, best first."""
    return _weighed_hands(read_ranges([unspaced(name)], game, notation, tables)[0], tables)[0]


def range_profile(
    held: Player,
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> RangeProfile:
    """The size of a range or group such as `AAxx`, and the mean and spread of its equity."""
    [group] = read_ranges([unspaced(held)], game, notation, tables)
    rows, weights = _weighed_hands(group, tables)
    if not rows:
        raise PokerTablesError(
            f"'{range_label(held)}' holds no combos. Write a range such as AAxx or 15%."
        )
    equities, weight = np.array([row.equity for row in rows]), float(np.sum(weights))
    mean = np.average(equities, weights=weights)
    low, median, high = np.quantile(
        equities, [0.25, 0.5, 0.75], weights=weights, method="inverted_cdf"
    ).tolist()
    return RangeProfile(
        game=group.game,
        hands=rows,
        combos=len(group),
        weight=weight,
        probability=weight / group.game.combos,
        equity=float(mean),
        std_dev=float(np.sqrt(np.average((equities - mean) ** 2, weights=weights))),
        quartiles=(low, median, high),
    )


def _weighed_hands(held: Range, tables: Folder) -> tuple[Rows[HandSummary], list[float]]:
    database, game = open_for(held.game, tables), held.game
    table = hands_table(database, game)
    ids, weights = held_hands(held)
    by_id = database.typed_rows(
        HandSummary,
        f"""SELECT hand, combo, combos, probability, equity, equity_rank, top_share,
                {"win" if game.hi_lo else "NULL"}, {low_chances(game)[0]}
            FROM {table} WHERE hand_id IN (SELECT unnest($ids::BIGINT[])) ORDER BY hand_id""",
        # As text, which DuckDB takes far sooner than a list.
        ids=str(ids.tolist()),
    )
    order = np.argsort([row.equity_rank for row in by_id])
    notes = held.notes
    if len(by_id) != 1:
        fit = f"This covers {len(by_id):,} {game.title} hands."
        notes = (fit, *notes, "Equity is exact, against one random hand.")
    rows = Rows(HandSummary, [by_id[place] for place in order.tolist()], notes)
    return rows, weights[order].tolist()
