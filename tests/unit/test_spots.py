"""Equity in a spot, with no tables: against plain enumeration, reference rows and a peer."""

import random
from contextlib import suppress
from itertools import combinations, product
from math import inf

import numpy as np
import pytest

import oracle
import pokertables
from pokertables import PokerTablesError, equity, equity_by_card, equity_by_hand
from pokertables.engines import board_sweep
from pokertables.engines.task import Task
from pokertables.kernels.spot.every_deal import count_listed, list_deals
from pokertables.kernels.spot.two_ranges import TwoRanges, seconds_to_sweep
from pokertables.kernels.workers import Workers
from pokertables.reading.spots import read_spot
from pokertables.rules.games import GAMES
from pokertables.rules.pot import figures_of
from running import reference


def figures(result, game):
    return np.array([getattr(result, name) for name in figures_of(GAMES[game])]).T


def random_spot(rng, game, players, combos, board_cards, stub):
    """Few ranks or few suits make ties, quads and straight flushes common. The rest are dead."""
    deck, size = list(oracle.deck_of(game)), GAMES[game].hole_cards
    rng.shuffle(deck)
    closeness = rng.choice(
        [
            lambda c: 0,
            lambda c: (c + 4) % 52 // 4,
            lambda c: c % 2,
            lambda c: (c + 4) % 52 // 24 + c % 2,
        ]
    )
    live = sorted(deck, key=closeness)[: board_cards + players * size + stub]
    rng.shuffle(live)
    board, rest = live[:board_cards], live[board_cards:]
    # Weights with no common unit take several sweeps.
    ranges, weights = [], [1, 1, 0.3, rng.choice([0.01, 0.0123457])]
    for seat in range(players):
        hands = [rest[seat * size :][:size], *(rng.sample(rest, size) for _ in range(combos - 1))]
        ranges.append({tuple(sorted(hand)): rng.choice(weights) for hand in hands})
    if combos > 1:
        ranges[1] |= {min(ranges[0]): 0.7}
    texts = [",".join(f"{oracle.spelled(h)}:{w}" for h, w in held.items()) for held in ranges]
    dead = [card for card in deck if card not in live]
    expected = oracle.spot_figures(game, ranges, board, dead)[:, : len(figures_of(GAMES[game]))]
    return (texts, oracle.spelled(board), oracle.spelled(dead), game), expected


@pytest.mark.parametrize(
    "row", reference("spots"), ids=lambda row: f"{row['game']} {row['players']}"
)
def test_reference_spots(row):
    found = equity(row["players"].split(" v "), row["board"], row["dead"], row["game"])
    assert found.method == "exact" and not any(found.std_error)
    for ours, column, of in [(found.win, "wins", "deals"), (found.tie, "ties", "deals")]:
        assert ours == pytest.approx(
            [float(n) / float(row[of]) for n in row[column].split()], 1e-12
        )
    assert found.equity == pytest.approx([*map(float, row["equities"].split())], abs=1e-12)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board_cards", [0, 3, 4, 5])
def test_known_hands_by_enumeration(game, board_cards):
    rng = random.Random(f"{game}{board_cards}")
    for players in (2, 3, 3, 6):
        spot, expected = random_spot(rng, game, players, 1, board_cards, stub=8)
        assert figures(equity(*spot), game) == pytest.approx(expected, abs=1e-12), spot


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board_cards", [3, 4, 5])
def test_both_ways_to_count_two_ranges_by_enumeration(game, board_cards):
    rng = random.Random(f"{game}{board_cards}")
    for _ in range(3):
        texts, expected = random_spot(rng, game, 2, 3 * board_cards - 3, board_cards, stub=7)
        spot, _ = read_spot(*texts, None, None)
        groups = np.arange(len(spot.players[0].masks))
        swept = TwoRanges(spot).by_group(groups, Workers())
        listed = count_listed(spot.game, list_deals(spot, inf), groups, Workers())
        assert swept[0].sum(axis=0) / swept[1].sum() == pytest.approx(expected, abs=1e-12), texts
        assert swept[0] == pytest.approx(listed[0]) and swept[1] == pytest.approx(listed[1])


