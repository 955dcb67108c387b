"""The extra tables of hi-lo, short deck and the wider Omahas, and the questions that read them."""

import numpy as np
import pytest

import oracle
import pokertables
from pokertables.built.connection import is_built
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.kernels.whole_tables import hi_lo, sweep
from pokertables.kernels.workers import Workers
from pokertables.rules.games import OMAHA5, OMAHA5_HILO, OMAHA6
from released.checks import assert_table_as_released
from running import ALL_TESTS, TABLES, ok, reference, rows, with_omaha_hands

BUILT_HERE = [name for name in CATALOG if name.startswith(("short_deck", "omaha_hilo"))]
LONG = ["omaha5", "omaha5_hilo", "omaha6"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = with_omaha_hands(tmp_path_factory.mktemp("extras"))
    pokertables.build(BUILT_HERE, effort=0.05, tables=built)
    return built


def assert_hands_equal(table, expected, folder):
    found = pokertables.load(table, folder)
    for row in expected:
        name = oracle.hand_name(oracle.cards(row.pop("combo")))
        ours = found.filter(hand=name).row(0, named=True)
        if "equity" in row:
            assert ours["equity"] == pytest.approx(float(row.pop("equity")), abs=1e-10)
        assert {name: str(ours[name]) for name in row} == row


def test_hi_lo_equals_the_reference(folder):
    assert_hands_equal("omaha_hilo_hands", reference("omaha_hilo_vs_random"), folder)


def test_hi_lo_is_as_released(folder):
    assert_table_as_released("omaha_hilo_hands", folder)


minutes_long = pytest.mark.skipif(not ALL_TESTS, reason="set POKERTABLES_ALL_TESTS=1 to sweep it")


@pytest.mark.parametrize(
    "game",
    [
        OMAHA5,
        pytest.param(OMAHA5_HILO, marks=minutes_long),
        pytest.param(OMAHA6, marks=minutes_long),
    ],
    ids=lambda game: game.name,
)
def test_the_sweep_gives_the_reference_rows_of_a_long_table(game):
    expected = reference(f"{game.name}_vs_random")
    combos = np.array([oracle.cards(row["combo"]) for row in expected], np.uint8)
    if game.hi_lo:
        found = hi_lo.hi_lo_counts(game, combos, Workers(2))._asdict()
    else:
        wins, ties = sweep.wins_and_ties(game, combos, Workers(2)).T
        found = {"wins": wins, "ties": ties, "losses": game.deals() - wins - ties}
    for count in expected[0].keys() - {"combo", "equity", "equity_rank"}:
        assert found[count].tolist() == [int(row[count]) for row in expected], count


@pytest.mark.parametrize("game", LONG)
def test_a_long_table_equals_the_reference(game):
    if not is_built(f"{game}_hands", TABLES):
        pytest.skip(f"{game}_hands is not built: run `make tables-all`")
    assert_hands_equal(f"{game}_hands", reference(f"{game}_vs_random"), TABLES)


@pytest.mark.parametrize("game", LONG)
def test_an_unbuilt_long_table_names_its_cost(game, folder):
    combo = reference(f"{game}_vs_random")[0]["combo"]
    for ask in pokertables.hand, pokertables.top:
        with pytest.raises(pokertables.PokerTablesError, match=f"build {game}_hands`.* of CPU"):
            ask(combo, game, tables=folder)


def test_short_deck_equals_the_reference(folder):
    with pokertables.connect(folder) as database:
        for hand, opponent, *counts in map(dict.values, reference("short_deck")):
            found = database.execute(
                """SELECT wins, ties, losses FROM (
                       FROM short_deck_matchups UNION ALL BY NAME
                       SELECT *, 'random' AS opponent FROM short_deck_hands
                   ) WHERE hand = ? AND opponent = ?""",
                [hand, opponent],
            )
            assert found.fetchall() == [tuple(map(int, counts))]


def test_they_pass_verify_and_outlive_a_plain_build(folder):
    pokertables.build("flops", tables=folder)
    passed = {finding.table for finding in pokertables.verify(folder) if finding.ok}
    assert passed >= {*BUILT_HERE, "poker.duckdb"}


def test_category_ranks_follow_the_game(folder):
    def ranks(game):
        frame = pokertables.load(f"{game}_categories", folder)
        return dict(frame.select("category", "category_rank").unique().rows())

    usual, trips = ranks("short_deck"), ranks("short_deck_trips")
    assert usual["flush"] > usual["full_house"] > usual["straight"] > usual["three_of_a_kind"]
    assert trips["flush"] > trips["full_house"] > trips["three_of_a_kind"] > trips["straight"]


@pytest.mark.parametrize(("cards", "game"), [("AsAh3s2h", "plo8"), ("9s6h", "6+trips")])
def test_a_table_agrees_with_dealing(folder, cards, game):
    tabled = pokertables.equity([cards, "random"], game=game, tables=folder)
    dealt = pokertables.equity([cards, "random"], game=game, trials=400_000)
    assert (tabled.method, dealt.method) == ("exact", "simulated")
    for name in ("win", "tie", "equity", "high_win", "low_win", "low_tie", "quartered"):
        if figures := getattr(dealt, name):
            assert getattr(tabled, name) == pytest.approx(figures, abs=0.003)


@pytest.mark.parametrize(
    ("cards", "game", "opponents"), [("AsAh3s2h", "plo8", 5), ("JsTs", "6+", 2), ("9s6h", "6+", 9)]
)
def test_several_opponents_come_from_the_table_and_agree_with_dealing(
    folder, cards, game, opponents
):
    [_, _, checked] = compared = pokertables.simulate(
        cards, opponents, 200_000, tables=folder, game=game
    )
    assert max(abs(row.z) for row in compared) < 4
    [ranked] = pokertables.top(cards, game, opponents=opponents, tables=folder)
    profile = pokertables.hand(cards, game, tables=folder)
    assert ranked.equity == profile.multiway[opponents - 1].equity == checked.tabled
    assert ranked.low_win is ranked.low_tie is None


@pytest.mark.parametrize("game", ["omaha_hilo", "short_deck"])
def test_a_percentage_can_rank_by_a_full_table(folder, game):
    held = pokertables.parse_range("15%6h", game, tables=folder)
    table = pokertables.load(f"{game}_multiway", folder).filter(opponents=5)
    inside = np.isin(table["hand_id"], pokertables.hand_ids(held.cards, game))
    assert table["equity"].filter(inside).min() > table["equity"].filter(~inside).max()
    assert len(held) / held.game.combos == pytest.approx(0.15, abs=0.02)


def test_a_hi_lo_profile_shows_scoops_and_lows(folder):
    shown = ok("hand", "AsAh3s2h", "--game", "plo8", tables=folder)
    assert "72.60% against one random hand, exact (scoops 61.49%, splits 21.56%)" in shown
    assert "made 47.35%, won 44.09%, shared 2.12%; quartered 0.43%" in shown
    [best] = pokertables.top(game="o8", limit=1, tables=folder)
    assert (best.hand, best.low_win) == ("(A3)(A2)", pytest.approx(0.4409, abs=5e-5))


def test_short_deck_commands(folder):
    def asked(*arguments):
        return rows(*arguments, "--game", "6+", tables=folder)

    assert asked("top")[0]["hand"] == "AA"
    assert float(asked("hand", "JTs")[0]["equity"]) == pytest.approx(64324460 / 112971936)
    assert asked("combos", "1%")[0]["combos"] == "6"
    assert " 73.1 " in ok("chart", "--game", "6+", tables=folder)


def test_top_against_a_range_works_out_only_the_hands_asked_for(tmp_path):
    ranked = pokertables.top("AA23ds,JT98ms", "plo8", against="KKQQ", tables=tmp_path)
    assert [(row.equity_rank, row.hand) for row in ranked] == [(1, "(A3)(A2)"), (2, "(JT98)")]


def test_an_empty_folder_names_the_extra_table(tmp_path):
    with pytest.raises(pokertables.PokerTablesError, match="build short_deck_hands"):
        pokertables.hand("AKs", "6+", tables=tmp_path)
