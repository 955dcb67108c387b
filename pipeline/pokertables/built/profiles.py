"""All that the tables hold about one hand."""

from dataclasses import dataclass, fields
from itertools import combinations
from typing import NamedTuple

from pokertables.built.database import Database, Typed
from pokertables.built.rankings import hands_table
from pokertables.catalog.tables import TABLES
from pokertables.rows import Chance, Rows, StdError, fields_of
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import spelled
from pokertables.rules.combos import hand_name
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM


class CategoryChances(NamedTuple):
    category: str
    flop: Chance
    turn: Chance
    river: Chance
    # The share of all deals lost to this category. None where no table holds it.
    beaten_by: Chance | None


class FlopHit(NamedTuple):
    feature: str
    probability: Chance


class AgainstSeveral(NamedTuple):
    opponents: int
    equity: Chance
    std_error: StdError
    equity_rank: int


class AgainstRange(NamedTuple):
    opponent: str
    # None when the hand's own cards leave the range no combo.
    equity: Chance | None
    equity_rank: int | None


class TwoCards(NamedTuple):
    cards: str
    hand: str
    # In Hold'em, against one random hand.
    equity: Chance


class Low(NamedTuple):
    """Against one random hand, by the river."""

    made: Chance
    low_win: Chance
    low_tie: Chance
    quartered: Chance


@dataclass(frozen=True)
class HandProfile:
    """The results are exact, against one random hand. In hi-lo, `win` is a scoop."""

    game: Game
    hand: str
    combo: str
    combos: int
    probability: float
    suit_shape: str
    pairing: str
    win: float
    tie: float
    equity: float
    equity_rank: int
    top_share: float
    low: Low | None
    # Each of these is empty unless the game has its table, built.
    categories: Rows[CategoryChances]
    flop_hits: Rows[FlopHit]
    multiway: Rows[AgainstSeveral]
    against: Rows[AgainstRange]
    two_card_hands: Rows[TwoCards]
    # The tables that would add more.
    unbuilt: tuple[str, ...]


def hand_profile(database: Database, game: Game, cards: list[int], as_dealt: bool) -> HandProfile:
    """`cards` is descending. Unless `as_dealt`, the table's example stands for them."""
    row = database.row(f"FROM {hands_table(database, game)} WHERE hand = $h", h=hand_name(cards))
    if as_dealt:
        row["combo"] = spelled(cards)
    low = None
    if game.hi_lo:
        shares = (row[count] / row["deals"] for count in ("low_wins", "low_ties", "quarters"))
        low = Low(row["low_boards"] / game.boards(), *shares)
    sections = _Sections(database, game, row["hand_id"])
    return HandProfile(
        game=game,
        **{field.name: row[field.name] for field in fields(HandProfile) if field.name in row},
        low=low,
        categories=sections.categories(),
        flop_hits=sections.flop_hits(),
        multiway=sections.rows(AgainstSeveral, "multiway"),
        against=sections.rows(AgainstRange, "vs_ranges", "opponent IN ('AA', 'KK')"),
        two_card_hands=sections.two_card_hands(row["combo"]),
        unbuilt=tuple(sections.unbuilt),
    )


class _Sections:
    def __init__(self, database: Database, game: Game, hand_id: int) -> None:
        self._database, self._game, self._id = database, game, hand_id
        self._built = database.built_tables()
        self.unbuilt: list[str] = []

    def _has(self, table: str) -> bool:
        if table in TABLES and table not in self._built:
            self.unbuilt.append(table)
        return table in self._built

    def categories(self) -> Rows[CategoryChances]:
        game = self._game
        # The high hand is made alike whether or not a low shares the pot.
        table = f"{game.dealt_as if game.hi_lo else game.name}_categories"
        showdowns = f"{game.name}_showdowns"
        has_categories, has_showdowns = self._has(table), self._has(showdowns)
        if not has_categories:
            return Rows(CategoryChances, [])
        beaten_by = f"""SELECT beaten_by_probability FROM {showdowns}
            WHERE hand_id = {self._id} AND category = made.category"""
        return self._database.typed_rows(
            CategoryChances,
            f"""SELECT category, streets[1], streets[2], streets[3],
                    ({beaten_by if has_showdowns else "NULL"})
                FROM (
                    SELECT category, category_rank,
                        list(probability ORDER BY board_cards) AS streets
                    FROM {table} WHERE hand_id = {self._id} GROUP BY ALL
                ) AS made ORDER BY category_rank DESC""",
        )

    def rows(self, row_type: type[Typed], kind: str, only: str = "true") -> Rows[Typed]:
        """The hand's rows in the game's table of that kind, whose columns the fields name."""
        if not self._has(table := f"{self._game.name}_{kind}"):
            return Rows(row_type, [])
        columns = ", ".join(field.name for field in fields_of(row_type))
        sql = f"SELECT {columns} FROM {table} WHERE hand_id = {self._id} AND {only} ORDER BY 1"
        return self._database.typed_rows(row_type, sql)

    def flop_hits(self) -> Rows[FlopHit]:
        hits = {hit.feature: hit for hit in self.rows(FlopHit, "flop_hits")}
        return Rows(FlopHit, [hits[name] for name in FLOP_FEATURES if name in hits])

    def two_card_hands(self, combo: str) -> Rows[TwoCards]:
        game = self._game
        if game.hole_cards == 2 or game.hi_lo or not self._has(f"{HOLDEM.name}_hands"):
            return Rows(TwoCards, [])
        pairs = list(combinations(parse_cards(combo), 2))
        rows = self._database.rows(f"SELECT hand, equity FROM {HOLDEM.name}_hands")
        equity = {row["hand"]: row["equity"] for row in rows}
        names = [hand_name(list(pair)) for pair in pairs]
        found = [TwoCards(spelled(p), n, equity[n]) for p, n in zip(pairs, names, strict=True)]
        return Rows(TwoCards, sorted(found, key=lambda two: (two.equity, two.cards), reverse=True))
