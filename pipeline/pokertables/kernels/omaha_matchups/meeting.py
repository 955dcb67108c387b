"""One rank multiset of the hero's against all of an opponent's."""

import threading
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, U16, U32, count_bits, kernel, step
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.omaha_matchups.blocks import BLOCK, flat, local_lanes
from pokertables.kernels.omaha_matchups.flushes import (
    bin_suited_sets,
    flush_change,
    left_by,
    ranks_touched,
    sum_subsets,
)
from pokertables.kernels.omaha_matchups.sides import (
    HOLE_CARDS,
    SUITINGS,
    GroupedRange,
    Ranks,
    ranks_in_lanes,
    ranks_of,
    suited_ranks,
)
from pokertables.kernels.omaha_matchups.straight_flushes import (
    Straights,
    Terms,
    add_terms,
    empty_terms,
    list_terms,
    straights_of,
    tally_terms,
)
from pokertables.kernels.omaha_matchups.suit_blind import (
    BoardRanks,
    RunoutCounts,
    board_ranks,
    count_blind,
    count_runouts,
    empty_runouts,
    mark_rivers,
)
from pokertables.rules.cards import RANK_COUNT, SUITS, cards_in
from pokertables.rules.game import Game


class Meeting(NamedTuple):
    """The results of every suiting of the hero's multiset against every one of the opponent's."""

    # `[opponent's multiset]`: the result with suits ignored.
    blind: I64
    # `[opponent's multiset, kind of suit, opponent's suiting, hero's suiting]`
    changes: I64
    # `[suit]`: its kind. Suits are of one kind if the same ranks are dead in them.
    kinds: U8
    # That two combos can meet on.
    boards: int


class _Deck(NamedTuple):
    # `[rank]`: the live cards. `[kind of suit]`: the mask of its dead ranks.
    live: I64
    dead: I64
    straights: Straights


class _Suited(NamedTuple):
    # The different masks of ranks that the opponent can hold in a suit.
    masks: U16
    # `[multiset, suiting]`: a place in `masks`. `[multiset]`: how many suitings it has.
    places: U16
    suitings: U8
    # See `ranks_touched`. `[block]`: the mask of the ranks that its multisets have.
    touches: U16
    held: I64


class _MeetingScratch(NamedTuple):
    left: U32
    runouts: RunoutCounts
    sets: U16
    bins: I64
    terms: Terms
    # `[block, lane]`, and as in `Meeting`.
    blind: I64
    changes: I64


