"""Every command and function gives the same figure for the same spot, however it is spelled."""

import json
import random

import numpy as np
import polars as pl
import pytest

import pokertables
from pokertables.cli.app import app
from pokertables.engines.choice import choose
from pokertables.engines.task import Task
from pokertables.reading.spots import read_spot
from pokertables.rules.cards import CARDS
from running import TABLES

NAMES = {2: ["holdem", "NLHE"], 4: ["omaha", "Omaha Pot Limit"], 5: ["plo5"], 6: ["plo6"]}
RANDOM = ["random", "*", "any", "ANY", "100%"]
# Ways to write one range, by the cards in a hand.
RANGES = {
    2: [RANDOM, ["QQ+,AK", "AKs AKo AA-QQ", "ak;qq+"], ["76s:0.5,55", "[50]76s[/50],55"]],
    4: [["AAKKds", "(AK)(AK)", "(KA)(KA)"], ["JT98", "89TJ"]],
    5: [["AAKKQds"]],
    6: [["AAKKQQ", "QQKKAA"]],
}


@pytest.fixture(autouse=True)
def _built_tables(monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))


@pytest.fixture
def command(capsys):
    def rows(*arguments):
        app([*map(str, arguments), "--format", "json"], standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    return rows


def spelling(rng, cards):
    cards = rng.sample(cards, len(cards))
    style = rng.choice([str, str.upper, lambda c: c[::-1], lambda c: c.replace("T", "10")])
    return rng.choice(["{}", "[{}]"]).format(
        rng.choice(["", " ", ",", "-"]).join(map(style, cards))
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_seeded_spot_in_every_spelling(seed, command, tmp_path):
    rng = random.Random(seed)
    size = [2, 2, 2, 4, 5, 6][seed % 6]
    # Low cards leave the ranges their combos.
    deck = rng.sample(CARDS[:32], 32)
    hand, board = deck[:size], deck[size:][: rng.choice([0, 0, 3, 4, 5] if size < 5 else [4, 5])]
    others = rng.choices(RANGES[size], k=rng.randint(1, 3) if size == 2 else 1)

    def typed():
        players = [spelling(rng, hand), *(rng.choice(ways) for ways in others)]
        return players, spelling(rng, board) if board else "", rng.choice([None, *NAMES[size]])

    players, shown, game = typed()
    expected = pokertables.equity(players, shown, game=game).equity

    players, shown, game = typed()
    seats = rng.sample(range(len(players)), len(players))
    held = [pokertables.parse_range(players[seat], NAMES[size][0]) for seat in seats]
    found = [sorted(pokertables.equity(held, shown).equity)]

    players, shown, game = typed()
    (tmp_path / "range.txt").write_text(players[1])
    flags = ["--board", shown] + ["--game", game] * bool(game)
    rows = command("equity", players[0], f"@{tmp_path / 'range.txt'}", *players[2:], *flags)
    assert [row["equity"] for row in rows] == pytest.approx(expected[: len(rows)], abs=1e-12)

    for name, write in [("spots.csv", "write_csv"), ("spots.xlsx", "write_excel")]:
        players, shown, game = typed()
        row = {f"Player {n}": text for n, text in enumerate(players, 1)}
        frame = pl.DataFrame(row | {"Board cards": shown, "Game type": game or "cash"})
        getattr(frame, write)(tmp_path / name)
        for priced in (
            command("equities", tmp_path / name),
            pokertables.equities(frame).to_dicts(),
        ):
            shares = [priced[0][f"equity{n}"] for n in range(1, len(players) + 1)]
            assert shares == pytest.approx(expected, abs=1e-12)
    assert found == [pytest.approx(sorted(expected), abs=1e-12)]


@pytest.mark.parametrize(("hand", "opponents"), [("AA", 2), ("72o", 6), ("AsAhKsKh", 3)])
def test_random_opponents_come_from_the_table_however_they_are_seated(hand, opponents, command):
    tabled = pokertables.hand(hand).multiway[opponents - 1]
    [top] = pokertables.top(hand, opponents=opponents)
    [by_hand] = pokertables.equity_by_hand([hand, *["any"] * opponents])
    [short] = command("equity", hand, "--opponents", opponents)
    *others, last = command("equity", *["*"] * opponents, hand)
    for row in (top._asdict(), by_hand._asdict(), short, last):
        assert (row["equity"], row["std_error"]) == pytest.approx(tabled[1:3], abs=1e-12)
    assert [row["equity"] for row in others] == pytest.approx(
        [(1 - tabled.equity) / opponents] * opponents
    )


def test_the_random_hands_win_and_tie_have_their_own_errors():
    # For a whole hand, `holdem_three_way` has them exactly, where it is built.
    players = ["7s6s", "random", "random"]
    found, dealt = (pokertables.equity(players, trials=n, seed=1) for n in (None, 2_000_000))
    assert found.method == "exact"
    for name in "win", "tie":
        errors, more = (np.array(getattr(each, f"{name}_std_error")) for each in (found, dealt))
        assert errors[0] == 0 and 0 < errors[1] == errors[2] <= 0.001
        apart = np.subtract(getattr(found, name), getattr(dealt, name))
        assert (abs(apart) < 4 * np.hypot(errors, more)).all()


def test_the_choice_knows_its_cost(tmp_path):
    spot, _ = read_spot(["QQ+", "AK"], "", "", None, None, None)
    assert choose(Task(spot, TABLES)).seconds == 0 < choose(Task(spot, tmp_path)).seconds


def test_files_may_stand_among_terms(command, tmp_path):
    (tmp_path / "a, b.txt").write_text("AA:0.5,KK")
    (tmp_path / "more.csv").write_text("hand,weight\nQQ,0.5\n")
    both = f"AA,JJ@50, @{tmp_path / 'more.csv'},TT"
    assert command("combos", both)[0]["live_weight"] == 18
    assert command("combos", f"@{tmp_path / 'a, b.txt'}")[0]["live_weight"] == 9
