import random

import numpy as np
import pytest

import plain_push_fold as plain
from pokertables import PokerTablesError, bubble_factors, icm
from pokertables.solving.icm import TournamentField


def prizes_of(stacks, payouts):
    return [row.prize for row in icm(stacks, payouts)]


@pytest.mark.parametrize(
    ("stacks", "payouts", "expected"),
    [
        ([50, 30, 20], [70, 30], [45.178571, 32.25, 22.571429]),
        ([70, 30], [50, 30, 20], [44, 36]),
        ([60, 40, 0], [50, 30, 20], [42, 38, 20]),
        ([0, 5, 0], [50, 30, 20], [25, 50, 25]),
        ([30, 20, 10], [2, 0, -1], [0.85, 0.4, -0.25]),
        ([7], [50, 30], [50]),
        (np.array([3, 1]), (p for p in [8, 0, 0]), [6, 2]),
        ([1e15, 1e-9, 1e-9], [3, 2, 1], [3, 1.5, 1.5]),
    ],
)
def test_known_prizes(stacks, payouts, expected):
    assert prizes_of(stacks, payouts) == pytest.approx(expected, abs=1e-6)


def test_prizes_are_those_of_every_finishing_order():
    rng = random.Random(0)
    for _ in range(30):
        stacks = [rng.uniform(0.1, 50) for _ in range(rng.randint(1, 6))]
        payouts = sorted(rng.choices(range(1, 100), k=rng.randint(1, 7)), reverse=True)
        assert prizes_of(stacks, payouts) == pytest.approx(plain.icm(stacks, payouts), rel=1e-12)


def test_twenty_players():
    stacks = list(range(1, 21))
    assert prizes_of(stacks, [5, 3, 2]) == pytest.approx(plain.icm(stacks, [5, 3, 2]), rel=1e-12)
    all_paid = prizes_of(stacks, stacks[::-1])
    assert sum(all_paid) == pytest.approx(210, rel=1e-12) and all_paid == sorted(all_paid)


@pytest.mark.parametrize("players", [24, 25, 1000])
@pytest.mark.parametrize("spread", [0, 1, 4])
def test_a_prize_for_each_player_outlasted(players, spread):
    """With prizes of n, n - 1 and so on, each opponent adds the chance of outlasting them."""
    stacks = np.random.default_rng(players).lognormal(3, spread, players)
    expected = 0.5 + (stacks[:, None] / (stacks[:, None] + stacks)).sum(axis=1)
    assert prizes_of(stacks, range(players, 0, -1)) == pytest.approx(expected, rel=1e-10)


def on_a_bubble(small, large, stack, paid):
    """The chance of a paid place for one of `large` equal stacks, beside `small` stacks of 1."""
    # By how many of the other large stacks are placed, while the player is not.
    waiting, cashes = np.eye(1, paid + 1)[0], 0
    placed = np.arange(paid + 1)
    for place in range(paid):
        larger, smaller = np.maximum(large - 1 - placed, 0) * stack, small - (place - placed)
        chance = waiting / (larger + smaller + stack)
        cashes += stack * chance.sum()
        waiting = chance * smaller + np.roll(chance * larger, 1)
    return cashes


@pytest.mark.parametrize(
    ("small", "large", "paid"), [(60, 40, 1), (900, 100, 150), (990, 10, 900), (9000, 1000, 1500)]
)
def test_a_large_field_on_its_bubble(small, large, paid):
    found = prizes_of([7] * large + [1] * small, [1] * paid)
    assert found[0] == pytest.approx(on_a_bubble(small, large, 7, paid), rel=1e-10)
    assert sum(found) == pytest.approx(paid, rel=1e-10)


def test_a_table_in_a_field_has_the_prizes_of_the_whole_field():
    rng = np.random.default_rng(0)
    others, payouts = rng.lognormal(3, 1, 300), [*range(900, 100, -10)]
    after = rng.dirichlet([0.5] * 6, 4) * 100
    field = TournamentField(others, payouts, after[0], after.min())
    expected = [prizes_of([*stacks, *others], payouts)[:6] for stacks in after]
    np.testing.assert_allclose(field.prizes(after), expected, rtol=1e-10)


