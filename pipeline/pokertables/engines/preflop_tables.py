"""What the built tables say of a spot with no board and no dead cards. Each gives None if the
tables that it needs are not built."""

import numpy as np
from numpy.typing import NDArray

from pokertables.built.connection import is_built
from pokertables.built.database import Database
from pokertables.catalog.tables import TABLES
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.combos import suit_classes
from pokertables.rules.games import GAMES
from pokertables.rules.spot import Spot
from pokertables.store.folder import Folder

Floats = NDArray[np.float64]
# Each seat's figures against one random hand, in the order of `pot.FIGURES`. In hi-lo, `high` is
# the same hand in the game with no low.
_HEADS_UP = (
    ("h.win", "h.tie", "h.equity"),
    ("h.losses / h.deals", "h.tie", "1 - h.equity"),
)
_HALVES = (
    ("high.win", "high.tie", "low_wins / h.deals", "low_ties / h.deals", "quarters / h.deals"),
    (
        "high.losses / h.deals",
        "high.tie",
        "low_losses / h.deals",
        "low_ties / h.deals",
        "three_quarters / h.deals",
    ),
)


def against_one_random_hand(spot: Spot, tables: Folder) -> Floats | None:
    """`[first player's combo, seat, figure]`, as chances."""
    game, seats = spot.game, [list(seat) for seat in _HEADS_UP]
    needs, source = [f"{game.name}_hands"], f"{game.name}_hands h"
    if game.hi_lo:
        needs.append(f"{GAMES[game.dealt_as].name}_hands")
        source += f" JOIN {needs[1]} high USING (hand_id)"
        seats = [[*seat, *halves] for seat, halves in zip(_HEADS_UP, _HALVES, strict=True)]
    if not (len(spot.players) == 2 and _faces_random_hands(spot) and _applies(spot, needs, tables)):
        return None
    by_combo = _by_combo(spot, [*seats[0], *seats[1]], source, tables)
    return by_combo.reshape(len(by_combo), 2, -1)


def against_several_random_hands(spot: Spot, tables: Folder) -> Floats | None:
    """`[first player's combo, column]`: that player's `win`, `tie`, `equity` and `std_error`."""
    table, opponents = f"{spot.game.name}_multiway", len(spot.players) - 1
    if not (
        1 < opponents <= max_opponents(spot.game)
        and _faces_random_hands(spot)
        and _applies(spot, [table], tables)
    ):
        return None
    source = f"(FROM {table} WHERE opponents = {opponents})"
    return _by_combo(spot, ["win", "tie", "equity", "std_error"], source, tables)


def against_a_range(spot: Spot, tables: Folder) -> tuple[Floats, Floats, Floats] | None:
    """Wins, ties and deals for each of the first player's combos, by the opponent's weights."""
    table = f"{spot.game.name}_combo_matchups"
    if len(spot.players) != 2 or not _applies(spot, [table], tables):
        return None
    hero, opponent = spot.players
    rows = Database.open(tables).relation(
        f"""SELECT combo_id, fsum(weight * wins), fsum(weight * ties),
                fsum(weight * (wins + ties + losses))
            FROM {table} SEMI JOIN (SELECT unnest($heroes) AS combo_id) USING (combo_id)
            JOIN (SELECT unnest($ids) AS opponent_combo_id, unnest($weights) AS weight)
                USING (opponent_combo_id)
            GROUP BY combo_id""",
        heroes=hero.combo_ids.tolist(),
        ids=opponent.combo_ids.tolist(),
        weights=opponent.weights.tolist(),
    )
    found, counts = np.array(rows.fetchall()).reshape(-1, 4), np.zeros((spot.game.combos, 3))
    counts[found[:, 0].astype(int)] = found[:, 1:]
    wins, ties, deals = counts[hero.combo_ids].T
    return wins, ties, deals


def _faces_random_hands(spot: Spot) -> bool:
    return all(spot.is_random(seat) for seat in range(1, len(spot.players)))


def _applies(spot: Spot, needs: list[str], tables: Folder) -> bool:
    if spot.board or spot.dead or spot.contenders < len(spot.players):
        return False
    return all(name in TABLES and is_built(name, tables) for name in needs)


def _by_combo(spot: Spot, columns: list[str], source: str, tables: Folder) -> Floats:
    named = ", ".join(f"{column} AS c{place}" for place, column in enumerate(columns))
    rows = Database.open(tables).relation(f"SELECT {named} FROM {source} ORDER BY hand_id")
    hand_of_combo, _ = suit_classes(spot.game.deck, spot.game.hole_cards)
    by_hand: Floats = np.column_stack(list(rows.fetchnumpy().values()))
    return by_hand[hand_of_combo[spot.players[0].combo_ids]]
