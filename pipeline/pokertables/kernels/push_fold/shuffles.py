"""One shuffle of a real deck, as 47 deals on the same board, and how each deal is played.

The 47 cards that the board leaves lie in a circle, and a *pair* is a card and the next one. In deal
d, seat s holds pair d + 2s. Each deal is a fair one, and together they need only 47 hands valued.

A *history* is a 1, then a bit for each seat that has acted, which is set if the seat is still in.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import PairTables, pair_high, read_board
from pokertables.kernels.jit import I32, U8, U16, U64, Whole, inlined, step
from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.sampling.shuffle import draw, random_share
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, SUITS

DEALS = CARD_COUNT - BOARD_CARDS
# Chances are whole numbers out of this.
CERTAIN = 1 << 15
# `[card]`. Suits are alike, so the hero needs one combo of each hand: its first, which has only
# the first two suits. Only those have a bit.
CARD_BITS = np.array(
    [(suit < 2) << 2 * rank + suit for rank, suit in np.ndindex(CARD_COUNT // len(SUITS), 4)],
    np.int32,
)


class HandValues(NamedTuple):
    values: PairTables
    # `[card, card]`
    hand_of: U8
    # `[hand, 2]`: the cards of its first combo, and `[hand]`: their `CARD_BITS`.
    cards: U8
    bits: I32


class Shuffle(NamedTuple):
    state: U64
    deck: U8
    # The board, then the circle.
    cards: U8
    # `[pair]`, far enough round the circle for the last deal's last seat.
    hand: U8
    strength: I32
    bits: I32
    # The pair goes all in where its frequency is above this.
    whim: U16
    # `[seat, deal]`: the history as that seat acts. The last row has the whole of it.
    history: I32
    # `[hand]`: of its first combo, on this board.
    hero_strength: I32


def new_shuffle(seats: int) -> Shuffle:
    pairs = DEALS + 2 * seats
    return Shuffle(
        state=np.zeros(1, np.uint64),
        deck=np.zeros(CARD_COUNT, np.uint8),
        cards=np.zeros(CARD_COUNT, np.uint8),
        hand=np.zeros(pairs, np.uint8),
        strength=np.zeros(pairs, np.int32),
        bits=np.zeros(pairs, np.int32),
        whim=np.zeros(pairs, np.uint16),
        history=np.ones((seats + 1, DEALS), np.int32),
        hero_strength=np.zeros(HANDS, np.int32),
    )


@step
def deal(hands: HandValues, seed: int, for_hero: bool, shuffle: Shuffle) -> None:
    """The same seed gives the same shuffle. Every strength is above 0."""
    cards, shuffle.state[0] = shuffle.cards, seed
    for card in range(CARD_COUNT):
        shuffle.deck[card] = card
    draw(shuffle.deck, 0, cards, shuffle.state)
    board, counter = read_board(hands.values, cards, 0, BOARD_CARDS), shuffle.state[0]
    for pair in range(DEALS):
        first, second = cards[BOARD_CARDS + pair], cards[BOARD_CARDS + (pair + 1) % DEALS]
        counter, share = random_share(counter)
        shuffle.hand[pair], shuffle.whim[pair] = hands.hand_of[first, second], share * CERTAIN
        shuffle.strength[pair] = 1 + pair_high(hands.values, board, first, second)
        shuffle.bits[pair] = CARD_BITS[first] | CARD_BITS[second]
    for pair in range(len(shuffle.hand) - DEALS):
        again = pair + DEALS
        shuffle.hand[again], shuffle.whim[again] = shuffle.hand[pair], shuffle.whim[pair]
        shuffle.strength[again], shuffle.bits[again] = shuffle.strength[pair], shuffle.bits[pair]
    for hand in range(HANDS if for_hero else 0):
        first, second = hands.cards[hand, 0], hands.cards[hand, 1]
        shuffle.hero_strength[hand] = 1 + pair_high(hands.values, board, first, second)


@inlined
def acted(all_in: U16, shuffle: Shuffle, history: int, pair: int) -> Whole:
    """The history once the pair's holder has acted. `all_in` is `[history, hand]`."""
    at = np.uint64(pair)
    return 2 * history + (shuffle.whim[at] < all_in[np.uint64(history), shuffle.hand[at]])


@step
def play(all_in: U16, shuffle: Shuffle) -> None:
    """Fills in each deal's histories. Seat by seat, so that no lookup waits for the last."""
    for seat in range(len(shuffle.history) - 1):
        before, after = shuffle.history[seat], shuffle.history[seat + 1]
        for number in range(DEALS):
            after[number] = acted(all_in, shuffle, before[number], number + 2 * seat)


@inlined
def cards_seen(shuffle: Shuffle, number: int, hero: int) -> int:
    """The `CARD_BITS` of the board and of every hand in the deal but the hero's."""
    seen = shuffle.bits[number + 2 * hero]
    for card in range(BOARD_CARDS):
        seen ^= CARD_BITS[shuffle.cards[card]]
    for seat in range(len(shuffle.history) - 1):
        seen ^= shuffle.bits[np.uint64(number + 2 * seat)]
    return int(seen)
