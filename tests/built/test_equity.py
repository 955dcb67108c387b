"""`equity`, `equities` and `showdown` as commands, and the spots that the tables answer."""

import inspect
import pickle
import signal
import subprocess

import openpyxl
import polars as pl
import pytest

import pokertables
from released.asking import csv_rows, printed
from running import COMMAND, TABLES, environment, ok, refused, rows, run

FIGURES = "win tie equity std_error method"
EACH_PLAYER, ERRORS = f"player {FIGURES}", "win_std_error tie_std_error"


@pytest.fixture(autouse=True)
def _built_tables(monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))


@pytest.mark.parametrize(
    ("arguments", "columns", "count"),
    [
        ("AsKs QdQc", "hero opponent win tie equity", 1),
        ("AK QQ --by-hand", "hand combos win tie equity", 2),
        ("AK random --opponents 2", "hero opponents win tie equity std_error", 1),
        ("AAKK -g omaha --by-hand", "hand opponents win tie equity std_error", 3),
        ("AsKs v QdQc v 8s7s", EACH_PLAYER, 3),
        ("AsKs QQ --opponents 2 --flop 9s8s2d", EACH_PLAYER, 3),
        ("AsKs QdQc --dead 2s --dead 3s", EACH_PLAYER, 2),
        ("AsKs -g 6+", EACH_PLAYER, 2),
        ("AsKs QdQc --put-in 5,9,2 --rake 1", f"{EACH_PLAYER} ev", 2),
        (
            "AsAh2s3h KdKc4d5c -g plo8",
            f"{EACH_PLAYER} high_win high_tie low_win low_tie quartered",
            2,
        ),
        (
            "AK QQ --board 9s8s2d --by-hand",
            f"hand combos {FIGURES} lowest_equity highest_equity",
            2,
        ),
        ("AK QQ --board 9s8h2d3c --by-hand", f"hand combos {FIGURES}", 2),
        ("AsKs random random", f"{EACH_PLAYER} {ERRORS}", 3),
        ("AK QQ --runs 2", f"{EACH_PLAYER} {ERRORS}", 2),
        ("AsKs QdQc --board 9s8s2d --board 3h4h5c --put-in 5,9", f"{EACH_PLAYER} ev", 2),
        ("AA KK --board 9s8s2d --runs 2", EACH_PLAYER, 2),
        ("AK QQ --runs 2 --by-hand", "hand combos equity std_error method", 2),
        ("AK QQ --board Ks8s2d --by-combo", "combo hand weight equity std_error method", 12),
        ("AK QQ --board Ks8s2d --by-feature", "kind feature share equity std_error method", 27),
        ("AsAh KdKc --board AdAc2d --by-category", f"category probability {FIGURES}", 1),
        ("AK --by-category", "category probability method", 10),
        ("AsKs QdQc --board 9s8s2d --by-card", "card win tie equity std_error method", 45),
    ],
)
def test_each_form_has_its_columns(arguments, columns, count):
    found = csv_rows(f"equity {arguments}")
    assert (list(found[0]), len(found)) == (columns.split(), count)


@pytest.mark.parametrize(
    ("players", "game"),
    [
        (["QQ+,AhKh:0.3", "JJ,AQs:0.5"], "holdem"),
        (["random", "AsKs,7h7d:0.25"], "holdem"),
        (["AsAhKsKh,JdTd9c8c:0.5", "random"], "omaha"),
    ],
)
def test_the_tables_and_the_kernels_agree(tmp_path, players, game):
    tabled, counted = (pokertables.equity(players, game=game, tables=t) for t in (TABLES, tmp_path))
    assert tabled.method == counted.method == "exact"
    for name in ("win", "tie", "equity"):
        assert getattr(tabled, name) == pytest.approx(getattr(counted, name), abs=1e-12)


@pytest.mark.parametrize(
    "chips", ["1500,2500", "'1500, 2500'", "'1,500 2,500'", "1,500;2,500", "1,500 --put-in 2,500"]
)
def test_chips_are_read_alike_however_they_are_listed(chips):
    found = csv_rows(f"equity AsAh KdKc --board Ad7c2h3s9d --put-in {chips}")
    assert [float(row["ev"]) for row in found] == [3000, 1000]


def test_range_against_range_is_what_sql_says(ask):
    found = pokertables.equity_by_hand(["AA,AK:0.5", "AsKs,AsQ:0.2"], tables=TABLES)
    expected = ask("FROM range_equity_by_hand('AA,AK:0.5', 'AsKs,AsQ:0.2')")
    assert [row[:2] for row in found] == [row[:2] for row in expected]
    assert [row[2:5] for row in found] == [pytest.approx(row[2:]) for row in expected]


