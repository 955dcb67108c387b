"""Equity by combo, feature and category, and `having`, against every deal."""

from collections import defaultdict
from itertools import combinations, product
from math import prod

import pytest

import oracle
import plain_features
import pokertables
from pokertables import (
    PokerTablesError,
    equity,
    equity_by_card,
    equity_by_category,
    equity_by_combo,
    equity_by_feature,
    equity_by_hand,
)
from pokertables.kernels.streets import by_feature

# The game, the ranges, the board, and the cards that can come besides the players'.
SPOTS = [
    ("holdem", "AhKh,KsQs:0.5,9s9d,QhJh:0.2,4h4d AsAd,AhAs:0.3,JhTh", "Kd9h4c", "Th2h9cKc3s"),
    ("holdem", "AhKh:0.5,9s9d:0.25,QsJs:0.1 AsAd,JhTh 8h7h,AsQs", "Kd9h4h2c", "Ts2h9cKc3s5d"),
    ("short_deck", "AhKh,9s9d:0.5,Th8h AsAd,JhTs", "Kd9h7h", "6h6s9cKcQs"),
    ("omaha_hilo", "As2sKhKd,As3h4h9s:0.5,2h3hJsTs Ah2dQcJd,Ah2h9d9c", "5s7h9h", "6s4cQd8c2c"),
]


def read(game, players, board, live):
    held = [pokertables.parse_range(text, game) for text in players.split()]
    ranges, board = [*map(oracle.weighted, held)], oracle.cards(board)
    used = {*oracle.cards(live), *board, *(c for each in ranges for hole in each for c in hole)}
    dead = [card for card in oracle.deck_of(game) if card not in used]
    return (held, oracle.spelled(board), oracle.spelled(dead), game), (game, ranges, board, dead)


def by_label(labels_of, game, ranges, board, dead):
    """For each label of the first player's hole cards and the river: its chance and figures."""
    weights, sums, total = defaultdict(float), defaultdict(float), 0
    for holes in product(*ranges):
        used = [*board, *dead, *(card for hole in holes for card in hole)]
        weight = prod(held[hole] for held, hole in zip(ranges, holes, strict=True))
        stub = [card for card in oracle.deck_of(game) if card not in used]
        for runout in combinations(stub, 5 - len(board)) if len({*used}) == len(used) else ():
            river, total = (*board, *runout), total + weight
            figures = oracle.settle(game, holes, river)[0]
            for label in labels_of(holes[0], river):
                weights[label] += weight
                sums[label] += weight * figures
    return {label: (weights[label] / total, sums[label] / weights[label]) for label in weights}


def near(value, error):
    return pytest.approx(value, abs=4.5 * error + 1e-12)


@pytest.mark.parametrize("spot", SPOTS)
@pytest.mark.parametrize("trials", [None, 20_000])
def test_each_feature(spot, trials):
    asked, plain = read(*spot)
    game, board = spot[0], tuple(plain[2])
    expected = by_label(lambda hole, _: plain_features.features(game, hole, board), *plain)
    found = equity_by_feature(*asked, trials)
    assert [row[:2] for row in found] == [
        row[:2] for row in pokertables.hits(asked[0][0], *asked[1:])
    ]
    assert {row.feature for row in found if row.equity is not None} == expected.keys()
    for row in found:
        share, figures = expected.get(row.feature, (0, [None] * 3))
        assert row.method == ("simulated" if trials else "exact")
        assert row.share == near(share, row.share_std_error)
        assert share or not row.share_std_error
        assert row.equity == near(figures[2], row.std_error or 0)


@pytest.mark.parametrize("spot", [*SPOTS, ("holdem", "AhKh,9s9d:0.5 AsAd", "", "Th2h9h9cKc3sKd")])
@pytest.mark.parametrize("trials", [None, 20_000])
def test_each_category(spot, trials):
    asked, plain = read(*spot)

    def category(hole, river):
        best = max(plain_features.best(spot[0], two, river) for two in combinations(hole, 2))
        return [plain_features.order(spot[0])[best[0]]]

    expected, found = by_label(category, *plain), equity_by_category(*asked, trials)
    assert {row.category for row in found} == expected.keys()
    for row in found:
        chance, (win, tie, share, *_) = expected[row.category]
        assert row.method == ("simulated" if trials else "exact")
        assert row.probability == near(chance, row.probability_std_error)
        assert (row.win, row.tie) == (near(win, row.win_std_error), near(tie, row.tie_std_error))
        assert row.equity == near(share, row.std_error)
    expected = by_label(category, plain[0], plain[1][:1], *plain[2:])
    for row in equity_by_category(asked[0][:1], *asked[1:], trials):
        assert row.probability == near(expected[row.category][0], row.probability_std_error)
        assert row.equity is row.win is row.std_error is None


