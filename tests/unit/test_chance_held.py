"""The chance that someone holds a range: against a plain enumeration, and known figures."""

from itertools import combinations
from math import prod

import pytest

import oracle
from pokertables import PokerTablesError, parse_range
from pokertables.api.held import chance_held
from pokertables.engines import held


def plainly(text, opponents, left, game):
    """Every way to deal that many hands from the cards `left`."""
    whole = parse_range(text, game)
    weight = dict(zip(map(frozenset, whole.cards.tolist()), whole.combo_weights, strict=True))

    def deals(cards, hands):
        for hand in map(frozenset, combinations(cards, whole.game.hole_cards) if hands else ()):
            yield from ((hand, *rest) for rest in deals(cards - hand, hands - 1))
        yield from [] if hands else [()]

    missed = [prod(1 - weight.get(hand, 0) for hand in deal) for deal in deals(left, opponents)]
    return 1 - sum(missed) / len(missed)


@pytest.mark.parametrize(
    ("text", "opponents", "left", "game"),
    [
        ("AA,AKs:0.5,KQo,72:0.1", 3, "AsAhAdKsKhQsQd7c2c", "holdem"),
        ("AA,KK:0.3", 4, "AsAhAdKsKhQs7c2c", "holdem"),
        ("AK,66:0.4", 2, "AsAhKsKh6c6d6h7c8c9c", "short_deck"),
        ("AA,KQJ:0.5", 2, "AsAhAdKsKhQsQdJc7c2c", "omaha"),
    ],
)
def test_counting_and_dealing_agree_with_every_deal(text, opponents, left, game):
    left = frozenset(oracle.cards(left))
    dead = oracle.spelled(set(parse_range(text, game).game.deck.cards) - left)
    truth = plainly(text, opponents, left, game)
    exact = chance_held(text, opponents, dead, game)
    assert (exact.probability, exact.std_error, exact.method) == (pytest.approx(truth), 0, "exact")
    dealt = chance_held(text, opponents, dead, game, trials=50_000)
    assert dealt.method == "simulated"
    assert abs(dealt.probability - truth) < 4 * dealt.std_error < 0.01


@pytest.mark.parametrize(
    ("text", "opponents", "dead", "chance"),
    [
        ("AJ+", 8, "AsTd", 0.219363527),
        ("AA", 8, "KsKh", 0.039062093),
        ("AA", 1, "", 1 / 221),
        ("AA", 5, "AsAhAd", 0),
        ("random", 9, "", 1),
        # One of eighteen cards is an ace.
        ("Ax,AA", 9, "", 1 - prod((34 - n) / (52 - n) for n in range(4))),
    ],
)
def test_known_figures_are_exact(text, opponents, dead, chance):
    found = chance_held(text, opponents, dead)
    assert (found.probability, found.method) == (pytest.approx(chance, abs=1e-9), "exact")


def test_a_range_too_wide_to_count_is_simulated_by_its_seed_alone(monkeypatch):
    exact = chance_held("22+,AT+,KQ", 8)
    monkeypatch.setattr(held, "_MOST_STEPS", 1000)
    one, three = (chance_held("22+,AT+,KQ", 8, threads=threads) for threads in (1, 3))
    assert one == three and (exact.method, one.method) == ("exact", "simulated")
    assert abs(one.probability - exact.probability) < 4 * one.std_error <= 0.004


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("AA", 0), "opponents"),
        (("AA", 2, "KsKs"), "Ks"),
        (("AAKKQQ", 9), "52 cards cannot deal 9 hands"),
    ],
)
def test_what_cannot_be_dealt_is_refused(arguments, message):
    with pytest.raises(PokerTablesError, match=message):
        chance_held(*arguments)
