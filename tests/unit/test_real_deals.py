"""A full table's payoffs and real deals, with any ranges, against the plain judge."""

import random

import numpy as np
import pytest

import plain_deals as plain
from pokertables.kernels.push_fold.outcomes import outcomes_of, standing, strengths_for
from pokertables.kernels.push_fold.real_deals import GAINED, TRIALS
from pokertables.kernels.workers import Workers
from pokertables.ranges.combo_sets import hand_names
from pokertables.rules.games import HOLDEM
from pokertables.solving.betting import tree_of
from pokertables.solving.dealing import TableDealer, TrialPlan
from pokertables.solving.outcome_payoffs import OutcomePayoffs
from pokertables.solving.played import PlayedDeals
from pokertables.solving.stakes import Stakes, seat_names
from pokertables.solving.worths import Worths

HANDS = hand_names(HOLDEM, np.arange(169))


def any_stakes(rng):
    """Stacks are often equal, and some are under the blinds."""
    seats = rng.randint(2, 10)
    stacks = rng.choices([0.1, 0.5, 1.1, 1.6, 3, 3, 8, 8, 8.3, 20], k=seats + rng.randint(0, 2))
    payouts = sorted(rng.choices(range(1, 100), k=rng.randint(0, 6)), reverse=True)
    return Stakes(
        stacks=tuple(stacks[:seats]),
        ante=rng.choice([0, 0.1, 0.25]),
        big_blind_ante=rng.choice([0, 1]),
        payouts=tuple(payouts),
        other_stacks=tuple(stacks[seats:]),
        bounties=tuple(rng.choices([0, 5, 40], k=len(stacks))) if payouts else (),
        progressive=rng.choice([0, 0.5, 1]),
    )


def arguments_of(stakes):
    return stakes._asdict() | {"bounties": stakes.bounties or 0}


def test_seats_are_named_from_the_end_and_then_from_the_first():
    assert seat_names(4) == ("co", "btn", "sb", "bb")
    assert seat_names(7)[:2] == ("utg", "lj")
    assert seat_names(10)[:5] == ("utg", "utg1", "utg2", "utg3", "lj")


def test_an_outcome_settles_every_pot_and_the_worths_add_up_to_the_money():
    rng = random.Random(0)
    for _ in range(120):
        tree = tree_of(stakes := any_stakes(rng))
        spot, worths = plain.spot_of(**arguments_of(stakes)), Worths(stakes, tree)
        for ending in rng.choices(range(len(tree.stays)), k=5):
            stays, strengths = tree.stays[ending], np.array(rng.choices(range(4), k=tree.seats))
            bets = np.where(stays & (tree.faced[ending] >= 0), spot.most, spot.posted)
            expected = plain.worths(spot, bets, int(stays @ 2 ** np.arange(tree.seats)), strengths)

            standings, best = np.zeros(tree.seats, int), -1
            for seat in tree.biggest_first[stays[tree.biggest_first]]:
                standings[seat] = standing.py_func(strengths[seat], best)
                best = max(best, strengths[seat])
            alike = strengths_for(outcomes_of(standings[None]), tree.biggest_first)
            found = worths.before + worths.of(np.array([ending]), alike)[0]

            unit = 1 if stakes.payouts else 1000
            assert found == pytest.approx(expected[: tree.seats] / unit, abs=1e-9), stakes
            money = stakes.money if stakes.payouts else sum(stakes.stacks + stakes.other_stacks)
            assert found.sum() + expected[tree.seats :].sum() / unit == pytest.approx(money)


@pytest.mark.parametrize(("progressive", "cash"), [(0, 30), (0.5, 15)])
def test_a_bounty_goes_to_the_winner_of_the_last_pot_that_its_owner_was_in(progressive, cash):
    """The short stack has the best hand, and the big one knocks out the third in the side pot."""
    stakes = Stakes((2, 20, 8), payouts=(90, 60), bounties=(10, 20, 30), progressive=progressive)
    worths, on_heads = Worths(stakes, tree_of(stakes)), 60 - cash
    after = worths.before + worths.of(np.array([0]), np.array([[3, 2, 1]]))[0]
    assert after == pytest.approx([66 + 0.2 * on_heads, 84 + cash + 0.8 * on_heads, 0])


def test_any_ranges_are_worth_what_the_judge_finds_whatever_the_threads():
    stakes = Stakes((3, 7, 12, 0.6, 5), 0.1, 1, (50, 30, 20), (4,), bounties=(9, 20, 5, 8, 30, 4))
    tree, rng = tree_of(stakes), np.random.default_rng(0)
    # High cards go all in more often, so that the folded ones matter.
    ranges = (rng.random((len(tree.decisions), 169)) * 2 * np.linspace(0, 1, 169) ** 2).clip(0, 1)

    def dealt(threads):
        dealer = TableDealer(HOLDEM, tree, OutcomePayoffs(tree, Worths(stakes, tree), 1), seed=0)
        trials, played, sums = (
            TrialPlan(np.full(len(ranges), 0.1), np.zeros((5, 5, 169)), ranges),
            PlayedDeals(tree, dealer.histories),
            0,
        )
        for totals in dealer.deal(ranges, 40_000, trials, Workers(threads)):
            played.add(totals)
            sums += totals.gains[dealer.histories].astype(float)
        assert played.shuffles == 40_000
        return (
            *played.payoffs(),
            sums[:, GAINED] / sums[:, TRIALS],
            played.chances(),
        )

    ev_change, error, gains, chances = found = dealt(1)
    np.testing.assert_equal(dealt(3), found)
    rows = [
        (name, *each)
        for name, own in zip(tree.decisions, ranges, strict=True)
        for each in zip(HANDS, own, strict=True)
    ]
    verdict = plain.judge(rows, 2_000_000, **arguments_of(stakes))
    missed = Worths(stakes, tree).before + ev_change - verdict.ev
    assert np.all(abs(missed) < 4 * np.hypot(error, verdict.ev_error))
    cells = np.ix_(
        [plain.history_of(name, 5) for name in tree.decisions], [*map(plain.HANDS.index, HANDS)]
    )
    assert chances == pytest.approx(verdict.chance[cells[0].ravel()], abs=0.002)
    # Ours has about ten times the judge's trials, so nearly all of the error is the judge's.
    in_errors = (gains - verdict.gain[cells]) / verdict.gain_error[cells]
    assert np.sqrt(np.mean(in_errors**2)) < 1.15 and abs(in_errors.mean()) < 0.15
