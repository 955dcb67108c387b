"""Names a hand on a board, and settles a showdown. One hand at a time needs no kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.reading.boards import read_boards
from pokertables.reading.hands import read_showdown
from pokertables.rows import Chance, Rows
from pokertables.rules import pot
from pokertables.rules.card_text import parse_cards, refuse_clashes
from pokertables.rules.cards import BOARD_CARDS, mask_of, spelled
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, find_game
from pokertables.rules.hand_order import LOWS, SUITED_CATEGORIES, FiveCards, HandOrder, ranked_hands

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
# `one[i]` and `many[i]` name the rank of the i-th card, in the order that breaks ties.
_DESCRIPTIONS = {
    "high_card": "{one[0]} high",
    "one_pair": "a pair of {many[0]}",
    "two_pair": "two pair, {many[0]} and {many[2]}",
    "three_of_a_kind": "three {many[0]}",
    "straight": "a straight, {one[0]} high",
    "flush": "a flush, {one[0]} high",
    "full_house": "a full house, {many[0]} full of {many[3]}",
    "four_of_a_kind": "four {many[0]}",
    "straight_flush": "a straight flush, {one[0]} high",
    "royal_flush": "a royal flush",
}
_LOW_VALUES = {tuple(sorted(ranks)): value for value, ranks in enumerate(LOWS, 1)}


@dataclass(frozen=True)
class Evaluation:
    """Strengths and lows compare within one game, and larger is better."""

    category: str
    strength: int
    # The cards that decide first come first, as in `KsKdAh9c4d`.
    best_five: str
    description: str
    # In a hi-lo game, if there is a low: 1 for 8-7-6-5-4 up to 56 for 5-4-3-2-A.
    low: int | None = None
    low_five: str | None = None


class Shown(NamedTuple):
    player: str
    category: str
    description: str
    best_five: str
    low_five: str | None
    # Of the whole pot.
    share: Chance
    # The hand on the second board, if there is one.
    category2: str | None = None
    description2: str | None = None
    best_five2: str | None = None
    low_five2: str | None = None


def evaluate(cards: str, board: str = "", game: str | None = None) -> Evaluation:
    """The best hand that hole cards make on a board. With no board, the best five of 5 to 7 cards.

    Without `game`, the number of hole cards sets it.
    """
    if parse_cards(board):
        rules, [hole], shown = read_showdown([cards], board, game)
        return _best_of(rules, rules.legal_hands(hole, shown))
    rules = HOLDEM if game is None else find_game(game)
    held = parse_cards(cards, rules.deck)
    if not 5 <= len(held) <= 7:
        raise PokerTablesError(
            f"{quoted(cards)} is {counted(len(held), 'card')}. Give a board too, or 5 to 7 cards."
        )
    return _best_of(rules, list(combinations(held, 5)))


def showdown(
    players: Sequence[str], board: str, game: str | None = None, *, board2: str | None = None
) -> Rows[Shown]:
    """Each player's hand on a board of 3 to 5 cards, and share of the pot as the cards stand.

    With `board2`, each board takes half.
    """
    rules, holes, _ = read_showdown(players, board, game)
    boards = [cards for cards in read_boards(board, board2, 1, rules) if cards]
    refuse_clashes(mask_of(boards[-1]), 0, [mask_of(hole) for hole in holes])
    # `[board][seat]`
    hands = [
        [_best_of(rules, rules.legal_hands(hole, cards)) for hole in holes] for cards in boards
    ]
    won = [pot.shares([h.strength for h in made], [h.low or 0 for h in made]) for made in hands]
    shares, rows = [sum(parts) / len(boards) for parts in zip(*won, strict=True)], []
    for hole, share, *made in zip(holes, shares, *hands, strict=True):
        first, *second = [(h.category, h.description, h.best_five, h.low_five) for h in made]
        rows.append(Shown(spelled(hole), *first, float(share), *chain(*second)))
    paid = [(row.player, share) for row, share in zip(rows, shares, strict=True) if share]
    if len(paid) > 1:
        verdict = f"The pot is split: {', '.join(f'{share} to {who}' for who, share in paid)}."
    else:
        verdict = f"{paid[0][0]} wins."
    notes = [verdict] if len(rows) > 1 else []
    if to_come := sum(BOARD_CARDS - len(cards) for cards in boards):
        standing = "boards stand" if len(boards) > 1 else "board stands"
        notes.append(f"This is as the {standing}, with {counted(to_come, 'card')} to come.")
    return Rows(Shown, rows, tuple(notes))


def _best_of(game: Game, choices: Sequence[tuple[int, ...]]) -> Evaluation:
    values = _values(game.order)

    def ranks(five: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(card // 4 for card in five))

    def high(five: tuple[int, ...]) -> int:
        return values[len({card % 4 for card in five}) == 1, ranks(five)]

    best = max(choices, key=high)
    made = ranked_hands(game.order)[high(best) - 1]
    low = low_five = None
    if game.hi_lo:
        lowest = max(choices, key=lambda five: _LOW_VALUES.get(ranks(five), 0))
        if low := _LOW_VALUES.get(ranks(lowest)):
            low_five = _in_order(lowest, LOWS[low - 1])
    return Evaluation(
        made.category, high(best), _in_order(best, made.ranks), _described(made), low, low_five
    )


@cache
def _values(order: HandOrder) -> dict[tuple[bool, tuple[int, ...]], int]:
    return {
        (category in SUITED_CATEGORIES, tuple(sorted(ranks))): value
        for value, (category, ranks) in enumerate(ranked_hands(order), 1)
    }


def _in_order(five: tuple[int, ...], ranks: tuple[int, ...]) -> str:
    return spelled(sorted(five, key=lambda card: (ranks.index(card // 4), -card)))


def _described(made: FiveCards) -> str:
    one = [_RANK_NAMES.split()[rank] for rank in made.ranks]
    many = [name + ("es" if name == "six" else "s") for name in one]
    return _DESCRIPTIONS[made.category].format(one=one, many=many)
