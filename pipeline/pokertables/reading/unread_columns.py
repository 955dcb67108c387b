"""The one judge of the columns of spots that are not read.

A column whose cells are mostly streets, games or cards is refused if one of them would change its
row's figure. What the row already has, as under `Winning hand`, changes nothing.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.cell_kinds import (
    WHOLE_PERCENT,
    is_cards,
    is_chips,
    is_game,
    is_surely_cards,
    ranks_of,
    variation_in,
)
from pokertables.reading.game import game_of, game_with, one_hand
from pokertables.reading.spot_cells import (
    INITIALS,
    YES,
    cards_out,
    game_in,
    is_format,
    names_a_game,
)
from pokertables.rules.card_text import capitals, try_cards
from pokertables.rules.cards import BOARD_CARDS, CARDS, STREETS
from pokertables.rules.game import Game
from pokertables.rules.games import game_named
from pokertables.sheets.sheet import heading_key

# A column's kind is told from this many of its cells, and as many of its distinct ones.
_SAMPLE = 50
_NOTHING = r"(?i)^([\W_x]*|n/?a|none|null|nan|muck(ed|s)?|fold(ed)?|unknown)$"
# Amounts all look alike, and so do 15% of hands and of pots. Only a `heading_key` tells.
_OF_A_PLAYER = re.compile(r"(player|villain|opponent|opp|p)\d+(cards|hand)?|.*range\d*")
_OF_A_STATISTIC = re.compile(
    "equit|^eq|^ev|win(?!ner)|won|tie|odds|chance|prob|share|freq|rate|pct|percent|pot|siz|bet(?!tor)"
    "|fold|call(?!er)|raise(?!r)|steal|vpip|pfr|^af|agg|wtsd|wsd|wwsf|roi|itm|rake|stake|luck"
)
_OF_NO_CARDS = re.compile("duration|time(bank|taken)?|country")
_OF_CHIPS = {
    "rake": "rake(?!back|cap)|commission|^(house|badbeat|jackpot)?drop$|^jackpot(rake|fee)?$",
    "dead_money": "dead(?!line)",
}
_TICKS = (*YES, "1", "x")
_BOARD_ROLES = ("board", *STREETS)


class _Row:
    """What is read of a row, by role."""

    def __init__(self, cells: Mapping[str, str], default: Game | None) -> None:
        self.cells, self.default = cells, default
        self.players = {role: text for role, text in cells.items() if role.startswith("player")}
        self.board = try_cards("".join([cells.get(role, "") for role in _BOARD_ROLES])) or []

    @cached_property
    def cards(self) -> set[int]:
        others = [*self.players.values(), self.cells.get("dead", ""), self.cells.get("board2", "")]
        return {card for text in others for card in try_cards(text) or ()}.union(self.board)

    @property
    def game(self) -> Game | None:
        with suppress(PokerTablesError):
            named = game_in(self.cells.get("game", ""), self.default)
            return named or game_of(filter(None, self.players.values()), None)
        return None


# Gives the role in which a cell of the column of this heading would change the row, if any.
_Judge = Callable[[str, str, _Row], str]


def refuse_unread_columns(
    unread: Mapping[str, pl.Series],
    read: Mapping[str, list[str]],
    headings: Mapping[str, str],
    left_out: set[str],
    default: Game | None,
) -> None:
    """`unread` is text by heading, `read` is text by role, and `left_out` are roles."""
    doubts: dict[str, tuple[str, str]] = {}
    for heading, column in unread.items():
        for judge in _judges(heading, column, headings):
            for number, cell in enumerate(column.to_list()):
                row = _Row({role: cells[number] for role, cells in read.items()}, default)
                if cell and (role := judge(heading, cell, row)) and role not in left_out:
                    doubts[heading] = role, f"{quoted(cell)} in row {number + 1:,}"
                    break
    if doubts:
        raise _refusal(doubts, read)


def _judges(heading: str, column: pl.Series, headings: Mapping[str, str]) -> Iterator[_Judge]:
    distinct = column.unique(maintain_order=True).head(2 * _SAMPLE)
    spread = column.gather_every(len(column) // _SAMPLE + 1)
    samples = [each.filter(~each.str.contains(_NOTHING)).to_list() for each in (distinct, spread)]

    def mostly(is_kind: Callable[[str], object]) -> bool:
        return any(2 * sum(map(bool, map(is_kind, cells))) >= len(cells) > 0 for cells in samples)

    key = heading_key(heading)
    if mostly(lambda cell: _cards_out(heading, cell) is not None):
        yield _as_street
    if is_game(heading) or (
        mostly(lambda cell: is_game(cell) or is_format(cell)) and any(map(is_game, samples[0]))
    ):
        yield _as_game
    if mostly(is_cards) and not _OF_NO_CARDS.fullmatch(key):
        is_statistic = "%" in heading or _OF_A_STATISTIC.search(key)
        if (
            _OF_A_PLAYER.fullmatch(key)
            or any(map(is_surely_cards, samples[0]))
            or (mostly(WHOLE_PERCENT.fullmatch) and not is_statistic)
        ):
            yield _as_cards
    if "put_in1" in headings and (role := _chips_role(heading, headings)) not in ("", *headings):
        yield lambda _heading, cell, _row: role if is_chips(cell) else ""


def _chips_role(heading: str, headings: Mapping[str, str]) -> str:
    """As of `Rake paid`, or of `Bet 3` beside `Bet 1`. Any may be a seat that the rest skip."""
    key, stem = heading_key(heading), heading_key(headings["put_in1"]).replace("1", "")
    seat = re.fullmatch(r"(\D*)(\d+)(\D*)", key)
    if seat and seat[1] + seat[3] in (stem, "invested", "contributed"):
        return f"put_in{seat[2]}"
    if "%" in heading:
        return ""
    seats = {int(role[len("put_in") :]) for role in headings if role.startswith("put_in")}
    folded = [n for n in seats if f"player{n}" not in headings]
    skipped = [f"put_in{n}" for n in range(1, max(folded, default=0)) if n not in seats]
    return next((role for role, words in _OF_CHIPS.items() if re.search(words, key)), "") or min(
        skipped, default=""
    )


def _cards_out(heading: str, cell: str) -> int | None:
    """Also of `yes` under `All-in preflop`, and of `F` under `Betting round`."""
    key = heading_key(heading)
    if cell.lower() in _TICKS:
        return cards_out(heading) if "allin" in key else None
    initials = INITIALS if re.search("(street|round)s?(of|$)", key) else {}
    return initials.get(cell.lower(), cards_out(cell))


def _as_street(heading: str, cell: str, row: _Row) -> str:
    out = _cards_out(heading, cell)
    return (
        "street" if out is not None and out < len(row.board) and not row.cells.get("street") else ""
    )


def _as_game(heading: str, cell: str, row: _Row) -> str:
    name = heading if cell.lower() in _TICKS else cell
    if not is_game(name) or not (game := row.game):
        return ""
    if not names_a_game(name):
        varied = game_named(f"{game.name} {variation_in(name)}")
        return "game" if varied not in (None, game) else ""
    named = game_in(name, row.default)
    if named is game or named is None:
        return ""
    if named is game_with(named.hole_cards) and names_a_game(row.cells.get("game", "")):
        # PLO says less than the row's own PLO8.
        return ""
    # Known hands rule out a game of another size.
    sizes = {len(cards) for text in row.players.values() if (cards := one_hand(text))}
    return "game" if sizes <= {named.hole_cards} else ""


def _as_cards(_heading: str, cell: str, row: _Row) -> str:
    if not (cards := try_cards(cell)):
        if not is_cards(cell) or _has_name(row, cell):
            return ""
        return "board" if re.fullmatch(r"\w{3}(R|RB|M|MONO)", capitals(cell)) else "player"
    if row.cards.issuperset(cards):
        return ""
    flop, game = STREETS["flop"], row.game
    if cards[:flop] == row.board[:flop] and len(cards) > len(row.board):
        # Beside a street, the rest of the board came after the all-in.
        return "" if row.cells.get("street") else "board"
    is_hand = game is not None and len(cards) == game.hole_cards
    if is_hand or len(cards) > BOARD_CARDS or not any(map(is_cards, row.players.values())):
        return "player"
    return "dead" if len(cards) < flop else "board2" if row.board else "board"


def _has_name(row: _Row, name: str) -> bool:
    """Whether it is a player's own text, or names by their ranks some cards that the row has."""
    if name.upper() in map(str.upper, row.players.values()):
        return True
    if not (ranks := ranks_of(name)):
        return False
    places = [*map(try_cards, row.players.values()), row.board if ranks.total() > 2 else None]
    places.append([*row.cards] if ranks.total() == BOARD_CARDS else None)
    return any(ranks <= Counter([CARDS[card][0] for card in cards]) for cards in places if cards)


def _refusal(
    doubts: Mapping[str, tuple[str, str]], read: Mapping[str, list[str]]
) -> PokerTablesError:
    (first, (_, example)), *_ = doubts.items()
    seats = [role for role in read if role.startswith("player")]
    # Hands go first to the columns that hold screen names, and then to new seats.
    free = [role for role in seats if not any(map(is_cards, read[role][:_SAMPLE]))]
    free += [
        f"player{n}" for n in range(1, len(seats) + len(doubts) + 1) if f"player{n}" not in read
    ]
    named = {free.pop(0) if role == "player" else role: name for name, (role, _) in doubts.items()}
    way = "Name it, as in " + " ".join(f"--column {_typed(*each)}" for each in named.items())
    if re.match("flop|turn|river", heading_key(first)):
        way = "Put the cards that were out at the all-in in one column named board"
        way = way if "board" in read else f"There is none named board. {way}"
    return PokerTablesError(
        f"The column {quoted(first)} is not read, but holds {example}, which could change that "
        f"row's figure. {way}, or leave it out with --column {_typed(first, '')}."
    )


def _typed(name: str, value: str) -> str:
    setting = f"{name}={value}"
    return setting if re.fullmatch(r"[\w=]+", setting) else quoted(setting)
