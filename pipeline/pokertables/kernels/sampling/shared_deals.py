"""Plays many heroes against random opponents, on deals that they all share.

A deal is a board, and as many seats as the rest of the deck fills. A hero sits the deal out if the
board has one of its cards. Otherwise its opponents are the seats that have none of them. Wherever
the hero's cards fell, the other cards are in random order, so those opponents are fair ones.

With five cards, a hero would nearly never face a full table. So some cards are kept spare, and a
seat that has just one of the hero's is faced with a spare in its place, as a stand-in. Which seats
are faced still depends only on where the hero's cards fell.

Sets of seats are bit masks. Deals are played a block at a time, with the deal as the last axis of
each array, so that the inner loops compile to vector instructions.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_high,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import U8, U16, U64, count_bits, inlined, kernel, step
from pokertables.kernels.sampling.outcomes import (
    HAS_LOW,
    SIZES,
    outcome_numbers,
    seats_of,
    stand_ins_of,
)
from pokertables.kernels.sampling.shuffle import draw
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.game import Game

# Deals in a block. It is whole vectors, but no power of two, whose rows would collide in the cache.
BLOCK = 896
# As many as 16-bit counts allow.
MAX_BLOCKS = np.iinfo(np.uint16).max // BLOCK
_HIGH, _LOW = range(2)


class _Heroes(NamedTuple):
    # `[hero, hole card]`.
    cards: U8
    # `[pair, 2]`: each two cards that some hero holds.
    pairs: U8
    # `[hero, n]`: its rows of `pairs`.
    pairs_held: U16


class _Block(NamedTuple):
    """A half is `_HIGH` or, in hi-lo, `_LOW`."""

    # `[deal, field of BoardRows]`.
    boards: U16
    # `[half, seat, deal]`.
    seat_values: U16
    # `[half, n, card, deal]`: the value of the card's seat, with the nth spare in its place.
    stand_in_values: U16
    # `[card, deal]`: the seats that a hero with this card cannot face. The bits above them are the
    # stand-ins, which their spares block. A board card blocks all.
    blocked: U16
    # `[half, pair, deal]`: its value, the seats that it beats, and those that it beats or ties.
    values: U16
    beaten: U16
    matched: U16
    # `[row, deal]`.
    scratch: U16


def count_outcomes(game: Game, cards: U8, blocks: int, state: U64) -> U16:
    """`[hero, outcome]`, over at most `MAX_BLOCKS`. `cards` is `[hero, hole card]`."""
    heroes, halves, numbers = _heroes(cards), 1 + game.hi_lo, outcome_numbers(game)
    values, beaten, matched = np.zeros((3, halves, len(heroes.pairs), BLOCK), np.uint16)
    block = _Block(
        boards=np.zeros((BLOCK, len(BoardRows._fields)), np.uint16),
        seat_values=np.zeros((halves, seats_of(game), BLOCK), np.uint16),
        stand_in_values=np.zeros((halves, stand_ins_of(game), CARD_COUNT, BLOCK), np.uint16),
        blocked=np.zeros((CARD_COUNT, BLOCK), np.uint16),
        values=values,
        beaten=beaten,
        matched=matched,
        scratch=np.zeros((10, BLOCK), np.uint16),
    )
    counts = np.zeros((len(cards), numbers.max() + 1), np.uint16)
    deck, tables = np.array(game.deck.cards, np.uint8), pair_tables(game, BOARD_CARDS)
    for _ in range(blocks):
        _deal(tables, deck, game.hole_cards, state, block)
        _compare_pairs(tables, heroes.pairs, block)
        _counter(stand_ins_of(game) > 0, game.hi_lo)(heroes, block, numbers, counts)
    return counts


def _heroes(cards: U8) -> _Heroes:
    held = cards[:, list(combinations(range(cards.shape[1]), 2))].astype(np.uint16)
    codes, pairs_held = np.unique(held[..., 0] * CARD_COUNT + held[..., 1], return_inverse=True)
    pairs = np.column_stack(np.divmod(codes, CARD_COUNT))
    return _Heroes(cards, pairs.astype(np.uint8), pairs_held.astype(np.uint16))


@kernel
def _deal(tables: PairTables, deck: U8, hole_cards: int, state: U64, block: _Block) -> None:
    halves, seats, _ = block.seat_values.shape
    spares, first_spare = block.stand_in_values.shape[1], BOARD_CARDS + seats * hole_cards
    for deal in range(BLOCK):
        draw(deck, 0, first_spare + spares, state)
        board = read_board(tables, deck, 0, BOARD_CARDS)
        block.boards[deal, 0], block.boards[deal, 1], block.boards[deal, 2] = board
        for i in range(len(deck)):
            block.blocked[deck[i], deal] = (1 << seats + spares) - 1 if i < BOARD_CARDS else 0
        for spare in range(spares):
            block.blocked[deck[first_spare + spare], deal] = 1 << seats + spare
        for seat in range(seats):
            first = BOARD_CARDS + seat * hole_cards
            for i in range(first, first + hole_cards):
                block.blocked[deck[i], deal] = 1 << seat
            # The seat as it is, and then with each spare in the place of each card.
            for change in range(-1, spares * hole_cards):
                spare, place = divmod(max(change, 0), hole_cards)
                card = deck[first + place]
                deck[first + place] = card if change < 0 else deck[first_spare + spare]
                for half in range(halves):
                    if half == _HIGH:
                        value = high_value(tables, board, deck, first, hole_cards)
                    else:
                        value = np.uint16(low_value(tables, board, deck, first, hole_cards))
                    if change < 0:
                        block.seat_values[half, seat, deal] = value
                    else:
                        block.stand_in_values[half, spare, card, deal] = value
                deck[first + place] = card


@kernel
def _compare_pairs(tables: PairTables, pairs: U8, block: _Block) -> None:
    halves, seats, _ = block.seat_values.shape
    for half in range(halves):
        for pair in range(len(pairs)):
            a, b, values = pairs[pair, 0], pairs[pair, 1], block.values[half, pair]
            beaten, matched = block.beaten[half, pair], block.matched[half, pair]
            for deal in range(BLOCK):
                board = BoardRows(
                    block.boards[deal, 0], block.boards[deal, 1], block.boards[deal, 2]
                )
                beaten[deal] = matched[deal] = 0
                if half == _HIGH:
                    values[deal] = pair_high(tables, board, a, b)
                else:
                    values[deal] = tables.low[board.ranks, np.uint8(a >> 2), np.uint8(b >> 2)]
                    beaten[deal] = HAS_LOW * (values[deal] > 0)
            for seat in range(seats):
                bit, theirs = np.uint16(1 << seat), block.seat_values[half, seat]
                for deal in range(BLOCK):
                    beaten[deal] |= bit * (values[deal] > theirs[deal])
                    matched[deal] |= bit * (values[deal] >= theirs[deal])


@cache
def _counter(stand_ins: bool, hi_lo: bool) -> Callable[[_Heroes, _Block, U16, U16], None]:
    """A game compiles only the steps that it takes."""

    @kernel
    def count(heroes: _Heroes, block: _Block, numbers: U16, counts: U16) -> None:
        """`numbers` is that of `outcome_numbers`."""
        blocked, keys, masks = block.scratch[0], block.scratch[1], block.scratch[2:]
        for hero in range(len(counts)):
            cards, pairs = heroes.cards[hero], heroes.pairs_held[hero]
            _union(block.blocked, cards, blocked)
            if stand_ins:
                _block_stand_ins(block, cards, blocked, keys)
            for half in range(len(block.values)):
                # A hand is worth its best pair, so it beats whom any of its pairs beats.
                beaten, matched = masks[2 * half], masks[2 * half + 1]
                _union(block.beaten[half], pairs, beaten)
                _union(block.matched[half], pairs, matched)
                if stand_ins:
                    _meet_stand_ins(block, half, cards, pairs, beaten, matched, keys)
            if hi_lo:
                _join_halves(masks)
            for view in range(len(numbers)):
                first, second, number = masks[2 * view], masks[2 * view + 1], numbers[view]
                for deal in range(BLOCK):
                    key = np.uint16(count_bits(blocked[deal]))
                    key = np.uint16(key * SIZES + count_bits(first[deal] & ~blocked[deal]))
                    keys[deal] = key * SIZES + count_bits(second[deal] & ~blocked[deal])
                # Counting cannot be vectorised, so it has a loop to itself.
                for deal in range(BLOCK):
                    counts[hero, number[keys[deal]]] += 1

    return count


@step
def _block_stand_ins(block: _Block, cards: U8, blocked: U16, shared: U16) -> None:
    """The nth stand-in is faced only if the hero's nth card is the one that it has in a seat."""
    seats = block.seat_values.shape[1]
    every_seat = np.uint16((1 << seats) - 1)
    for n in range(len(cards)):
        seat, bit = block.blocked[cards[n]], np.uint16(1 << seats + n)
        shared[:] = 0
        for other in range(len(cards)):
            if other != n:
                others_seat = block.blocked[cards[other]]
                for deal in range(BLOCK):
                    shared[deal] |= others_seat[deal]
        for deal in range(BLOCK):
            blocked[deal] |= bit * (np.uint16(seat[deal] & every_seat & ~shared[deal]) == 0)


