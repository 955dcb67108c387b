"""Makes a block of deals ready for any hero: where each card fell, and what each pair is worth.

With five or six cards, a hero would nearly never find a full table of seats that hold none of its
cards. So a *spare* card is dealt for each hole card. Where the hero's nth card is in a seat, the
nth spare can take its place there.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import BoardRows, PairTables, pair_tables
from pokertables.kernels.jit import U8, U16, U64, Whole, inlined, kernel
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.hero_outcomes import seats_of, spares_of
from pokertables.kernels.sampling.seated_deals import (
    BLOCK,
    Seated,
    board_of,
    deal_block,
    new_seated,
    pair_value,
)
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.game import Game

_EVERY_PLACE = 0xFFFF


class HeroBlock(NamedTuple):
    seated: Seated
    # `[pair, 2]`: each two cards that some hero holds, the higher first.
    pairs: U8
    # `[card in the order dealt]`: the bit of its seat, or above those the bit of its spare. A card
    # on the board has every bit. `[card, deal]`: the same, or 0 for a card that is not dealt.
    places_in_order: U16
    places: U16
    # `[half, higher card, lower card, deal]`: the value of that pair.
    by_pair: U16
    # `[half, spare, card, deal]`: the value of that card's seat, with the spare in its place.
    with_spare: U16


def new_block(game: Game, heroes: U8) -> HeroBlock:
    """`heroes` is `[hero, card]`, highest first. Cards that they all hold are left out of the deck,
    as far as it can spare them, since a deal could only waste them."""
    seats, spares = seats_of(game), spares_of(game)
    unused = game.deck.size - BOARD_CARDS - seats * game.hole_cards - spares
    gone = heroes[0, (heroes == heroes[0]).all(axis=0)][:unused].tolist()
    seated, is_held = new_seated(game, seats, spares, gone), np.zeros((CARD_COUNT,) * 2, bool)
    for higher, lower in combinations(heroes.T, 2):
        is_held[higher, lower] = True
    halves, bits = len(seated.values), 1 << np.arange(seats + spares)
    places = [_EVERY_PLACE] * BOARD_CARDS, bits[:seats].repeat(game.hole_cards), bits[seats:]
    return HeroBlock(
        seated=seated,
        pairs=np.column_stack(is_held.nonzero()).astype(np.uint8),
        places_in_order=np.concatenate(places).astype(np.uint16),
        places=aligned_zeros((CARD_COUNT, BLOCK), np.uint16),
        by_pair=aligned_zeros((halves, CARD_COUNT, CARD_COUNT, BLOCK), np.uint16),
        with_spare=aligned_zeros((halves, spares, CARD_COUNT, BLOCK), np.uint16),
    )


def deal_for_heroes(game: Game, block: HeroBlock, state: U64) -> None:
    tables = pair_tables(game, BOARD_CARDS)
    deal_block(game, block.seated, state)
    block.places[:] = 0
    _place_and_value(tables, block)
    if block.with_spare.size:
        _value_with_spares(tables, block.seated, block.with_spare)


@kernel
def _place_and_value(tables: PairTables, block: HeroBlock) -> None:
    """Fills `block.places` and `block.by_pair`."""
    places = block.places_in_order
    for deal in range(BLOCK):
        for i in range(len(places)):
            block.places[block.seated.cards[deal, i], deal] = places[i]
    for half in range(len(block.by_pair)):
        for pair in range(len(block.pairs)):
            a, b = block.pairs[pair, 0], block.pairs[pair, 1]
            values = block.by_pair[half, a, b]
            for deal in range(BLOCK):
                values[deal] = pair_value(tables, board_of(block.seated, deal), half, a, b)


@kernel
def _value_with_spares(tables: PairTables, seated: Seated, with_spare: U16) -> None:
    """A seat has as many cards as there are spares."""
    halves, size = with_spare.shape[:2]
    for deal in range(BLOCK):
        cards, board = seated.cards[deal], board_of(seated, deal)
        for half in range(halves):
            for first in range(BOARD_CARDS, len(cards) - size, size):
                held, spares = cards[first : first + size], cards[len(cards) - size :]
                _value_seat(tables, board, half, held, spares, with_spare[half, :, :, deal])


@inlined
def _value_seat(
    tables: PairTables, board: BoardRows, half: int, held: U8, spares: U8, values: U16
) -> None:
    """Fills `values[spare, card]` for the cards `held`: the best pair of the others, or of the
    spare with one of them."""
    for card in held:
        without = np.uint16(0)
        for i in range(len(held)):
            for j in range(i if held[i] != card else 0):
                value = pair_value(tables, board, half, held[i], held[j])
                without = max(without, np.uint16(value * (held[j] != card)))
        values[:, card] = without
    for spare in range(len(spares)):
        best = second = np.uint16(0)
        partner: Whole = held[0]
        for card in held:
            value = pair_value(tables, board, half, spares[spare], card)
            partner = card if value > best else partner
            best, second = max(best, value), max(second, min(best, value))
        for card in held:
            values[spare, card] = max(values[spare, card], second if card == partner else best)