def test_of_two_who_go_out_together_the_larger_stack_finishes_higher():
    for before, expected in ([5, 15, 10], [20, 50, 30]), ([5, 20, 5], [25, 50, 25]):
        field = TournamentField((), [50, 30, 20], np.array(before), 5)
        assert field.prizes(np.array([[0, 30.0, 0]]))[0] == pytest.approx(expected, rel=1e-12)


def test_a_chip_chop_and_money_to_play_for():
    stacks, payouts = [15000, 12000, 10000, 6000, 500], [200, 130, 100, 83, 57]
    # BetMGM's example, in which two figures are rounded up.
    chops = [row.chip_chop for row in icm(stacks, payouts)]
    assert chops == pytest.approx([155.28, 135.63, 122.52, 96.32, 60.28], abs=0.01)
    assert list(icm(stacks, payouts, play_for=40)) == list(icm(stacks, [160, *payouts[1:]]))
    assert [row.chip_chop for row in icm([6, 3, 1], [70, 30])] == pytest.approx([60, 30, 10])
    assert [row.chip_chop for row in icm([6, 4, 0], [50, 30, 20])] == pytest.approx([42, 38, 20])
    with pytest.raises(PokerTablesError, match="at most 70"):
        icm(stacks, payouts, play_for=71)
    with pytest.raises(PokerTablesError, match="in percent"):
        icm(stacks, payouts, play_for="5%")


def test_names_stand_for_the_numbers():
    named, numbered = icm({"Ann": 5, "Ben": "3"}, [7, 3]), icm([5, 3], [7, 3])
    assert named.to_frame()["player"].to_list() == ["Ann", "Ben"]
    assert [row[1:] for row in named] == [row[1:] for row in numbered]
    assert [row[:2] for row in bubble_factors({"A": 5, "B": 0, "C": 3}, [7])] == [
        ("A", "C"),
        ("C", "A"),
    ]


@pytest.mark.parametrize("others", [[], [4, 9] * 20])
def test_bubble_factors_follow_from_the_prizes_after_each_all_in(others):
    stacks, payouts = [25, 10, 2, 10, 13], [50, 30, 20, 20]
    now, found = (
        prizes_of(stacks + others, payouts),
        bubble_factors(stacks, payouts, other_stacks=others),
    )
    assert len(found) == 20
    for player, opponent, factor, premium in found:
        moved = np.zeros(len(now))
        moved[[player - 1, opponent - 1]] = min(stacks[player - 1], stacks[opponent - 1]), 0
        moved[opponent - 1] = -moved[player - 1]
        won, lost = (prizes_of(stacks + others + sign * moved, payouts) for sign in (1, -1))
        expected = (now[player - 1] - lost[player - 1]) / (won[player - 1] - now[player - 1])
        assert (factor, premium) == pytest.approx((expected, expected / (expected + 1) - 0.5))


def test_bubble_factors_at_their_edges():
    assert [row.bubble_factor for row in bubble_factors([5, 3, 1], [9])] == pytest.approx([1] * 6)
    assert {row[2:] for row in bubble_factors([5, 3, 1], [9, 9, 9])} == {(None, None)}
    for stacks in [5, 0], [1] * 201:
        with pytest.raises(PokerTablesError, match="2 to 200 stacks"):
            bubble_factors(stacks, [9])


@pytest.mark.parametrize(
    ("stacks", "payouts", "cause"),
    [
        ([5, -3], [1], "stacks must be a number of 0 or more, not '-3'"),
        ([5, None], [1], "not 'None'"),
        ([5, float("nan")], [1], "not 'nan'"),
        ([], [1], "a stack above 0"),
        ([0, 0], [1], "a stack above 0"),
        (None, [1], "stacks is a list"),
        ("53", [1], "stacks is a list"),
        ({50, 30}, [1], "stacks is a list"),
        ([1] * 10_001, [1], "up to 10,000 players, not 10,001"),
        ([5, 3, 2], [2, -1], "one for each of the 3 players"),
        (range(10**12), [1], "over 100,000"),
        ([5, 3], [30, 70], "rise, from 30 for place 1 to 70 for place 2"),
        ([5, 3], [], "a prize above 0"),
        ([5, 3], [1e300], r"10\^15"),
    ],
)
def test_bad_input_is_named(stacks, payouts, cause):
    with pytest.raises(PokerTablesError, match=cause):
        icm(stacks, payouts)
