"""Every Omaha hand against every hand, and against standard ranges."""

from collections.abc import Iterable, Iterator, Sequence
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


def matchups(job: Job, opponents: Sequence[str]) -> dict[str, Iterable[pl.DataFrame]]:
    """One part's hands: against each hand, and summed by range for `vs_ranges` to complete."""
    hand_ids = _parts(job.game)[job.part]
    with _preparing:
        every_hand = _every_hand(job.game)
    sums = every_hand.sums(hand_ids)
    made: dict[str, Iterable[pl.DataFrame]] = {}
    if "omaha_matchups" in job.wanted:
        made["omaha_matchups"] = _by_opponent(job, hand_ids, sums)
    if "omaha_vs_ranges" in job.wanted:
        by_range = _by_range(sums, _members(job, opponents)).reshape(-1, 3)
        made["omaha_vs_ranges"] = [pl.DataFrame(by_range, orient="row")]
    return made


def _by_opponent(job: Job, hand_ids: I64, sums: I64) -> Iterator[pl.DataFrame]:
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


def vs_ranges(job: Job, counts: pl.DataFrame, opponents: Sequence[str]) -> pl.DataFrame:
    game = job.game
    combos, wins, ties = counts.to_numpy().T
    deals = combos * completions(game.deck.size - 2 * game.hole_cards)[0]
    rows = every_pair(hand_keys(_hands(job)), pl.DataFrame({"opponent": opponents})).with_columns(
        opponent_combos=combos, wins=wins, ties=ties, losses=deals - wins - ties, deals=deals
    )
    # Some hands hold so many of a range's cards that it has no combo left.
    with np.errstate(invalid="ignore"):
        return with_equity(rows).fill_nan(None).with_columns(equity_rank().over("opponent"))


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
