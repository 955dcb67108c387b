"""Shuffles, deals and evaluates. No symmetry and no shared deals, so it checks the tables."""

from collections.abc import Callable

import numpy as np

from pokertables.kernels.evaluating.five_cards import (
    FiveCardValues,
    best_value,
    five_card_choices,
    five_card_values,
    low_values,
)
from pokertables.kernels.jit import Array, kernel
from pokertables.kernels.sampling.shuffle import draw, new_state
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES

_TRIALS_PER_TASK = 100_000


def deal_categories(
    game: Game, board_cards: int, trials: int, seed: int, workers: Workers
) -> Array:
    """How many random hands, each with a random board, make each category."""
    choices, values = five_card_choices(game, board_cards), five_card_values(game.order)
    size = game.hole_cards + board_cards

    def run(count: int, state: Array, tally: Array) -> None:
        deck, cards = np.array(game.deck.cards, np.uint8), np.zeros(size, np.uint8)
        _count_categories(deck, cards, choices, values, count, state, tally)

    return _in_tasks(run, len(CATEGORIES), trials, seed, workers)


def deal_showdowns(
    game: Game, hero: list[int], opponents: int, trials: int, seed: int, workers: Workers
) -> Array:
    """`[m, n]`: the deals in which the hero is one of m who share the high half, and one of n who
    share the other. 0 is a half lost. With no low, the high takes both."""
    choices, seats = five_card_choices(game, BOARD_CARDS), opponents + 2
    highs = five_card_values(game.order)
    lows = highs._replace(plain=low_values(), flush=low_values())
    halves = (highs, lows) if game.hi_lo else (highs,)

    def run(count: int, state: Array, tally: Array) -> None:
        deck = np.array([card for card in game.deck.cards if card not in hero], np.uint8)
        cards = np.array(hero + [0] * (BOARD_CARDS + opponents * len(hero)), np.uint8)
        seat = np.zeros(len(hero) + BOARD_CARDS, np.uint8)
        _count_showdowns(deck, cards, seat, choices, halves, count, state, tally.reshape(seats, -1))

    return _in_tasks(run, seats**2, trials, seed, workers).reshape(seats, seats)


def _in_tasks(
    run: Callable[[int, Array, Array], None], size: int, trials: int, seed: int, workers: Workers
) -> Array:
    def task(part: slice) -> Array:
        tally = np.zeros(size, np.int64)
        run(part.stop - part.start, new_state(seed, 0, part.start), tally)
        return tally

    return sum(workers.map(task, slices(trials, _TRIALS_PER_TASK)), np.zeros(size, np.int64))


@kernel
def _count_categories(
    deck: Array,
    cards: Array,
    choices: Array,
    values: FiveCardValues,
    trials: int,
    state: Array,
    tally: Array,
) -> None:
    for _ in range(trials):
        draw(deck, 0, cards, state)
        tally[values.category[best_value(cards, choices, values)]] += 1


@kernel
def _count_showdowns(
    deck: Array,
    cards: Array,
    seat: Array,
    choices: Array,
    halves: tuple[FiveCardValues, ...],
    trials: int,
    state: Array,
    tally: Array,
) -> None:
    """`cards` has the hero's, which stay put, then the board, then the opponents'."""
    hole_cards, opponents = len(seat) - BOARD_CARDS, len(tally) - 2
    for _ in range(trials):
        draw(deck, 0, cards[hole_cards:], state)
        high = other = 0
        for half in range(len(halves)):
            for i in range(len(seat)):
                seat[i] = cards[i]
            hero, winners = best_value(seat, choices, halves[half]), 1
            for opponent in range(opponents):
                for i in range(hole_cards):
                    seat[i] = cards[len(seat) + opponent * hole_cards + i]
                value = best_value(seat, choices, halves[half])
                if value > hero:
                    winners = 0
                    break
                winners += value == hero
            if half == 0:
                high = other = winners
            elif hero or not winners:
                other = winners
        tally[high, other] += 1
