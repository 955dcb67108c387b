"""Counts how each of many heroes fares against random opponents, on deals that they all share.

A deal is a board, and as many seats as the rest of the deck fills. A hero sits the deal out if the
board has one of its cards. Otherwise it *faces* the seats that have none of them. Wherever the
hero's cards fell, the other cards are in random order, so those are fair opponents.

It also faces a seat that has just one of its cards, with a spare in that card's place, unless it
holds the spare too. Whom it faces still depends only on where its cards fell.

Sets of opponents are masks: a bit for each seat, and above those a bit for each spare.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, U16, U64, Whole, count_bits, inlined, kernel, unrolled
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.hero_blocks import HeroBlock, deal_for_heroes, new_block
from pokertables.kernels.sampling.hero_outcomes import (
    BOTH,
    SAT_OUT,
    TOGETHER,
    outcome_numbers,
    seats_of,
    spares_of,
)
from pokertables.kernels.sampling.packed_cards import card_at, packed
from pokertables.kernels.sampling.seated_deals import (
    BLOCK,
    HIGH_HALF,
    OTHER_HALF,
)
from pokertables.rules.game import Game

# As many as 16-bit counts allow.
MAX_BLOCKS = np.iinfo(np.uint16).max // BLOCK


class _LoopBounds(NamedTuple):
    """Loop bounds. See `unrolled`."""

    hole: tuple[int, ...]
    seats: tuple[int, ...]
    spares: tuple[int, ...]
    halves: tuple[int, ...]


class _Hero(NamedTuple):
    """One hero at a time, on a block. The last axis of each is the deal."""

    value: U16
    faced: U16
    # `[half]`, and in hi-lo `[BOTH]`: those faced that it beats, and that it beats or ties.
    beaten: U16
    matched: U16
    keys: U16


def count_outcomes(game: Game, cards: U8, blocks: int, state: U64) -> U16:
    """`[hero, outcome]`, over at most `MAX_BLOCKS`. `cards` is `[hero, card]`, highest first."""
    block, numbers = new_block(game, cards), outcome_numbers(game)
    # Two cards are each held twice, which changes nothing, so that Omaha's kernel serves them too.
    cards = cards.repeat(2, axis=1) if game.hole_cards == 2 else cards
    heroes, halves = packed(cards), len(block.by_pair)
    sizes = _LoopBounds(*map(unrolled, (cards.shape[1], seats_of(game), spares_of(game), halves)))
    value, faced, keys = aligned_zeros((3, BLOCK), np.uint16)
    beaten, matched = aligned_zeros((2, BOTH + 1, BLOCK), np.uint16)
    hero = _Hero(value, faced, beaten, matched, keys)
    counts = np.zeros((len(cards), numbers.max() + 1), np.uint16)
    for _ in range(blocks):
        deal_for_heroes(game, block, state)
        _count(heroes, block, sizes, numbers, hero, counts)
    return counts


@kernel
def _count(
    heroes: I64, block: HeroBlock, sizes: _LoopBounds, numbers: U16, hero: _Hero, counts: U16
) -> None:
    """Adds each deal to each hero's `counts`, once in every tally of `outcome_numbers`."""
    for number in range(len(heroes)):
        held, own = heroes[number], counts[number]
        _find_faced(held, block.places, sizes, hero.faced)
        for half in range(len(sizes.halves)):
            _take_best_pair(held, block.by_pair[half], sizes, hero.value)
            _compare(held, block, half, sizes, hero)
        if len(sizes.halves) > 1:
            _join_halves(hero)
        for tally in range(len(numbers)):
            _write_keys(hero, tally, sizes)
            outcome_of = numbers[tally]
            # Counting cannot be vectorised, so it has a loop to itself.
            for deal in range(BLOCK):
                own[outcome_of[hero.keys[deal]]] += 1


@inlined
def _find_faced(held: Whole, places: U16, sizes: _LoopBounds, faced: U16) -> None:
    seats = len(sizes.seats)
    every_seat = np.uint16((1 << seats) - 1)
    for deal in range(BLOCK):
        # The places that hold one or more of the hero's cards, and two or more.
        once = twice = np.uint16(0)
        for n in range(len(sizes.hole)):
            place = places[card_at(held, n), deal]
            once, twice = np.uint16(once | place), np.uint16(twice | once & place)
        offered = every_seat
        for n in range(len(sizes.spares)):
            is_alone_in_a_seat = (
                np.uint16(places[card_at(held, n), deal] & every_seat & ~twice) != 0
            )
            offered = np.uint16(offered | is_alone_in_a_seat << seats + n)
        faced[deal] = offered & ~once


@inlined
def _take_best_pair(held: Whole, by_pair: U16, sizes: _LoopBounds, value: U16) -> None:
    for deal in range(BLOCK):
        best = np.uint16(0)
        for lower in range(len(sizes.hole)):
            for higher in range(lower):
                best = max(best, by_pair[card_at(held, higher), card_at(held, lower), deal])
        value[deal] = best


@inlined
def _compare(held: Whole, block: HeroBlock, half: int, sizes: _LoopBounds, hero: _Hero) -> None:
    """Fills that half's `beaten` and `matched`, from the hero's `value` in it."""
    seats, with_spare = block.seated.values[half], block.with_spare[half]
    for deal in range(BLOCK):
        ours, masks = hero.value[deal], (np.uint16(0), np.uint16(0))
        for seat in range(len(sizes.seats)):
            masks = _meet(masks, ours, seats[seat, deal], seat)
        for n in range(len(sizes.spares)):
            masks = _meet(masks, ours, with_spare[n, card_at(held, n), deal], len(sizes.seats) + n)
        faced = hero.faced[deal]
        hero.beaten[half, deal], hero.matched[half, deal] = masks[0] & faced, masks[1] & faced


@inlined
def _meet(masks: tuple[Whole, Whole], ours: Whole, theirs: Whole, bit: int) -> tuple[Whole, Whole]:
    """Those beaten and those matched, with one opponent more."""
    return np.uint16(masks[0] | (ours > theirs) << bit), np.uint16(
        masks[1] | (ours >= theirs) << bit
    )


@inlined
def _join_halves(hero: _Hero) -> None:
    beaten, matched = hero.beaten, hero.matched
    for deal in range(BLOCK):
        beaten[BOTH, deal] = beaten[HIGH_HALF, deal] & beaten[OTHER_HALF, deal]
        matched[BOTH, deal] = matched[HIGH_HALF, deal] & matched[OTHER_HALF, deal]


@inlined
def _write_keys(hero: _Hero, tally: int, sizes: _LoopBounds) -> None:
    """A key's digits are numbers of opponents, as `outcome_numbers` has them."""
    base = len(sizes.seats) + 1
    if len(sizes.halves) > 1 and tally == TOGETHER:
        for deal in range(BLOCK):
            key = _with_digit(0, base, hero.faced[deal])
            for half in range(BOTH + 1):
                key = _with_digit(key, base, hero.matched[half, deal])
            hero.keys[deal] = key if key else np.uint16(deal % SAT_OUT)
    else:
        beaten, matched = hero.beaten[tally], hero.matched[tally]
        for deal in range(BLOCK):
            key = _with_digit(_with_digit(0, base, hero.faced[deal]), base, beaten[deal])
            key = _with_digit(key, base, matched[deal])
            hero.keys[deal] = key if key else np.uint16(deal % SAT_OUT)


@inlined
def _with_digit(key: Whole, base: int, opponents: Whole) -> Whole:
    return np.uint16(key * base + np.uint16(count_bits(opponents)))
