"""Many spots at once: equities, side pots, bad rows, and files as people save them."""

import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import oracle
from pokertables import PokerTablesError, equities, equity
from pokertables.api.equities import price_file
from pokertables.reading.spot_files import read_spots


def chips_back(game, ranges, board, dead, put_in, dead_money):
    """One chip at a time: each goes to the best of those who put in at least so many."""
    back = dead_money * oracle.spot_figures(game, ranges, board, dead)[:, 2]
    for chip in range(1, max(put_in) + 1):
        seats = sorted(range(len(ranges)), key=lambda seat: put_in[seat] < chip)
        paying = sum(chips >= chip for chips in put_in)
        shares = oracle.spot_figures(game, [ranges[s] for s in seats], board, dead, paying)[:, 2]
        back[seats[:paying]] += paying * shares
    return back


def test_side_pots_by_enumeration():
    rng, rows, expected = random.Random(0), [], []
    for game, size in [("holdem", 2), ("omaha_hilo", 4), ("short_deck", 2)] * 6:
        deck, players = rng.sample(oracle.deck_of(game), 36), rng.randint(2, 4)
        board, live = deck[:4], deck[4 : 4 + size * players + 6]
        ranges = [{tuple(live[size * seat :][:size]): 1} for seat in range(players)]
        for held in rng.sample(ranges, rng.choice([0, 2])):
            held[tuple(rng.sample(live, size))] = 0.5
        dead = [card for card in oracle.deck_of(game) if card not in board + live]
        put_in, dead_money = [rng.randint(0, 4) for _ in ranges], rng.randint(0, 3)
        row = {"game": game, "board": oracle.spelled(board), "dead": oracle.spelled(dead)}
        for n, (held, chips) in enumerate(zip(ranges, put_in, strict=True), 1):
            terms = [oracle.spelled(hand) + ":0.5" * (w < 1) for hand, w in held.items()]
            row |= {f"player{n}": ",".join(terms), f"put_in{n}": chips}
        rows.append(row | {"dead_money": dead_money})
        expected.append(chips_back(game, ranges, board, dead, put_in, dead_money))
    priced = equities(pl.DataFrame(rows))
    assert priced["error"].is_null().all() and set(priced["method"]) == {"exact"}
    for found, back in zip(priced.select(r"^ev\d$").rows(), expected, strict=True):
        assert found == pytest.approx([*back, *[None] * (4 - len(back))], abs=1e-9)


def test_each_row_is_what_equity_says():
    rng, rows = random.Random(1), []
    for _ in range(150):
        # So few cards that many rows differ only by suit names.
        cards = [oracle.DECK[card] for card in rng.sample(range(40, 52), 11)]
        hands = ["".join(cards[i : i + 2]) for i in (0, 2, 4)][: rng.randint(2, 3)]
        board, dead = cards[6 : 6 + rng.choice([0, 0, 3, 4, 5])], rng.choice(["", "2c", "2d3d"])
        rows.append([*hands, *[None] * (3 - len(hands)), "".join(board), dead])
    rows += [["AK", "random", "QQ+", "", ""], ["AsAhKsKh", "JT98", None, "2c7d9h", ""]]
    spots = pl.DataFrame(rows, ["player1", "player2", "player3", "board", "dead"], orient="row")
    priced = equities(spots.lazy(), threads=2)
    assert_frame_equal(priced.select(spots.columns), spots)
    for (*players, board, dead), found in zip(rows, priced.iter_rows(named=True), strict=True):
        alone = equity([*filter(None, players)], board, dead)
        shares = [found[f"equity{n}"] for n in (1, 2, 3)]
        assert shares == pytest.approx([*alone.equity, None][:3], abs=1e-12)
        assert (found["method"], found["std_error"]) == (alone.method, max(alone.std_error))
    assert priced["method"][-2] == "simulated"


def test_a_bet_that_nobody_called_goes_back_and_an_empty_seat_is_skipped():
    row = {"Player1": "AsAh", "PLAYER 2": None, "player_3": "KsKh", "Board": "Ad7c2d3h"}
    [found] = equities(
        pl.DataFrame(row | {"put_in1": 30, "put_in2": 0, "Put In 3": 100})
    ).to_dicts()
    assert [found[name] for name in ("ev1", "ev2", "ev3", "equity2")] == [60, None, 70, None]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"player2": "AsQd"}, "both hold As"),
        ({"player2": "Zz"}, "'Zz'"),
        ({"player2": None, "put_in2": None}, "2 to 10 players"),
        ({"board": "2c"}, "0, 3, 4 or 5"),
        ({"game": "stud"}, "'stud'"),
        ({"put_in2": None}, "put_in2 is empty"),
        ({"put_in3": "5000"}, "more than any player"),
        *[({"put_in2": text}, f"'{text}'") for text in ("-5", "nan", "inf", "ten")],
        ({"player1": "AA", "player2": "AA", "player3": "AA", "put_in3": "5"}, "cannot be dealt"),
    ],
)
def test_a_bad_row_gets_its_reason_and_the_others_are_priced(change, said):
    good = {"player1": "AsKs", "player2": "QdQc", "player3": None, "board": "Qs9s4d", "game": None}
    good |= {"put_in1": "$1,000", "put_in2": "1000.0", "put_in3": None}
    first, bad, last = equities(pl.DataFrame([good, good | change, good])).to_dicts()
    assert first == last and first["ev1"] == pytest.approx(2000 * 253 / 990)
    assert said in bad["error"] and bad["equity1"] is bad["ev1"] is bad["method"] is None


