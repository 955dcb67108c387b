"""The one rule for the game, and boards written by their texture."""

import pytest

import pokertables
from pokertables import PokerTablesError, combos, equity, hits, parse_range

AROUND = ["{}", "[{}]", "({})", '"{}"', "{{{}}}", "<{}>", " {}\n"]
BETWEEN = ["", " ", ",", ", ", "-", ";", "|", "/", "\n", "\t", "', '", "][", "\xa0"]


@pytest.mark.parametrize(
    ("players", "board", "share"),
    [
        (["As Ah Ks Kh", "Jd Td 9c 8c"], "", 0.6148),
        (["As Ah Kd Qd", "Js Ts 7h 6h"], "Kh9s3h2c", 0.75),
        (["As Ah Kd Qd 9c 8c", "Js Ts 7h 6h 5d 4c"], "Kh9s3h2c", 0.5),
        (["As Ah Ks Kh Qd Jd", "9c 8c 7d 6d 5s 4s"], "Tc7c2h", 0.2703),
    ],
)
def test_single_cards_are_one_hand(players, board, share):
    assert round(equity(players, board).equity[0], 4) == share


@pytest.mark.parametrize(("size", "game"), [(4, "omaha"), (5, "omaha5"), (6, "omaha6")])
def test_whatever_stands_between_or_around_the_cards(size, game):
    cards = ["As", "10h", "K♦", "qd", "9c", "Ts"][-size:]
    hand = parse_range("".join(cards), game)
    for text in (around.format(mark.join(cards)) for around in AROUND for mark in BETWEEN):
        assert parse_range(text) == parse_range(text, game) == hand, text
        assert combos(text).combos == len(hand) == 1


@pytest.mark.parametrize(
    ("text", "game", "count"),
    [
        ("AsKs QhJh", "holdem", 2),
        ("AsKs,QhJh,9c8c", "holdem", 3),
        ("KhQh-Kh9h", "holdem", 4),
        ("AA,KK", "holdem", 12),
        ("Attack 2345\nhand,weight\nAA,1\nKK,1", "holdem", 12),
        ("AA:0.2345", "holdem", 6),
        ("(AK)(QJ)", "omaha", 12),
        ("AAxx", "omaha", 6961),
        ("AA,KK**ds!AA:0.5", "omaha", 7819),
        ("AKQJts", "omaha", 48),
        ("AsAhKsKh,JdTd9c8c:0.5", "omaha", 2),
        ("Aces\nhand;weight\nAAKK;1", "omaha", 36),
        ("AAKKQds", "omaha5", 60),
        ("AsKsQhJhTs", "omaha5", 1),
        ("AAKKQQ", "omaha6", 216),
    ],
)
def test_names_and_patterns_set_the_game(text, game, count):
    held = parse_range(text)
    assert (held.game.name, len(held)) == (game, count)
    assert any("no game named" in note for note in held.notes) == (game != "holdem")


def test_in_propokertools_language_an_x_is_a_suit():
    games = [parse_range(text, notation="ppt").game.name for text in ("JxTx", "AA:xxyy", "AA KK")]
    assert games == ["holdem", "omaha", "omaha"]


def test_with_holdem_named_single_cards_go_in_twos():
    held = parse_range("As Ah Ks Kh", "Hold'em No Limit")
    assert held == parse_range("AsAh,KsKh") and "two at a time" in " ".join(held.notes)


def test_where_one_hand_is_expected_twos_are_that_hand():
    shown = pokertables.showdown(["AsKs QhJh", "2c2d,3c3d"], "Ts9s8s")
    assert [(row.player, row.share) for row in shown] == [("AsKsQhJh", 1), ("2c2d3c3d", 0)]


@pytest.mark.parametrize(
    ("players", "said"),
    [
        (["AsAh Ks Kh", "random"], "one hand or several"),
        (["AsAhKsKh", "JdTd 9c8c"], "different games"),
        (["AsKs", "QdQc", "2c7d9h3s4d"], "give a board"),
        (["AAKK", "QQJJT"], "different games"),
        (["AxKx", "QQ"], "x is a card"),
    ],
)
def test_what_could_be_either_game_is_refused(players, said):
    with pytest.raises(PokerTablesError, match=said):
        equity(players)


@pytest.mark.parametrize(
    ("texture", "flop"),
    [("K72r", "Kd7c2h"), ("k 7 2 mono", "Kc7c2c"), ("7KKr", "KcKh7d"), ("KK7tt", "KcKh7h")],
)
def test_a_texture_is_any_such_flop(texture, flop):
    players = ["QQ+,AKs:0.5", "77,T9s"]
    found = equity(players, texture)
    assert found.equity == pytest.approx(equity(players, flop).equity, abs=1e-12)
    assert "Any such flop" in found.notes[-1]
    assert hits(players[0], texture).items == hits(players[0], flop).items


@pytest.mark.parametrize(
    ("players", "board", "dead", "said"),
    [
        (["AA", "QQ"], "K72tt", "", "Ks7s2h, Ks7h2s or Kh7s2s"),
        (["AA", "QQ"], "KK2m", "", "no flop"),
        (["AsAh", "QQ"], "K72r", "", "which suits"),
        (["AA", "QQ,AsQs"], "K72m", "", "which suits"),
        (["AA", "QQ"], "K72r", "9c", "which suits"),
    ],
)
def test_a_texture_is_refused_where_suits_matter(players, board, dead, said):
    with pytest.raises(PokerTablesError, match=said):
        equity(players, board, dead)