@pytest.mark.parametrize("game", GAMES)
def test_both_ways_to_count_by_category_by_enumeration(game):
    rng = random.Random(game)
    for board_cards in (3, 3, 4, 5):
        (texts, board, dead, _), _ = random_spot(rng, game, 2, 3, board_cards, stub=7)
        spot, _ = read_spot(texts, board, dead, game, None, None)
        expected, board = {}, oracle.cards(board)
        for (ours, weight), (theirs, other) in product(
            *(zip(player.cards.tolist(), player.weights, strict=True) for player in spot.players)
        ):
            stub = set(oracle.deck_of(game)) - {*ours, *theirs, *board, *oracle.cards(dead)}
            for runout in () if {*ours} & {*theirs} else combinations(stub, 5 - board_cards):
                high = oracle.high(game, ours, [*board, *runout])
                is_named = isinstance(high, int)
                place = (
                    min([*oracle.CATEGORIES].index(oracle.category(high)), 8)
                    if is_named
                    else high[0]
                )
                settled = oracle.settle(game, [ours, theirs], [*board, *runout])
                expected[place] = expected.get(place, 0) + weight * other * settled
        swept = TwoRanges(spot).by_category(Workers())
        listed = count_listed(spot.game, list_deals(spot, inf), None, Workers(), by_category=True)
        for tally, deals in swept, listed:
            # The rules written out have no category for a royal flush.
            tally[-2], deals[-2] = tally[-2:].sum(axis=0), deals[-2:].sum()
            assert set(np.flatnonzero(deals[:-1])) == set(expected)
            for place, sums in expected.items():
                assert tally[place] == pytest.approx(sums[:, : tally.shape[2]], abs=1e-9)
                assert deals[place] == pytest.approx(sums[:, 2].sum())


