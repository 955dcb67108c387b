"""Queries and commands, on the built tables."""

from functools import partial

import pokertables
from measure import command, median_seconds, process, report


def range_equity() -> None:
    """range_equity on two 20% ranges, once connected"""
    database = pokertables.connect()
    [seconds] = median_seconds(
        lambda: database.execute("FROM range_equity(?, ?)", ["20%", "20%"]).fetchall(), runs=21
    )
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
        sql = "SELECT count(*) FROM omaha_range(?)"
        [seconds] = median_seconds(partial(database.execute, sql, [text]), runs=3)
        report(f"{count:,} {column}s", f"{seconds:.2f} s", target)


def naming() -> None:
    """Naming a million typed hands"""
    database = pokertables.connect()
    for game in ("holdem", "omaha"):
        database.execute(
            f"""CREATE OR REPLACE TEMP TABLE typed AS SELECT lower(combo[3:] || ' ' || card1) AS text
                FROM range(1000) AS copies(n), {game}_combos LIMIT 1000000"""
        )
        sql = f"SELECT count(DISTINCT {game}_hand(text)) FROM typed"
        [seconds] = median_seconds(partial(database.execute, sql), runs=3)
        report(f"{game}_hand", f"{seconds:.1f} s", "10 s")


def startup() -> None:
    """`pokertables hand`, as a whole process"""
    bare, hand = median_seconds(
        lambda: process("-c", "import duckdb"), lambda: command("hand", "A♠ K♠ Q♥ J♥"), runs=11
    )
    report("import duckdb, hand", f"{1000 * bare:.0f} ms, {1000 * hand:.0f} ms")
    report("slower by", f"{hand / bare:.1f}x", "at most 5x")
