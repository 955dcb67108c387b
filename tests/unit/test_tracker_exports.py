"""A tracker's export: its headings, the all-in street, seats that folded, rake and luck."""

import logging
import random
from itertools import chain, permutations

import numpy as np
import polars as pl
import pytest

import oracle
from pokertables import PokerTablesError, equities, equity
from pokertables.api.equities import price_file
from pokertables.reading.spot_files import read_spots

ACES = {"player1": "AsAh", "player2": "KsKh"}
ALL_IN = {"player1": "AsAh", "player2": "KdKc", "put_in1": 100, "put_in2": 100}


def priced(row, **options):
    return equities(pl.DataFrame(row), **options).to_dicts()[0]


@pytest.mark.parametrize("heading", ["Board cards", "COMMUNITY_CARDS", "Board (final)"])
def test_the_board_under_other_headings(heading, caplog):
    with caplog.at_level(logging.INFO):
        assert round(priced(ACES | {heading: "Kd7c2h"})["equity1"], 4) == 0.0859
    assert f"'{heading}' as board" in caplog.text


def test_any_heading_can_be_named(caplog):
    row = {"Held": "AsAh", "Gegner": "KsKh", "Karten": "Kd7c2h", "board": "oak"}
    columns = {"player1": "held", "Player 2": "Gegner", "board": "Karten"}
    assert round(priced(row, columns=columns)["equity1"], 4) == 0.0859
    with caplog.at_level(logging.INFO):
        priced(ACES | {"Karten": "Kd7c2h"}, columns={"board": ""})
    assert "None is the board" in caplog.messages[-1]


@pytest.mark.parametrize("heading", ["Game type", "variant", "game"])
def test_the_game_under_other_headings(heading):
    row = {"player1": "AsKs", "player2": "QhQd", "board": "Qs9s6d", heading: "short deck"}
    assert round(priced(row)["equity1"], 4) == 0.3522


def test_under_a_heading_of_ours_an_unknown_value_is_that_rows_error():
    row = {"player1": "AsKs", "player2": "QhQd", "board": "Qs9s6d"}
    for offered in "cash", "Zoom 6-max", "MTT", "Sit & Go", "NL200", "No Limit", "$1/$2":
        assert round(priced(row | {"Game type": offered})["equity1"], 4) == 0.2556
    for offered in "2-5 NLH", "0,50 €/1 € NLHE", "Mystery Bounty", "Spin & Gold":
        assert round(priced(row | {"Game type": offered})["equity1"], 4) == 0.2556
    assert (
        "no game 'Razz'. If the column holds something else"
        in priced(row | {"variant": "Razz"})["error"]
    )
    assert "'Main St' is not a street" in priced(row | {"street": "Main St"})["error"]
    assert priced(row | {"street": "Main St"}, columns={"street": ""})["error"] is None
    both = row | {"Game": "6+", "Game type": "Cash", "Game #": 1041}
    assert round(priced(both)["equity1"], 4) == 0.3522


@pytest.mark.parametrize(
    ("hands", "more", "share"),
    [
        ("As2s3d4d KhKcQcJd", {"board": "5c7d8h", "Game type": "PLO H/L"}, 0.6762),
        ("As2s3d4d KhKcQcJd", {"board": "5c7d8h", "game": "Zoom PLO8 $1/$2 6-max"}, 0.6762),
        ("As2s3d4d KhKcQcJd", {"board": "5c7d8h", "game": "PLO50"}, 0.3524),
        ("AsKsQd2d 9h9d8c7c", {"variant": "FO/8"}, 0.5889),
        ("AsKs 9h9d", {"variant": "NS"}, 0.5656),
        ("AsKsQd2d3c 9h9d8c7c6c", {"game type": "5_omaha8"}, 0.6266),
        ("AhKh 9s9d", {"board": "Qh7h2c3s4d", "Street": "F"}, 0.5505),
        ("AhKh 9s9d", {"board": "Qh 7h 2c [3s 4d]", "Street all-in": "Flop"}, 0.5505),
    ],
)
def test_a_trackers_words_for_games_and_streets(hands, more, share):
    row = dict(zip(ACES, hands.split(), strict=True))
    assert round(priced(row | more)["equity1"], 4) == share