@pytest.mark.parametrize(
    ("game", "players", "board"),
    [
        ("omaha", ["JT9:0.5,T98", "AJT,JT9"], "Qs7s8d"),
        ("omaha_hilo", ["A23,A24:0.5", "A23,A34"], "5s7s8d"),
        ("omaha5", ["AKQJ", "AKQJ,KQJT"], "9s7s2sTd"),
        ("omaha6", ["AKQJT", "AKQJT"], "9s7s2sTd"),
    ],
)
def test_a_wide_sweep_gives_each_combo_its_own_figures(game, players, board):
    """Wide enough for many batches of combos that differ only in their lowest card."""
    spot, _ = read_spot(players, board, "", game, None, None)
    hero, opponent = spot.players
    tally, deals = TwoRanges(spot).by_group(np.arange(len(hero.masks)), Workers())
    some = np.arange(0, len(hero.masks), len(hero.masks) // 7)
    listed = list_deals(spot._replace(players=(hero.only(some), opponent)), inf)
    expected = count_listed(spot.game, listed, np.arange(len(some)), Workers())
    assert tally[some] == pytest.approx(expected[0]) and deals[some] == pytest.approx(expected[1])


@pytest.mark.parametrize(
    ("game", "players"),
    [("omaha_hilo", ["A2**", "A3**ds"]), ("omaha5_hilo", ["AA23", "A245,A234"])],
)
def test_the_sweep_keeps_many_lows_apart(game, players):
    spot, _ = read_spot(players, "8c7d5h4s", "Ks6d6c", game, None, None)
    hero = spot.players[0].only(np.arange(len(spot.players[0].masks)) % 97 == 0)
    spot, groups = spot._replace(players=(hero, spot.players[1])), np.arange(len(hero.masks))
    listed = count_listed(spot.game, list_deals(spot, inf), groups, Workers())
    assert TwoRanges(spot).by_group(groups, Workers())[0] == pytest.approx(listed[0])


@pytest.mark.parametrize("game", ["holdem", "omaha", "omaha_hilo", "short_deck"])
@pytest.mark.parametrize(("players", "board_cards"), [(2, 0), (3, 0), (3, 4)])
def test_other_ranges_exactly_and_by_simulation(game, players, board_cards):
    spot, expected = random_spot(random.Random(game), game, players, 4, board_cards, stub=7)
    assert figures(equity(*spot), game) == pytest.approx(expected, abs=1e-12)
    simulated = equity(*spot, trials=40_000)
    assert (simulated.method, simulated.trials) == ("simulated", 40_000)
    assert (abs(simulated.equity - expected[:, 2]) < 4 * np.array(simulated.std_error)).all()
    assert figures(simulated, game) == pytest.approx(expected, abs=0.011)


def test_folding_suits_changes_nothing():
    whole = equity(["AKs", "QQ", "7h6h,7s6s"])
    deals = [
        equity([ace, queens, low]).equity
        for ace in ("AsKs", "AhKh", "AdKd", "AcKc")
        for queens in ("QsQh", "QsQd", "QsQc", "QhQd", "QhQc", "QdQc")
        for low in ("7h6h", "7s6s")
    ]
    assert whole.equity == pytest.approx(np.mean(deals, axis=0), abs=1e-12)


@pytest.mark.parametrize(
    ("game", "theirs", "players", "board"),
    [
        ("omaha_hilo", "omaha_hi_lo", ["As2s3dKd", "Ah2h4c4d", "8s7h6c5c"], "3c5h9d"),
        ("omaha5", "omaha_five", ["AsAhKs9h2d", "JdTd9c8c7s"], "Qs9d4s"),
        ("short_deck", "short_deck", ["AsKs", "TdTc", "8h7h"], "Ts9s6h"),
    ],
)
def test_the_rules_agree_with_a_peer(game, theirs, players, board):
    from poker_equity import exact_from_text

    peer, ours = (
        exact_from_text(theirs, players, board)["players"],
        equity(players, board, game=game),
    )
    for name in set(figures_of(GAMES[game])) - {"quartered"}:
        assert getattr(ours, name) == pytest.approx([player[name] for player in peer]), name


@pytest.mark.parametrize("players", [["QQ+,AKs:0.5", "JJ-99,AQ"], ["QQ+,AKs", "JJ-99", "T9s"]])
def test_by_hand_is_each_hand_alone(players):
    rows = equity_by_hand(players, "Qs9s4d2c")
    assert {row.hand: row.combos for row in rows} == {"AA": 6, "KK": 6, "QQ": 3, "AKs": 4}
    assert [row.equity for row in rows] == sorted((row.equity for row in rows), reverse=True)
    for row in rows:
        alone = equity([row.hand, *players[1:]], "Qs9s4d2c")
        assert row[2:5] == pytest.approx((alone.win[0], alone.tie[0], alone.equity[0]))


@pytest.mark.parametrize(
    ("players", "board", "dead", "game"),
    [
        (["AA,KQs:0.3", "random"], "Qs9s4d", "", "holdem"),
        (["random", "random"], "Qs9sTs6s", "7s", "short_deck"),
        (
            ["AsAhKs9h2d3c", "random"],
            "Qs9s4dTc",
            oracle.spelled(range(8, 28)).replace("4d", ""),
            "plo6",
        ),
    ],
)
def test_random_seats_are_listed_only_to_be_counted(players, board, dead, game):
    spot, _ = read_spot(players, board, dead, game, None, None)
    assert spot.is_random(1) and not spot.players[1].masks.size
    listed = spot.listed()
    assert len(listed.players[1].masks) == spot.combos(1)
    tally, deals = count_listed(spot.game, list_deals(listed, inf), None, Workers())
    found = equity(players, board, dead, game)
    assert found.method == "exact"
    assert figures(found, spot.game.name) == pytest.approx(tally[0] / deals[0], abs=1e-12)


def test_a_range_of_all_that_is_left_is_random():
    spot, _ = read_spot(["AsKs", "*!As*", "*,22:0.5"], "", "", None, None, None)
    assert [spot.is_random(seat) for seat in range(3)] == [False, True, False]


def test_the_sweep_keeps_tiny_weights_and_certainties():
    rows = equity_by_hand(["AA,KK", "AsAh,QQ:0.000000000001"], "Ad7c2h3s")
    assert {row.hand: round(row.equity, 3) for row in rows} == {"AA": 1, "KK": 0}
    spot, _ = read_spot(["AA,KK", "AsAh,QQ:0.000000000001"], "Ad7c2h3s", "", None, None, None)
    groups = np.arange(len(spot.players[0].masks))
    listed = count_listed(spot.game, list_deals(spot, inf), groups, Workers())
    assert TwoRanges(spot).by_group(groups, Workers())[0] == pytest.approx(
        listed[0], rel=1e-4, abs=1e-13
    )


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["22+,AT+:0.3,QsJs", "55+,A2s+,KQ:0.7"], "Qs9s4d", "holdem"),
        (["AsKs", "random"], "Qs9s4s", "holdem"),
        (["AsKs,AsQ,AsJ,AsT,As9", "66+,AK,KQ,QJ,JT,T9"], "Qs9s7d6c", "short_deck"),
        (["A23K", "A24Q:0.5,AA23"], "Ks8s4d", "omaha_hilo"),
    ],
)
def test_one_sweep_gives_each_card_its_own_spot(players, board, game):
    rows, found = {row.card: row for row in equity_by_card(players, board, game=game)}, set()
    for card in map(oracle.spelled, ([card] for card in oracle.deck_of(game))):
        with suppress(PokerTablesError):
            alone = figures(equity(players, board + card, game=game), game)[0]
            ours = [getattr(rows[card], name) for name in figures_of(GAMES[game])]
            assert ours == pytest.approx(alone, abs=1e-12), card
            found.add(card)
    assert found == set(rows) and len(found) > 25


def test_hands_that_are_quick_to_count_alone_are_exact():
    players, board = ["22+,A2+", "K2+", "Q2+"], "Ts9h4d3c2s"
    assert equity(players, board).method == "simulated"
    rows = {row.hand: row for row in equity_by_hand(players, board)}
    assert rows["AKs"].method == "exact"
    assert rows["AKs"].equity == pytest.approx(equity(["AKs", *players[1:]], board).equity[0])