@pytest.mark.parametrize(
    ("spots", "said"),
    [
        (pl.DataFrame({"hero": ["AA"], "villain": ["KK"]}), "player1 and player2"),
        (pl.DataFrame({"player1": ["AA"], "player2": ["KK"], "Player1": ["QQ"]}), "same one"),
        (pl.DataFrame({"player1": ["AA"], "player2": ["KK"], "put_in1": [1]}), "put_in2"),
        (pl.DataFrame({"player1": ["AA"], "player2": ["KK"], "Error": [1]}), "'Error'"),
        ([["AA", "KK"]], "polars frame"),
    ],
)
def test_a_frame_that_is_not_spots_is_refused(spots, said):
    with pytest.raises(PokerTablesError, match=said):
        equities(spots)


def test_no_rows_keep_their_columns():
    priced = equities(pl.DataFrame(schema={"player1": pl.String, "player2": pl.String}))
    assert priced.columns[2:] == ["equity1", "equity2", "method", "std_error", "error"]


CLEAN = (
    'id,player1,player2,board,put_in1,put_in2\n007,22,"AK,QQ",Qs9s4d2c,12.5,20\n8,AsKs,QdQc,,5,5\n'
)
SEMICOLONS = (
    "id;player1;player2;board;put_in1;put_in2\n007;22;AK,QQ;Qs9s4d2c;12,5;20\n8;AsKs;QdQc;;5;5"
)


def from_file(path, content):
    path.write_bytes(content)
    return price_file(read_spots(path))[0]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.upper().replace("\n", "\r\n\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        ("My all-ins, 2026\n,,,,,\n" + CLEAN.replace("\n", ",,\n") + ",,,,,\n").encode(),
        ("sep=;\n" + SEMICOLONS).encode(),
        SEMICOLONS.replace(";", "\t").encode(),
        CLEAN.replace(",p", ", p").replace(',"', ', "').encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    clean = from_file(tmp_path / "clean.csv", CLEAN.encode())
    assert clean["id"].to_list() == ["007", "8"] and clean["error"].is_null().all()
    found = from_file(tmp_path / "saved.csv", content)
    assert_frame_equal(found[:, 6:], clean[:, 6:])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLEAN.replace('"', ""), "more cells than the header"),
        (SEMICOLONS.replace("12,5", "1.500"), "1500"),
    ],
)
def test_an_ambiguous_row_is_not_guessed(tmp_path, content, said):
    bad, good = from_file(tmp_path / "spots.csv", content.encode())["error"]
    assert said in bad and good is None


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("spots.csv", b"AsKs,QdQc\n", "no header"),
        ("spots.csv", b'player1,player2\n"AsKs,QdQc\nAA,KK\n', "quotation marks"),
        ("spots.csv", b"player1,player2,name\nAA,KK,Zo\xeb\n", "UTF-8"),
        ("spots.parquet", b"player1,player2", "Cannot read"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, said):
    with pytest.raises(PokerTablesError, match=said):
        from_file(tmp_path / name, content)


def test_notes_name_their_rows(caplog):
    players = ["AsAhKs", "AsKs", "AsAhKs", "AsAh KsKh"]
    games = ["plo", None, "plo", None]
    equities(pl.DataFrame({"player1": players, "player2": "QQ", "board": "2c7d9h", "game": games}))
    few, two = (text for text in caplog.messages if text.startswith("Row"))
    assert few.startswith("Row 1 and 1 more: 'AsAhKs' is too few")
    assert two.startswith("Row 4: 'AsAh KsKh' is two")


@pytest.mark.parametrize(
    ("column", "said"), [("Flop", "none named board"), ("player0", "not a seat")]
)
def test_a_column_that_would_change_the_spot_is_not_passed_over(column, said):
    with pytest.raises(PokerTablesError, match=said):
        equities(pl.DataFrame({"player1": "AsKs", "player2": "QdQc", column: "2c7d9h"}))
