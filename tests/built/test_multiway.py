"""The simulated rows: their errors are within the promise, and honest."""

import math

import numpy as np
import pytest

import pokertables
from pokertables.kernels.sampling.multiway import simulate_multiway
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.stages.job import cards_of
from pokertables.store.manifest import read_manifest
from running import TABLES, refused, rows

GAMES = {"holdem": HOLDEM, "omaha": OMAHA}
BY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def tabled(game, column):
    table = pokertables.load(f"{game.name}_multiway", TABLES)
    return table[column].to_numpy().reshape(game.hands, max_opponents(game))


def simulated(game, effort, seed, threads=2):
    combos = pokertables.load(f"{game.name}_combos", TABLES)
    exact = tabled(game, "equity")[:, exact_opponents(game) - 1]
    hand_ids = combos["hand_id"].to_numpy()
    return simulate_multiway(
        game, cards_of(combos), hand_ids, exact, effort, seed, Workers(threads)
    )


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
    weights = pokertables.load(f"{game.name}_hands", TABLES)["probability"].to_numpy()
    shares = 1 / np.arange(2, max_opponents(game) + 2)
    # Hands share deals, so the error of their mean is bounded by their mean error.
    allowed = weights @ tabled(game, "std_error") + 1e-12
    assert (abs(weights @ tabled(game, "equity") - shares) <= allowed).all()


@pytest.mark.parametrize(("name", "seeds", "effort"), [("holdem", 8, 0.01), ("omaha", 2, 0.03)])
def test_z_scores_between_seeds_spread_as_they_should(name, seeds, effort):
    game = GAMES[name]
    runs = [simulated(game, effort, seed) for seed in range(101, 101 + seeds)]
    columns = np.s_[:, exact_opponents(game) :]
    z = np.array(
        [
            (a.equity - b.equity)[columns] / np.hypot(a.std_error, b.std_error)[columns]
            for a, b in zip(runs[::2], runs[1::2], strict=True)
        ]
    )
    assert z.std() == pytest.approx(1, abs=0.1)
    assert abs(z.mean()) < 0.15
    assert (abs(z) > 2).mean() == pytest.approx(0.046, abs=0.02)
    # Hands with few combos get extra deals, and their errors must be as honest.
    rare = pokertables.load(f"{name}_hands", TABLES)["combos"].to_numpy() <= 4
    assert z[:, rare].std() == pytest.approx(1, abs=0.12)
    # The built table is far more precise, so this tests each run's error by itself.
    table_z = (runs[0].equity - tabled(game, "equity"))[columns] / runs[0].std_error[columns]
    assert table_z.std() == pytest.approx(1, abs=0.2)


@BY_GAME
def test_threads_do_not_change_the_result(game):
    for one, three in zip(simulated(game, 0.01, 5, 1), simulated(game, 0.01, 5, 3), strict=True):
        assert (one == three).all()


def test_a_hand_that_has_won_no_pot_still_has_an_error():
    found = simulated(GAMES["omaha"], 0.01, 1)
    assert (found.equity == 0).any()
    assert (found.std_error[:, 1:] > 0).all()


def test_effort_buys_trials():
    low, high = (simulated(GAMES["holdem"], effort, 0) for effort in (0.06, 0.24))
    assert high.trials.sum() / low.trials.sum() == pytest.approx(4, rel=0.2)
    assert high.std_error[:, 2:].mean() / low.std_error[:, 2:].mean() == pytest.approx(0.5, rel=0.1)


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