def test_by_card_averages_to_the_spot():
    rows = equity_by_card(["AsKs", "QdQc"], "Qs9s4d", dead="2c")
    assert len(rows) == 44 and not {"As", "Qd", "2c"} & {row.card for row in rows}
    whole = equity(["AsKs", "QdQc"], "Qs9s4d", dead="2c")
    assert np.mean([row.equity for row in rows]) == pytest.approx(whole.equity[0])
    [worst] = [row for row in equity_by_card(["AsKs", "QQ,99"], "Qs9s4d") if row.card == "4s"]
    assert worst.equity == 0


@pytest.mark.parametrize(
    ("players", "same_as", "game"),
    [
        (["A♠ A♥ K♠ K♥", "JT98"], ["AsAhKsKh", "JT98"], "omaha"),
        (["(AK)(AK)", "JT98"], ["AAKKds", "JT98"], "omaha"),
        (["AsAhKsKhQd", "JT987"], ["AsAhKsKhQd", "JT987"], "omaha5"),
        (["AsAh,KsKh", "JT"], ["AsAh,KsKh", "JT"], "holdem"),
        (["AsAh KsKh", "DQ C10"], ["AsAh,KsKh", "QdTc"], "holdem"),
        ([pokertables.parse_range("AAKK", "plo8"), "A234"], ["AAKK", "A234"], "omaha_hilo"),
    ],
)
def test_the_game_follows_from_the_players(players, same_as, game):
    assert equity(players, "2c7d9h3s").equity == equity(same_as, "2c7d9h3s", game=game).equity


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"players": ["AsKs", "AsQd"]}, "Players 1 and 2 both hold As"),
        ({"players": ["AsKs,AsQs", "AsJ"]}, "both hold As"),
        ({"players": ["AsAs", "KK"]}, "As twice"),
        ({"board": "As7d2c"}, "Player 1 holds As, which is on the board"),
        ({"dead": "Ks"}, "holds Ks, which is dead"),
        ({"board": "8c7d2c", "dead": "7d"}, "7d is both on the board and dead"),
        ({"board": "QsQhQd"}, "Player 2 cannot be dealt.*QsQhQd"),
        ({"board": "7d2c"}, "0, 3, 4 or 5"),
        ({"board": 7}, "Cards are text"),
        ({"dead": "A"}, "needs a suit, such as As"),
        ({"players": ["AA"] * 3}, "cannot be dealt together"),
        ({"players": ["AA"] * 3, "trials": 1000}, "cannot be dealt together"),
        ({"players": ["AA"] * 3, "game": "omaha"}, "cannot be dealt together"),
        ({"players": ["AA", "KK:0"]}, "'KK:0' holds no combos"),
        ({"players": ["AA"]}, "2 to 10 players"),
        ({"players": ["random"] * 11}, "2 to 10 players"),
        ({"players": ["random"] * 10, "game": "plo5"}, "need 55 cards"),
        ({"players": "AA KK"}, "is a list"),
        ({"players": ["AA", 22]}, "'22'"),
        ({"players": ["AsAhKsKh", "2c3c4c5c6c"]}, "different games"),
        ({"players": ["As2s", "KK"], "game": "6+"}, "2s is not in"),
        ({"game": "stud"}, "'stud'"),
        ({"trials": 0}, "trials"),
        ({"trials": 1e6}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
        ({"notation": "pql"}, "'pql'"),
    ],
)
def test_bad_spots_are_refused_with_their_cause(arguments, said):
    for question in (equity, equity_by_hand):
        with pytest.raises(PokerTablesError, match=said):
            question(**{"players": ["AsKs", "QQ"]} | arguments)


def test_rows_by_hand_and_by_card_have_the_halves_in_hi_lo():
    players = ["As2sKdQd", "Ah2h7c6c"]
    whole = equity(players, "3c5d8hKs", game="plo8")
    [by_hand] = equity_by_hand(players, "3c5d8hKs", game="plo8")
    by_card = equity_by_card(players, "3c5d8hKs", game="plo8")
    for name in ("high_win", "high_tie", "low_win", "low_tie", "quartered"):
        mean = np.mean([getattr(row, name) for row in by_card])
        assert getattr(by_hand, name) == pytest.approx(getattr(whole, name)[0]) == mean


def test_fine_weights_count_towards_the_limit_of_a_sweep(monkeypatch):
    fine = "22+:0.123456789123,AK,AQ:0.7071067811865"
    spot, _ = read_spot(["QQ+,AK", fine], "Ks7h2d", "", None, None, None)
    monkeypatch.setattr(board_sweep, "_MOST_SECONDS", 1.5 * seconds_to_sweep(spot))
    swapped = spot._replace(players=spot.players[::-1])
    assert board_sweep.by_next_card(Task(swapped, None), Workers())
    with pytest.raises(PokerTablesError, match="Round the weights"):
        board_sweep.by_next_card(Task(spot, None), Workers())
