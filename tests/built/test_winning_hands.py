"""The best hand at the table: against separate figures, and plain showdowns."""

import numpy as np
import pytest

import pokertables
from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.sampling.winning_hands import simulate_winning_hands
from pokertables.kernels.workers import Workers
from pokertables.rules.games import GAMES
from running import TABLES, refused, rows

# From a separate program's 40 million deals, weakest first. The last is with royal flushes.
BEST_OF_NINE = [0.00001, 0.09394, 0.24564, 0.16715, 0.20060, 0.13438, 0.14254, 0.01316, 0.00257]


def tabled(name, column):
    """`[players - 2, category]`"""
    return pokertables.load(f"{name}_winning_hands", TABLES)[column].to_numpy().reshape(-1, 10)


def test_the_best_of_nine_is_as_a_separate_program_has_it():
    found = rows("query", "holdem_winning_hand")[::-1]
    chances = np.array([float(row["probability"]) for row in found])
    assert np.add.reduceat(chances, range(9)) == pytest.approx(BEST_OF_NINE, abs=0.0006)
    assert "from 2 to 9" in refused("query", "omaha_winning_hand", "players=10")


@pytest.mark.parametrize("name", ["holdem", "omaha"])
def test_the_simulation_meets_the_exact_rows_with_true_errors(name):
    runs = [simulate_winning_hands(GAMES[name], 2, 20_000, seed, Workers()) for seed in range(40)]
    chances, errors = np.array(runs)[:, :, 1].swapaxes(0, 1)
    exact = tabled(name, "probability")[0]
    z = ((chances - exact) / errors)[:, exact > 0.003]
    assert abs(z.mean(axis=0)).max() < 0.6 and z.std() == pytest.approx(1, abs=0.12)
    assert tabled(name, "std_error").max() <= 0.0002


def test_a_full_omaha_table_is_as_hands_dealt_by_numpy_have_it():
    deals = 20_000
    decks = np.random.default_rng(0).permuted(np.tile(np.arange(52), (deals, 1)), axis=1)
    hands = decks[:, 5:41].reshape(deals, 9, 4).swapaxes(0, 1)
    best = np.max([pokertables.strengths(hand, decks[:, :5], "omaha") for hand in hands], axis=0)
    category = five_card_values(GAMES["omaha"].order).category[best]
    dealt = np.bincount(category, minlength=10) / deals
    assert tabled("omaha", "probability")[-1] == pytest.approx(dealt, abs=4 * 0.5 / deals**0.5)