def test_without_tables_a_wide_question_is_simulated_and_says_so(tmp_path):
    [exact] = rows("equity", "22+,Ax,Tx,9x,8x", "Kx,Qx,Jx,7x,6x,AsKs:0.5")
    [simulated] = rows("equity", "22+,Ax,Tx,9x,8x", "Kx,Qx,Jx,7x,6x,AsKs:0.5", tables=tmp_path)
    error = float(simulated["std_error"])
    assert 0 < error <= 0.001
    assert float(simulated["equity"]) == pytest.approx(float(exact["equity"]), abs=4 * error)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("equity AA KK 2c7d9h", "--board"),
        ("equity AsAhKsKh JdTd9c8c -g nlhe", "--game omaha"),
        ("equity AA KK --put-in 1,000,2,000", "could group thousands"),
        ("equity AA KK --put-in 12,50;12,50", "mark a fraction"),
        ("equity AA KK --put-in 5 --put-in 9,2", "separate amounts"),
        ("equity AA KK --put-in 100,200 --put-in 50", "Give one list"),
        ("equity AA KK --put-in 5,5 --by-hand", "just one of"),
        ("equity AA KK --rake 1 --by-feature", "just one of --by-feature and --rake"),
        ("equity AA KK --by-flop --runs 2", "Drop --board, --runs"),
        ("equity AA KK QQ --by-feature", "for two players, not 3"),
        ("equity AA KK --put-in 1,500,2,500", "could group thousands"),
        ("equity AA KK --price 0.35", "needs --by-flop"),
        ("equity AA KK --by-card", "3 or 4 cards"),
        ("equity AA KK QQ --opponents 2", "list each player"),
        ("equity AA KK --dead 2h 3h -g omaha", "Join the cards"),
        ("equity - -", "Only one range"),
        ("equities missing.csv", "missing.csv"),
        ("chart -g omaha", "no grid"),
    ],
)
def test_bad_input_gets_one_line(arguments, said):
    with pytest.raises(pokertables.PokerTablesError, match=said):
        printed(arguments)


def test_a_second_board_and_a_second_feature_add_up():
    [aces, _] = csv_rows("equity AhAd 8s7s --board Kc9d2h --board 6s5s4d")
    assert float(aces["equity"]) == pytest.approx(0.486353078)
    shown = csv_rows("showdown AhAd 8s7s --board Kc9d2h3c3d --board 6s5s4dQhQc")
    assert [(row["share"], row["category2"]) for row in shown] == [
        ("0.5", "two_pair"),
        ("0.5", "straight"),
    ]
    held = csv_rows("equity AK QQ --board Ks8h2h --by-combo --having top_pair --having flush_draw")
    assert [row["combo"] for row in held] == ["AhKh"]
    assert "3 times" in refused("showdown", "AhAd", "8s7s", *["--board", "Kc9d2h"] * 3)


def test_a_range_alone_has_the_categories_of_the_table(tmp_path):
    tabled, counted = (
        pokertables.equity_by_category(["AsKs,76:0.3,22"], tables=t) for t in (TABLES, tmp_path)
    )
    assert len(tabled) == 10 and list(tabled) == [pytest.approx(row) for row in counted]


def test_a_public_question_is_an_ordinary_function():
    assert pickle.loads(pickle.dumps(pokertables.equity)) is pokertables.equity
    assert "put_in" not in inspect.signature(pokertables.equity_by_hand).parameters
    assert pokertables.equity(["AA", "KK"], None, None) == pokertables.equity(["AA", "KK"])
    assert len(pokertables.equity_by_combo(iter(["AA", "KK"]))) == 6


def test_a_file_of_spots_says_how_many_failed(tmp_path):
    spots = pl.DataFrame({"Player1": ["AsKs", "AsKs"], "player2": ["QdQc", "AsQc"], "pot": [1, 2]})
    spots.write_parquet(tmp_path / "in.parquet")
    result = run("equities", tmp_path / "in.parquet", "--output", tmp_path / "out.parquet")
    assert result.returncode == 0 and "1 failed" in result.stderr
    assert pl.read_parquet(tmp_path / "out.parquet").equals(pokertables.equities(spots))


def test_a_workbook_has_the_chips_as_numbers(tmp_path):
    (tmp_path / "in.csv").write_text("player1;player2;put_in1;put_in2\n22;AK;$1,500;2,50\n")
    ok("equities", tmp_path / "in.csv", "--output", tmp_path / "out.xlsx")
    [_, row] = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert row[:4] == ("22", "AK", 1500, 2.5)


def test_showdown_says_who_wins(tmp_path):
    text = ok("showdown", "As2d", "KhKc", "--board", "3c4d5hKs9d", tables=tmp_path)
    assert "a straight, five high" in text and "5h4d3c2dAs" in text and "As2d wins." in text


def test_ctrl_c_stops_a_file_of_long_spots(tmp_path):
    (tmp_path / "long.csv").write_text("player1,player2,game\n*!As,*!Ks,plo\n*!Ah,*!Kd,plo\n")
    command = [*COMMAND, "equities", tmp_path / "long.csv", "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment()) as child:
        assert any("% done" in line for line in child.stderr)
        child.send_signal(signal.SIGINT)
        assert child.wait(10) == -signal.SIGINT


@pytest.mark.parametrize(("game", "held"), [("holdem", "random"), ("omaha", "AAxx,JT98:0.5")])
def test_categories_against_a_random_hand_are_exact_and_add_up(game, held):
    found = pokertables.equity_by_category([held, "random"], game=game)
    alone = {row.category: row for row in pokertables.equity_by_category([held], game=game)}
    whole = pokertables.equity([held, "random"], game=game)
    assert {row.method for row in [*found, *alone.values()]} == {"exact"}
    for row in found:
        assert row.probability == pytest.approx(alone[row.category].probability)
    for figure in "win", "tie", "equity":
        total = sum(row.probability * getattr(row, figure) for row in found)
        assert total == pytest.approx(getattr(whole, figure)[0])


def test_the_table_of_showdowns_has_the_categories_that_are_counted(tmp_path):
    players = ["AsKs,7h7d:0.5", "random"]
    counted = pokertables.equity_by_category(players, tables=tmp_path)
    assert list(pokertables.equity_by_category(players)) == [*map(pytest.approx, counted)]
