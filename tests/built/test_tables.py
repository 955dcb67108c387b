"""The table contract: names, numbering, structure, descriptions and integer invariants."""

import json
import random
from collections import Counter
from itertools import combinations, permutations
from math import comb

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import oracle
import pokertables
from pokertables.catalog.dictionary import dictionary
from pokertables.catalog.tables import TABLES as CATALOG
from running import ROOT, TABLES, run

DEFAULT = [name for name, table in CATALOG.items() if not table.storage.extra]

GAMES = pytest.mark.parametrize(("game", "hole"), [("holdem", 2), ("omaha", 4)])


@GAMES
def test_every_combo_is_numbered_spelled_and_named_by_the_rule(ask, game, hole):
    combos = sorted(combinations(range(51, -1, -1), hole))
    hand_ids, expected = {}, []
    for combo_id, combo in enumerate(combos):
        name = oracle.hand_name(combo)
        hand_id = hand_ids.setdefault(name, len(hand_ids))
        expected.append((combo_id, oracle.spelled(combo), oracle.mask(combo), hand_id, name))
    assert ask(f"SELECT combo_id, combo, card_mask, hand_id, hand FROM {game}_combos") == expected


@GAMES
def test_a_hand_is_the_suit_relabellings_of_any_of_its_combos(ask, game, hole):
    hand_of = dict(ask(f"SELECT card_mask, hand FROM {game}_combos"))
    sizes, rng = Counter(hand_of.values()), random.Random(hole)
    for _ in range(500):
        combo = rng.sample(range(52), hole)
        relabelled = {
            oracle.mask(card - card % 4 + suits[card % 4] for card in combo)
            for suits in permutations(range(4))
        }
        [hand] = {hand_of[mask] for mask in relabelled}
        assert sizes[hand] == len(relabelled)


@pytest.mark.parametrize(
    "row",
    [
        ("(AK)(AK)", "AAKKds", "double_suited", "two_pair", 0, 4, 2, False),
        ("A(KQ)K", "AKKQss", "single_suited", "one_pair", 0, 4, 0, False),
        ("(AKQ)J", "AKQJts", "three_suited", "unpaired", 0, 4, 1, True),
        ("(A432)", "A432ms", "monotone", "unpaired", 0, 1, 1, True),
        ("(J9)(85)", "J985ds", "double_suited", "unpaired", 3, 1, 0, False),
        ("7222", "7222r", "rainbow", "trips", 4, 0, 0, False),
        ("TTTT", "TTTTr", "rainbow", "quads", 0, 4, 0, False),
    ],
)
def test_omaha_structure(ask, row):
    columns = "hand, label, suit_shape, pairing, gaps, broadway_cards, suited_aces, rundown"
    assert ask(f"SELECT {columns} FROM omaha_hands WHERE hand = ?", row[0]) == [row]


@GAMES
def test_counts_balance(ask, game, hole):
    hands = ask(f"SELECT combos, wins, ties, losses FROM {game}_hands")
    assert sum(n * wins for n, wins, _, _ in hands) == sum(n * lost for n, _, _, lost in hands)
    assert {sum(row[1:]) for row in hands} == {comb(52 - hole, 5) * comb(47 - hole, hole)}
    boards = ask(f"SELECT street, sum(boards) FROM {game}_categories GROUP BY hand, street")
    streets = {"flop": 3, "turn": 4, "river": 5}
    assert set(boards) == {(street, comb(52 - hole, n)) for street, n in streets.items()}


def test_matchups_mirror_and_add_up_to_a_random_hand(ask, value):
    assert (
        value(
            """SELECT count(*) FROM holdem_combo_matchups a JOIN holdem_combo_matchups b
               ON a.combo = b.opponent_combo AND b.combo = a.opponent_combo
               WHERE a.wins = b.losses AND a.ties = b.ties"""
        )
        == 1326 * 1225
    )
    expected = set(ask("SELECT hand, combos * wins, combos * ties FROM holdem_hands"))
    for pairs in ("holdem_matchups", "holdem_combo_matchups JOIN holdem_combos USING (combo)"):
        assert set(ask(f"SELECT hand, sum(wins), sum(ties) FROM {pairs} GROUP BY hand")) == expected


def test_verify_passes_on_every_file():
    passed = {line.split()[1] for line in run("verify").stdout.splitlines() if line[:3] == "ok "}
    assert passed >= {*DEFAULT, "poker.duckdb", "explorer.html"}


def test_the_dictionary_is_up_to_date():
    written = (ROOT / "tables" / "README.md").read_text(encoding="utf-8")
    assert written == dictionary() + "\n", "Run `make dictionary`."


@pytest.mark.parametrize("name", DEFAULT)
def test_descriptions_reach_parquet_and_the_database(ask, name):
    declared = {column.name: column.description for column in CATALOG[name].columns}
    schema = pq.read_schema(TABLES / f"{name}.parquet")
    assert {field.name: field.metadata[b"description"].decode() for field in schema} == declared
    assert json.loads(schema.metadata[b"pokertables.columns"]) == declared
    comments = ask("SELECT column_name, comment FROM duckdb_columns() WHERE table_name = ?", name)
    assert dict(comments) == declared


@pytest.mark.parametrize("name", DEFAULT)
def test_other_tools_load_the_same_types_and_values(db, name):
    path = TABLES / f"{name}.parquet"
    types = {"BIGINT": pl.Int64, "DOUBLE": pl.Float64, "VARCHAR": pl.String, "BOOLEAN": pl.Boolean}
    schema = {column.name: types[column.type] for column in CATALOG[name].columns}
    expected = pl.read_parquet(path)
    for loaded in (
        pl.from_arrow(pq.read_table(path)),
        pl.from_pandas(pd.read_parquet(path)),
        duckdb.read_parquet(str(path)).pl(),
        db.table(name).pl(),
        pokertables.load(name, TABLES),
    ):
        assert loaded.schema == schema
        assert loaded.equals(expected)
    assert len(expected) == CATALOG[name].rows


def test_hands_that_look_like_numbers_stay_text():
    assert "22" in pd.read_parquet(TABLES / "holdem_hands.parquet")["hand"].tolist()
    assert "2222" in pd.read_parquet(TABLES / "omaha_hands.parquet")["hand"].tolist()


def test_the_database_stands_alone_in_the_format_of_duckdb_1(small, tmp_path):
    moved = (small / "poker.duckdb").rename(tmp_path / "moved.duckdb")
    small.rename(tmp_path / "gone")
    with duckdb.connect(moved, read_only=True) as stock:
        assert stock.sql("SELECT count(*) FROM holdem_range('QQ+')").fetchall() == [(18,)]
        [(tags,)] = stock.sql("SELECT tags FROM duckdb_databases() WHERE path NOTNULL").fetchall()
    assert tags["storage_version"].startswith("v1.4")
