"""Queries and commands, on the built tables."""

from duckdb import DuckDBPyConnection

import pokertables
from measure import command, median_seconds, process, report


def _seconds(database: DuckDBPyConnection, sql: str, *parameters: str, runs: int) -> float:
    return median_seconds(lambda: database.execute(sql, parameters).fetchall(), runs=runs)[0]


def range_equity() -> None:
    """range_equity on two 20% ranges, once connected"""
    seconds = _seconds(pokertables.connect(), "FROM range_equity(?, ?)", "20%", "20%", runs=21)
    report("median of 21", f"{1000 * seconds:.0f} ms", "100 ms")


def omaha_ranges() -> None:
    """omaha_range on pasted lists"""
    database = pokertables.connect()
    for table, column, count, target in [
        ("omaha_hands", "hand", 2_000, "about 1 s"),
        ("omaha_hands", "hand", 16_000, "linear"),
        ("omaha_combos", "combo", 2_000, ""),
        ("omaha_combos", "combo", 270_725, "linear"),
    ]:
        terms = database.sql(f"SELECT {column} FROM {table} ORDER BY hash({column}) LIMIT {count}")
        text = ",".join(term for (term,) in terms.fetchall())
        seconds = _seconds(database, "SELECT count(*) FROM omaha_range(?)", text, runs=3)
        report(f"{count:,} {column}s", f"{seconds:.2f} s", target)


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


BENCHMARKS = (startup, range_equity, omaha_ranges, naming)