def test_categories_over_a_whole_deck():
    found = equity_by_category(["9h9c", "AsKs"], "9dKh4c")
    assert [row.category for row in found] == ["four_of_a_kind", "full_house", "three_of_a_kind"]
    assert [row.probability for row in found] == pytest.approx([2 / 45, 0.264646465, 38 / 55])
    assert [row.equity for row in found] == pytest.approx([1, 0.938931298, 1])
    omaha = {row.category: row for row in equity_by_category(["AhKhQd7c", "JsTs9h8h"], "Jh6h2s")}
    assert (len(omaha), omaha["flush"].equity) == (7, pytest.approx(0.976744186))


@pytest.mark.parametrize("spot", SPOTS)
@pytest.mark.parametrize("trials", [None, 20_000])
def test_each_combo_and_the_extremes_of_each_hand(spot, trials):
    asked, plain = read(*spot)
    expected = by_label(lambda hole, _: [oracle.spelled(hole)], *plain)
    found = equity_by_combo(*asked, trials)
    assert {row.combo for row in found} == expected.keys()
    assert sorted(row.equity for row in found) == pytest.approx([row.equity for row in found][::-1])
    for row in found:
        assert row.weight == plain[1][0][tuple(oracle.cards(row.combo))]
        assert row.equity == near(expected[row.combo][1][2], row.std_error)


def test_a_hand_has_the_lowest_and_highest_of_its_combos():
    asked = ["KQs,JJ,AhTh:0.5,AsTs", "AA,QhJd:0.5"], "Jh8h4c"
    combos = equity_by_combo(*asked)
    for row in equity_by_hand(*asked):
        own = [each.equity for each in combos if each.hand == row.hand]
        assert (row.lowest_equity, row.highest_equity) == pytest.approx((min(own), max(own)))
        alone = ",".join(f"{each.combo}:{each.weight}" for each in combos if each.hand == row.hand)
        assert row.equity == pytest.approx(equity([alone, "AA,QhJd:0.5"], "Jh8h4c").equity[0])
    assert {row.lowest_equity for row in equity_by_hand(*asked, trials=1000)} == {None}


def test_one_combo_of_five_cards_stands_for_its_hand():
    found = equity_by_hand(["AAKKQds,AAAKKds", "AKKQQds"], game="omaha5")
    assert len(found) > 1
    for row in found:
        assert row.combos == len(pokertables.parse_range(row.hand, "omaha5"))
        assert row.equity == pytest.approx(equity([row.hand, "AKKQQds"], game="omaha5").equity[0])


@pytest.mark.parametrize(
    ("spot", "having"),
    [(SPOTS[0], "top_pair"), (SPOTS[1], "Top pair, flush-draw"), (SPOTS[3], ["nut_low_draw"])],
)
@pytest.mark.parametrize("runs", [1, 2])
def test_having_is_the_narrower_range_in_every_question(spot, having, runs):
    (held, *rest), (game, ranges, board, _) = read(*spot)
    names = {"top_pair", "flush_draw"} if "," in having else {"".join(having)}
    kept = ",".join(
        f"{oracle.spelled(hole)}:{weight}"
        for hole, weight in ranges[0].items()
        if names <= plain_features.features(game, hole, tuple(board))
    )
    assert 0 < kept.count(":") < len(ranges[0])
    narrower, chips = [kept, *held[1:]], {"put_in": [50, 20, 50][: len(held)], "runs": runs}
    assert equity(held, *rest, having=having, **chips).ev == pytest.approx(
        equity(narrower, *rest, **chips).ev
    )
    one_board = (equity_by_hand, equity_by_card) if runs == 1 else ()
    for ask in equity_by_combo, equity_by_feature, equity_by_category, *one_board:
        found, expected = ask(held, *rest, having=having, runs=runs), ask(narrower, *rest)
        assert list(found) == [pytest.approx(row) for row in expected]


def test_each_combo_on_two_boards():
    (held, board, dead, game), (_, ranges, first, gone) = read(*SPOTS[3][:3], "6s4cQd8c2c3d4dKc")
    for row in equity_by_combo(held, board, dead, game, board2="3d4dKc"):
        alone = [{tuple(oracle.cards(row.combo)): 1}, ranges[1]]
        expected = oracle.two_board_figures(game, alone, first, oracle.cards("3d4dKc"), gone)
        assert (row.equity, row.method) == (pytest.approx(expected[0, 2]), "exact")


