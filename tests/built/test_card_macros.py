import random
import re

import duckdb
import pytest

import oracle
from pokertables.rules.combos import hand_name

SPELLINGS = [
    *["AsTh", "ThAs", "asth", "ASTH", "As 10h", "As,Th", "[As Th]", "A♠T♥", "A♤10♡", "A♠-T♥"],
    *["A♠\ufe0fT♥\ufe0f", "As\u00a0Th", "As\u2013Th", "\ufeffAsTh\r\n"],
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings_of_the_same_cards(ask, text):
    assert ask("SELECT card_mask($1), holdem_hand($1)", text) == [
        (oracle.mask(oracle.cards("AsTh")), "ATo")
    ]
    assert ask("SELECT combo FROM holdem_range(?)", text) == [("AsTh",)]


@pytest.mark.parametrize(
    ("macro", "text", "hand"),
    [
        ("holdem_hand", "kas", "AKs"),
        ("holdem_hand", "10 10", "TT"),
        ("holdem_hand", "A10O", "ATo"),
        ("omaha_hand", "(KA)(KA)", "(AK)(AK)"),
        ("omaha_hand", "KA(KA)", "(AK)AK"),
        ("omaha_hand", "KKAA", "AAKK"),
        ("omaha_hand", "k(qk)a", "A(KQ)K"),
        ("omaha_hand", "A♠ K♠ Q♥ J♥", "(AK)(QJ)"),
        ("omaha_hand", "2222", "2222"),
        ("holdem_hand", "DQ C10", "QTo"),
        ("omaha_hand", "HA SA D7 C2", "AA72"),
        ("omaha_hilo_hand", "As2sAh3h", "(A3)(A2)"),
        ("omaha5_hand", "q(ka)(ak)", "(AK)(AK)Q"),
        ("omaha5_hilo_hand", "(TJQKA)", "(AKQJT)"),
        ("omaha6_hand", "(9TJQKA)", "(AKQJT9)"),
        ("omaha6_hand", "(jq)(ka)(ak)", "(AK)(AK)(QJ)"),
        ("short_deck_hand", "6sAs", "A6s"),
        ("short_deck_trips_hand", "66", "66"),
    ],
)
def test_names_in_any_spelling(value, macro, text, hand):
    assert value(f"SELECT {macro}(?)", text) == hand


@pytest.mark.parametrize(
    ("macro", "text", "message"),
    [
        ("card_mask", "AsAs", "holds As twice"),
        ("card_mask", "1s", "'1s'"),
        ("card_mask", "Ax", "'Ax'"),
        ("holdem_hand", "asAS", "holds As twice"),
        ("holdem_hand", "AsKsQs", "'AsKsQs'"),
        ("holdem_hand", "AK", "'AK'"),
        ("holdem_hand", "AAs", "'AAs'"),
        ("holdem_hand", "", "''"),
        ("omaha_hand", "AsKs", "'AsKs'"),
        ("omaha_hand", "AsKsQsAs", "holds As twice"),
        ("omaha_hand", "AsKsQsJsTs", "'AsKsQsJsTs'"),
        ("omaha_hand", "(AA)KK", "'(AA)KK'"),
        ("omaha_hand", "(AK)(AK)Q", "'(AK)(AK)Q'"),
        ("omaha_hand", "AKQJds", "'AKQJds'"),
        ("omaha_hand", "(AKQJT)", "'(AKQJT)'"),
        ("card_mask", "SA SA", "holds As twice"),
        ("holdem_hand", "SA Kh", "'SA Kh'"),
        ("omaha5_hand", "AKQJT", "'AKQJT'"),
        ("omaha5_hand", "AsKsQsJs", "five-card"),
        ("omaha5_hand", "(AKQJT9)", "five-card"),
        ("omaha6_hand", "(AKQJT)", "six-card"),
        ("omaha6_hand", "(AKQJTT)", "six-card"),
        ("short_deck_hand", "As5s", "from 6 up"),
    ],
)
def test_bad_cards_are_an_error_or_null(value, macro, text, message):
    assert value(f"SELECT try_{macro}(?)", text) is None
    with pytest.raises(duckdb.InvalidInputException, match=re.escape(message)):
        value(f"SELECT {macro}(?)", text)


def test_null_gives_null(ask):
    assert ask("SELECT card_mask(NULL), holdem_hand(NULL), omaha_hand(NULL)") == [(None,) * 3]


@pytest.mark.parametrize(("game", "combos"), [("holdem", 1326), ("omaha", 270_725)])
def test_every_combo_and_name_round_trips(value, game, combos):
    assert combos == value(
        f"""SELECT count(*) FROM {game}_combos WHERE {game}_hand(combo) = hand
            AND {game}_hand(hand) = hand AND card_mask(combo) = card_mask"""
    )


@pytest.mark.parametrize(
    ("game", "hole"), [("holdem", 2), ("omaha", 4), ("omaha5", 5), ("omaha6", 6)]
)
def test_any_order_suits_and_spelling_give_the_same_hand(ask, game, hole):
    rng, typed, expected = random.Random(hole), [], []
    name_of = oracle.hand_name if hole < 5 else hand_name
    for _ in range(2000):
        hand = rng.sample(range(52), hole)
        suits = rng.sample(rng.choice(["cdhs", "CDHS", "♣♦♥♠", "♧♢♡♤"]), 4)
        ranks = [*"23456789", rng.choice(["T", "t", "10"]), *rng.choice(["JQKA", "jqka"])]
        between = rng.choice(["", " ", ",", ", ", "-"])
        spelling = rng.choice(["{0}{1}", "{1}{0}"])
        typed.append(between.join(spelling.format(ranks[c // 4], suits[c % 4]) for c in hand))
        expected.append((name_of(sorted(hand, reverse=True)),))
    assert ask(f"SELECT {game}_hand(unnest(?))", typed) == expected
