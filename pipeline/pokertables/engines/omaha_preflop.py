"""Exact heads-up preflop Omaha, between any two ranges."""

from collections.abc import Callable
from itertools import combinations
from math import comb
from pathlib import Path

import numpy as np

from pokertables.engines.task import Floats, Offer, Task, heads_up
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Ids
from pokertables.ranges.range import Range
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, SUITS
from pokertables.rules.combos import card_masks, suit_classes
from pokertables.rules.games import OMAHA
from pokertables.store.folder import Folder, tables_folder
from pokertables.store.manifest import PartEntry, read_manifest
from pokertables.store.tables import refuse_changed_part

_TABLE = "omaha_matchups"
# A fixed estimate for one hand's rows.
_SECONDS_TO_READ = 1.3e-3
# A part is read in groups of about this many hands' rows.
_HANDS_IN_GROUP = 30
# Fewer are counted sooner than the suits can be compared.
_FEW_COMBOS = 25

# `[3, hero's combo]`: wins, ties and opposing combos, each by the opponent's weights.
_Count = Callable[[Workers], Floats]


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if spot.game != OMAHA or len(spot.players) != 2 or spot.board or spot.is_known:
        return None
    task = task.listed()
    hero, opponent = (Range(OMAHA, p.combo_ids, p.weights) for p in task.spot.players)
    seconds, count = plan(hero, opponent, spot.dead, task.tables)
    boards = comb(spot.unseen.bit_count() - 2 * OMAHA.hole_cards, BOARD_CARDS)
    return Offer(seconds, lambda workers: heads_up(task, *count(workers) * [[1], [1], [boards]]))


def plan(hero: Range, opponent: Range, dead: int, tables: Folder) -> tuple[float, _Count]:
    """Counting or reading, whichever is quicker, and its seconds. No combo holds a `dead` card."""
    from pokertables.kernels.omaha_matchups.counts import against_range, seconds_to_count

    ours, alike = _different_combos(hero, opponent, dead)
    seconds = seconds_to_count(OMAHA, ours, opponent.combo_ids)
    hand_ids = suit_classes(OMAHA.deck, OMAHA.hole_cards)[0][ours]
    to_read = len(np.unique(hand_ids // _HANDS_IN_GROUP)) * _HANDS_IN_GROUP * _SECONDS_TO_READ
    weights = weights_by_hand(opponent) if to_read < seconds and not dead else None
    if weights is None or not (parts := _parts_holding(hand_ids, tables)):
        sides = ours, opponent.combo_ids, opponent.combo_weights
        return seconds, lambda workers: against_range(OMAHA, *sides, dead, workers)[:, alike]

    def read(workers: Workers) -> Floats:
        totals = workers.map(
            lambda path: _read_part(path, parts[path], hand_ids, weights),
            list(parts),
            cost=lambda path: parts[path].bytes,
        )
        return np.asarray(sum(totals))[:, hand_ids[alike]]

    return to_read, read


def _different_combos(hero: Range, opponent: Range, dead: int) -> tuple[Ids, Ids]:
    """The hero's combos that the opponent and the dead cards tell apart, and which each combo is.

    Two suits are alike if exchanging them changes neither. Sorting those gives a combo one name.
    """
    if len(hero) < _FEW_COMBOS:
        return hero.combo_ids, np.arange(len(hero))
    masks = card_masks(OMAHA.deck, OMAHA.hole_cards)
    theirs, names = masks[opponent.combo_ids], masks[hero.combo_ids]
    for low, high in combinations(range(len(SUITS)), 2):
        if _exchanged(np.array(dead), low, high) != dead:
            continue
        order = np.argsort(exchanged := _exchanged(theirs, low, high))
        if np.array_equal(exchanged[order], theirs) and np.array_equal(
            opponent.combo_weights[order], opponent.combo_weights
        ):
            names = np.minimum(names, _exchanged(names, low, high))
    _, first, alike = np.unique(names, return_index=True, return_inverse=True)
    return hero.combo_ids[first], alike


def _exchanged(masks: Ids, low: int, high: int) -> Ids:
    differ = (masks >> low ^ masks >> high) & int("1" * RANK_COUNT, 16)
    return masks ^ differ << low ^ differ << high


def _parts_holding(hand_ids: Ids, tables: Folder) -> dict[Path, PartEntry]:
    """None of them, unless all are there."""
    folder = tables_folder(tables)
    entry = read_manifest(folder).tables.get(_TABLE)
    parts = {
        folder / _TABLE / file: part
        for file, part in (entry.parts if entry else {}).items()
        if _any_between(hand_ids, part.keys[0][0], part.keys[-1][0])
    }
    return parts if all(path.is_file() for path in parts) else {}


def _read_part(path: Path, entry: PartEntry, hand_ids: Ids, weights: Floats) -> Floats:
    """`[3, hand_id]`, for these hands at least."""
    import pyarrow.parquet as pq

    refuse_changed_part(path, entry)
    totals = np.zeros((3, len(weights)))
    with path.open("rb") as file:
        part = pq.ParquetFile(file)
        for group in range(part.num_row_groups):
            held = part.metadata.row_group(group).column(0).statistics
            if _any_between(hand_ids, held.min, held.max):
                rows = part.read_row_group(group, use_threads=False)
                hands, weight = rows["hand_id"].to_numpy(), weights[rows["opponent_id"].to_numpy()]
                starts = np.searchsorted(hands, np.arange(held.min, held.max + 1))
                for total, name in zip(totals, ("wins", "ties", "opponent_combos"), strict=True):
                    total[hands[starts]] += np.add.reduceat(weight * rows[name].to_numpy(), starts)
    return totals


def _any_between(hand_ids: Ids, first: int, last: int) -> bool:
    return bool(((first <= hand_ids) & (hand_ids <= last)).any())
