"""Exact heads-up preflop Omaha, between any two ranges."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import Floats, Offer, Task, by_group, heads_up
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
# The shares of the opponent's weight at which a count drops the hands that cannot be leaders.
_STAGES = 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9
# A count in stages saves nothing if it is this short, or if it has more leaders.
_QUICK_SECONDS, _MOST_LEADERS = 2, 500
# Far more than rounding can move an equity.
_ROUNDING = 1e-9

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
    if task.leaders and task.leaders <= _MOST_LEADERS and seconds > _QUICK_SECONDS:
        count = partial(_count_leaders, task, hero, opponent, boards)
    return Offer(seconds, lambda workers: heads_up(task, *count(workers) * [[1], [1], [boards]]))


def _count_leaders(
    task: Task, hero: Range, opponent: Range, boards: int, workers: Workers
) -> Floats:
    """A `_Count` that stops for each group once it could not be a leader, even by winning every
    deal that is left. The bar is set by counting the early leaders to the end."""
    from pokertables.kernels.omaha_matchups.counts import against_range, heaviest_first

    ids, weights, dead = opponent.combo_ids, opponent.combo_weights, task.spot.dead
    ours, alike = _different_combos(hero, opponent, dead)
    sums, is_counting = np.zeros((3, len(ours))), np.ones(len(ours), bool)
    group_weights, is_left = by_group(task, np.ones(len(alike))), np.ones(len(ids), bool)

    def add(heroes: NDArray[np.bool_], theirs: NDArray[Any], own: Workers) -> None:
        if heroes.any() and len(part := ids[theirs]):
            sums[:, heroes] += against_range(OMAHA, ours[heroes], part, weights[theirs], dead, own)

    def combos_in(groups: Ids) -> NDArray[np.bool_]:
        return np.bincount(alike, np.isin(task.groups, groups)) > 0

    def shares(still_to_win: float) -> Floats:
        """`[group]`: its equity, or the opponent's for the worst, with so much more weight won."""
        wins, ties, met = by_group(task, sums.T[alike]).T
        pots, more = (wins + ties / 2) / boards, still_to_win * group_weights
        with np.errstate(invalid="ignore"):
            return np.asarray(((met - pots if task.worst else pots) + more) / (met + more))

    bar = None
    for part, own in workers.in_turn(heaviest_first(OMAHA, ids, weights, _STAGES)):
        add(is_counting, part, own)
        is_left[part] = False
        if bar is None:
            early = np.argsort(-shares(0))[: task.leaders]
            add(combos_in(early), is_left, Workers(workers.threads))
            is_counting &= ~combos_in(early)
            bar = np.nan_to_num(shares(0)[early]).min() - _ROUNDING
        is_counting &= combos_in(np.flatnonzero(shares(weights[is_left].sum()) >= bar))
    return sums[:, alike]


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
