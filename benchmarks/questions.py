"""Queries and commands, on the built tables."""

from duckdb import DuckDBPyConnection

import pokertables
from measure import command, median_seconds, process, report
from pokertables.built.connection import is_built


def _seconds(database: DuckDBPyConnection, sql: str, *parameters: str, runs: int) -> float:
    return median_seconds(lambda: database.execute(sql, parameters).fetchall(), runs=runs)[0]


def range_equity() -> None:
    """range_equity on two 20% ranges, once connected"""
    seconds = _seconds(pokertables.connect(), "FROM range_equity(?, ?)", "20%", "20%", runs=21)
    report("median of 21", f"{1000 * seconds:.0f} ms", "100 ms")


def flop_macros() -> None:
    """A range on one flop, and on every flop, once connected"""
    database = pokertables.connect()
    for call in ("range_on_flop('15%', 'Ks7h2d')", "range_by_flop('15%')"):
        report(call, f"{1000 * _seconds(database, f'FROM {call}', runs=5):.0f} ms")


def matchup_macros() -> None:
    """omaha_matchups in SQL, once connected"""
    if not is_built("omaha_matchups"):
        report("times", "not measured: run `make tables-all`")
        return
    database = pokertables.connect()
    for call in ("omaha_opponents('(JT)(98)')", "omaha_range_equity('10%', 'AA')"):
        report(call, f"{1000 * _seconds(database, f'FROM {call}', runs=5):.0f} ms")


def naming() -> None:
    """Naming a million typed hands"""
    database = pokertables.connect()
    for game in ("holdem", "omaha"):
        database.execute(
            f"""CREATE OR REPLACE TEMP TABLE typed AS
                SELECT lower(combo[3:] || ' ' || card1) AS text
                FROM range(1000) AS copies(n), {game}_combos LIMIT 1000000"""
        )
        seconds = _seconds(database, f"SELECT count(DISTINCT {game}_hand(text)) FROM typed", runs=3)
        report(f"{game}_hand", f"{seconds:.1f} s", "10 s")


def startup() -> None:
    """`pokertables hand`, as a whole process"""
    bare, hand = median_seconds(
        lambda: process("-c", "import duckdb"), lambda: command("hand", "A♠ K♠ Q♥ J♥"), runs=11
    )
    report("import duckdb, hand", f"{1000 * bare:.0f} ms, {1000 * hand:.0f} ms")
    report("slower by", f"{hand / bare:.1f}x", "at most 5x")


BENCHMARKS = (startup, range_equity, flop_macros, matchup_macros, naming)
