"""`holdem_three_way` as arrays, which are kept until the folder's tables change."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pokertables.built.figures import build_stamp
from pokertables.rules.finishing_orders import PLACES
from pokertables.rules.games import HOLDEM
from pokertables.solving.three_hands import ThreeHands
from pokertables.store.folder import Folder, tables_folder

if TYPE_CHECKING:
    from pokertables.solving.folded_cards import ThirdHands

THREE_WAY = "holdem_three_way"
_IDS = ("hand1_id", "hand2_id", "hand3_id")


def stored_three_way(hands: tuple[int, ...], tables: Folder) -> ThreeHands | None:
    """Among these rising `hand_id`s, which it numbers from 0. None if the table is not built."""
    found: ThreeHands | None = _stored(ThreeHands, hands, tables)
    return found


def stored_third_hands(tables: Folder) -> "ThirdHands | None":
    from pokertables.solving.folded_cards import ThirdHands

    found: ThirdHands | None = _stored(ThirdHands, tuple(range(HOLDEM.hands)), tables)
    return found


def _stored(kind: type, hands: tuple[int, ...], tables: Folder) -> Any:
    folder = tables_folder(tables)
    return _read(kind, hands, folder, stamp) if (stamp := build_stamp(folder)) else None


# With every hand, one takes up to 150 MB.
@lru_cache(4)
def _read(kind: type, hands: tuple[int, ...], folder: Path, _stamp: tuple[int, ...]) -> Any:
    from pokertables.built.database import Database, explained

    database = Database.open(folder)
    if THREE_WAY not in database.built_tables():
        return None
    among = " AND ".join(f"{name} IN ({', '.join(map(str, hands))})" for name in _IDS)
    with explained():
        sql = f"SELECT {', '.join(_IDS + PLACES)} FROM {THREE_WAY} WHERE {among}"
        columns = database.relation(sql).fetchnumpy()
    number = np.cumsum(np.bincount(hands)) - 1
    triples = [number[columns[name]] for name in _IDS]
    return kind(len(hands), triples, [np.asarray(columns[name]) for name in PLACES])
