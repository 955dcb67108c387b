"""Plays many heroes against random opponents, on deals that they all share.

A deal is a board, and as many seats as the rest of the deck fills. A hero sits the deal out if the
board has one of its cards. Otherwise its opponents are the seats that have none of them. Wherever
the hero's cards fell, the other cards are in random order, so those opponents are fair ones.

Sets of seats are bit masks. Deals are played a block at a time, with the deal as the last axis of
each array, so that the inner loops compile to vector instructions.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    pair_high,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import I64, U8, U16, U64, count_bits, inlined, kernel
from pokertables.kernels.sampling.shuffle import draw
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.game import Game

# Deals in a block. It is whole vectors, but no power of two, whose rows would collide in the cache.
BLOCK = 896
# As many as 16-bit counts allow.
MAX_BLOCKS = np.iinfo(np.uint16).max // BLOCK
# The bits of a mask.
_MAX_SEATS = 16
_SIZES = _MAX_SEATS + 1


class Outcomes(NamedTuple):
    """What can befall a hero on a deal. Each is a number of opponents, by `[outcome]`."""

    faced: I64
    beaten: I64
    tied: I64


class _Heroes(NamedTuple):
    # `[hero, hole card]`.
    cards: U8
    # `[pair, 2]`: each two cards that some hero holds.
    pairs: U8
    # `[hero, n]`: its rows of `pairs`.
    pairs_held: U16


class _Block(NamedTuple):
    # `[deal, field of BoardRows]`.
    boards: U16
    # `[seat, deal]`.
    seat_values: U16
    # `[card, deal]`: the seats that a hero with this card cannot face. A board card blocks all.
    blocked: U16
    # `[pair, deal]`: the seats that the pair beats, and those that it beats or ties.
    beaten: U16
    matched: U16
    # `[4, deal]`.
    scratch: U16


def _seats(game: Game) -> int:
    return min(_MAX_SEATS, (game.deck.size - BOARD_CARDS) // game.hole_cards)


@cache
def outcomes(game: Game) -> Outcomes:
    """Those with no tie are by far the most common, so they come first and share cache lines."""
    possible = [
        (faced, beaten, tied)
        for tied in range(_seats(game) + 1)
        for faced in (0, *range(_seats(game) - game.hole_cards, _seats(game) + 1))
        for beaten in range(faced - tied + 1)
    ]
    return Outcomes(*np.array(possible).T)


def count_outcomes(game: Game, cards: U8, blocks: int, state: U64) -> U16:
    """`[hero, outcome]`, over at most `MAX_BLOCKS`. `cards` is `[hero, hole card]`."""
    heroes, seats = _heroes(cards), _seats(game)
    block = _Block(
        boards=np.zeros((BLOCK, len(BoardRows._fields)), np.uint16),
        seat_values=np.zeros((seats, BLOCK), np.uint16),
        blocked=np.zeros((CARD_COUNT, BLOCK), np.uint16),
        beaten=np.zeros((len(heroes.pairs), BLOCK), np.uint16),
        matched=np.zeros((len(heroes.pairs), BLOCK), np.uint16),
        scratch=np.zeros((4, BLOCK), np.uint16),
    )
    faced, beaten, tied = outcomes(game)
    numbers = np.zeros((_SIZES,) * 3, np.uint16)
    numbers[seats - faced, beaten, beaten + tied] = range(len(faced))
    counts = np.zeros((len(cards), len(faced)), np.uint16)
    deck, tables = np.array(game.deck.cards, np.uint8), pair_tables(game, BOARD_CARDS)
    for _ in range(blocks):
        _deal(tables, deck, game.hole_cards, state, block)
        _compare_pairs(tables, heroes.pairs, block)
        _count(heroes, block, numbers.ravel(), counts)
    return counts


def _heroes(cards: U8) -> _Heroes:
    held = cards[:, list(combinations(range(cards.shape[1]), 2))].astype(np.uint16)
    codes, pairs_held = np.unique(held[..., 0] * CARD_COUNT + held[..., 1], return_inverse=True)
    pairs = np.column_stack(np.divmod(codes, CARD_COUNT))
    return _Heroes(cards, pairs.astype(np.uint8), pairs_held.astype(np.uint16))


@kernel
def _deal(tables: PairTables, deck: U8, hole_cards: int, state: U64, block: _Block) -> None:
    seats = len(block.seat_values)
    for deal in range(BLOCK):
        draw(deck, 0, BOARD_CARDS + seats * hole_cards, state)
        board = read_board(tables, deck, 0, BOARD_CARDS)
        block.boards[deal, 0], block.boards[deal, 1], block.boards[deal, 2] = board
        for i in range(len(deck)):
            block.blocked[deck[i], deal] = (1 << seats) - 1 if i < BOARD_CARDS else 0
        for seat in range(seats):
            first = BOARD_CARDS + seat * hole_cards
            block.seat_values[seat, deal] = high_value(tables, board, deck, first, hole_cards)
            for i in range(first, first + hole_cards):
                block.blocked[deck[i], deal] = 1 << seat


@kernel
def _compare_pairs(tables: PairTables, pairs: U8, block: _Block) -> None:
    values = block.scratch[0]
    for pair in range(len(pairs)):
        a, b = pairs[pair, 0], pairs[pair, 1]
        beaten, matched = block.beaten[pair], block.matched[pair]
        for deal in range(BLOCK):
            board = BoardRows(block.boards[deal, 0], block.boards[deal, 1], block.boards[deal, 2])
            values[deal] = pair_high(tables, board, a, b)
            beaten[deal] = matched[deal] = 0
        for seat in range(len(block.seat_values)):
            bit = np.uint16(1 << seat)
            for deal in range(BLOCK):
                value, theirs = values[deal], block.seat_values[seat, deal]
                beaten[deal] |= bit * (value > theirs)
                matched[deal] |= bit * (value >= theirs)


@kernel
def _count(heroes: _Heroes, block: _Block, numbers: U16, counts: U16) -> None:
    """`numbers` is the outcome of `[seats blocked, beaten, matched]`, flattened."""
    blocked, beaten, matched = block.scratch[0], block.scratch[1], block.scratch[2]
    keys = block.scratch[3]
    for hero in range(len(counts)):
        _union(block.blocked, heroes.cards[hero], blocked)
        # A hand is worth its best pair, so it beats whom any of its pairs beats.
        _union(block.beaten, heroes.pairs_held[hero], beaten)
        _union(block.matched, heroes.pairs_held[hero], matched)
        for deal in range(BLOCK):
            key = np.uint16(count_bits(blocked[deal]))
            key = np.uint16(key * _SIZES + count_bits(beaten[deal] & ~blocked[deal]))
            keys[deal] = key * _SIZES + count_bits(matched[deal] & ~blocked[deal])
        # Counting cannot be vectorised, so it has a loop to itself.
        for deal in range(BLOCK):
            counts[hero, numbers[keys[deal]]] += 1


@inlined
def _union(masks: U16, rows: U8 | U16, union: U16) -> None:
    """`union` is `[deal]`: the seats in any of those rows of `masks`."""
    first = masks[rows[0]]
    for deal in range(BLOCK):
        union[deal] = first[deal]
    for i in range(1, len(rows)):
        other = masks[rows[i]]
        for deal in range(BLOCK):
            union[deal] |= other[deal]
