"""Made hands and draws on single boards, and `hits`, against the plain definitions."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import oracle
import plain_features
import pokertables
from pokertables.kernels.evaluating.hand_features import features_on
from pokertables.rules.features import FEATURE_BITS, FEATURES
from pokertables.rules.games import find_game
from running import ok, refused, rows

LOWS = {"low", "nut_low", "low_draw", "nut_low_draw"}
BOARDS = [
    *["Ks7h2d", "Js9s4h", "8h7h6h", "QsQh7s", "9s9h9d", "As7d6s", "AhKhQh"],
    *["9s8h7d6c", "KsKh7s7h", "Th9h7h6h", "Js9s8h6h", "AsAhAd9s", "8s8h8d8c", "Ks7s6h6d"],
    *["Ts9h8d7c6s", "AhJh9h7h6h", "KsKhKd6s6h", "9s9h9d9c7s", "KsKhKdQsJs", "Ks8h6s6hAs"],
    *["AsKsQsJsTs", "9h8h7h7s7d"],
]


def found_on(game, hands, board):
    words = features_on(find_game(game), np.array(hands, np.uint8), board).tolist()
    return [{name for name, bit in FEATURE_BITS.items() if word & bit} for word in words]


@pytest.mark.parametrize("game", ["holdem", "short_deck", "short_deck_trips", "omaha", "omaha5"])
def test_each_combo_on_single_boards(game):
    deck, size = plain_features.deck(game), find_game(game).hole_cards
    chance, seen = random.Random(game), set()
    boards = [cards for cards in map(oracle.cards, BOARDS) if min(cards) in deck]
    for board in boards + [chance.sample(deck, cards) for cards in (3, 4, 5)]:
        left = [card for card in deck if card not in board]
        hands = list(combinations(left, 2))
        if size > 2:
            # Half are dealt around the best holdings, where blockers decide the nuts.
            best = [two for _, two in plain_features.holdings_from_best(game, tuple(board))[:30]]
            near = list({*left[-4:], *(card for two in best for card in two)})
            hands = [chance.sample(cards, size) for cards in [left, near] * 30]
        for hand, found in zip(hands, found_on(game, hands, board), strict=True):
            expected = plain_features.features(game, tuple(hand), tuple(board))
            assert found == expected, (oracle.spelled(hand), oracle.spelled(board))
            seen |= found
    assert set(FEATURES) - seen <= LOWS | ({"wrap", "thirteen_plus_outs"} if size == 2 else set())


@pytest.mark.parametrize("game", ["omaha_hilo", "omaha5_hilo"])
def test_lows_and_draws_to_them(game):
    chance, seen = random.Random(game), Counter()
    mostly_low = [*range(32), *range(44, 52)]
    for cards in [3, 3, 4, 5] * 8:
        board = chance.sample(mostly_low, cards)
        left = [card for card in mostly_low if card not in board]
        hands = [chance.sample(left, find_game(game).hole_cards) for _ in range(40)]
        for hand, found in zip(hands, found_on(game, hands, board), strict=True):
            expected = plain_features.lows(tuple(hand), tuple(board))
            assert found & LOWS == expected, (oracle.spelled(hand), oracle.spelled(board))
            seen.update(expected)
    assert min(seen[name] for name in LOWS) > 10


def test_the_plain_values_agree_with_phevaluator():
    chance = random.Random(0)
    fives = [chance.sample(cards, 5) for cards in [range(52), range(32, 52), range(0, 52, 4)] * 500]
    ours = [plain_features.value("holdem", five) for five in fives]
    theirs = [oracle.strength(five[:2], five[2:]) for five in fives]
    assert [sorted(set(ours)).index(each) for each in ours[:200]] == [
        sorted(set(theirs)).index(each) for each in theirs[:200]
    ]


@pytest.mark.parametrize(
    ("hand", "board", "expected"),
    [
        ("AsKh", "8d7c6s5h", "high_card overcards"),
        ("Ts2h", "8d7c6s5h", "high_card gutshot"),
        ("Ks7h", "Kd7c2s2h", "two_pair two_pair_or_better top_pair middle_pair"),
        ("7s2d", "KdKc7d2h", "two_pair middle_pair bottom_pair"),
        ("AsKh", "9s9h9d9c7s", "four_of_a_kind nuts"),
        ("3s3d", "AhJh9h7h3h", "flush set"),
        ("KsQs", "As7s2h3d", "high_card flush_draw nut_flush_draw"),
        ("KsQs", "As7h2h3d", "high_card"),
        ("KsQs", "As7s2h3d9c", "high_card"),
        ("AhKsQd3c", "Jh7h2h8h", "high_card overcards"),
    ],
)
def test_what_the_definitions_mean_on_later_streets(hand, board, expected):
    held = {row.feature for row in pokertables.hits(hand, board) if row.combos}
    assert held == set(expected.split())


@pytest.mark.parametrize(
    ("game", "text", "board"),
    [
        ("holdem", "77+,AK:0.5,QJs:0.25,Ah5h", "Kh9h4c"),
        ("omaha", "AsAh**:0.5,QJT9ds", "Kh9h4c8s"),
        ("omaha_hilo", "A2K3", "Kh9h4c8s7h"),
    ],
)
def test_shares_count_weights_and_card_removal(game, text, board):
    gone, combos, weights = oracle.cards(board + "Ad7c"), Counter(), Counter()
    for _, combo, _, weight in pokertables.parse_range(text, game).to_frame().rows():
        hand = tuple(oracle.cards(combo))
        if not set(hand) & set(gone):
            names = ["live", *plain_features.features(game, hand, tuple(oracle.cards(board)))]
            combos.update(names)
            weights.update(dict.fromkeys(names, weight))
    found = pokertables.hits(text, board, dead="Ad 7c", game=game)
    assert {row.feature for row in found} >= set(combos) - {"live"}
    for _, name, count, weight, share in found:
        assert (count, weight, share) == (
            combos[name],
            weights[name],
            weights[name] / weights["live"],
        )
    assert sum(row.share for row in found if row.kind == "category") == pytest.approx(1)


def test_the_turn_has_no_backdoor_draws_and_the_river_no_draws():
    flop, turn, river = (
        {row.feature for row in pokertables.hits("*", board) if row.kind == "draw"}
        for board in ("Kh9h4c", "Kh9h4c2s", "Kh9h4c2s8d")
    )
    assert flop - turn == {"backdoor_flush_draw"} and turn and not river


def test_a_range_object_brings_its_game():
    held = pokertables.parse_range("AKs", "short_deck")
    assert pokertables.hits(held, "9s8s7h") == pokertables.hits("AKs", "9s8s7h", game="6+")
    assert [row.feature for row in pokertables.hits(held, "9s8s7h")][3:5] == ["flush", "full_house"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("AK", ""), "0 cards"),
        (("AK", "Kh9h"), "2 cards"),
        (("AK", "Kh9h4c2s3s5s"), "6 cards"),
        (("AK", "Kh9hKh"), "Kh twice"),
        (("AK", "K94"), "needs a suit"),
        (("AK", None), "Cards are text"),
        (("AK", "Kh9h4c", "9h"), "9h is both on the board and dead"),
        (("AhKh", "Kh9h4c"), r"no combo left.*\(Kh\)"),
        (("KK", "Kh9h4c", "KsKd"), r"\(Kh, Ks, Kd\)"),
        (("AK:0", "Kh9h4c"), "holds no combos"),
        (("AK", "Kh9h4c", "", "short_deck"), "4c is not in this game's deck"),
        (("AK", "Kh9h4c", "", "stud"), "no game"),
        ((7, "Kh9h4c"), "A range is text"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(pokertables.PokerTablesError, match=message):
        pokertables.hits(*arguments)


def test_the_command_needs_no_tables(tmp_path):
    arguments = ["hits", "AK,99:0.5", "--board", "K♥ 9♥ 4♣", "--dead", "As"]
    printed = {row["feature"]: row for row in rows(*arguments, tables=tmp_path)}
    assert (printed["set"]["combos"], printed["set"]["weight"]) == ("3", "1.5")
    assert float(printed["top_pair"]["share"]) == 9 / 10.5
    assert "85.71%" in ok(*arguments, tables=tmp_path)
    assert "Kh" in refused(*arguments, "--dead", "Kh", tables=tmp_path)
