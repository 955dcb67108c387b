"""Which table names each id that another table stores."""

import re
from typing import NamedTuple

from pokertables.catalog.schema import Table

_ID = re.compile(r"((?:opponent_)?(hand|opponent|combo|flop|turn|river)\d?)_id")


class Link(NamedTuple):
    """`opponent_id` is the `hand_id` of `omaha_hands`, whose `hand` is then the `opponent`."""

    stored: str
    table: str
    kind: str
    # Whether the id is all that the table holds of it.
    is_needed: bool


def links_of(table: Table) -> list[Link]:
    columns = [column.name for column in table.columns]
    homes = {street: f"{street}s" for street in ("flop", "turn", "river")}
    if table.game:
        homes |= {"hand": f"{table.game.name}_hands", "combo": f"{table.game.dealt_as}_combos"}
    links = []
    for found in filter(None, map(_ID.fullmatch, columns)):
        stored, kind = found[1], found[2].replace("opponent", "hand")
        if homes.get(kind, table.name) != table.name:
            links.append(Link(stored, homes[kind], kind, stored not in columns))
    return links