RIVER = {"board": "Kd7c2h3s4d"}
OMAHA = {"player1": "As2s3d4d", "player2": "KhKcQcJd", "board": "5c7d8h"}


@pytest.mark.parametrize(
    ("more", "way_out"),
    [
        (RIVER | {"step": "Flop"}, "street=step"),
        (RIVER | {"When": "All-in pre-flop"}, "street=When"),
        ({"Runout": "Kd7c2h"}, "board=Runout"),
        ({"Runout": "K72r"}, "board=Runout"),
        (RIVER | {"Run 2": "Qs8d4c4h2s"}, "'board2=Run 2'"),
        ({"board": "Kd7c2h", "Final": "Kd7c2h3s4d"}, "board=Final"),
        ({"Exposed": "Kd"}, "dead=Exposed"),
        ({"Caller": "QsQh"}, "player3=Caller"),
        ({"Caller": "TT+,AQs"}, "player3=Caller"),
        ({"Caller": "random"}, "player3=Caller"),
        *[
            ({"Caller": text}, "player3=Caller")
            for text in ("15%", "top 15%", "7.5%6h", "10%-20%", "QQ+,15%", "[50]AK[/50]", "22-99")
        ],
        ({"Caller": "AA@100,KK@10"}, "player3=Caller"),
        ({"Villain 2": "22"}, "'player3=Villain 2'"),
        ({"Calling range": "7.3%"}, "'player3=Calling range'"),
        (RIVER | {"Phase": "Préflop"}, "street=Phase"),
        (RIVER | {"Betting round": "F"}, "'street=Betting round'"),
        (RIVER | {"All-in preflop": "yes"}, "'street=All-in preflop'"),
        ({"Table": "NLH Short Deck Table 3"}, "game=Table"),
        (OMAHA | {"Event": "Sunday PLO8 Championship"}, "game=Event"),
        (OMAHA | {"Event": "Omaha Hi/Lo Abend"}, "game=Event"),
        (ALL_IN | {"Commission": 3}, "rake=Commission"),
        (ALL_IN | {"Invested 3": 3}, "'put_in3=Invested 3'"),
        (ALL_IN | {"Spalte": 5, "put_in4": 5}, "put_in3=Spalte"),
        ({"Kind": "Short Deck"}, "game=Kind"),
        (OMAHA | {"Spiel": "Omaha Hi-Lo"}, "game=Spiel"),
        (OMAHA | {"game": "PLO", "Pot": "Hi/Lo"}, "game=Pot"),
        (OMAHA | {"game": "Omaha", "Table": "PLO8 6-max"}, "game=Table"),
        (OMAHA | {"Hi-Lo": "yes"}, "game=Hi-Lo"),
        (ALL_IN | {"Dead chips": 12}, "'dead_money=Dead chips'"),
        (ALL_IN | {"Rake paid": "$3"}, "'rake=Rake paid'"),
    ],
)
def test_a_column_that_could_change_a_figure_is_named_or_left_out(more, way_out):
    with pytest.raises(PokerTablesError, match=f"--column '?{way_out}.*leave it out"):
        priced(ACES | more)
    role, heading = way_out.strip("'").split("=")
    without = priced(ACES | {name: cell for name, cell in more.items() if name != heading})
    assert priced(ACES | more, columns={heading: ""})["equity1"] == without["equity1"]
    if role in ("street", "board", "game") and role not in more:
        assert priced(ACES | more, columns={role: ""})["equity1"] == without["equity1"]