class Opponent:
    """A side, made ready to meet any number of heroes on any number of threads."""

    def __init__(self, game: Game, side: GroupedRange, dead: int = 0) -> None:
        self.game, self.side = game, side
        self._boards, self._ranks = board_ranks(), ranks_in_lanes(game, side.multisets)
        live = np.isin(np.arange(RANK_COUNT * len(SUITS)), cards_in(game.deck.mask & ~dead))
        by_rank = live.reshape(RANK_COUNT, len(SUITS))
        dead_ranks, kinds = np.unique((1 << np.arange(RANK_COUNT)) @ ~by_rank, return_inverse=True)
        self._kinds = kinds.astype(np.uint8)
        self._deck = _Deck(
            live=by_rank.sum(axis=1),
            dead=dead_ranks,
            straights=straights_of(game.deck, int(live.sum()) - 2 * HOLE_CARDS),
        )
        suited = suited_ranks()[side.multisets]
        masks, places = np.unique(suited, return_inverse=True)
        suitings = 1 << np.bitwise_count(suited[:, -1])
        self._suited = _Suited(
            masks,
            places.astype(np.uint16),
            suitings.astype(np.uint8),
            touches=ranks_touched(self._ranks.distinct),
            held=self._ranks.held.any(axis=2) @ (1 << np.arange(RANK_COUNT)),
        )
        self._thread = threading.local()

    def meet(self, multiset: int, first: int = 0) -> Meeting:
        """It lasts until this thread's next. The results against the side's multisets before the
        `first` may be left unset."""
        if not hasattr(self._thread, "scratch"):
            self._thread.scratch = self._new_scratch()
        hero, scratch = (
            (ranks_of(self.game, multiset), suited_ranks()[multiset]),
            self._thread.scratch,
        )
        _meet(self._boards, self._deck, *hero, self._ranks, self._suited, first // BLOCK, scratch)
        boards = int(self._deck.straights.boards_with[0])
        return Meeting(scratch.blind.ravel(), scratch.changes, self._kinds, boards)

    def _new_scratch(self) -> _MeetingScratch:
        kinds = len(self._deck.dead)
        return _MeetingScratch(
            left=aligned_zeros((RANK_COUNT * (len(SUITS) + 1), BLOCK), np.uint32),
            runouts=empty_runouts(),
            sets=np.empty((2, 1 << RANK_COUNT), np.uint16),
            bins=aligned_zeros((SUITINGS**2, BLOCK), np.int64),
            terms=empty_terms(kinds * len(self._suited.masks)),
            blind=np.empty((len(self._ranks.values), BLOCK), np.int64),
            changes=aligned_zeros((len(self.side.multisets), kinds, SUITINGS, SUITINGS), np.int64),
        )


@kernel
def _meet(
    boards: BoardRanks,
    deck: _Deck,
    hero: Ranks,
    ours: U16,
    opponents: Ranks,
    theirs: _Suited,
    first_block: int,
    scratch: _MeetingScratch,
) -> None:
    """`ours[suiting]` is the mask of the hero's ranks in the suit."""
    left, runouts, sets, bins, terms, blind, changes = scratch
    suitings = 1 << np.int64(count_bits(ours[-1]))
    list_terms(deck.straights, ours[:suitings], theirs.masks, deck.dead, terms)
    for block in range(first_block, len(blind)):
        for row in range(len(left)):
            dealt, rank = row // RANK_COUNT, row % RANK_COUNT
            for lane in range(BLOCK):
                held = np.int64(hero.held[rank] + opponents.held[block, rank, lane])
                left[row, lane] = max(deck.live[rank] - held - dealt, 0)
        mark_rivers(hero.values, opponents.values[block], runouts.marks)
        count_runouts(boards.steps, left, runouts)
        count_blind(boards.flops, left, runouts.flops, blind[block])
        tally_terms(terms, boards.row_of_set, runouts)
        touches, anybodys = theirs.touches[block], theirs.held[block] | ours[-1]
        for kind, dead in enumerate(deck.dead):
            bin_suited_sets(
                boards.row_of_set, runouts, hero.distinct, touches, anybodys, dead, sets, bins
            )
            sum_subsets(bins)
            _find_changes(ours, theirs, bins, terms, block, kind, changes)


@step
def _find_changes(
    ours: U16, theirs: _Suited, bins: I64, terms: Terms, block: int, kind: int, changes: I64
) -> None:
    """Fill in `changes` for one block and kind of suit. Suitings that share a rank get nonsense."""
    lanes, found = range(min(BLOCK, len(changes) - block * BLOCK)), local_lanes()
    for lane in lanes:
        for suiting in range(np.int64(theirs.suitings[block * BLOCK + lane])):
            place = kind * len(theirs.masks) + theirs.places[block * BLOCK + lane, suiting]
            add_terms(terms, np.uint64(place), suiting, lane, bins)
    for lane in lanes:
        multiset = block * BLOCK + lane
        for suiting in range(np.int64(theirs.suitings[multiset])):
            mask = theirs.places[multiset, suiting]
            place = np.uint64(kind * len(theirs.masks) + mask)
            for j in range(SUITINGS):
                tally = flat(bins)[left_by(j, suiting, lane)]
                change = flush_change(tally, np.int64(ours[j]), np.int64(theirs.masks[mask]))
                found[j] = terms.won[place, j] + change
            for j in range(SUITINGS):
                changes[multiset, kind, suiting, j] = found[j]
