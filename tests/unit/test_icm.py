import random

import numpy as np
import pytest

import plain_push_fold as plain
from pokertables import PokerTablesError, icm
from pokertables.rules.prizes import prizes
from running import refused, rows


def prizes_of(stacks, payouts):
    return [row.prize for row in icm(stacks, payouts)]


@pytest.mark.parametrize(
    ("stacks", "payouts", "expected"),
    [
        ([50, 30, 20], [70, 30], [45.178571, 32.25, 22.571429]),
        ([70, 30], [50, 30, 20], [44, 36]),
        ([60, 40, 0], [50, 30, 20], [42, 38, 20]),
        ([0, 5, 0], [50, 30, 20], [25, 50, 25]),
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


def test_of_two_who_go_out_together_the_larger_stack_finishes_higher():
    assert list(prizes([0, 30, 0], [50, 30, 20], began_with=[5, 15, 10])) == [20, 50, 30]
    assert list(prizes([0, 30, 0], [50, 30, 20], began_with=[5, 20, 5])) == [25, 50, 25]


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
        ({1: 50, 2: 30}, [1], "stacks is a list"),
        ([1] * 21, [1], "up to 20 players, not 21"),
        (range(10**12), [1], "over 100,000"),
        ([5, 3], [30, 70], "rise, from 30 for place 1 to 70 for place 2"),
        ([5, 3], [], "a prize above 0"),
        ([5, 3], [1e300], r"10\^15"),
    ],
)
def test_bad_input_is_named(stacks, payouts, cause):
    with pytest.raises(PokerTablesError, match=cause):
        icm(stacks, payouts)


@pytest.mark.parametrize(
    "arguments",
    ["5,000 3,000 2,000 --payouts 70 30", "--payouts=70,30 50 30 20", "50,30,20 --payouts 70/30"],
)
def test_the_command_reads_lists_however_they_are_typed(arguments):
    found = [float(row["prize"]) for row in rows("icm", *arguments.split())]
    assert found == pytest.approx([45.178571, 32.25, 22.571429])


def test_the_command_names_bad_amounts():
    assert "not '-3'" in refused("icm", 5, -3, "--payouts", 1)
    assert "group thousands" in refused("icm", 5, 3, "--payouts", "1,000,500")
    assert "'70,30' could" in refused("icm", 5, 3, "--payouts", "70,30", 20)
