"""Simulated spots are unbiased, and their errors are true: against exact answers and symmetry."""

from itertools import pairwise

import numpy as np
import pytest

from pokertables import PokerTablesError, equity, equity_by_card, equity_by_hand
from pokertables.kernels.sampling import dealer, each_hand, shared_turns, spot_deals
from pokertables.kernels.sampling.spot_deals import Sampling, simulate_spot
from pokertables.kernels.workers import Workers
from pokertables.reading.settings import MIN_TRIALS, progress_listener
from pokertables.reading.spots import read_spot
from pokertables.rules.pot import EQUITY, TIE, WIN

# Dealing these in turn from what is left would be far off: the first decides what the others hold.
BLOCKERS = ["AA,72s", "AK,KK:0.2", "AQs,KQs:0.5,22:0.05"], "Kd7c3h"
HALVES = ("high_win", "high_tie", "low_win", "low_tie", "quartered")


@pytest.fixture(params=["free", "crowded"])
def _either_dealer(request, monkeypatch):
    if request.param == "crowded":
        monkeypatch.setattr(dealer, "_FREE_ATTEMPTS", 0)


@pytest.fixture
def _always_shared(monkeypatch):
    """A few hands would be quicker alone."""
    monkeypatch.setattr(each_hand, "_SECONDS_PER_DEALER", 10)
    monkeypatch.setattr(shared_turns, "_MANY_HANDS", 0)


def z_scores(monkeypatch, players, board, truth, trials, seeds, figure=EQUITY):
    spot, _ = read_spot(players, board, "", None, None, None)
    # The dealer owes nothing to the seed, so one will do.
    laid = dealer.dealer_for(spot, range(len(players)))
    monkeypatch.setattr(spot_deals, "dealer_for", lambda *_: laid)
    runs = [simulate_spot(spot, Sampling(trials, seed, Workers())) for seed in range(seeds)]
    return np.array(
        [(run.figures[0, :, figure] - truth) / run.errors[0, :, figure] for run in runs]
    )


@pytest.mark.usefixtures("_either_dealer")
def test_simulations_are_unbiased_and_their_errors_honest(monkeypatch):
    monkeypatch.setattr(spot_deals, "_LEAST_WORTH", 2_000)
    exact = equity(*BLOCKERS)
    truth, figures = [exact.win, exact.equity], [WIN, EQUITY]
    z = z_scores(monkeypatch, *BLOCKERS, truth, trials=2_000, seeds=400, figure=figures)
    assert abs(z.mean(axis=0)).max() < 0.2
    assert z.std(axis=0) == pytest.approx(1, abs=0.12)


def test_the_error_of_a_tie_is_its_own(monkeypatch):
    players = ["AK,QQ", "AK,AQs", "JJ+"], "Kd7c3h"
    z = z_scores(monkeypatch, *players, equity(*players).tie, 5_000, seeds=200, figure=TIE)
    assert z[:, :2].std(axis=0) == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize(
    "players", [["TT+,AQ+"] * 10, ["QQ+:0.05,AK,22-99"] * 10, ["AA**,KK**,QQ**:0.1"] * 6]
)
def test_weighted_deals_do_not_understate_their_error(monkeypatch, players):
    monkeypatch.setattr(spot_deals, "_LEAST_WORTH", 2_000)
    z = z_scores(monkeypatch, players, "", 1 / len(players), MIN_TRIALS, seeds=60)
    assert 0.85 < np.sqrt(np.mean(z**2)) <= 1.1
    assert np.mean(abs(z) > 3) < 0.015


@pytest.mark.parametrize(
    "players",
    [
        ["AA,AK:0.1,32o:0.0001"] * 5,
        ["AhAd,54s:0.0000001", *["AhAd,KQs:0.00001,K2s:0.00001"] * 3],
        ["22:0.01,AhAd,KQs:0.0001,AK:0.00001"] * 5,
    ],
)
def test_light_combos_that_a_crowd_needs_are_not_missed(monkeypatch, players):
    board = "Jc9d7h6s6d"
    truth = 1 / len(players) if len(set(players)) == 1 else equity(players, board).equity
    z = z_scores(monkeypatch, players, board, truth, trials=3_000, seeds=15)
    assert abs(z).max() < 4 and np.sqrt(np.mean(z**2)) < 1.3


def test_a_long_shot_does_not_understate_its_error(monkeypatch):
    players = ["AsAh", "AdKc"]
    z = z_scores(monkeypatch, players, "", equity(players).equity, MIN_TRIALS, seeds=1000)
    assert np.sqrt(np.mean(z**2)) <= 1.1


def test_a_player_who_never_won_still_has_an_error():
    found = equity(["AsKs", "2c2d"], "QsJsTs", trials=100)
    assert found.equity == (1, 0) and min(found.std_error) > 0


def test_random_players_are_dealt_fairly_beside_ranges():
    spot = ["random", "AA,72s", "random"], "Kd7c3h2s9s", "4c4d4h4s5c5d5h5s6c6d6h6s8c8d8h8s"
    exact, simulated = equity(*spot), equity(*spot, trials=200_000)
    assert exact.method == "exact"
    assert (
        abs(np.subtract(simulated.equity, exact.equity)) < 4 * np.array(simulated.std_error)
    ).all()


def with_progress(question, *arguments, **options):
    """The answer, once its progress is seen to rise to the end."""
    shares = []
    token = progress_listener.set(lambda _, share: shares.append(share))
    try:
        found = question(*arguments, **options)
    finally:
        progress_listener.reset(token)
    assert all(later > earlier - 1e-9 for earlier, later in pairwise(shares))
    assert len(set(shares)) > 4 and shares[-1] == pytest.approx(1)
    return found


