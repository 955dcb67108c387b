import duckdb
import polars as pl
import pytest

import pokertables
from running import TABLES


def test_connections_are_read_only_and_independent(monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))
    with pokertables.connect() as first:
        pokertables.connect().close()
        assert first.execute("SELECT count(*) FROM holdem_range(?)", ["AK"]).fetchall() == [(16,)]
        with pytest.raises(duckdb.Error, match="read-only"):
            first.execute("DELETE FROM flops")


def test_load_and_scan(small):
    folder = small.rename(small.with_name("hand=1 [x]*"))
    lazy = pokertables.scan("holdem_hands", folder)
    assert lazy.filter(pl.col("equity_rank") == 1).collect()["hand"].to_list() == ["AA"]
    assert pokertables.load("holdem_hands", str(folder)).equals(lazy.collect())


def test_errors_say_what_to_do(small, tmp_path):
    with pytest.raises(pokertables.PokerTablesError, match="pokertables build omaha_hands"):
        pokertables.load("omaha_hands", small)
    with pytest.raises(pokertables.PokerTablesError, match="Did you mean flops"):
        pokertables.scan("flop", small)
    with pytest.raises(pokertables.PokerTablesError, match="make tables"):
        pokertables.connect(tmp_path / "nowhere")
    with pytest.raises(pokertables.PokerTablesError, match="Name the tables' folder"):
        pokertables.connect(small / "poker.duckdb")
