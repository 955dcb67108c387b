"""The extra tables of hi-lo, short deck and five-card Omaha, and the questions that read them."""

import numpy as np
import pytest

import oracle
import pokertables
from pokertables.built.connection import is_built
from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.kernels.whole_tables import sweep
from pokertables.kernels.workers import Workers
from pokertables.rules.games import OMAHA5
from released.checks import assert_table_as_released
from running import TABLES, ok, reference, rows, with_omaha_hands

BUILT_HERE = [name for name in CATALOG if name.startswith(("short_deck", "omaha_hilo"))]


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


def test_five_card_omaha_equals_the_reference():
    rows = reference("omaha5_vs_random")
    combos = np.array([oracle.cards(row["combo"]) for row in rows], np.uint8)
    found = sweep.wins_and_ties(OMAHA5, combos, Workers(2))
    assert found.tolist() == [[int(row["wins"]), int(row["ties"])] for row in rows]


@pytest.mark.parametrize("game", ["omaha5", "omaha5_hilo", "omaha6"])
def test_a_long_table_names_its_cost_or_equals_the_reference(game):
    """Unbuilt, their kernel is tested above and in test_sweep.py."""
    expected = reference(f"{game}_vs_random")
    if is_built(f"{game}_hands", TABLES):
        assert_hands_equal(f"{game}_hands", expected, TABLES)
        return
    for ask in pokertables.hand, pokertables.top:
        with pytest.raises(pokertables.PokerTablesError, match=f"build {game}_hands`.* of CPU"):
            ask(expected[0]["combo"], game, tables=TABLES)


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
