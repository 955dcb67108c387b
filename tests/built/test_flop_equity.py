"""`holdem_flop_equity`, its macros and its named queries."""

import random
from itertools import combinations, permutations

import duckdb
import numpy as np
import polars as pl
import pytest

import oracle
import pokertables
from running import TABLES, reference

RENAMINGS = list(permutations(range(4)))
FLOPS = list(combinations(range(51, -1, -1), 3))


def renamed(cards, suits):
    return sorted((card - card % 4 + suits[card % 4] for card in cards), reverse=True)


def test_rows_equal_the_reference(ask):
    expected = reference("holdem_flop_equity")
    header = list(expected[0])
    assert len(expected) == 8
    for flop, combo, *figures in map(dict.values, expected):
        [found] = ask(
            f"""SELECT {", ".join(header[2:])} FROM holdem_flop_equity
                WHERE flop = distinct_flop($1) AND combo = combo_on_flop($2, $1)""",
            flop,
            combo,
        )
        assert found == pytest.approx([float(figure) for figure in figures], abs=1e-11, rel=0)


def test_every_flop_finds_its_row(db):
    real = pl.DataFrame({"board": [oracle.spelled(flop[::-1]) for flop in FLOPS]})  # noqa: F841
    found = db.sql("SELECT distinct_flop(board) AS flop, count(*) FROM real GROUP BY 1").fetchall()
    assert dict(found) == dict(db.sql("SELECT flop, combos FROM flops").fetchall())


def test_cards_and_flop_are_renamed_together(ask):
    chance = random.Random(0)
    # A narrow deck pairs the flop often, which is where suits tie.
    deals = [chance.sample(deck, 5) for deck in [range(52), range(36, 52)] * 300]
    texts = [[oracle.spelled(deal[:2]), oracle.spelled(deal[2:])] for deal in deals]
    found = ask(
        """SELECT combo_on_flop(deal[1], deal[2]), distinct_flop(deal[2])
           FROM (SELECT unnest(?) AS deal)""",
        texts,
    )
    for deal, (combo, flop) in zip(deals, found, strict=True):
        spellings = [(renamed(deal[:2], suits), renamed(deal[2:], suits)) for suits in RENAMINGS]
        assert (oracle.cards(combo), oracle.cards(flop)) in spellings


def test_a_row_finds_itself(value):
    assert value(
        """SELECT bool_and(combo_on_flop(combo, flop) = combo AND distinct_flop(flop) = flop)
           FROM holdem_flop_equity WHERE (flop_id + combo_id) % 101 = 0"""
    )


def test_a_callers_names_are_not_captured(ask):
    assert ask(
        """SELECT combo_on_flop(board, cards), distinct_flop(cards), try_distinct_flop(text)
           FROM (SELECT 'a♥ 10♣' AS board, '[2c, 7d, Kh]' AS cards, 'Kh' AS text)"""
    ) == [("AsTd", "Ks7h2d", None)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("distinct_flop('Ks7h')", "'Ks7h' is not a flop"),
        ("distinct_flop('Ks7h2d3c')", "is not a flop"),
        ("distinct_flop('K72r')", "'K72r' is not a flop"),
        ("distinct_flop('')", "is not a flop"),
        ("distinct_flop('Ks7hKs')", "holds Ks twice"),
        ("combo_on_flop('AsKs', 'Ks7h2d')", "both hold Ks"),
        ("combo_on_flop('AKs', 'Ks7h2d')", "'AKs' is not one Hold'em combo"),
        ("combo_on_flop('AsAhAd', 'Ks7h2d')", "is not one Hold'em combo"),
        ("combo_on_flop('AsAs', 'Ks7h2d')", "holds As twice"),
        ("combo_on_flop('Ks7h2d', 'AsAh')", "'AsAh' is not a flop"),
    ],
)
def test_bad_cards_are_refused(value, call, message):
    with pytest.raises(duckdb.Error, match=message):
        value(f"SELECT {call}")
    assert value(f"SELECT try_{call}") is None


def test_null_gives_null(ask):
    assert ask(
        "SELECT distinct_flop(NULL), combo_on_flop(NULL, 'Ks7h2d'), combo_on_flop('AsAh', NULL)"
    ) == [(None, None, None)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("range_on_flop('AK', 'Ks7h')", "is not a flop"),
        ("range_on_flop('AKz', 'Ks7h2d')", "AKz"),
        ("range_on_flop('AsKs', '2d Ks 7h')", "'AsKs' has no combo left on the flop Ks7h2d"),
        ("range_by_flop('AKz')", "AKz"),
        ("range_by_flop('AK:0')", "holds no combos"),
    ],
)
def test_table_macros_refuse_even_when_counted(value, call, message):
    with pytest.raises(duckdb.Error, match=message):
        value(f"SELECT count(*) FROM {call}")


