"""Simulates every group of the first player's combos, such as each hand, on the others' deals.

The opponents and the board are dealt once for all. A combo plays the deals that hold none of its
cards, and those are fair deals for it. A group's combos take turns, and each turn has its own
deals. So no group sees a deal twice, and its error is that of independent trials. Different groups
do see the same deals, so their errors are correlated. A *turn* is never a board card here.

`shared_turns` deals and pays the pots, and `deal_bits` counts each combo's wins and ties.

A short pilot shows how many deals each group needs. One that is blocked so often that sharing
would not pay is simulated alone.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, Flags
from pokertables.kernels.sampling.dealer import Dealer, dealer_for
from pokertables.kernels.sampling.shared_turns import Turns, play_turns, seconds_per_deal
from pokertables.kernels.sampling.spot_deals import Sampling, Simulated, simulate_spot
from pokertables.kernels.sampling.sums import (
    DEFAULT_TRIALS,
    MAX_STD_ERROR,
    means_and_errors,
    worth_of,
)
from pokertables.rules.cards import cards_in
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot

# Over all the turns, and the share of the work that they are shown as.
_PILOT_DEALS, _PILOT_SHARE = 49_152, 0.05
# The pilot may have been lucky by so many standard errors.
_PILOT_DOUBT = 3
# The pilot rules out a leader by a margin of this, over the root of its trials. That is five
# standard errors or more, on each side.
_LEADER_DOUBT = 2.5
# Keys for `new_state`, so that the pilot and the main run have different deals.
_PILOT_STREAM, _MAIN_STREAM = 2, 3
# Fixed estimates of making a dealer.
_SECONDS_PER_DEALER, _SECONDS_PER_COMBO = 2e-3, 1e-7
# The search for cards that can never be free ends after so many groups that are only rare.
_MOST_FALSE_ALARMS = 3


class SharingPlan(NamedTuple):
    spot: Spot
    dealer: Dealer
    turns: Turns
    # `[group]`: its sums from the pilot, and the deals that it is still to play in each turn.
    sums: F64
    deals: I64
    # `[group]`: whether it shares deals, and whether it is wanted and can be dealt at all.
    shares: Flags
    is_wanted: Flags
    # Fixed estimates.
    seconds_shared: float
    seconds_alone: float


def plan_groups(
    spot: Spot, groups: I64, sampling: Sampling, leaders: int | None = None, worst: bool = False
) -> SharingPlan | None:
    """`groups` numbers the first player's combos. None if the others can hardly ever be dealt.

    A group that is clearly not among so many `leaders`, best or `worst`, gets only the pilot.
    """
    assert spot.board2 is None, "A deal's bits say nothing of a second board."
    dealer = dealer_for(spot, range(1, len(spot.players)))
    if dealer is None:
        return None
    turns, trials = Turns.of(spot.players[0], groups), sampling.trials or DEFAULT_TRIALS
    pilot, workers = -(-_PILOT_DEALS // turns.number), sampling.workers.part(0, _PILOT_SHARE)
    stream = sampling.seed, _PILOT_STREAM
    sums = play_turns(dealer, turns, pilot * (turns.sizes > 0), stream, workers)

    # `pilot` deals a turn were worth so many trials. Scale up to `trials`, less the pilot's own.
    # A group that may have been worth none needs infinitely many, and so does not share.
    worth = worth_of(sums)
    with np.errstate(divide="ignore"):
        least_worth = np.maximum(worth - _PILOT_DOUBT * np.sqrt(worth), 0)
        deals = np.ceil(pilot * np.maximum(trials / least_worth - 1, 0))
    is_behind = _is_behind(sums, leaders or len(sums), worst)
    deals[is_behind], is_wanted = 0, _can_be_dealt(spot, groups, worth == 0) & ~is_behind
    most, *seconds = _most_to_share(spot, dealer, deals[is_wanted] * turns.number, trials)
    shares = deals * turns.number <= most
    deals = np.where(shares, deals, 0).astype(np.int64)
    return SharingPlan(spot, dealer, turns, sums, deals, shares, is_wanted, *seconds)


def simulate_groups(plan: SharingPlan, sampling: Sampling) -> Simulated:
    """A row for each group. Each that is wanted has had the trials asked for, or more."""
    spot, workers = plan.spot, sampling.workers.part(_PILOT_SHARE, 1)
    # Where the shared deals end on the progress bar.
    split = 0.99 * plan.seconds_shared / (plan.seconds_shared + plan.seconds_alone + 1e-9)
    sums = play_turns(
        plan.dealer, plan.turns, plan.deals, (sampling.seed, _MAIN_STREAM), workers.part(0, split)
    )
    sums += plan.sums
    sums[~plan.shares] = 0
    figures, errors = (each[:, None] for each in means_and_errors(sums))

    fell_short = (errors[:, 0, EQUITY] > MAX_STD_ERROR) & (not sampling.trials)
    alone = np.flatnonzero((~plan.shares | fell_short) & plan.is_wanted)
    for group, own in workers.part(split, 1).in_turn(alone.tolist()):
        players = plan.turns.hero.only(plan.turns.members_of(group)), *spot.players[1:]
        if found := simulate_spot(spot._replace(players=players), sampling._replace(workers=own)):
            figures[group], errors[group] = found.figures[0, 0], found.errors[0, 0]
    workers.on_progress(1)
    return Simulated(figures, errors, sampling.trials or DEFAULT_TRIALS)


def _is_behind(sums: F64, leaders: int, worst: bool) -> Flags:
    """`[group]`: whether so many others are surely ahead of it."""
    with np.errstate(divide="ignore", invalid="ignore"):
        equity = np.nan_to_num(sums[:, 0, 1 + EQUITY] / sums[:, 0, 0]) * (-1 if worst else 1)
        margin = _LEADER_DOUBT / np.sqrt(worth_of(sums))
    is_behind: Flags = equity + margin < np.sort(equity - margin)[-leaders:][0]
    return is_behind


def _can_be_dealt(spot: Spot, groups: I64, is_unseen: Flags) -> Flags:
    """`[group]`. A group that the pilot never dealt may hold cards that the others must have, such
    as three aces against `AA`. Finding those cards once rules out every combo that holds them."""
    masks, others = spot.players[0].masks, range(1, len(spot.players))
    fits, false_alarms = np.ones(len(masks), bool), 0
    suspects = np.flatnonzero(is_unseen[groups])
    while len(suspects) and false_alarms < _MOST_FALSE_ALARMS:
        # A stride spreads the search over the suspects.
        needed = int(masks[suspects[false_alarms * len(suspects) // _MOST_FALSE_ALARMS]])
        if dealer_for(spot, others, needed):
            false_alarms += 1
            continue
        for card in reversed(cards_in(needed)):
            if not dealer_for(spot, others, needed ^ 1 << card):
                needed ^= 1 << card
        fits[suspects] = masks[suspects] & needed != needed
        suspects = suspects[fits[suspects]]
    return np.bincount(groups, fits) > 0


def _most_to_share(
    spot: Spot, dealer: Dealer, deals: F64, trials: int
) -> tuple[float, float, float]:
    """The most `deals` that a group may need and still share them, chosen for the least time in
    all; and then the seconds of those that share, and of the others."""
    combos = sum(len(player.masks) for player in spot.players[1:])
    each_alone = _SECONDS_PER_DEALER + _SECONDS_PER_COMBO * combos + 2 * trials * dealer.seconds
    to_deal, to_play = seconds_per_deal(dealer)
    # `[n]`: if the n groups that need the fewest share.
    most = np.append(0, np.sort(deals[np.isfinite(deals)]))
    shared = to_deal * most + to_play * np.cumsum(most)
    alone = each_alone * (len(deals) - np.arange(len(most)))
    best = np.argmin(shared + alone)
    return most[best], shared[best], alone[best]
