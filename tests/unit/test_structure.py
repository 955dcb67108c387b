"""The columns that say what a hand looks like."""

import numpy as np
import pytest

from pokertables.rules.card_text import parse_cards
from pokertables.rules.games import find_game
from pokertables.stages.structure import structure


@pytest.mark.parametrize(
    ("game", "cards", "expected"),
    [
        ("omaha", "AsKhQhJd", {"suited_high": "K", "second_suited_high": "none", "nut_suits": 0}),
        ("omaha", "AsKsQhJh", {"suited_high": "A", "second_suited_high": "Q", "nut_suits": 1}),
        ("omaha", "AsAh3s2h", {"nut_suits": 2, "gap_position": "unconnected", "dangler": False}),
        ("omaha", "JsTh9d8c", {"suited_high": "none", "gap_position": "none", "rundown": True}),
        ("omaha", "Js9h8d7c", {"gap_position": "top"}),
        ("omaha", "JsTh8d7c", {"gap_position": "middle"}),
        ("omaha", "KsQhJd8c", {"gap_position": "bottom", "dangler": False}),
        ("omaha", "Js9h8d6c", {"gap_position": "top_bottom"}),
        ("omaha", "As5h3d2c", {"gap_position": "top", "gaps": 1}),
        ("omaha", "KsQhJd4c", {"gap_position": "unconnected", "dangler": True}),
        ("omaha", "AsAhKd7c", {"dangler": True}),
        ("omaha", "AsKhQd2c", {"dangler": True}),
        ("omaha", "KsKh2d2c", {"dangler": False}),
        ("omaha5", "AsAhAdKsKh", {"pairing": "full_house", "label": "AAAKKds"}),
        ("omaha5", "AsAhKsKhKd", {"pairing": "full_house", "suit_shape": "double_suited"}),
        ("omaha5", "As5s4s3h2h", {"rundown": True, "suit_shape": "three_two_suited"}),
        ("omaha5", "QsJsTs8s7h", {"gap_position": "middle", "label": "QJT87fs"}),
        ("omaha5", "KsQhJdTc2c", {"dangler": True, "suit_shape": "single_suited"}),
        ("omaha6", "AsAhAdKsKhKd", {"pairing": "two_trips", "label": "AAAKKKts", "nut_suits": 3}),
        ("omaha6", "AsAhKsKhQdQc", {"pairing": "three_pair", "suit_shape": "double_suited"}),
        ("omaha6", "9s8s7s6h5h4d", {"rundown": True, "suit_shape": "3-2-1", "suited_high": "9"}),
        ("omaha6", "KsKh2s2h2d2c", {"pairing": "quads_and_pair", "second_suited_high": "K"}),
        ("omaha6", "AsKsQsJsTs4s", {"suit_shape": "6", "dangler": True, "suited_aces": 1}),
        ("short_deck", "As6s", {"gaps": 0, "suit_shape": "suited"}),
        ("short_deck", "As8h", {"gaps": 2}),
        ("holdem", "As6s", {"gaps": 4, "rank1": 14, "rank2": 6, "pair_rank": 0}),
        ("holdem", "2s2h", {"rank1": 2, "rank2": 2, "pair_rank": 2}),
        ("short_deck", "6s6h", {"rank1": 6, "pair_rank": 6}),
        ("omaha", "AsTh3d3c", {"rank1": 14, "rank2": 10, "rank3": 3, "rank4": 3, "pair_rank": 3}),
        ("omaha6", "AsKhKd2s2h2d", {"rank3": 13, "rank6": 2, "pair_rank": 13}),
    ],
)
def test_structure(game, cards, expected):
    found = structure(find_game(game), np.array([parse_cards(cards)], np.uint8)).row(0, named=True)
    assert {column: found[column] for column in expected} == expected
