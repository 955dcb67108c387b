"""Deals the opponents in batches, and adds up what each group of the hero's combos takes.

`deal_bits` only counts deals, so a batch is first sorted into *kinds* that pay alike: they have one
weight, and as many opponents hold the best high, and the best low.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, U8, U64, kernel
from pokertables.kernels.memory import prefetch
from pokertables.kernels.sampling.deal_bits import BLOCK_DEALS, count_results, families_of
from pokertables.kernels.sampling.dealer import Dealer, Played
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.sampling.sums import sums_of
from pokertables.kernels.spot.outcomes import payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of
from pokertables.rules.spot import Holding

# A batch is short enough for a prompt Ctrl-C, and its hands few enough for their counts to fit.
_LARGEST_BATCH, _HANDS_PER_BATCH, _HI_LO_HANDS_PER_BATCH = 64 * BLOCK_DEALS, 2**20, 2**18
# Fixed estimates: to mark a deal, and for a hand to play it. Hi-lo takes so much longer.
_SECONDS_TO_MARK, _SECONDS_TO_PLAY, _HI_LO = 1.5e-7, 5e-12, 2.5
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
        sizes = self.sizes[groups]
        place = turn * sizes // self.number
        repeats = np.ceil((place + 1) * self.number / sizes) - np.ceil(place * self.number / sizes)
        combos = self.members[self.starts[groups] + place]
        return combos, self.hero.weights[combos] / repeats


class _TurnBatch(NamedTuple):
    groups: I64
    turn: int
    # Numbered within the turn.
    deals: range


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
    game, hero, (to_deal, to_play) = dealer.game, turns.hero, seconds_per_deal(dealer)

    def play(batch: _TurnBatch) -> tuple[I32, F64, I64, F64]:
        combos, weights = turns.playing(batch.groups, batch.turn)
        order = np.argsort(combos)
        cards = hero.cards.take(combos[order], axis=0)
        families = families_of(cards, hero.masks[combos[order]])
        state = new_state(*stream, batch.turn, batch.deals.start)
        played = dealer.deal(len(batch.deals), state)
        kinds, gains = zip(*_kinds(dealer, played, state), strict=True)
        counts = [
            count_results(game, families, played, _by_blockers(cards, played, kind))
            for kind in kinds
        ]
        by_hand = np.stack(counts, axis=1).reshape(len(order), -1)
        return by_hand, np.concatenate(gains), batch.groups[order], weights[order]

    def seconds(batch: _TurnBatch) -> float:
        return len(batch.deals) * (to_deal + to_play * len(batch.groups))

    sums = np.zeros((len(deals), 3, 1 + len(figures_of(game))))
    for found in workers.map(play, list(_batches(game, turns, deals)), seconds):
        _pay(*found, sums)
    return sums


def _batches(game: Game, turns: Turns, deals: I64) -> Iterator[_TurnBatch]:
    """A group plays each batch until it has had enough, so it may get up to a quarter more."""
    start, most_hands = 0, _HI_LO_HANDS_PER_BATCH if game.hi_lo else _HANDS_PER_BATCH
    while len(left := np.flatnonzero(deals > start)):
        size = min(max(int(deals[left].min()) - start, start // 4), _LARGEST_BATCH)
        for part in slices(len(left), most_hands):
            for turn in range(turns.number):
                yield _TurnBatch(left[part], turn, range(start, start + size))
        start += size


def _kinds(dealer: Dealer, played: Played, state: U64) -> Iterator[tuple[I64, F64]]:
    """The deals of each kind, and their gains."""
    seats, outcomes, weights = dealer.in_pot, played.outcomes[:, 0], played.weights
    # Each weight is rounded up to 1, 2, 4 and so on, and its deal is kept with the chance weight /
    # rounded. That adds no bias. `outcomes` are the opponents' alone: the hero was not dealt.
    doublings = np.ceil(np.log2(weights)).clip(min=0).astype(np.int64)
    is_kept = np.random.default_rng(state).random(len(weights)) * (1 << doublings) < weights
    highs, lows = np.bitwise_count(outcomes & (1 << seats) - 1), np.bitwise_count(outcomes >> seats)
    kinds = (doublings * seats + highs) * seats + lows
    for kind in np.flatnonzero(np.bincount(kinds)):
        deals, one = np.flatnonzero((kinds == kind) & is_kept), np.argmax(kinds == kind)
        yield (
            deals,
            _gains(dealer.game, seats, int(highs[one]), int(lows[one]), int(doublings[one])),
        )


def _by_blockers(hands: U8, played: Played, deals: I64) -> I64:
    """Puts together the deals that hold the hands' commonest cards, such as an ace. Those hands
    then skip whole blocks."""
    if len(hands) < _MANY_HANDS:
        return deals
    commonest = np.argsort(np.bincount(hands[::_STRIDE, :-2].ravel(), minlength=CARD_COUNT))[-8:]
    bit_of = np.zeros(CARD_COUNT, np.uint8)
    bit_of[commonest] = 1 << np.arange(8)
    held = np.bitwise_or.reduce(bit_of.take(played.cards.T), axis=0)
    return deals[np.argsort(held[deals], kind="stable")]


@cache
def _gains(game: Game, seats: int, highs: int, lows: int, doublings: int) -> F64:
    """`[count of count_results]`: what each such deal adds to the sums, where so many opponents
    hold the best high and the best low. A win is also counted as a tie, and as any result, so each
    count gains only the step up from the one before."""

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
