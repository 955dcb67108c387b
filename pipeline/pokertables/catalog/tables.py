"""Every table, in build order: inputs before their users, exact tables before simulated ones."""

from difflib import get_close_matches

from pokertables.catalog import (
    categories,
    combos,
    flops,
    hands,
    matchups,
    multiway,
    omaha_matchups,
    showdowns,
    streets,
    tournaments,
    winning_hands,
)
from pokertables.catalog.schema import Table
from pokertables.errors import PokerTablesError

_FAMILIES = (
    combos,
    hands,
    categories,
    showdowns,
    matchups,
    flops,
    multiway,
    winning_hands,
    omaha_matchups,
    tournaments,
    streets,
)
# The sort is stable, and puts the extra tables last.
TABLES: dict[str, Table] = {
    table.name: table
    for table in sorted(
        (table for family in _FAMILIES for table in family.TABLES),
        key=lambda table: table.storage.extra,
    )
}


def find_table(name: str) -> Table:
    spelled = name.strip().lower().removesuffix(".parquet").replace("-", "_")
    if spelled in TABLES:
        return TABLES[spelled]
    close = get_close_matches(spelled, TABLES, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise PokerTablesError(f"There is no table '{name}'.{hint} `pokertables tables` lists them.")
