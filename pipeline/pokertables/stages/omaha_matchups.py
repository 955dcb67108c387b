"""Every Omaha hand against every hand, and against standard ranges."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from threading import Lock

import numpy as np
import polars as pl

from pokertables.kernels.jit import I64, Flags
from pokertables.kernels.omaha_matchups.counts import EveryHand
from pokertables.kernels.omaha_matchups.straight_flushes import completions
from pokertables.kernels.omaha_matchups.totals import add_by_group, unpacked
from pokertables.kernels.workers import slices
from pokertables.rules.cards import SUITS
from pokertables.rules.combos import card_sets, suit_classes
from pokertables.rules.game import Game
from pokertables.stages.frames import equity_rank, every_pair, hand_keys, with_equity
from pokertables.stages.job import Job

_HANDS_IN_FRAME = 8
# Prepared once, for all the parts that a process makes.
_every_hand = cache(EveryHand)
_preparing = Lock()


def matchups(job: Job, opponents: Sequence[str]) -> Iterator[pl.DataFrame]:
    """One part's hands against each hand."""
    hand_ids, sums = _parts(job.game)[job.part], _sums(job, job.part)
    if "omaha_vs_ranges" in job.due:
        job.kept["by range", job.part] = _by_range(sums, _members(job, opponents))
    for rows in slices(len(hand_ids), _HANDS_IN_FRAME):
        meets = sums[rows] > 0
        combos, wins, ties = unpacked(sums[rows][meets])
        yield pl.DataFrame(
            {
                "hand_id": hand_ids[rows].repeat(meets.sum(axis=1)),
                "opponent_id": np.broadcast_to(np.arange(job.game.hands), meets.shape)[meets],
                "opponent_combos": combos,
                "wins": wins,
                "ties": ties,
            }
        )


def vs_ranges(job: Job, opponents: Sequence[str], cost: Callable[[int], float]) -> pl.DataFrame:
    """The matchups summed by range, a part at a time. `cost` is that of a part."""
    game, members = job.game, _members(job, opponents)

    def by_range(part: int) -> I64:
        kept = job.kept.pop(("by range", part), None)
        return _by_range(_sums(job, part), members) if kept is None else kept

    parts = job.workers.map(by_range, range(len(_parts(game))), cost)
    combos, wins, ties = np.concatenate(list(parts)).reshape(-1, 3).T
    deals = combos * completions(game.deck.size - 2 * game.hole_cards)[0]
    rows = every_pair(hand_keys(_hands(job)), pl.DataFrame({"opponent": opponents})).with_columns(
        opponent_combos=combos, wins=wins, ties=ties, losses=deals - wins - ties, deals=deals
    )
    # Some hands hold so many of a range's cards that it has no combo left.
    with np.errstate(invalid="ignore"):
        return with_equity(rows).fill_nan(None).with_columns(equity_rank().over("opponent"))


def _sums(job: Job, part: int) -> I64:
    """`[hand of the part, opponent]`: the opponent's combos, the wins and the ties, packed."""
    with _preparing:
        every_hand = _every_hand(job.game)
    return every_hand.sums(_parts(job.game)[part])


@cache
def _parts(game: Game) -> list[I64]:
    """The hands of each part. They share their two highest ranks, so no multiset is split."""
    _, first_combos = suit_classes(game.deck, game.hole_cards)
    top_ranks = card_sets(game.deck, game.hole_cards)[first_combos, :2] // len(SUITS)
    changes = np.flatnonzero(np.diff(top_ranks, axis=0).any(axis=1)) + 1
    return np.split(np.arange(game.hands), changes)


def _hands(job: Job) -> pl.DataFrame:
    return job.inputs[f"{job.game.name}_hands"]


def _members(job: Job, opponents: Sequence[str]) -> Flags:
    """`[range, hand_id]`. A range is a top percentage, or a list of pairs to hold one of."""
    tests = {
        text: pl.col("top_share") <= int(text[:-1]) / 100
        if text.endswith("%")
        else pl.col("ranks").str.contains_any(text.split(","))
        for text in opponents
    }
    return _hands(job).select(**tests).to_numpy().T


def _by_range(sums: I64, members: Flags) -> I64:
    """`[hand, range, 3]`, by way of the few groups of hands that are in the same ranges."""
    ranges_held = (1 << np.arange(len(members))) @ members
    _, examples, groups = np.unique(ranges_held, return_index=True, return_inverse=True)
    totals = np.zeros((len(sums), len(examples), 3), np.int64)
    add_by_group(sums, groups, totals)
    by_range: I64 = members[:, examples] @ totals
    return by_range