@pytest.mark.parametrize(
    ("players", "game"),
    [
        (["random"] * 10, "omaha_hilo"),
        (["random"] * 7, "omaha6"),
        (["22+,AT+,KQ"] * 9, "holdem"),
        (["TT+,AQ+"] * 10, "holdem"),
        (["66+,AK"] * 6, "short_deck"),
    ],
)
def test_a_full_table_of_equals_shares_equally_within_the_promised_error(players, game):
    found = with_progress(equity, players, dead="2c" * (game == "omaha6"), game=game)
    assert found.method == "simulated" and 0 < max(found.std_error) <= 0.001
    assert found.equity == pytest.approx(
        [1 / len(players)] * len(players), abs=4 * max(found.std_error)
    )


@pytest.mark.usefixtures("_either_dealer", "_always_shared")
@pytest.mark.parametrize("question", [equity, equity_by_hand])
def test_a_simulation_follows_its_seed_alone(question):
    def run(seed, threads):
        found = question(["AK", "random", "22+"], trials=60_000, seed=seed, threads=threads)
        return found if question is equity else list(found)

    assert run(1, 1) == run(1, 3) != run(2, 3)


@pytest.mark.usefixtures("_either_dealer", "_always_shared")
@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        # Combos of a hand that differ in weight and in value, and opponents who often tie.
        (["22+,AT+,KQ,AsKs:0.1,QsJs,QhJh:0.3", "AK,QQ+", "AK,JJ:0.4"], "Ks7s2d", "holdem"),
        (["A2KK,A34Q,JT98ds", "A2QQ,A2JT:0.5", "AKQ2ds"], "Ks7s4d8c", "omaha_hilo"),
    ],
)
def test_hands_on_shared_deals_agree_with_the_count(players, board, game):
    exact = {row.hand: row for row in equity_by_hand(players, board, game=game)}
    rows = with_progress(equity_by_hand, players, board, game=game, trials=50_000)
    assert {(row.hand, row.combos) for row in rows} == {row[:2] for row in exact.values()}
    for row in rows:
        assert (row.method, exact[row.hand].method) == ("simulated", "exact")
        assert abs(row.equity - exact[row.hand].equity) < 4 * row.std_error < 0.01
        for name in ("win", "tie", *HALVES * (game == "omaha_hilo")):
            missed = abs(getattr(row, name) - getattr(exact[row.hand], name))
            assert missed < 4 * getattr(row, f"{name}_std_error") < 0.01


@pytest.mark.usefixtures("_either_dealer", "_always_shared")
def test_each_hands_error_on_shared_deals_is_true(monkeypatch):
    monkeypatch.setattr(each_hand, "_PILOT_DEALS", 3072)
    players, board = ["AA,KQs,QsJs:0.1,QhJh,T9o,76s", *BLOCKERS[0][1:]], "Ks8s3h"
    exact = {row.hand: row.equity for row in equity_by_hand(players, board)}
    runs = (equity_by_hand(players, board, trials=100, seed=seed, threads=1) for seed in range(150))
    z = [(row.equity - exact[row.hand]) / row.std_error for rows in runs for row in rows]
    assert abs(np.mean(z)) < 0.2 and 0.85 < np.std(z) <= 1.1


@pytest.mark.usefixtures("_always_shared")
@pytest.mark.parametrize(
    ("opponents", "dealt"),
    [(["AA", "AA"], {"KK", "QQ"}), (["KK", "KK,22:0.00001"], {"AA", "KK", "QQ", "A2s"})],
)
def test_hands_that_are_nearly_always_blocked_are_dealt_alone_or_left_out(opponents, dealt):
    spot = ["AA,KK,QQ,A2s", *opponents], "9c8d3h"
    exact = {row.hand: row.equity for row in equity_by_hand(*spot)}
    rows = equity_by_hand(*spot, trials=20_000)
    assert {row.hand for row in rows} == set(exact) == dealt
    assert all(abs(row.equity - exact[row.hand]) < 4 * row.std_error < 0.02 for row in rows)


def test_every_hand_is_within_the_promised_error():
    rows = equity_by_hand(["random", "22+,AT+", "22+,AT+", "random"])
    assert len(rows) == 169 and sum(row.combos for row in rows) == 1326
    assert all(row.method == "simulated" and 0 < row.std_error <= 0.001 for row in rows)


def test_ranges_that_cannot_be_dealt_together_are_refused():
    with pytest.raises(PokerTablesError, match="cannot be dealt together"):
        equity(["JJ+,AK"] * 9)


@pytest.mark.usefixtures("_either_dealer")
@pytest.mark.parametrize("board", ["Kd7c3h", "Kd7c3h8h"])
def test_next_cards_on_shared_deals_agree_with_the_count(board):
    # The ace of spades is nearly never free, and the queen never is.
    players = ["AsAh,AdAh:0.01", "QsQh,QsJs:0.5", "77,T9s,KK:0.2"]
    exact = {row.card: row for row in equity_by_card(players, board)}
    rows = with_progress(equity_by_card, players, board, trials=20_000)
    assert {row.card for row in rows} == set(exact) >= {"As", "2c"}
    z = [(row.equity - exact[row.card].equity) / row.std_error for row in rows]
    assert np.abs(z).max() < 4 and max(row.std_error for row in rows) <= 0.5 / 20_000**0.5


def test_many_hands_that_would_take_minutes_are_refused_with_what_to_build(tmp_path):
    with pytest.raises(PokerTablesError, match=r"about \d+ min.*build omaha6_multiway.*narrow"):
        equity_by_hand(["AAK", *["random"] * 6], game="omaha6", tables=tmp_path)
