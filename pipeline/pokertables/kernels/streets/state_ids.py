"""Numbers hole cards on a board as the rows of the street's table are numbered."""

from functools import cache
from math import comb

import numpy as np

from pokertables.kernels.evaluating.strengths import can_be_dealt
from pokertables.kernels.jit import I32, I64, Array, inlined, kernel, unrolled
from pokertables.kernels.streets.real_boards import number_of
from pokertables.rules.cards import FULL_DECK
from pokertables.rules.combos import suit_classes

# See `unrolled`.
_Size = tuple[int, ...]
_DECK = FULL_DECK.mask


@cache
def _board_ids(cards: int) -> I32:
    return suit_classes(FULL_DECK, cards)[0].astype(np.int32)


def ids_of_states(hole: Array, board: Array) -> tuple[I64, int]:
    """Numbers by row, and how many rows were numbered: it stops at one that cannot be dealt."""
    held, shown = hole.shape[1], board.shape[1]
    ids, combos = np.empty(len(hole), np.int64), comb(FULL_DECK.size - shown, held)
    sizes = unrolled(held), unrolled(shown)
    return ids, _number(_board_ids(shown), combos, hole, board, *sizes, ids)


@kernel
def _number(
    board_ids: I32,
    combos: int,
    hole: Array,
    board: Array,
    hole_size: _Size,
    board_size: _Size,
    ids: I64,
) -> int:
    for row in range(len(ids)):
        held, shown = hole[row], board[row]
        if not can_be_dealt(held, shown, hole_size, board_size, _DECK):
            return row
        names = _suit_names(_by_suit(shown, board_size), _by_suit(held, hole_size))
        on_board, in_hand = _mask(shown, board_size, names), _mask(held, hole_size, names)
        board_id = board_ids[np.uint32(number_of(on_board, len(board_size), 0))]
        ids[row] = board_id * combos + number_of(in_hand, len(hole_size), on_board)
    return len(ids)


@inlined
def _by_suit(cards: Array, size: _Size) -> int:
    """Sixteen bits for each suit, with a bit for each of its ranks."""
    ranks = 0
    for i in range(len(size)):
        ranks |= 1 << (cards[i] >> 2) + 16 * (cards[i] & 3)
    return ranks


@inlined
def _suit_names(board: int, hole: int) -> int:
    """Two bits for each suit: its place, by the board's ranks and then the hole's.

    The board is then spelled as in its table. Suits that tie hold the same cards.
    """
    names = 0
    for later in range(1, 4):
        for earlier in range(later):
            is_above = _key(board, hole, earlier) > _key(board, hole, later)
            names += 1 << 2 * (earlier if is_above else later)
    return names


@inlined
def _key(board: int, hole: int, suit: int) -> int:
    return (board >> 16 * suit & 0xFFFF) << 16 | hole >> 16 * suit & 0xFFFF


@inlined
def _mask(cards: Array, size: _Size, names: int) -> int:
    mask = 0
    for i in range(len(size)):
        mask |= 1 << (cards[i] & 60) + (names >> 2 * (cards[i] & 3) & 3)
    return mask
