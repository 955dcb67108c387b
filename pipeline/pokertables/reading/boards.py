"""A board: its cards, or a flop's ranks and texture, as in `K72r`."""

import re
from collections.abc import Sequence

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.range import Range
from pokertables.reading.settings import whole_number
from pokertables.rules.card_text import capitals, parse_cards, plain_spacing
from pokertables.rules.cards import BOARD_CARDS, CARDS, RANKS, STREETS
from pokertables.rules.game import Game

_UNSPACED = str.maketrans("", "", "-, ")
_TEXTURE = re.compile(f"([{RANKS}]{{3}})(?:(R|RB|RAINBOW)|(M|MONO|MONOTONE)|TT|TWOTONE)")


def read_board(text: str, game: Game, least: int = 0) -> list[int]:
    """3 to 5 cards, or none if `least` is 0. For a texture, it is one such flop."""
    cards = parse_cards(_flop_with_texture(text) or text, game.deck)
    if len(cards) not in (least, *STREETS.values()):
        raise PokerTablesError(
            f"A board has {'0, ' * (not least)}3, 4 or 5 cards, such as Ks7h2d, and "
            f"{quoted(text)} has {counted(len(cards), 'card')}."
        )
    return cards


def read_boards(
    board: str, board2: str | None, runs: int, game: Game, least: int = 0
) -> tuple[list[int], list[int] | None]:
    """The second is None if there is only one. A board that is run twice is its own second."""
    first = read_board(board, game, least)
    is_run_twice = runs != 1 and whole_number("runs", runs, 1, 2) == 2
    if board2 is None or not (second := read_board(board2, game)):
        return first, first if is_run_twice and len(first) < BOARD_CARDS else None
    if not first:
        raise PokerTablesError("There is a second board but no first. Give both, or neither.")
    for text in board, board2:
        if flop := _flop_with_texture(text):
            raise PokerTablesError(
                f"{quoted(text)} does not say which suits, and with two boards they matter. Write "
                f"the flop's cards, as in {flop}."
            )
    flop_cards, turn_cards, shared = STREETS["flop"], STREETS["turn"], 0
    if set(first[:flop_cards]) == set(second[:flop_cards]):
        has_same_turn = first[flop_cards:turn_cards] == second[flop_cards:turn_cards]
        shared = turn_cards if has_same_turn else flop_cards
    if twice := [card for card in second[shared:] if card in first]:
        raise PokerTablesError(
            f"{CARDS[twice[0]]} is on both boards. They can share only the flop, or the flop and "
            "the turn, that both begin with."
        )
    return first, first[:shared] + second[shared:]


def note_on_texture(text: str, names_a_suit: bool, ranges: Sequence[Range] = ()) -> list[str]:
    """One flop stands for a texture only where nothing else tells the suits apart."""
    if not (flop := _flop_with_texture(text)):
        return []
    if names_a_suit or any(weights_by_hand(held) is None for held in ranges):
        raise PokerTablesError(
            f"{quoted(text)} does not say which suits, and here they matter, since a player or a "
            f"dead card names one. Write the flop's cards, as in {flop}."
        )
    return [f"Read {text.strip()} as {flop}. Any such flop gives the same figures."]


def _flop_with_texture(text: object) -> str | None:
    if not isinstance(text, str) or len(text) > 40:
        return None
    if not (found := _TEXTURE.fullmatch(capitals(plain_spacing(text)).translate(_UNSPACED))):
        return None
    ranks = sorted(found[1], key=lambda rank: (found[1].count(rank), RANKS.index(rank)))[::-1]
    suitings = ["shd"] if found[2] else ["sss"] if found[3] else ["ssh", "shs", "hss"]
    flops = [[rank + suit for rank, suit in zip(ranks, suits, strict=True)] for suits in suitings]
    # A pair's two cards are alike, so one way to suit it is enough.
    possible = ["".join(flop) for flop in flops if len(set(flop)) == len(flop)]
    if not possible:
        raise PokerTablesError(f"There is no flop {quoted(text)}: a rank is in each suit once.")
    if len(possible) > 1 and len(set(ranks)) == len(ranks):
        raise PokerTablesError(
            f"{quoted(text)} does not say which two cards share a suit. Write {possible[0]}, "
            f"{possible[1]} or {possible[2]}."
        )
    return possible[0]