def test_screen_names_are_refused_with_the_columns_to_name():
    row = {"Player 1": "anna", "Cards 1": "AsAh", "Player 2": "bo_77", "Cards 2": "KsKh"}
    with pytest.raises(PokerTablesError, match="'player1=Cards 1' --column 'player2=Cards 2'"):
        priced(row)
    named = priced(row | RIVER, columns={"player1": "Cards 1", "player2": "Cards 2"})
    assert named["equity2"] == 1


def test_an_ordinary_export_needs_no_flags():
    row = ALL_IN | {"board": "Kh7c2d9s3h", "street": "flop", "Hand #": "2588", "Date": "2026-05-01"}
    row |= {"Stakes": "NL200", "Limit": "NL", "Position": "BB", "Table": "Omaha", "Stack": "5K"}
    row |= {"Winning hand": "Kd Kc Kh 9s 7c", "Best five": "KKK97", "Group": "AA", "Seats": "6"}
    row |= {"Flop": "Kh 7c 2d", "Turn": "B", "River": "212.50", "Last street": "River", "Pot": "22"}
    row |= {"Notes": "bad flop", "Format": "Cash", "Shown": "XX", "Rakeback": "1.5", "Won": "-$100"}
    row |= {"Villain": "Jack", "Time": "22:35", "Size": "3x", "Duration": "45s", "Country": "AT"}
    row |= {"VPIP": "25%", "Pot odds": "33%", "Anteil": "8.59%", "Rake cap": 3, "Saw flop": "yes"}
    row |= {
        "Hero": "Kat",
        "Game": "234567892",
        "Event": "Sunday PLO8 Championship",
        "Preflop action": "R",
    }
    assert priced(row)["equity1"] == pytest.approx(85 / 990)
    notes = {"Notes": ["cooler", "river", "tilt"], "Villain": ["Jack", "AK47", "bob"]}
    notes |= {"player1": "AsAh", "player2": "KsKh"} | RIVER
    assert equities(pl.DataFrame(notes))["error"].is_null().all()


@pytest.mark.parametrize(
    "chips",
    [
        {"put_in1 (bb)": 100, "put_in2 (bb)": 100, "rake": "$3"},
        {"put_in1": "100bb", "put_in2": "100bb", "Rake ($)": 3},
        {"put_in1": "100bb", "put_in2": "100bb", "Rake €": 3},
        {"put_in1": "$100", "put_in2": "$100", "Rake (cents)": 30},
        {"put_in1 (k)": 100, "put_in2 (k)": 100, "rake": 3},
        {"put_in1": 100, "put_in2": 100, "Rake (pct)": 3},
    ],
)
def test_a_headings_unit_is_that_of_its_cells(chips):
    try:
        error = priced(ACES | chips)["error"]
    except PokerTablesError as refusal:
        error = str(refusal)
    assert "units differ" in error or "percentage" in error


def test_each_street_keeps_to_its_own_column():
    row = ACES | {"street": "turn", "Flop": "Kd7c2h", "Turn": "", "River": "Ad"}
    assert "3, 0 and 1 cards" in priced(row)["error"]
    assert priced(row | {"Turn": "3s"})["equity1"] == pytest.approx(2 / 44)


def test_all_the_chips_of_a_spot_show_their_decimal_mark():
    ask = {"players": ["AsAh", "KsKh"], "board": "Kd7c2h3s4d"}
    assert equity(**ask, put_in=["12.125", "12.125"], rake="0.25").ev == (0, 24)
    assert equity(**ask, put_in=["10.5", "10.5"], dead_money="1.125").ev == (0, 22.125)
    assert equity(**ask, put_in=["1.500", "1.500"], rake="0,5").ev == (0, 2999.5)


def test_a_priced_file_can_be_priced_again():
    once = equities(pl.DataFrame(ALL_IN | RIVER | {"street": "turn", "player2": "KsKc"}))
    assert equities(once).equals(once)


