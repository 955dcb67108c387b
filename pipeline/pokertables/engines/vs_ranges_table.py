"""A wide Omaha range against one of the standard ranges, before the flop: from their table."""

from pokertables.built.figures import stored_figures
from pokertables.engines.task import Offer, Task, heads_up
from pokertables.ranges.range import Range
from pokertables.rules.games import OMAHA
from pokertables.store.folder import tables_folder
from pokertables.store.manifest import read_manifest

_TABLE = "omaha_vs_ranges"
# Fewer are counted sooner than a range can be told to be a standard one.
_FEWEST_COMBOS = 2000


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, (hero, opponent, *others) = task.spot, task.spot.players
    if spot.game != OMAHA or others or not spot.is_plain_preflop or spot.is_random(1):
        return None
    if (
        len(hero.masks) < _FEWEST_COMBOS
        or _TABLE not in read_manifest(tables_folder(task.tables)).tables
    ):
        return None
    from pokertables.built.rankings import standard_name

    name = standard_name(Range(OMAHA, opponent.combo_ids, opponent.weights), task.tables)
    sql = f"SELECT wins, ties, deals FROM {_TABLE} WHERE opponent = '{name}' ORDER BY hand_id"
    if name is None or (by_hand := stored_figures(sql, [_TABLE], task.tables)) is None:
        return None
    return Offer(0, lambda _: heads_up(task, *by_hand[spot.first_players_hands].T))
