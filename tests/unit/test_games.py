"""The games' names and seats, and the numbering of their hands."""

import random
from itertools import permutations

import numpy as np
import pytest

import oracle
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.combos import (
    cards_of_masks,
    hand_ids_of,
    hand_masks,
    hand_sizes,
    ids_of,
    suit_classes,
    suits_reversed,
)
from pokertables.rules.games import GAMES, game_named


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hold'em No Limit", "holdem"),
        ("NL Holdem", "holdem"),
        ("Omaha Pot Limit", "omaha"),
        ("Pot Limit Omaha Hi/Lo", "omaha_hilo"),
        ("6 Card Omaha PL", "omaha6"),
        ("6+ Hold'em No Limit", "short_deck"),
        ("plo6", "omaha6"),
        *(
            (text, "holdem")
            for text in ["nlhe", "nlh", "nl", "TexasHoldem", "lhe", "FLHE", "NT", "FT"]
        ),
        *(
            (text, "omaha")
            for text in ["plo", "plo4", "omaha4", "omahahi", "omahahigh", "4cardomaha", "PO"]
        ),
        *(
            (text, "omaha_hilo")
            for text in ["plo8", "o8", "plohilo", "omahahighlow", "omahahl", "FLO8"]
        ),
        *((text, "omaha_hilo") for text in ("Omaha 8 or better", "Omaha Hi-Lo Split", "O8/b")),
        *((text, "omaha5") for text in ("5 Card PL Omaha", "fivecardomaha", "5plo", "5_omahahi")),
        *((text, "omaha5_hilo") for text in ("Big O", "plo58", "Omaha H/L 5 Card", "PL Big O")),
        *((text, "omaha6") for text in ("6 Card PL Omaha", "6cardplo", "6_omahahi")),
        *(
            (text, "short_deck")
            for text in ("Hold'em Short Deck", "Holdem 6+", "6_holdem", "6plus")
        ),
        *((name, name) for name in GAMES),
        *((text, None) for text in ("6_omaha8", "Holdem 6", "Omaha Holdem 6+", "cour_hi", "F7S/8")),
        *((text, None) for text in ("No Limit", "cash", "NL50", "PLO100", "Stud Limit", "")),
    ],
)
def test_a_name_may_carry_its_betting(text, name):
    assert game_named(text) == GAMES.get(name)


def test_a_full_table_is_what_the_deck_seats():
    seats = {game.hole_cards: max_opponents(game) + 1 for game in GAMES.values()}
    assert seats == {2: 10, 4: 9, 5: 9, 6: 7}


@pytest.mark.parametrize("name", ["holdem", "short_deck", "omaha", "omaha5", "omaha6"])
def test_a_hand_is_the_combos_that_differ_by_suit_names(name):
    game, rng = GAMES[name], random.Random(name)
    deck, size = game.deck, game.hole_cards
    masks, sizes = hand_masks(deck, size), hand_sizes(deck, size)
    hand_of_combo, first = suit_classes(deck, size)
    assert len(masks) == game.hands and (np.diff(first) > 0).all()
    assert (np.bincount(hand_of_combo) == sizes).all()
    for turn in range(200):
        # Few ranks make suits alike.
        cards = rng.sample(deck.cards[-12:] if turn % 2 else deck.cards, size)
        alike = np.array([[c - c % 4 + to[c % 4] for c in cards] for to in permutations(range(4))])
        combos = set(map(oracle.mask, alike.tolist()))
        [hand] = {*hand_ids_of(deck, alike), *hand_of_combo[ids_of(deck, alike)]}
        assert (masks[hand], suits_reversed(masks[hand])) == (min(combos), max(combos))
        assert sizes[hand] == len(combos)
        assert first[hand] == ids_of(deck, cards_of_masks(masks[[hand]], size))[0]
