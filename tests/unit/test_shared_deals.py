"""The multiway sampler in every game that has a table of it, against plain showdowns."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from poker_equity import chunk_from_text

import oracle
from pokertables import top
from pokertables.kernels.sampling.hero_blocks import new_block
from pokertables.kernels.sampling.hero_counts import count_outcomes
from pokertables.kernels.sampling.hero_outcomes import hero_outcomes, payoffs
from pokertables.kernels.sampling.multiway import simulate_multiway
from pokertables.kernels.sampling.plain_deals import deal_showdowns
from pokertables.kernels.sampling.seated_deals import HIGH_HALF, deal_block
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.workers import Workers
from pokertables.rules.games import GAMES, OMAHA
from running import reference


def opponents_faced(hero, seats, spares):
    """A seat with just the hero's nth card takes the nth spare, unless the hero has that too."""
    for seat in seats:
        shared = [n for n, card in enumerate(hero) if card in seat]
        if not shared:
            yield seat
        elif spares and len(shared) == 1 and spares[shared[0]] not in hero:
            yield tuple(spares[shared[0]] if card in hero else card for card in seat)


def worth_of(ours, theirs, opponents):
    """Win, tie, share and a trial, averaged over every choice of so many opponents."""
    shares = []
    for met in combinations(theirs, opponents):
        halves = list(zip(ours, *met, strict=True))
        halves = halves if max(halves[1]) else halves[:1]
        shares.append(np.mean([(half[0] == max(half)) / half.count(max(half)) for half in halves]))
    return np.mean([(s == 1, 0 < s < 1, s, 1) for s in shares], axis=0) if shares else np.zeros(4)


@pytest.mark.parametrize(
    ("name", "seats", "spares", "combos"),
    [
        ("holdem", 11, 0, "AsAh 7c2d 5h4h"),
        ("omaha", 11, 0, "AsAhKsKh 2s2h2d2c Jc9c7c3c QdTh9d8s"),
        ("omaha5_hilo", 8, 5, "AsKh4d3s2h"),
        ("omaha6", 6, 6, "KsKhTd9s8h3c KsQd7d7c4s2s"),
    ],
)
def test_the_counts_are_those_of_plain_showdowns_on_the_same_deals(name, seats, spares, combos):
    game, heroes = GAMES[name], [oracle.cards(combo) for combo in combos.split()]
    size, blocks, rows = game.hole_cards, 1 if spares else 2, [2, 8] * game.hi_lo
    seated, state = new_block(game, np.array(heroes, np.uint8)).seated, new_state(3)
    expected, worth = [Counter() for _ in heroes], np.zeros((len(heroes), len(rows), 4))
    for deck in np.vstack(
        [deal_block(game, seated, state) or seated.cards.copy() for _ in range(blocks)]
    ):
        assert len(set(deck)) == 5 + seats * size + spares
        board, dealt = deck[:5].tolist(), deck[5:].tolist()
        others = [tuple(dealt[seat * size :][:size]) for seat in range(seats)]
        for hero, tally, total in zip(heroes, expected, worth, strict=True):
            if set(hero) & set(board):
                continue
            ours, *theirs = (
                (oracle.high(name, hole, board), oracle.low(name, hole, board))
                for hole in [hero, *opponents_faced(hero, others, dealt[seats * size :][:spares])]
            )
            highs = np.array([high for high, _ in theirs])
            tally[len(theirs), (highs < ours[0]).sum(), (highs <= ours[0]).sum()] += bool(theirs)
            total += np.reshape([worth_of(ours, theirs, row) for row in rows], total.shape)

    counts = count_outcomes(game, np.array(heroes, np.uint8), blocks, new_state(3))
    tallies, *numbers = hero_outcomes(game)
    counts, is_high = counts[:, : len(tallies)], tallies == HIGH_HALF
    keys = list(map(tuple, np.transpose(numbers)[is_high].tolist()))
    assert [Counter(dict(zip(keys, r, strict=True))) for r in counts[:, is_high]] == expected
    for place, opponents in enumerate(rows):
        assert counts @ np.transpose(payoffs(game, opponents)) == pytest.approx(worth[:, place])