def test_a_third_hand_and_dead_money_under_decorated_headings():
    row = ALL_IN | {"Player #3": "QsQh", "Put in 3 (BB)": 100, "Dead money ($)": "$12"}
    assert sum(priced(row)[f"ev{n}"] for n in (1, 2, 3)) == pytest.approx(312)


@pytest.mark.parametrize(
    "cells",
    [
        {"board": "Kh7c2d9s3h", "street": "preflop"},
        {"board": "Kh 7c 2d 9s 3h", "All-in street": "Pre-Flop"},
        {"Flop": "Kh7c2d", "Turn": "9s", "River": "3h", "all_in_street": "preflop"},
    ],
)
def test_the_board_is_cut_to_the_street_and_the_rest_is_luck(cells):
    found = priced(ALL_IN | cells)
    assert round(found["equity1"], 4) == 0.8126
    assert (round(found["luck1"], 2), round(found["luck2"], 2)) == (-162.51, 162.51)


def test_luck_needs_the_whole_board_and_every_hand():
    for change in ({"board": "Kh7c2d"}, {"player2": "QQ+"}):
        found = priced(ALL_IN | {"board": "Kh7c2d9s3h", "street": "flop"} | change)
        assert found["ev1"] > 0 and found["luck1"] is found["error"] is None


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"board": "Kh7c2d", "street": "turn"}, "the board has 3 cards"),
        ({"board": "Kh7c2d9sAs", "street": "flop"}, "As, which is on the board"),
        ({"put_in1": "$1 $2"}, "'$1 $2'"),
        ({"put_in1": "1.500 €"}, "thousands or a fraction"),
        ({"rake": "5%"}, "'5%'"),
        ({"put_in1": "50bb", "put_in2": "$100"}, "one unit"),
        ({"put_in1": "$100", "rake": "1bb"}, "units differ"),
        *(({"player2": hand}, "write random") for hand in ("XX", "xx", "[Xx Xx]", "Kd XX", "??")),
        ({"player2": "Kd Kc Qd Qc", "game": "NL"}, "a hand of Hold'em is 2"),
        ({"player1": "AsAhKsKh2c", "player2": "QsQhJsJh3c4c", "game": "bigo"}, "not offered"),
        ({"runs": 3}, "1 or 2"),
        ({"board": "2c7d9sJc3h", "board2": "Ks8d4c4h2c"}, "2c is on both boards"),
        ({"rake": 201}, "more than the 200 contested"),
        ({"player2": None, "rake": 3}, "2 to 10 players"),
        ({"put_in3": 101}, "more than any player"),
    ],
)
def test_a_row_that_cannot_be_so_gets_its_error(change, said):
    found = priced(ALL_IN | change)
    assert said in found["error"] and found["ev1"] is None


def test_rake_comes_from_the_contested_pots():
    row = ALL_IN | {"player1": "QsQh", "player2": "AdKd", "board": "Qd7c2s9d", "rake": 10}
    assert round(priced(row)["ev1"], 2) == round(priced(row | {"put_in2": 300})["ev1"], 2) == 159.77
    assert round(priced(row, columns={"rake": ""})["ev1"], 2) == 168.18


def test_a_folded_seats_chips_go_to_the_pots_that_they_reached():
    chips = {"put_in1": 50, "put_in2": 400, "put_in3": 400}
    found = priced(ACES | {"player3": None, "board": "Ad9c6h4s2d"} | chips)
    assert (found["ev1"], found["ev2"], found["ev3"]) == (150, 700, None)
    assert equity(["AsAh", "KsKh"], "Ad9c6h4s2d", put_in=[50, 400, 400]).ev == (150, 700)


