"""Two boards and running it twice, against every pair of runouts."""

import random

import numpy as np
import pytest

import oracle
import pokertables
from pokertables import PokerTablesError, equity, showdown
from pokertables.engines import two_boards
from pokertables.rules.games import GAMES
from pokertables.rules.pot import ERRORS, FIGURES


def table(result, names):
    return np.array([getattr(result, name) for name in names if getattr(result, name)]).T


def assert_is(result, expected):
    """An exact figure is the very same, and a simulated one is within its error."""
    figures, errors = table(result, FIGURES), table(result, ERRORS)
    assert (abs(figures - expected[:, : figures.shape[1]]) <= 4.5 * errors + 1e-12).all()


@pytest.mark.parametrize(
    ("players", "board", "second", "expected"),
    [
        ("AsAhKd7c JsTs9h8h", "Qs9d2c", "7h6h2d", (0.330725462, 0.104197431, 0.453056064)),
        ("AhAd 8s7s", "Kc9d2h", "6s5s4d", (0.486353078, 0.026194943, 0.915666041)),
        ("QsQd AhKh", "Jh7h2c", "2c Jh 7h", (0.455555556, 0.198845599, 0.513419913)),
    ],
)
def test_whole_decks_by_plain_enumeration(players, board, second, expected):
    found = equity(players.split(), board, board2=second)
    assert (found.equity[0], found.win[0], found.tie[0]) == pytest.approx(expected, abs=1e-9)
    assert not table(found, ERRORS).any() and found.method == "exact"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("first", "second", "shared"), [(3, 3, 0), (3, 3, 3), (4, 4, 4), (3, 4, 3), (5, 3, 0)]
)
def test_known_hands_with_side_pots(game, first, second, shared):
    size = GAMES[game].hole_cards
    deck = list(oracle.deck_of(game))
    random.Random(f"{game}{first}{second}{shared}").shuffle(deck)
    holes = [tuple(deck.pop() for _ in range(size)) for _ in range(3)]
    board = [deck.pop() for _ in range(first)]
    board2 = board[:shared] + [deck.pop() for _ in range(second - shared)]
    dead = deck[8:]
    found = equity(
        [*map(oracle.spelled, holes)],
        *map(oracle.spelled, (board, dead)),
        game,
        board2=oracle.spelled(board2),
        put_in=[50, 50, 10],
    )
    asked = game, [{hole: 1} for hole in holes], board, board2, dead
    main, side = oracle.two_board_figures(*asked), oracle.two_board_figures(*asked, in_pot=2)
    assert not table(found, ERRORS).any()
    assert_is(found, main)
    assert found.ev == pytest.approx(30 * main[:, 2] + [*80 * side[:, 2], 0], abs=1e-10)


@pytest.mark.parametrize(
    ("game", "players", "board", "board2", "live"),
    [
        ("holdem", "AsAh,AsKs:0.5,7h7d KsKh:0.2,8s7s", "Kc9d2h", "6s5s4d", "QsJs9s7c3d2d"),
        ("holdem", "AsAh,7h7d:0.5 KsKh 8s7s,8s7h", "Kc9d2h3s", "Kc9d2h3s", "QsJs9s7c3d2d"),
        ("holdem", "AsAh KsQs", "", "", "KhKdQhJsTs9s7s7c3d2d"),
        ("omaha_hilo", "As2s3d4d,As2sKhKd:0.5 Ah2hQcJd", "5c7d8h", "Kc9d3h", "6s4cTsQd2d8c"),
    ],
)
@pytest.mark.parametrize(("trials", "most_counted"), [(None, 100), (None, 1), (20_000, 100)])
def test_ranges_have_an_exact_equity_and_an_honest_scoop(
    game, players, board, board2, live, trials, most_counted, monkeypatch
):
    monkeypatch.setattr(two_boards, "_MOST_DEALS_COUNTED", most_counted)
    held = [pokertables.parse_range(text, game) for text in players.split()]
    ranges, boards = [*map(oracle.weighted, held)], [oracle.cards(board), oracle.cards(board2)]
    dead = oracle.unseen(oracle.cards(live), *boards, *(hole for each in ranges for hole in each))
    second = {"runs": 2} if board == board2 else {"board2": board2}
    put_in = [50, 50, 10][: len(held)]
    found = equity(held, board, oracle.spelled(dead), trials=trials, put_in=put_in, **second)
    assert found.method == ("simulated" if trials else "exact")
    errors = np.array([found.win_std_error, found.tie_std_error])
    is_counted = board and most_counted > 1 and not trials
    assert not errors.any() if is_counted else errors.all() and errors.max() <= 0.005
    main = oracle.two_board_figures(game, ranges, *boards, dead)
    assert_is(found, main)
    side = oracle.two_board_figures(game, ranges, *boards, dead, in_pot=2)[:, 2]
    expected = 30 * main[:, 2] + [*80 * side, 0] if len(held) > 2 else 100 * side
    assert (abs(found.ev - expected) <= 4.5 * np.array(found.ev_std_error) + 1e-10).all()


