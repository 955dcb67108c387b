"""Exact heads-up preflop Omaha, between any two ranges."""

from math import comb
from pathlib import Path

import numpy as np

from pokertables.engines.task import Floats, Offer, Outcomes, Task, heads_up
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Ids
from pokertables.ranges.range import Range
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.combos import suit_classes
from pokertables.rules.games import OMAHA
from pokertables.store.folder import Folder, tables_folder
from pokertables.store.manifest import PartEntry, read_manifest
from pokertables.store.tables import refuse_changed_part

_TABLE = "omaha_matchups"
# Counting this many pairs of rank multisets takes as long as reading one hand's rows.
_PAIRS_IN_A_HAND = 80
# A part is read in groups of about this many hands' rows.
_HANDS_IN_GROUP = 30


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if spot.game != OMAHA or len(spot.players) != 2 or spot.board or spot.is_known:
        return None

    def run(workers: Workers) -> Outcomes:
        listed = task.listed()
        hero, opponent = (Range(OMAHA, p.combo_ids, p.weights) for p in listed.spot.players)
        return heads_up(listed, *results_by_combo(hero, opponent, spot.dead, workers, task.tables))

    return Offer(0, run)


def results_by_combo(
    hero: Range, opponent: Range, dead: int, workers: Workers, tables: Folder
) -> tuple[Floats, Floats, Floats]:
    """Wins, ties and deals for each of `hero.combo_ids`, by the opponent's weights alone.

    The game is four-card Omaha high. `dead` is a card mask, and no combo holds one of its cards.
    """
    from pokertables.kernels.omaha_matchups.counts import against_range
    from pokertables.kernels.omaha_matchups.sides import side_of

    game = hero.game
    if not (len(hero) and len(opponent)):
        return np.zeros(len(hero)), np.zeros(len(hero)), np.zeros(len(hero))
    if not dead and len(hero) > 1 and (weights := weights_by_hand(opponent)) is not None:
        # Nothing tells the suits apart, so one combo stands for each hand.
        hand_of_combo, _ = suit_classes(game.deck, game.hole_cards)
        hand_ids, alike = np.unique(hand_of_combo[hero.combo_ids], return_inverse=True)
        wins, ties, combos = _by_hand(hand_ids, opponent, weights, workers, tables)[:, alike]
    else:
        sides = side_of(game, hero.combo_ids), side_of(game, opponent.combo_ids)
        wins, ties, combos = against_range(game, *sides, opponent.combo_weights, dead, workers)
    cards_left = game.deck.size - dead.bit_count() - 2 * game.hole_cards
    return wins, ties, combos * comb(cards_left, BOARD_CARDS)


def _by_hand(
    hand_ids: Ids, opponent: Range, weights: Floats, workers: Workers, tables: Folder
) -> Floats:
    """`[3, hand]`: wins, ties and opposing combos, read or counted, whichever is quicker."""
    from pokertables.kernels.omaha_matchups.counts import against_range
    from pokertables.kernels.omaha_matchups.sides import side_of

    game = opponent.game
    _, first_combos = suit_classes(game.deck, game.hole_cards)
    ours, theirs = side_of(game, first_combos[hand_ids]), side_of(game, opponent.combo_ids)
    hands_read = len(np.unique(hand_ids // _HANDS_IN_GROUP)) * _HANDS_IN_GROUP
    if len(ours.multisets) * len(theirs.multisets) > hands_read * _PAIRS_IN_A_HAND and (
        parts := _parts_holding(hand_ids, tables)
    ):
        read = workers.map(
            lambda path: _read_part(path, parts[path], hand_ids, weights),
            list(parts),
            cost=lambda path: parts[path].bytes,
        )
        return np.asarray(sum(read))[:, hand_ids]
    return against_range(game, ours, theirs, opponent.combo_weights, 0, workers)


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