def test_chips_are_conserved_and_luck_averages_to_nothing():
    rng = random.Random(0)
    for game, size in [("holdem", 2), ("omaha_hilo", 4)] * 8:
        deck, count = rng.sample(oracle.deck_of(game), 52), rng.randint(2, 5)
        hands = [oracle.spelled(deck[size * seat :][:size]) for seat in range(count)]
        turn, rivers = oracle.spelled(deck[-4:]), deck[size * count : -4]
        put_in = [rng.randint(2, 9) * 2.5 for _ in hands]
        put_in += [rng.uniform(0, max(put_in)) for _ in range(rng.randint(0, 2))]
        chips = {"dead_money": rng.randint(0, 3), "rake": rng.uniform(0, 5)}
        row = {f"player{n}": hand for n, hand in enumerate(hands, 1)} | chips
        row |= {f"put_in{n}": amount for n, amount in enumerate(put_in, 1)}
        rows = [row | {"board": turn + oracle.DECK[card], "street": "turn"} for card in rivers]
        found = equities(pl.DataFrame(rows), game=game)

        back = equity(hands, turn, game=game, put_in=put_in, **chips).ev
        assert sum(back) == pytest.approx(sum(put_in) + chips["dead_money"] - chips["rake"])
        assert found.select(r"^ev\d$").row(0) == pytest.approx(back)
        luck = found.select(r"^luck\d$").to_numpy()
        assert abs(luck.sum(axis=1)).max() < 1e-9 and abs(luck.mean(axis=0)).max() < 1e-9


@pytest.mark.parametrize("heading", ["board2", "Board 2"])
def test_a_hand_that_was_run_twice(heading):
    row = ALL_IN | {"player1": "AhAd", "player2": "KhKd", "street": "preflop"}
    row |= {"board": "2c7d9sJc3h"}
    assert round(priced(row | {heading: "Ks8d4c4h2s"})["luck1"], 2) == -65.27
    unseen = priced(row | {"Run it twice": "yes"})
    assert unseen["luck1"] is None and unseen["ev1"] == pytest.approx(priced(row)["ev1"])


@pytest.mark.parametrize("is_bomb_pot", [False, True])
def test_two_boards_with_side_pots_by_enumeration(is_bomb_pot):
    rng = random.Random(is_bomb_pot)
    for game, size in ("holdem", 2), ("omaha_hilo", 4):
        deck = rng.sample(oracle.deck_of(game), 52)
        holes = [deck[size * seat :][:size] for seat in range(3)]
        turns = deck[12:16], deck[16:20] if is_bomb_pot else deck[12:16]
        rivers = deck[20:26]
        dead = [card for card in deck if card not in chain(*holes, *turns, rivers)]
        row = {f"player{n}": oracle.spelled(hole) for n, hole in enumerate(holes, 1)}
        row |= {"put_in1": 20, "put_in2": 50, "put_in3": 50, "street": "turn"}
        rows, won = [], []
        for last in permutations(rivers, 2):
            boards = [[*turn, river] for turn, river in zip(turns, last, strict=True)]
            main, side = (
                sum(oracle.spot_figures(game, [{tuple(h): 1} for h in held], b, []) for b in boards)
                for held in (holes, holes[1:])
            )
            won.append(30 * main[:, 2] + [0, *30 * side[:, 2]])
            # Of a second run, a tracker may give only the cards that differ.
            second = boards[1] if is_bomb_pot or rng.random() < 0.5 else boards[1][4:]
            texts = map(oracle.spelled, (boards[0], second, dead))
            rows.append(row | dict(zip(("board", "board2", "dead"), texts, strict=True)))
        found = equities(pl.DataFrame(rows), game=game)
        ev, luck = (found.select(rf"^{kind}\d$").to_numpy() for kind in ("ev", "luck"))
        assert abs(ev - np.mean(won, axis=0)).max() < 1e-9 and abs(ev + luck - won).max() < 1e-9


def test_ranges_on_two_boards_are_what_equity_says():
    row = ALL_IN | {"player2": "KK,QQ", "board": "Kh7c2d9s3h", "board2": "Qd8d4c4h2s"}
    alone = equity(["AsAh", "KK,QQ"], "Kh7c2d9s", board2="Qd8d4c4h", put_in=[100, 100])
    assert priced(row | {"street": "turn"})["ev1"] == pytest.approx(alone.ev[0])


