"""Simulates every group of the first player's combos on one set of deals of the others.

A combo plays the deals that hold none of its cards, which are fair deals for it. The deals come in
rounds, and a group's combos take the rounds in turn. So no two of them share a deal, and a group's
error is that of independent trials. Groups do share deals, so their errors are correlated.

A pilot shows how many deals each group needs. One that is blocked so often that sharing would not
pay is simulated alone.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, Flags
from pokertables.kernels.sampling.deal_bits import SQUARES, WEIGHT, deal_block, play_hands
from pokertables.kernels.sampling.dealer import Dealer, dealer_for
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.sampling.spot_deals import (
    DEFAULT_TRIALS,
    MAX_STD_ERROR,
    simulate_spot,
    std_error,
)
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import cards_in
from pokertables.rules.pot import EQUITY, figures_of
from pokertables.rules.spot import Holding, Spot

_FEWEST_ROUNDS = 24
# Deals in a block. A full one is no power of two, whose planes would collide in the cache.
_PILOT_BLOCK, _BLOCK = 2048, 7936
_GROUPS_PER_TASK, _MOST_BLOCKS_PER_TASK, _SECONDS_PER_TASK = 65_536, 16, 0.25
# Fixed estimates: to mark a deal, for a hand to play it by each pair, and to make a dealer.
_SECONDS_TO_MARK, _SECONDS_TO_PLAY, _SECONDS_TO_LAY, _SECONDS_PER_COMBO = 6e-7, 6e-12, 2e-3, 3e-8
# The search for cards that can never be free ends after so many groups that are only rare.
_MOST_FALSE_ALARMS = 3


class Estimates(NamedTuple):
    """The first player's. Both are NaN for a group that can hardly ever be dealt."""

    # `[group, figure]`, and the error of each group's equity.
    figures: F64
    std_error: F64


