"""Many hands on one set of deals, against plain showdowns on the same deals."""

import numpy as np
import pytest

import oracle
from pokertables.kernels.sampling.deal_bits import count_results, families_of, new_counts
from pokertables.kernels.sampling.dealer import dealer_for
from pokertables.kernels.sampling.pair_bits import BLOCK_DEALS
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.rules.combos import masks_of
from pokertables.rules.games import GAMES
from pokertables.rules.spot import ANY_CARDS, Spot


def result(ours, theirs):
    """0 for a loss or no hand, 1 for a tie and 2 for a win."""
    return bool(ours) * ((ours >= max(theirs)) + (ours > max(theirs)))


@pytest.mark.parametrize(
    ("name", "combos", "board"),
    [
        ("holdem", "7c2d Kh9h AsAh", ""),
        # With a fifth heart, a hand that has none can tie by playing the board.
        ("holdem", "7c2d AsKd", "AhKhJh8h"),
        ("omaha_hilo", "Kh9h4c2c AsKd3s2h AsKd4s2h AsKdQs3s", ""),
        ("omaha6", "QsJsTh9h3d2d AsAhKsKh3d2c AsAhKsKhQd2c", ""),
    ],
)
def test_the_counts_are_those_of_plain_showdowns(name, combos, board):
    game, hands = GAMES[name], [oracle.cards(combo) for combo in combos.split()]
    spot = Spot(game, tuple(oracle.cards(board)), 0, (ANY_CARDS,) * 3, 3)
    played = dealer_for(spot, [1, 2]).deal(150, new_state(1))
    # A whole block holds the ace of spades, so the hands that hold it too skip that block.
    with_ace = np.resize(np.flatnonzero((played.cards == 51).any(axis=1)), BLOCK_DEALS)
    deals, cards = np.append(with_ace, range(150)), np.array(hands, np.uint8)
    counts, families = (
        new_counts(game, len(hands)),
        families_of(masks_of(cards), np.arange(len(hands))),
    )
    count_results(game, families, played, deals, counts)

    expected = np.zeros_like(counts)
    for dealt, times in zip(played.cards.tolist(), np.bincount(deals), strict=True):
        size, board = game.hole_cards, [*dealt[2 * game.hole_cards :], *spot.board]
        highs, lows = (
            [value(name, hole, board) for hole in (dealt[:size], dealt[size : 2 * size], *hands)]
            if value is oracle.high or game.hi_lo
            else [0] * (2 + len(hands))
            for value in (oracle.high, oracle.low)
        )
        for number, hand in enumerate(hands):
            if not set(hand) & set(dealt):
                high, low = (result(half[2 + number], half[:2]) for half in (highs, lows))
                expected[number, : low + 1, : high + 1] += times
    assert counts.tolist() == expected.tolist()