@pytest.mark.parametrize("second", ["6s5s4d", "Kd9h4c6s", "Kd9h4c"])
@pytest.mark.parametrize("trials", [None, 20_000])
def test_each_hand_on_two_boards(second, trials):
    players = "AhKh,AsKs:0.3,9s9d,QhJh AsAd,AhAs:0.3,JhTh"
    asked, (game, ranges, first, dead) = read("holdem", players, "Kd9h4c", "6s5s4dQs2h")
    found = equity_by_hand(*asked, trials, board2=second)
    assert {row.hand for row in found} == {"AKs", "99", "QJs"}

    def plain(held):
        return oracle.two_board_figures(game, [held, ranges[1]], first, oracle.cards(second), dead)

    for row in found:
        own = {hole: w for hole, w in ranges[0].items() if oracle.hand_name(hole) == row.hand}
        assert row.equity == near(plain(own)[0, 2], row.std_error)
        assert row.win is row.tie is row.win_std_error is None
        if not trials:
            each = [plain({hole: 1})[0, 2] for hole in own]
            assert (row.lowest_equity, row.highest_equity) == pytest.approx((min(each), max(each)))


def test_what_is_flopped_is_the_same_on_each_run():
    asked, _ = read("holdem", "AsKs,9h9d KhKd", "", "JsJhTsTh2c3c4c5c6c7c")
    twice = equity_by_feature(*asked, runs=2)
    assert list(twice) == list(equity_by_feature(*asked)) and "each run" in twice.notes[0]


@pytest.mark.parametrize(
    ("game", "players", "live"),
    [
        ("holdem", "AsKs,AhKh,AsAh:0.25 KsKh:0.5,AsQs,AhQh", "JsJhTsTh2c"),
        ("short_deck", "AsKs,9h9d:0.5 KhKd,AsQs", "9sJsTs6s7c"),
        ("omaha_hilo", "As2sKhKd,As3h4h9s:0.5 Ah2dQcJd,2sKhQcJd:0.3", "5s7s"),
    ],
)
@pytest.mark.parametrize("at_a_time", [1, 100])
def test_each_feature_over_every_flop(game, players, live, at_a_time, monkeypatch):
    monkeypatch.setattr(by_feature, "_HEROES_AT_A_TIME", at_a_time)
    asked, plain = read(game, players, "", live + "8c6h" * (game == "omaha_hilo"))

    def flopped(hole, river):
        flops = combinations(river, 3)
        return [name for flop in flops for name in plain_features.features(game, hole, flop)]

    expected, found = by_label(flopped, *plain), equity_by_feature(*asked)
    assert {row.feature for row in found if row.share} == expected.keys()
    for row in filter(lambda row: row.share, found):
        share, figures = expected[row.feature]
        assert (row.share, row.equity) == pytest.approx((share / 10, figures[2]), abs=1e-12)


def test_flopped_categories_add_up_to_the_equity():
    found = [row for row in equity_by_feature(["JTs,55:0.5", "AA"]) if row.kind == "category"]
    mean = sum(row.share * row.equity for row in found if row.share)
    assert mean == pytest.approx(equity(["JTs,55:0.5", "AA"]).equity[0], abs=1e-12)


TWO = {"board": "Kd9h4c", "board2": "2s3s7d"}


@pytest.mark.parametrize(
    ("ask", "options", "message"),
    [
        (equity, {"board": "Kd9h4c", "having": "trips"}, "no feature 'trips'.* top_pair, "),
        (equity, {"board": "Kd9h4c", "having": "low"}, "Hold'em has no low"),
        (equity, {"board": "Kd9h4c2s3s", "having": "gutshot"}, "too few cards are to come"),
        (equity, {"board": "Kd9h4c", "having": "set"}, "No combo of the first player has set"),
        (equity, {"board": "Kd9h4c", "having": 3}, "having is text"),
        (equity, {"having": "set"}, "Give the board"),
        (equity, {**TWO, "having": "top_pair"}, "having is for one board"),
        (equity_by_feature, TWO, "equity by feature is for one board"),
        (equity_by_feature, {"trials": 1000}, "drop trials"),
        (equity_by_category, TWO, "by category is for one board"),
        (equity_by_card, {"board": "Kd9h4c", "runs": 2}, "by card is for one board"),
    ],
)
def test_what_has_no_answer_is_refused(ask, options, message):
    with pytest.raises(PokerTablesError, match=message):
        ask(["AK", "QQ"], **options)