class _Groups(NamedTuple):
    hero: Holding
    # The combos in order of group, and `[group]`: where its own start, and how many it has.
    members: I64
    starts: I64
    sizes: I64
    rounds: int

    def playing(self, groups: I64, turn: int) -> tuple[I64, F64]:
        """Each group's combo in that round, and its weight over the rounds that it has."""
        sizes = self.sizes[groups]
        combos = self.members[self.starts[groups] + turn % sizes]
        return combos, self.hero.weights[combos] / -((turn % sizes - self.rounds) // sizes)

    def combos(self, group: int) -> I64:
        return self.members[self.starts[group] :][: self.sizes[group]]


def simulate_groups(
    spot: Spot, groups: I64, trials: int | None, seed: int, workers: Workers
) -> Estimates:
    """`groups` numbers the first player's combos. Each gets about `trials`, or more."""
    hero, sizes = spot.players[0], np.bincount(groups)
    shape = len(sizes), len(figures_of(spot.game))
    found = Estimates(np.full(shape, np.nan), np.full(len(sizes), np.nan))
    dealer = dealer_for(spot, range(1, len(spot.players)))
    if dealer is None:
        return found
    rounds = int(sizes.max()) * -(-_FEWEST_ROUNDS // int(sizes.max()))
    laid = _Groups(hero, np.argsort(groups, kind="stable"), np.cumsum(sizes) - sizes, sizes, rounds)
    wanted = trials or DEFAULT_TRIALS
    pilot_done = min(0.9, rounds * _PILOT_BLOCK * _usual_share(spot) * dealer.worth / wanted)
    sums = _play(dealer, laid, sizes > 0, _PILOT_BLOCK, (seed, 2), workers.part(0, pilot_done))

    with np.errstate(divide="ignore", invalid="ignore"):
        worth = np.nan_to_num(sums[:, WEIGHT] ** 2 / sums[:, SQUARES])
        surely = np.maximum(worth - 3 * np.sqrt(worth), 0)
        blocks = np.ceil(np.maximum(wanted / surely - 1, 0) * _PILOT_BLOCK / _BLOCK)
    possible = _can_be_dealt(spot, laid, groups, np.flatnonzero((worth == 0) & (sizes > 0)))
    most, sharing, alone = _most_to_share(spot, dealer, blocks[possible], rounds * _BLOCK, wanted)
    shared = blocks <= most
    shared_done = pilot_done + (0.99 - pilot_done) * sharing / (sharing + alone + 1e-9)
    main = workers.part(pilot_done, shared_done)
    sums += _play(dealer, laid, np.where(shared, blocks, 0), _BLOCK, (seed, 3), main)
    found.figures[shared], found.std_error[shared] = _estimates(sums[shared])

    left = ~shared | (found.std_error > MAX_STD_ERROR) & (not trials)
    for group, own in workers.part(shared_done, 1).in_turn(
        np.flatnonzero(left & possible).tolist()
    ):
        narrowed = spot._replace(players=(hero.only(laid.combos(group)), *spot.players[1:]))
        if estimate := simulate_spot(narrowed, trials, seed, own):
            found.figures[group], found.std_error[group] = (
                estimate.figures[0],
                estimate.std_error[0],
            )
    workers.on_progress(1)
    return found


def _usual_share(spot: Spot) -> float:
    """Of the deals, those that leave a random hand's cards free."""
    size, unseen = spot.game.hole_cards, spot.unseen.bit_count()
    return comb(unseen - spot.to_come - size * (len(spot.players) - 1), size) / comb(unseen, size)


def _estimates(sums: F64) -> tuple[F64, F64]:
    weight, squares, by_share, by_share_squared = sums[:, WEIGHT:].T
    figures = (sums[:, :WEIGHT] / weight[:, None]).clip(0, 1)
    equity = figures[:, EQUITY]
    residuals = np.maximum(by_share_squared - 2 * equity * by_share + equity**2 * squares, 0)
    return figures, std_error(residuals, equity, weight, squares)


def _can_be_dealt(spot: Spot, laid: _Groups, groups: I64, unseen: I64) -> Flags:
    """`[group]`. Those `unseen` in the pilot suggest cards that the others cannot do without."""
    masks, others = laid.hero.masks, range(1, len(spot.players))
    fits, false_alarms = np.ones(len(masks), bool), 0
    suspects = np.flatnonzero(np.isin(groups, unseen))
    while len(suspects) and false_alarms < _MOST_FALSE_ALARMS:
        # A stride spreads the search over the suspects.
        combo = suspects[false_alarms * len(suspects) // _MOST_FALSE_ALARMS]
        needed = int(masks[combo])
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
    spot: Spot, dealer: Dealer, blocks: F64, deals: int, trials: int
) -> tuple[float, float, float]:
    """The most blocks worth playing, of so many `deals` each, and the seconds shared and alone."""
    combos = sum(len(player.masks) for player in spot.players)
    each_alone = _SECONDS_TO_LAY + _SECONDS_PER_COMBO * combos + 2 * trials * dealer.seconds
    most = np.append(0, np.sort(blocks[np.isfinite(blocks)]))
    to_deal, to_play = _seconds_per_deal(dealer)
    tasks = 1 + np.arange(len(most)) // _GROUPS_PER_TASK
    sharing = deals * (to_deal * most * tasks + to_play * np.cumsum(most))
    alone = each_alone * (len(blocks) - np.arange(len(most)))
    best = np.argmin(sharing + alone)
    return most[best], sharing[best], alone[best]


def _seconds_per_deal(dealer: Dealer) -> tuple[float, float]:
    """To make a deal ready, and for one hand to play it."""
    game = dealer.game
    planes = (comb(game.hole_cards, 2) + 3) * (1 + 1.5 * game.hi_lo)
    return dealer.seconds + _SECONDS_TO_MARK, _SECONDS_TO_PLAY * planes


class _Task(NamedTuple):
    groups: I64
    turn: int
    blocks: range
    seconds: float


def _play(
    dealer: Dealer,
    laid: _Groups,
    blocks: F64 | Flags,
    deals: int,
    stream: tuple[int, int],
    workers: Workers,
) -> F64:
    """`[group, sum]`, when each group plays its `blocks` of so many `deals` in every round."""
    columns, (to_deal, to_play) = len(figures_of(dealer.game)) - WEIGHT, _seconds_per_deal(dealer)
    tasks, start = [], 0
    while len(left := np.flatnonzero(blocks > start)):
        per_block = deals * (to_deal + to_play * min(len(left), _GROUPS_PER_TASK))
        stop = start + min(_MOST_BLOCKS_PER_TASK, int(_SECONDS_PER_TASK / per_block) + 1)
        for some in (left[part] for part in slices(len(left), _GROUPS_PER_TASK)):
            played = np.minimum(blocks[some], stop).astype(np.int64) - start
            seconds = to_deal * played.max() + to_play * played.sum()
            span = range(start, start + played.max())
            tasks += [_Task(some, turn, span, seconds) for turn in range(laid.rounds)]
        start = stop

    def run(task: _Task) -> tuple[I64, F64]:
        combos, weights = laid.playing(task.groups, task.turn)
        # Combos ascend by mask, so in this order neighbours share their highest cards.
        order = np.argsort(combos)
        cards, groups = laid.hero.cards[combos[order]], task.groups[order]
        sums, needed = np.zeros((len(groups), columns)), blocks[groups]
        for number in task.blocks:
            block = deal_block(dealer, deals, new_state(*stream, task.turn, number))
            play_hands(dealer.game, block, cards, np.flatnonzero(needed > number), sums)
        sums *= weights[order, None]
        sums[:, SQUARES:] *= weights[order, None]
        return groups, sums

    totals = np.zeros((len(blocks), columns))
    for groups, sums in workers.map(run, tasks, lambda task: task.seconds):
        totals[groups] += sums
    return totals
