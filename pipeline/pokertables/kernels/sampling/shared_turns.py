"""Deals the opponents in batches, and adds up what each group of the hero's combos takes.

`deal_bits` only counts deals, so a batch is first sorted into *kinds* that pay alike: they have one
weight, and as many opponents hold the best high, and the best low.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, U8, U64, kernel
from pokertables.kernels.memory import prefetch
from pokertables.kernels.sampling.deal_bits import count_results, families_of, new_counts
from pokertables.kernels.sampling.dealer import Dealer, Played
from pokertables.kernels.sampling.pair_bits import BLOCK_DEALS
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.sampling.sums import sums_of
from pokertables.kernels.spot.outcomes import payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of
from pokertables.rules.spot import Holding

# A task is short enough for a prompt Ctrl-C, and its hands few enough for their counts to fit.
_LARGEST_BATCH, _SECONDS_PER_TASK = 64 * BLOCK_DEALS, 0.4
_HANDS_PER_TASK, _HI_LO_HANDS_PER_TASK = 2**20, 2**18
# Fixed estimates: to mark a deal, and for a hand to play it. Hi-lo takes so much longer.
_SECONDS_TO_MARK, _SECONDS_TO_PLAY, _HI_LO = 6e-8, 5e-12, 2.5
# A group's sums are fetched so many hands early, since they are seldom in the cache.
_HANDS_AHEAD = 8
# Sorting the deals pays for so many hands, of which one in so many shows their commonest cards.
_MANY_HANDS, _STRIDE = 10_000, 50


class Turns(NamedTuple):
    """In each turn, one combo plays for each group. There are as many as the largest has combos."""

    hero: Holding
    # The combos in order of group, and `[group]`: where its own start, and how many it has.
    members: I64
    starts: I64
    sizes: I64
    number: int

    @classmethod
    def of(cls, hero: Holding, groups: I64) -> "Turns":
        sizes, members = np.bincount(groups), np.argsort(groups, kind="stable")
        return cls(hero, members, np.cumsum(sizes) - sizes, sizes, int(sizes.max()))

    def members_of(self, group: int) -> I64:
        return self.members[self.starts[group] :][: self.sizes[group]]

    def playing(self, groups: I64, turn: int) -> tuple[I64, F64]:
        """Each group's combo in that turn, and its weight, shared among all of its turns.

        A small group repeats its combos, and the sharing keeps each from counting extra for that.
        Groups go through their combos in step, so those of one turn tend to share their high cards.
        """
        # Each is `[size of a group]`.
        sizes = np.arange(self.number + 1).clip(min=1)
        place = turn * sizes // self.number
        repeats = np.ceil((place + 1) * self.number / sizes) - np.ceil(place * self.number / sizes)
        own = self.sizes[groups]
        combos = self.members[self.starts[groups] + place[own]]
        return combos, self.hero.weights[combos] / repeats[own]


class _Task(NamedTuple):
    """The batches that some groups play in one turn. Their combos are put in order only once."""

    groups: I64
    turn: int
    # The deals of each, numbered within the turn.
    batches: list[range]
    seconds: float


class _Kind(NamedTuple):
    # The opponents with the best high, and with the best low. A deal weighs 2 ** `doublings`.
    highs: int
    lows: int
    doublings: int


def seconds_per_deal(dealer: Dealer) -> tuple[float, float]:
    """To make a deal ready, and for one hand to play it."""
    longer = _HI_LO if dealer.game.hi_lo else 1
    return dealer.seconds + _SECONDS_TO_MARK * longer, _SECONDS_TO_PLAY * longer


def play_turns(
    dealer: Dealer, turns: Turns, deals: I64, stream: tuple[int, int], workers: Workers
) -> F64:
    """The sums of each group, as in `sums.py`, once it has had at least its `deals` in every turn.

    It has equally many in each, so a combo that is often blocked counts for less, as it should.
    """
    game, hero = dealer.game, turns.hero

    def play(task: _Task) -> tuple[dict[_Kind, I32], I64, F64]:
        combos, weights = turns.playing(task.groups, task.turn)
        order = np.argsort(combos)
        combos, groups = combos[order], task.groups[order]
        masks, needed = hero.masks[combos], deals[groups]
        counts: dict[_Kind, I32] = defaultdict(lambda: new_counts(game, len(groups)))
        for batch in task.batches:
            if not len(playing := np.flatnonzero(needed > batch.start)):
                break
            state = new_state(*stream, task.turn, batch.start)
            played, families = dealer.deal(len(batch), state), families_of(masks, playing)
            blockers = _blockers(hero.cards[combos[playing[::_STRIDE]]], played)
            for kind, own in _kinds(dealer, played, state):
                own = own[np.argsort(blockers[own], kind="stable")]
                count_results(game, families, played, own, counts[kind])
        return counts, groups, weights[order]

    sums, tasks = np.zeros((len(deals), 3, 1 + len(figures_of(game)))), _tasks(dealer, turns, deals)
    for counts, groups, weights in workers.map(play, list(tasks), lambda task: task.seconds):
        gains = np.concatenate([_gains(game, dealer.in_pot, kind) for kind in counts])
        by_hand = np.stack(list(counts.values()), axis=1).reshape(len(groups), -1)
        _pay(by_hand, gains, groups, weights, sums)
    return sums


def _tasks(dealer: Dealer, turns: Turns, deals: I64) -> Iterator[_Task]:
    """A group plays each batch until it has had enough, so it may get up to a quarter more."""
    (to_deal, to_play), needs, start = seconds_per_deal(dealer), np.sort(deals), 0
    most_hands = _HI_LO_HANDS_PER_TASK if dealer.game.hi_lo else _HANDS_PER_TASK
    while len(groups := np.flatnonzero(deals > start)):
        batches, seconds = [], 0.0
        while seconds < _SECONDS_PER_TASK and start < needs[-1]:
            left = needs[np.searchsorted(needs, start, side="right") :]
            size = min(max(int(left[0]) - start, start // 4), _LARGEST_BATCH)
            batches.append(range(start, start + size))
            start, seconds = start + size, seconds + size * (to_deal + to_play * len(left))
        for part in slices(len(groups), most_hands):
            for turn in range(turns.number):
                yield _Task(groups[part], turn, batches, seconds * len(groups[part]) / len(groups))


def _kinds(dealer: Dealer, played: Played, state: U64) -> Iterator[tuple[_Kind, I64]]:
    """The deals of each kind."""
    seats, outcomes, weights = dealer.in_pot, played.outcomes[:, 0], played.weights
    # Each weight is rounded up to 1, 2, 4 and so on, and its deal is kept with the chance weight /
    # rounded. That adds no bias. `outcomes` are the opponents' alone: the hero was not dealt.
    doublings, is_kept = np.zeros(len(weights), np.int64), np.ones(len(weights), bool)
    if (weights != 1).any():
        doublings = np.ceil(np.log2(weights)).clip(min=0).astype(np.int64)
        is_kept = np.random.default_rng(state).random(len(weights)) * (1 << doublings) < weights
    highs, lows = np.bitwise_count(outcomes & (1 << seats) - 1), np.bitwise_count(outcomes >> seats)
    kinds = (doublings * seats + highs) * seats + lows
    for kind in np.flatnonzero(np.bincount(kinds)):
        deals, one = np.flatnonzero((kinds == kind) & is_kept), np.argmax(kinds == kind)
        yield _Kind(int(highs[one]), int(lows[one]), int(doublings[one])), deals


def _blockers(hands: U8, played: Played) -> U8:
    """`[deal]`: a bit for each that it holds of the commonest cards in a sample of hands, such as
    the aces. With the deals sorted by this, those hands skip whole blocks."""
    if len(hands) * _STRIDE < _MANY_HANDS:
        return np.zeros(len(played.cards), np.uint8)
    commonest = np.argsort(np.bincount(hands[:, :-2].ravel(), minlength=CARD_COUNT))[-8:]
    bit_of = np.zeros(CARD_COUNT, np.uint8)
    bit_of[commonest] = 1 << np.arange(8)
    return np.asarray(np.bitwise_or.reduce(bit_of.take(played.cards.T), axis=0))


@cache
def _gains(game: Game, seats: int, kind: _Kind) -> F64:
    """`[count of new_counts]`: what each deal of this kind adds to the sums. A win is also counted
    as a tie, and as any result, so each count gains only the step up from the one before."""
    highs, lows, doublings = kind

    def takers(opponents: int) -> I64:
        """The seats that take a half, as bits, if the hero in seat 0 loses, ties and wins. Only the
        hero's pay is read, so the opponents may as well sit from seat 1 on."""
        theirs = (1 << opponents) - 1 << 1
        return np.array([theirs, theirs | 1, 1])

    outcomes = takers(highs) | takers(lows)[: 3 if game.hi_lo else 1, None] << seats
    figures = payouts(game, seats, outcomes.ravel())[:, 0].reshape(*outcomes.shape, -1)
    sums = sums_of(figures, 2.0**doublings, 4.0**doublings)
    steps: F64 = np.diff(np.diff(sums, axis=0, prepend=0), axis=1, prepend=0)
    return steps.reshape(outcomes.size, *sums.shape[2:])


@kernel
def _pay(counts: I32, gains: F64, groups: I64, weights: F64, sums: F64) -> None:
    """Adds the hands' counts to their groups' sums, by each hand's own weight. `first`, `second`
    and `third` are the three sums of `sums.py`."""
    for hand in range(len(counts)):
        prefetch(sums, groups[min(hand + _HANDS_AHEAD, len(counts) - 1)] * sums[0].size)
        own, weight = sums[groups[hand]], weights[hand]
        for figure in range(own.shape[1]):
            first = second = third = 0.0
            for count in range(len(gains)):
                deals, gain = counts[hand, count], gains[count, :, figure]
                first += deals * gain[0]
                second += deals * gain[1]
                third += deals * gain[2]
            own[0, figure] += first * weight
            own[1, figure] += second * weight**2
            own[2, figure] += third * weight**2
