"""`evaluate`, `showdown` and the array functions, against phevaluator and the rules written out."""

import random
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
import polars as pl
import pytest

import oracle
from pokertables import (
    PokerTablesError,
    combo_ids,
    evaluate,
    hand_ids,
    low_strengths,
    showdown,
    state_ids,
    strengths,
)
from pokertables.api.arrays import categories
from pokertables.rules.games import GAMES


def places(values):
    return [*map(sorted(set(values)).index, values)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board_cards", [3, 4, 5])
def test_every_game_orders_hands_as_its_rules_say(game, board_cards):
    rng, deck, size = random.Random(board_cards), oracle.deck_of(game), GAMES[game].hole_cards
    # The small decks make flushes, straights, quads and lows common.
    decks = [deck, deck[::2], [*deck[:16], *deck[-4:]]]
    dealt = np.array([rng.sample(decks[i % 3], size + board_cards) for i in range(300)])
    hole, board = dealt[:, :size], dealt[:, size:]
    pairs = list(zip(hole.tolist(), board.tolist(), strict=True))
    named = [evaluate(oracle.spelled(h), oracle.spelled(b), game) for h, b in pairs]

    highs = strengths(hole, board, game).tolist()
    assert places(highs) == places([oracle.high(game, *pair) for pair in pairs])
    assert highs == [each.strength for each in named]
    assert highs == [evaluate(each.best_five, game=game).strength for each in named]
    assert categories(highs, game).tolist() == [each.category for each in named]
    if not game.startswith("short_deck"):
        assert highs == [oracle.high(game, *pair) for pair in pairs]
        assert [each.category for each in named] == [*map(oracle.category, highs)]
    if game.endswith("hilo"):
        lows = low_strengths(hole, board).tolist()
        assert places(lows) == places([oracle.low(game, *pair) for pair in pairs])
        assert [low or None for low in lows] == [each.low for each in named] and 0 in lows


@pytest.mark.parametrize(
    ("cards", "best_five", "description"),
    [
        ("Ks9h7d4c2sAd3h", "AdKs9h7d4c", "ace high"),
        ("6s6hAd4c2s", "6s6hAd4c2s", "a pair of sixes"),
        ("4s4hKd Kc 9s 9h", "KdKc9s9h4s", "two pair, kings and nines"),
        ("As2d3c4d5hKs9d", "5h4d3c2dAs", "a straight, five high"),
        ("2s2h2dAsAh", "2s2h2dAsAh", "a full house, twos full of aces"),
        ("T♠ J♠ Q♠ K♠ A♠ 9♠", "AsKsQsJsTs", "a royal flush"),
    ],
)
def test_the_best_five_of_up_to_seven(cards, best_five, description):
    found = evaluate(cards)
    assert (found.best_five, found.description, found.low) == (best_five, description, None)


@pytest.mark.parametrize(
    ("game", "hands", "board", "shares", "categories"),
    [
        (None, "AsKd AhKc QhTd", "2c7d9hJs3c", [1 / 2, 1 / 2, 0], "high_card " * 3),
        (None, "2c2d 3c3d 4c4d", "AsKsQsJsTs", [1 / 3] * 3, "royal_flush " * 3),
        (None, "As2d KhKc", "3c4d5hKs9d", [1, 0], "straight three_of_a_kind"),
        (None, "5dAh Qc7d", "QdJd9dKc6d", [0, 1], "flush flush"),
        (None, "AsAh Ac9s", "KsQsJsTs9d", [1, 0], "royal_flush straight_flush"),
        (None, "TsTh 9s9h", "2s3s2h3h3d", [1, 0], "full_house full_house"),
        (None, "AhKsQd2c", "9h7h5h3hJd", [1], "high_card"),
        (None, "AsQh3d2c 4s4h7d8c", "9s9h9d9cKs", [0, 1], "three_of_a_kind full_house"),
        (None, "AsKs5d7c", "Ts7d8h4s2c", [1], "one_pair"),
        # A counterfeited low, no low, the wheel as both halves, quarters, and a low three ways.
        ("plo8", "As2sKdKc Ah3hQdQc", "2d6c7h8sJd", [1 / 2, 1 / 2], "one_pair one_pair"),
        ("plo8", "As2s3d4c KhKcQdQc", "5d6c9hJsJd", [0, 1], "one_pair two_pair"),
        ("plo8", "As2sKdKc Ah6hQdQc", "3d4c5hKsJd", [1, 0], "straight one_pair"),
        ("plo8", "As2sKdKc Ah2hQdQc", "3d7c8hKsJd", [3 / 4, 1 / 4], "three_of_a_kind one_pair"),
        (
            "bigo",
            "As2sKdKc9d Ah2hQdQc4s Ad2dJhTc4c",
            "3d7c8hKs5s",
            [2 / 3, 1 / 6, 1 / 6],
            "three_of_a_kind one_pair high_card",
        ),
        ("6+", "As6d KhKc", "7c8d9hKsQd", [1, 0], "straight three_of_a_kind"),
        ("short_deck_trips", "As6d KhKc", "7c8d9hKsQd", [0, 1], "straight three_of_a_kind"),
        ("6+", "As6d Th6c", "7c8d9hKsQd", [0, 1], "straight straight"),
        ("6+", "As6s KhKc", "Ks8s9s8dQd", [1, 0], "flush full_house"),
    ],
)
def test_showdowns_that_programs_get_wrong(game, hands, board, shares, categories):
    rows = showdown(hands.split(), board, game)
    assert [row.share for row in rows] == shares
    assert [row.category for row in rows] == categories.split()


@pytest.mark.parametrize("game", ["holdem", "omaha", "short_deck"])
def test_ids_follow_the_card_masks(game):
    combos = sorted(combinations(oracle.deck_of(game), GAMES[game].hole_cards), key=oracle.mask)
    shuffled = np.random.default_rng(0).permuted(np.array(combos), axis=1)
    assert combo_ids(shuffled, game).tolist() == [*range(len(combos))]
    some = combos[:20_000]
    names = [oracle.hand_name(combo) for combo in some]
    number = {name: i for i, name in enumerate(dict.fromkeys(names))}
    expected = [number[name] for name in names]
    assert hand_ids(np.array(some, np.int8), game).tolist() == expected
    assert hand_ids(names, game).tolist() == expected
    texts = pl.Series([oracle.spelled(combo).lower() for combo in some])
    assert combo_ids(texts, game).tolist() == [*range(len(some))]


def test_no_rows_give_no_values():
    assert strengths(np.zeros((0, 2), int), np.zeros((0, 5), int)).shape == (0,)
    assert strengths([], []).shape == strengths([], "Kh9h4c").shape == (0,)
    assert combo_ids([]).shape == hand_ids(pl.Series([], dtype=pl.String)).shape == (0,)


@pytest.mark.parametrize("ask", [strengths, state_ids])
@pytest.mark.parametrize("hands", [["AhQh", "2c2d"], ["AhQhJs2s", "2c2d7d8d"]])
def test_texts_and_single_hands_give_what_rows_do(ask, hands):
    boards = ["Kh9h4c", "3s 3h 10d"]
    hole, board = (
        [oracle.cards(t.replace(" ", "").replace("10", "T")) for t in texts]
        for texts in (hands, boards)
    )
    [[a, b], [c, d]] = [ask([held] * 2, board).tolist() for held in hole]
    assert len({a, b, c, d}) == 4
    assert ask(hands, boards).tolist() == ask(pl.Series(hands), board).tolist() == [a, d]
    assert ask(hands, boards[0]).tolist() == ask(hole, board[0]).tolist() == [a, c]
    assert ask(hands[1], boards).tolist() == [c, d]
    by_card = [[oracle.DECK[card] for card in held] for held in hole]
    assert ask(by_card, boards).tolist() == [a, d]
    for single in hands[0], hole[0], by_card[0]:
        assert type(found := ask(single, boards[1])) is int and found == b


def test_a_single_hand_gives_a_single_figure():
    assert (combo_ids("AsAh"), combo_ids([0, 1]), hand_ids("AA")) == (1325, 0, 168)
    assert low_strengths("As2sKdKc", "3d4c5h") == 56
    assert categories(strengths("AsKs", "QsJsTs")) == "royal_flush"
    assert categories([[1], [7461]]).tolist() == [["high_card"], ["straight_flush"]]


def renamed(hole, board):
    """Steps 1 and 2 of "A state's number" in docs/streets.md."""
    keys = [
        [sum(2 ** (c // 4) for c in cards if c % 4 == suit) for cards in (board, hole)]
        for suit in range(4)
    ]
    new_suit = {suit: new for new, suit in enumerate(sorted(range(4), key=keys.__getitem__))}
    return ([c - c % 4 + new_suit[c % 4] for c in cards] for cards in (hole, board))


def listed_boards(cards):
    """Step 3: every board, spelled with its suits in the opposite order, in ascending mask."""
    masks = np.zeros(1, np.int64)
    for size in range(1, cards + 1):
        masks = (masks[:, None] | 1 << np.arange(52)).ravel()
        suits = masks[np.bitwise_count(masks) == size, None] >> np.arange(4) & int("1" * 13, 16)
        masks = np.unique((np.sort(suits)[:, ::-1] << np.arange(4)).sum(axis=1))
    return masks


@pytest.mark.parametrize(("held", "shown"), [(2, 3), (2, 4), (2, 5), (4, 3)])
def test_a_states_number_is_as_the_manual_says(held, shown):
    rng, boards = random.Random(shown), listed_boards(shown)
    # Few ranks make suits that tie.
    deals = [rng.sample(range(rng.choice([12, 52])), held + shown) for _ in range(500)]
    expected = []
    for deal in deals:
        hole, board = renamed(deal[:held], deal[held:])
        board_id = boards.searchsorted(oracle.mask(card ^ 3 for card in board))
        left = sorted(card - sum(other < card for other in board) for card in hole)
        place = sum(comb(card, nth) for nth, card in enumerate(left, 1))
        expected.append(board_id * comb(52 - shown, held) + place)
    assert state_ids("AhQh", "Kh9h4c") == 1_180 * 1_176 + 1_169
    assert state_ids(np.array(deals)[:, :held], np.array(deals)[:, held:]).tolist() == expected


FLOP = [[20, 21, 22]]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: strengths([[0, 1], [5, 21]], FLOP * 2), r"Row 1 holds 7d \(card 21\) twice"),
        *[(lambda c=c: strengths([[0, c]], FLOP), f"holds {c}") for c in (52, 63, 65, -1, 2**40)],
        (lambda: strengths(np.array([[0, 200]], np.uint8), FLOP), "holds 200"),
        (lambda: strengths([[0, 30]], FLOP, "short_deck"), "holds 0.*16 to 51"),
        (lambda: strengths([[[0, 1]]], FLOP), "shape"),
        (lambda: strengths("AsKs", "As7d2c"), r"As \(card 51\) twice"),
        (lambda: strengths("AKs", "Qs7d2c"), "'AKs' is not a list of cards"),
        (lambda: strengths("AsKs", "7d2c"), "3 to 5 cards, not 2"),
        (lambda: strengths("AsKs", ""), "3 to 5 cards, not 0"),
        (lambda: strengths(["AsKs"] * 2, ["Qs7d2c"]), r"\(2, 3 to 5\)"),
        (lambda: strengths("AsKs", ["Qs7d2c", "Qs7d2c3c"]), "Row 1.*not 3 cards"),
        (lambda: strengths([["As", None]], FLOP), "a text for every card"),
        (lambda: strengths("As6s", "Qs7d2c", "6+"), "2c is not in"),
        (lambda: strengths([*[[0, 1, 2, 3]] * 300, [0, 1, 2, 20]], FLOP[0]), "Row 300 holds 7c"),
        *[(lambda c=c: strengths([0, 1, 2, c], FLOP), f"holds {c}") for c in (52, 63, 67, -1, 259)],
        *[(lambda s=s: categories([1, s]), f"1 to 7,462, not {s}") for s in (0, -1, 7463)],
        (lambda: categories([7462], "6+"), "1 to 1,404, not 7462"),
        (lambda: categories([1.5]), "whole numbers"),
        (lambda: categories("AsKs"), "whole numbers"),
        (lambda: strengths([[0, 1, 2]], FLOP), "3 cards in a row"),
        (lambda: strengths([[0, 1]], FLOP, "omaha"), "Omaha is 4"),
        (lambda: strengths([[0, 1]], FLOP * 2), r"\(1, 3 to 5\)"),
        (lambda: strengths([[0, 1]], [[20, 21]]), r"\(1, 3 to 5\)"),
        (lambda: strengths([[0, 1], [2]], FLOP), "one length"),
        (lambda: strengths([[0.5, 1]], FLOP), "whole number"),
        (lambda: strengths(np.ma.masked_equal([[0, 1]], 1), FLOP), "missing"),
        (lambda: strengths(None, None), "shape"),
        (lambda: low_strengths([[0, 1, 2, 3]], FLOP, "omaha"), "no low"),
        (lambda: combo_ids([[3, 3]]), "2s.*twice"),
        (lambda: combo_ids([[3, 67]]), "holds 67"),
        (lambda: combo_ids(["AsKs", "AKs"]), "Row 1: 'AKs'"),
        (lambda: combo_ids(pl.Series(["AsKs", None])), "Row 1"),
        (lambda: hand_ids(["AsKs", "AsKsQsJs"]), "Row 1"),
        (lambda: hand_ids(["AK"]), "'AK'"),
        (lambda: hand_ids(["AAs"]), "'AAs'"),
        (lambda: evaluate("AsKs"), "Give a board"),
        (lambda: evaluate("AsKs", "As7d2c"), "holds As, which is on the board"),
        (lambda: evaluate("AsKsQs", "8s7d2c"), "3 cards"),
        (lambda: evaluate("AsKs", "7d2c"), "3, 4 or 5"),
        (lambda: evaluate("AsKs", "8s7d2c", "6+"), "2c is not in"),
        (lambda: evaluate(7), "Cards are text"),
        (lambda: showdown("AsKs", "8s7d2c"), "list of hands"),
        (lambda: showdown([], "8s7d2c"), "list of hands"),
        (lambda: showdown(["AsKs", "AsQd"], "8s7d2c"), "both hold As"),
    ],
)
def test_bad_input_is_named(call, said):
    with pytest.raises(PokerTablesError, match=said):
        call()


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_multiset_of_ranks_has_the_peers_strength(size):
    ranks = [r for r in combinations_with_replacement(range(13), size) if max(map(r.count, r)) < 5]
    cards = 4 * np.array(ranks) + np.arange(size) % 4
    expected = [oracle.strength(row[:2], row[2:]) for row in cards.tolist()]
    assert strengths(cards[:, :2], cards[:, 2:]).tolist() == expected
