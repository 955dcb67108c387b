"""The simulated rows: their errors are within the promise, and honest."""

import math
from functools import cache

import numpy as np
import pytest

import oracle
import pokertables
from pokertables.kernels.sampling.hero_counts import MAX_BLOCKS, count_outcomes
from pokertables.kernels.sampling.hero_outcomes import payoffs
from pokertables.kernels.sampling.multiway import simulate_multiway
from pokertables.kernels.sampling.multiway_estimates import Estimates
from pokertables.kernels.sampling.seated_deals import BLOCK
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.store.manifest import read_manifest
from running import TABLES, refused, rows

BY_GAME = pytest.mark.parametrize("game", [HOLDEM, OMAHA], ids=lambda game: game.name)


@cache
def tabled(game, column):
    table = pokertables.load(f"{game.name}_multiway", TABLES)
    return table[column].to_numpy().reshape(game.hands, max_opponents(game))


@cache
def hands(game):
    return pokertables.load(f"{game.name}_hands", TABLES)


def cards(game, chosen):
    return np.array([oracle.cards(combo) for combo in hands(game)["combo"][chosen]], np.uint8)


def with_combos(game, most):
    return np.flatnonzero(hands(game)["combos"].to_numpy() <= most)


def sample(game):
    """Every Hold'em hand. In Omaha, a spread of hands and all the quads."""
    return np.union1d(range(0, game.hands, 1 if game == HOLDEM else 23), with_combos(game, 1))


def simulated(game, chosen, effort, seed, threads=1):
    exact = tabled(game, "equity")[chosen, exact_opponents(game) - 1]
    return simulate_multiway(game, cards(game, chosen), exact, effort, seed, Workers(threads))


def by_seed(game, chosen, effort, seeds):
    """Each figure by `[seed, hand, simulated number of opponents]`."""
    runs = [simulated(game, chosen, effort, seed) for seed in range(101, 101 + seeds)]
    return Estimates(*np.stack(runs, axis=1)[..., exact_opponents(game) :])


def z_between_seeds(runs):
    return (runs.equity[::2] - runs.equity[1::2]) / np.hypot(
        runs.std_error[::2], runs.std_error[1::2]
    )


@pytest.mark.parametrize(("game", "opponents"), [(HOLDEM, 1), (HOLDEM, 2), (OMAHA, 1)])
def test_the_opponents_are_fair_by_the_exact_rows(game, opponents):
    chosen = sample(game)
    counts = count_outcomes(game, cards(game, chosen), MAX_BLOCKS, new_state(opponents))
    assert (counts.sum(axis=1) == MAX_BLOCKS * BLOCK).all()
    *worth, trial = payoffs(game, opponents)
    counts = counts[:, : len(trial)]
    for column, payoff in zip(("win", "tie", "equity"), worth, strict=True):
        trials = counts @ trial
        mean = counts @ payoff / trials
        error = np.sqrt((counts @ payoff**2 / trials - mean**2 + 1 / trials) / trials)
        z = (mean - tabled(game, column)[chosen, opponents - 1]) / error
        assert abs(z).max() < 4.5
        assert np.sqrt((z**2).mean()) < 1.5


@pytest.mark.parametrize(("game", "exact", "most"), [("holdem", 2, 0.0002), ("omaha", 1, 0.001)])
def test_each_row_says_its_method_and_keeps_within_its_error(ask, game, exact, most):
    effort = read_manifest(TABLES).tables[f"{game}_multiway"].parameters["effort"]
    for opponents, method, low, high, trials in ask(
        f"""SELECT opponents, method, min(std_error), max(std_error), min(trials)
            FROM {game}_multiway GROUP BY ALL"""
    ):
        if opponents <= exact:
            assert (method, high, trials) == ("exact", 0, 0)
        else:
            assert method == "simulated" and trials > 0
            assert 0 < low <= high <= most / math.sqrt(effort)


@BY_GAME
def test_the_average_combo_has_an_equal_share(game):
    weights = hands(game)["probability"].to_numpy()
    shares = 1 / np.arange(2, max_opponents(game) + 2)
    # Hands share deals, so the error of their mean is bounded by their mean error.
    allowed = weights @ tabled(game, "std_error") + 1e-12
    assert (abs(weights @ tabled(game, "equity") - shares) <= allowed).all()