def test_a_range_on_a_flop_keeps_the_suits_given(ask):
    found = ask(
        "SELECT combo, weight, category, wins FROM range_on_flop(?, ?)", "QTs:0.5", "Jc9c4d"
    )
    rows = {combo: rest for combo, *rest in found}
    assert rows["QcTc"] == [0.5, "high_card", 774_352]
    assert rows["QsTs"] == rows["QhTh"] != rows["QdTd"] and len(rows) == 4
    assert len(ask("FROM range_on_flop('JJ', 'Jc9c4d')")) == 3


@pytest.fixture(scope="module")
def on_real_flops(db):
    """The equity of cards on each of `FLOPS`, or NaN, by trying every renaming of suits."""
    flop_id = dict(db.sql("SELECT card_mask, flop_id FROM flops").fetchall())
    combo_id = dict(db.sql("SELECT card_mask, combo_id FROM holdem_combos").fetchall())
    rows = db.sql("SELECT flop_id, combo_id, equity FROM holdem_flop_equity").fetchnumpy()
    equity = np.full((len(flop_id), len(combo_id)), np.nan)
    equity[rows["flop_id"], rows["combo_id"]] = rows["equity"]
    cards = np.array(FLOPS)
    masks = (1 << cards - cards % 4 + np.array(RENAMINGS)[:, cards % 4]).sum(axis=2)
    renaming, flops = masks.argmax(axis=0), [flop_id[mask] for mask in masks.max(axis=0)]

    def of(combo):
        combos = np.array([combo_id[oracle.mask(renamed(combo, suits))] for suits in RENAMINGS])
        return equity[flops, combos[renaming]]

    return of


@pytest.mark.parametrize(
    ("text", "rows"),
    [("QQ+,AKs:0.5", 1755), ("AhKh", 4494), ("AA,7h6h:0.25,Td9c", None), ("AsKs,AhKh:0.5", None)],
)
def test_a_range_by_flop_equals_every_real_flop(ask, on_real_flops, text, rows):
    held = ask("SELECT combo, weight FROM holdem_range(?)", text)
    equity = np.array([on_real_flops(oracle.cards(combo)) for combo, _ in held])
    weights = np.array([[weight] for _, weight in held]) * ~np.isnan(equity)
    chances = weights.sum(axis=0) / weights.sum()
    expected = {
        oracle.spelled(flop): (chance, won / weights.sum() / chance)
        for flop, chance, won in zip(
            FLOPS, chances, np.nansum(weights * equity, axis=0), strict=True
        )
        if chance
    }
    found = ask("SELECT flop, flops, probability, equity FROM range_by_flop(?)", text)
    assert rows in (None, len(found))
    assert np.allclose(
        [(probability / flops, equity) for _, flops, probability, equity in found],
        [expected[flop] for flop, *_ in found],
        rtol=1e-12,
        atol=0,
    )
    # The flops that each row stands for are all the others.
    stood_for = np.repeat([row[3] for row in found], [row[1] for row in found])
    assert np.allclose(np.sort(stood_for), sorted(row[1] for row in expected.values()), rtol=1e-12)


def test_the_best_and_worst_flops_name_the_ranges_suits():
    best = pokertables.query("holdem_best_flops", range="AdKd", tables=TABLES).to_frame()
    assert best.row(0)[:2] == ("QdJdTd", 1) and best["equity"][0] == 1
    worst = pokertables.query("holdem_worst_flops", range="AdKd", tables=TABLES).to_frame()
    assert worst["equity"].is_sorted() and "d" not in worst["flop"][0]


@pytest.mark.parametrize("text", ["AA", "7h6h"])
def test_textures_add_up_to_the_equity_before_the_flop(value, text):
    found = pokertables.query("holdem_equity_by_texture", range=text, tables=TABLES).to_frame()
    preflop = value("SELECT equity FROM holdem_hands WHERE hand = holdem_hand(?)", text)
    assert found["probability"].dot(found["equity"]) == pytest.approx(preflop, abs=1e-12)
    # With AA held, 48 of the 19,600 flops are trips; with 76, 44 + 2.
    trips = found.filter(pairing="trips")["probability"].item()
    assert trips == pytest.approx((48 if text == "AA" else 46) / 19_600)