@pytest.mark.parametrize("opponents", [1, 3, 8])
def test_an_outcome_scores_its_average_over_every_choice_of_opponents(opponents):
    worth = np.transpose(payoffs(OMAHA, opponents))
    for found, _, faced, beaten, matched in zip(worth, *hero_outcomes(OMAHA), strict=True):
        results = "w" * beaten + "t" * (matched - beaten) + "l" * (faced - matched)
        tables = [
            (0, 0, 0, 1)
            if "l" in met
            else ("t" not in met, "t" in met, 1 / (met.count("t") + 1), 1)
            for met in combinations(results, opponents)
        ]
        assert found == pytest.approx(np.mean(tables or [(0, 0, 0, 0)], axis=0))


def simulated(name, effort, seed):
    """The hands of the reference, from their exact equities."""
    rows = reference(f"{name}_vs_random")
    cards = np.array([oracle.cards(row["combo"]) for row in rows], np.uint8)
    deals = GAMES[name].deals()
    exact = [row.get("equity") or (int(row["wins"]) + int(row["ties"]) / 2) / deals for row in rows]
    exact = np.array(exact, float)
    return cards.tolist(), simulate_multiway(GAMES[name], cards, exact, effort, seed, Workers())


@pytest.mark.parametrize(
    ("name", "peers_name"),
    [
        ("omaha_hilo", "omaha_hi_lo"),
        ("omaha5", "omaha_five"),
        ("omaha5_hilo", "omaha_five_hi_lo"),
        ("omaha6", "omaha_six"),
    ],
)
def test_it_agrees_with_plain_dealing_and_with_the_peer(name, peers_name):
    heroes, found = simulated(name, effort=0.3, seed=1)
    assert found.std_error.max() <= 0.001 / 0.3**0.5
    z, trials, peers_trials = [], 30_000, 8_000
    for hand, hero in enumerate(heroes):
        opponents = (found.equity.shape[1], 2, 5)[hand % 3]
        equity, error = found.equity[hand, opponents - 1], found.std_error[hand, opponents - 1]
        deals = deal_showdowns(GAMES[name], hero, opponents, trials, hand, Workers()) / trials
        of_half = np.append(0, 0.5 / np.arange(1, len(deals)))
        share = of_half[:, None] + of_half
        mean = (deals * share).sum()
        variance = (deals * share**2).sum() - mean**2
        z.append((equity - mean) / np.sqrt(error**2 + variance / trials))
        players = [oracle.spelled(hero), *["*" * len(hero)] * opponents]
        dealt = chunk_from_text(peers_name, players, samples=peers_trials, seed=hand, threads=1)
        peer = dealt["players"][0]["equity"]
        z.append((equity - peer) / np.sqrt(error**2 + variance / peers_trials))
    assert np.abs(z).max() < 4 and 0.4 < np.sqrt(np.mean(np.square(z))) < 1.7


@pytest.mark.parametrize("name", ["omaha_hilo", "omaha5", "omaha5_hilo", "omaha6"])
def test_the_stated_errors_are_the_spread_between_seeds(name):
    runs = np.array([simulated(name, 0.01, seed)[1] for seed in range(60)])[..., 1:]
    figures, errors = runs[:, :3], runs[:, 3:6]
    # `[win, tie or equity]`
    spread = np.sqrt(figures.var(axis=0, ddof=1).mean(axis=(1, 2)) / (errors**2).mean((0, 2, 3)))
    # At this effort, allowing for one pot more overstates the error of a rare tie.
    assert (spread > 0.85).all() and (spread < 1.1).all()


@pytest.mark.parametrize("worst", [False, True])
def test_the_pilot_rules_out_no_leader(worst):
    asked = {"within": "AKQ2", "game": "omaha5", "against": "JJT", "worst": worst}
    leaders, everybody = top(limit=5, **asked), top(limit=0, **asked)
    equity_of = {row.hand: row.equity for row in everybody}
    for ours, theirs in zip(leaders, everybody, strict=False):
        assert 0 < ours.std_error <= 0.001
        assert ours.equity == pytest.approx(equity_of[ours.hand], abs=0.006)
        assert ours.equity == pytest.approx(theirs.equity, abs=0.006)
        assert ours.equity_rank == theirs.equity_rank
