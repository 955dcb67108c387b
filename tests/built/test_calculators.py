"""The calculators and their macros, against Python's exact arithmetic."""

import math
import random
import re
from fractions import Fraction

import duckdb
import pytest

import pokertables


def test_counts_are_exact(ask):
    for n, r, found in ask("SELECT n, r, ncr(n, r) FROM range(131) a(n), range(132) b(r)"):
        assert found == math.comb(n, r)
    for n, r, found in ask("SELECT n, r, npr(n, r) FROM range(53) a(n), range(23) b(r)"):
        assert found == math.perm(n, r)
    for n, found in ask("SELECT n, exact_factorial(n)::VARCHAR FROM range(61) a(n)"):
        assert int(found) == math.factorial(n)
    assert ask("SELECT ncr(1000000000, 2), ncr(1000000000, 999999999)") == [
        (math.comb(10**9, 2), 10**9)
    ]


def test_draw_probabilities(ask):
    rng = random.Random(0)
    for deck in [0, 1, 47, 52, 100, 101, 416, 5000] * 6:
        targets, draws = rng.randint(0, deck), rng.randint(0, min(deck, 90))
        hits = rng.choice([0, draws + 1, draws * targets // max(deck, 1)])
        each = [
            Fraction(math.comb(targets, h) * math.comb(deck - targets, draws - h))
            / math.comb(deck, draws)
            for h in range(draws + 1)
        ]
        [found] = ask(
            """SELECT hypergeom($1, $2, $3, $4), hypergeom_at_least($1, $2, $3, $4),
                hypergeom_at_most($1, $2, $3, $4)""",
            *(deck, targets, draws, hits),
        )
        expected = sum(each[hits : hits + 1]), sum(each[hits:]), sum(each[: hits + 1])
        assert found == pytest.approx([float(p) for p in expected], rel=1e-9, abs=0)
        rows = pokertables.draw_odds(deck, targets, draws, hits)
        assert [row.probability for row in rows] == list(map(float, expected))


def test_draws_from_a_huge_deck(value):
    for deal in [(10**15, 10**14, 50, 5), (10**7, 10**6, 10**5, 10_100)]:
        expected = value("SELECT hypergeom(?, ?, ?, ?)", *deal)
        assert pokertables.draw_odds(*deal)[0].probability == pytest.approx(expected, rel=1e-6)


def test_counts_pass_128_bits_and_stop_at_what_python_prints():
    assert pokertables.combinations(200, 100) == math.factorial(200) // math.factorial(100) ** 2
    assert pokertables.permutations(52, 52) == math.prod(range(1, 53))
    assert pokertables.combinations(10**15, 10**15 - 1) == 10**15
    assert pokertables.combinations(2, 10**15) == pokertables.permutations(2, 10**15) == 0
    for count in (pokertables.combinations, pokertables.permutations):
        for too_many in [(10**15, 10**14), (10**15, 400)]:
            with pytest.raises(pokertables.PokerTablesError, match="4,000 digits"):
                count(*too_many)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("hypergeom_at_least(52, 4, 5, 1)", 1 - 1_712_304 / 2_598_960),
        ("odds_to_probability(3, 1)", 0.75),
        ("odds_to_probability(3)", 0.75),
        ("odds_to_probability(1, against := 4)", 0.2),
        ("probability_to_odds(0.75)", 3),
        ("probability_to_odds(1)", math.inf),
        ("odds_against(0.2)", 4),
        ("at_least_once(1 / 6, 2)", 11 / 36),
        ("at_least_once(1 / 36, 1)", 1 / 36),
        ("at_least_once(1e-18, 10)", 1e-17),
        ("at_least_once(1, 0)", 0),
        ("expected_value(0.5, 0.90, 1)", -0.05),
        ("expected_value(0.5, 1, 1)", 0),
    ],
)
def test_chances(value, call, expected):
    assert value(f"SELECT {call}") == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        ("ncr(-1, 2)", "'-1'"),
        ("ncr(5.5, 2)", "'5.5'"),
        ("ncr('x', 2)", "'x'"),
        ("ncr(200, 100)", "ncr(200, 100) is too large"),
        ("npr(52, 52)", "npr(52, 52) is too large"),
        ("exact_factorial(-3)", "'-3'"),
        ("exact_factorial(1001)", "'1001'"),
        ("hypergeom(52, 53, 5, 1)", "'53'"),
        ("hypergeom_at_most(52, 4, 60, 1)", "'60'"),
        ("odds_to_probability(0, 0)", "'0:0'"),
        ("odds_to_probability(-3, 1)", "'-3'"),
        ("probability_to_odds(75)", "'75'"),
        ("at_least_once(1.5, 2)", "'1.5'"),
        ("at_least_once('nan'::DOUBLE, 2)", "'nan'"),
        ("expected_value(0.5, 1, -1)", "'-1'"),
    ],
)
def test_impossible_arguments_are_quoted(value, call, quoted):
    with pytest.raises(duckdb.InvalidInputException, match=re.escape(quoted)):
        value(f"SELECT {call}")


def test_null_gives_null(ask):
    assert ask("SELECT ncr(NULL, 2), hypergeom(52, NULL, 5, 1), odds_against(NULL)") == [
        (None,) * 3
    ]


def test_macros_do_not_capture_the_callers_columns(ask):
    assert ask(
        """SELECT ncr(r, n), npr(r, n), hypergeom(hits, draws, targets, deck), holdem_hand(text)
           FROM (SELECT 2 AS n, 5 AS r, 4 AS hits, 2 AS draws, 2 AS targets, 2 AS deck,
                 'kh ah' AS text, 9 AS i, 9 AS x)"""
    ) == [(10, 20, 1 / 6, "AKs")]