@step
def _meet_stand_ins(
    block: _Block, half: int, cards: U8, pairs: U16, beaten: U16, matched: U16, values: U16
) -> None:
    values[:] = 0
    for i in range(len(pairs)):
        of_pair = block.values[half, pairs[i]]
        for deal in range(BLOCK):
            values[deal] = max(values[deal], of_pair[deal])
    for n in range(len(cards)):
        bit = np.uint16(1 << block.seat_values.shape[1] + n)
        theirs = block.stand_in_values[half, n, cards[n]]
        for deal in range(BLOCK):
            beaten[deal] |= bit * (values[deal] > theirs[deal])
            matched[deal] |= bit * (values[deal] >= theirs[deal])


@step
def _join_halves(masks: U16) -> None:
    """From the seats beaten and matched for high and for low, to the two masks of each view."""
    for deal in range(BLOCK):
        beaten, matched = masks[0, deal], masks[1, deal]
        low_beaten, low_matched = masks[2, deal], masks[3, deal]
        # With no low, the hero's high plays for this half against the seats that have none either.
        has_low = low_beaten & HAS_LOW != 0
        low_beaten = np.uint16(low_beaten ^ HAS_LOW if has_low else low_matched & beaten)
        low_matched = np.uint16(low_matched if has_low else low_matched & matched)
        masks[2, deal], masks[3, deal] = low_beaten, low_matched
        masks[4, deal], masks[5, deal] = beaten & low_beaten, matched & low_matched
        masks[6, deal], masks[7, deal] = matched, low_matched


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