def test_a_full_board_is_run_once():
    assert equity(["AA", "KK"], "Kc9d2h3s4s", runs=2) == equity(["AA", "KK"], "Kc9d2h3s4s")


def test_a_showdown_on_two_boards():
    found = showdown(["As2s3d4d", "KhKcQcJd"], "5c7d8hKsTc", "plo8", board2="5c7d8h9c2c")
    assert [row.share for row in found] == [0.5, 0.5]
    assert (found[1].category, found[1].category2) == ("three_of_a_kind", "flush")
    assert (found[0].low_five2, found[1].low_five2) == ("7d5c3d2cAs", None)
    quarters = showdown(["AsKs", "AhKh"], "2s3s4s9d9c", board2="QdJd7c2c2d")
    assert [row.share for row in quarters] == [0.75, 0.25] and "3/4 to AsKs" in quarters.notes[0]
    with pytest.raises(PokerTablesError, match="Player 2 holds Kh, which is on the board"):
        showdown(["AsKs", "AhKh"], "2s3s4s", board2="KhJd7c")


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AA", "KK"], {"board": "Kc9d2h", "board2": "Kc5s4d"}, "Kc is on both boards"),
        (["AA", "KK"], {"board": "Kc9d2h3s", "board2": "Kc9d3s2h"}, "Kc is on both"),
        (["AA", "KK"], {"board": "Kc9d2h3s4s", "board2": "Kc9d2h4s5s"}, "4s is on both"),
        (["AA", "KK"], {"board": "Kc9d2h3s4s", "board2": "Kc9d2h3s4s"}, "4s is on both"),
        (["AA", "KK"], {"board2": "Kc9d2h"}, "no first"),
        (["AA", "KK"], {"board": "Kc9d2h", "board2": "3s4s"}, "has 2 cards"),
        (["AA", "KK"], {"board": "K92r", "board2": "6s5s4d"}, "with two boards they matter"),
        (["AA", "KK"], {"board": "Kc9d2h", "board2": "6s5s4d", "dead": "6s"}, "6s is both"),
        (["AA", "8s6s"], {"board": "Kc9d2h", "board2": "6s5s4d"}, "Player 2 holds 6s"),
        (["AA", "KK"], {"board": "Kc9d2h", "board2": "6s5s4d", "runs": 2}, "would be four"),
        (["AA", "KK"], {"runs": 3}, "runs must be a whole number from 1 to 2"),
        (["*"] * 9, {"runs": 2, "game": "plo5"}, "two boards and 0 dead cards need 55"),
        (["AsAh,AsAd,AhAd"] * 2, {"board": "Kc9d2h", "runs": 2}, "cannot be dealt"),
    ],
)
def test_what_cannot_be_dealt_is_refused(players, options, message):
    with pytest.raises(PokerTablesError, match=message):
        equity(players, **options)