@BY_GAME
def test_z_scores_between_seeds_spread_as_they_should(game):
    chosen = sample(game)
    runs = by_seed(game, chosen, effort=0.01, seeds=40)
    z = z_between_seeds(runs)
    assert z.std(axis=(0, 1)) == pytest.approx(1, abs=0.06)
    assert abs(z.mean()) < 0.15
    assert (abs(z) > 2).mean() == pytest.approx(0.046, abs=0.012)
    assert z[:, np.isin(chosen, with_combos(game, 4))].std() == pytest.approx(1, abs=0.12)
    # The built table is far more precise, so this tests each run's error by itself.
    table_z = (
        runs.equity - tabled(game, "equity")[chosen, exact_opponents(game) :]
    ) / runs.std_error
    assert table_z.std(axis=(0, 1)) == pytest.approx(1, abs=0.06)
    assert abs(table_z.mean()) < 0.15
    for figure, error in (runs.win, runs.win_std_error), (runs.tie, runs.tie_std_error):
        spread = np.sqrt(figure.var(axis=0, ddof=1).mean(axis=0) / (error**2).mean(axis=(0, 1)))
        assert spread == pytest.approx(1, abs=0.12)


def test_hands_that_seldom_win_have_honest_errors_too():
    quads = with_combos(OMAHA, 1)
    z = z_between_seeds(by_seed(OMAHA, quads, effort=0.1, seeds=60))
    *fewer, full_table = z.std(axis=(0, 1))
    assert fewer == pytest.approx([1] * len(fewer), abs=0.15)
    # Here the lowest have won a pot or two, so allowing for one more overstates their errors.
    assert 0.5 < full_table < 1
    # Such a hand's error is far below the target, but it takes many trials to know that.
    trials = tabled(OMAHA, "trials")[:, -1]
    assert trials[quads[:4]].min() > 1.5 * np.median(trials)


@BY_GAME
def test_threads_do_not_change_the_result(game):
    one, three = (simulated(game, sample(game), 0.12, 5, threads) for threads in (1, 3))
    assert one.trials[:, -1].max() > 2 * one.trials[:, -1].min()
    assert np.array_equal(one, three)


def test_a_hand_that_has_won_no_pot_still_has_an_error():
    found = simulated(OMAHA, with_combos(OMAHA, 1), 0.01, 1)
    assert (found.equity[:, 1:] == 0).any()
    assert (found.std_error[:, 1:] > 0).all()
    assert np.isfinite(found).all()


def test_effort_buys_trials():
    low, high = (simulated(HOLDEM, sample(HOLDEM), effort, 0) for effort in (0.06, 0.24))
    assert high.trials.sum() / low.trials.sum() == pytest.approx(4, rel=0.2)
    assert high.std_error[:, 2:].mean() / low.std_error[:, 2:].mean() == pytest.approx(0.5, rel=0.1)


def test_effort_above_one_lowers_the_target():
    found = simulated(OMAHA, sample(OMAHA)[::100], 4, 0)
    assert 0.00045 < found.std_error.max() <= 0.0005


@pytest.mark.parametrize(
    ("arguments", "figures"),
    [
        ("five_card", 10),
        ("seven-card", 10),
        ("omaha", 10),
        ("72o --opponents 9", 3),
        ("JsTs9h8h", 3),
        ("2222 --opponents 8", 3),
    ],
)
def test_plain_dealing_agrees_with_the_tables(arguments, figures):
    found = rows("simulate", *arguments.split(), "--trials", 400_000)
    assert len(found) == figures
    for row in found:
        difference = float(row["simulated"]) - float(row["tabled"])
        # 2222 can never tie, so that figure has no error.
        z = difference and difference / float(row["std_error"])
        assert float(row["z"]) == pytest.approx(z, abs=0.01)
        assert abs(z) < 4


def test_simulate_follows_its_seed_alone():
    def run(seed, threads):
        return rows("simulate", "AKs", "--trials", 250_000, "--seed", seed, "--threads", threads)

    assert run(1, 1) == run(1, 2) != run(2, 2)


def test_simulate_needs_one_hand():
    assert "'AK' covers 2 hands" in refused("simulate", "AK")
    assert "seven_card" in refused("simulate", "stud")


@pytest.mark.parametrize(("hand", "opponents"), [("AKs", 4), ("AsAhKsKh", 3)])
def test_the_table_answers_with_true_errors_for_every_seat(hand, opponents):
    players = [hand, *["random"] * opponents]
    runs = [pokertables.equity(players, seed=seed, tables=TABLES) for seed in range(12)]
    dealt = pokertables.equity(players, trials=2_000_000)
    for name in "win", "tie":
        ours, theirs = (
            np.array([getattr(each, name), getattr(each, f"{name}_std_error")])
            for each in (runs[0], dealt)
        )
        assert (ours[1] > 0).all()
        assert (abs(ours[0] - theirs[0]) < 4 * np.hypot(ours[1], theirs[1])).all()
    assert 0.5 < np.std([run.tie[1] for run in runs], ddof=1) / runs[0].tie_std_error[1] < 1.6
    best = pokertables.top(hand, opponents=opponents, tables=TABLES)[0]
    assert (best.win_std_error, best.tie_std_error) == pytest.approx(
        (runs[0].win_std_error[0], runs[0].tie_std_error[0])
    )