def test_a_simulated_ev_carries_its_error():
    spot = ["AA,72s", "AK,KK", "AQs,22"], "Kd7c3h"
    exact, dealt = (equity(*spot, put_in=[10, 50, 50], trials=n) for n in (None, 20_000))
    assert not any(exact.ev_std_error) and all(dealt.ev_std_error)
    for truth, found, error in zip(exact.ev, dealt.ev, dealt.ev_std_error, strict=True):
        assert abs(found - truth) < 4 * error


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"put_in": [5]}, "1 amount for 2 players"),
        ({"put_in": "50"}, "is a list"),
        ({"put_in": [5, -5]}, "'-5'"),
        ({"put_in": [5, None]}, "'None'"),
        ({"put_in": [5, float("nan")]}, "'nan'"),
        ({"rake": 1}, "need put_in"),
    ],
)
def test_bad_chips_are_refused(options, said):
    with pytest.raises(PokerTablesError, match=said):
        equity(["AsAh", "KsKh"], **options)


@pytest.mark.parametrize(
    ("more", "columns", "said"),
    [
        ({}, {"bord": "x"}, "'bord' is not a column"),
        ({}, {"board": "Karten"}, "no column 'Karten'"),
        ({}, ["board"], "maps our names"),
        ({"board": "", "Board cards": ""}, None, "--column"),
        ({"Bet 1": 5, "Bet 2": 5, "Bet 3": 1}, {"put_in1": "Bet 1", "put_in2": "Bet 2"}, "put_in3"),
        ({"Rake (%)": 5}, None, "rake is in chips"),
        ({"A (bb)": 5, "B (bb)": 5, "Rake ($)": 1}, {"put_in1": "A", "put_in2": "B"}, "units"),
        ({}, {"board": "put_in1", "Board": "put_in2"}, "Name one"),
    ],
)
def test_unclear_columns_are_refused(more, columns, said):
    with pytest.raises(PokerTablesError, match=said):
        priced(ALL_IN | more, columns=columns)


def test_a_workbook_and_a_very_long_cell(tmp_path):
    long = ",".join(["KsKh"] * 30_000)
    (tmp_path / "long.csv").write_text(f'player1,player2,board\n22,"{long}",Qs9s4d\n')
    pl.DataFrame({"Player 1": 22, "Player 2": "KsKh", "Board": "Qs9s4d"}).write_excel(
        tmp_path / "book.xlsx"
    )
    for name in ("long.csv", "book.xlsx"):
        [found] = price_file(read_spots(tmp_path / name))[0]["equity1"]
        assert found == equity(["22", "KsKh"], "Qs9s4d").equity[0]


def test_a_point_in_a_workbooks_number_is_decimal_and_in_its_text_unclear(tmp_path):
    def first_row(amount):
        pl.DataFrame(ALL_IN | {"put_in1": amount}).write_excel(tmp_path / "book.xlsx")
        return price_file(read_spots(tmp_path / "book.xlsx"))[0].to_dicts()[0]

    assert first_row(1.125)["ev1"] == priced(ALL_IN | {"put_in1": 1.125})["ev1"]
    assert "thousands or a fraction" in first_row("1.500")["error"]


def test_a_damaged_parquet_file_is_refused_or_read_whole(tmp_path):
    path, rng = tmp_path / "spots.parquet", random.Random(0)
    pl.DataFrame([ALL_IN] * 50).write_parquet(path, compression="uncompressed")
    good, refusals = path.read_bytes(), 0
    for _ in range(300):
        damaged = bytearray(good)
        damaged[rng.randrange(len(good))] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            read_spots(path)
        except PokerTablesError as error:
            refusals += "spots.parquet" in str(error)
    assert refusals > 50
