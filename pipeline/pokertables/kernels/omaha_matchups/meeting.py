"""One rank multiset of the hero's against all of an opponent's."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, U16, U32, Whole, kernel
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.omaha_matchups.blocks import BLOCK
from pokertables.kernels.omaha_matchups.flushes import (
    bin_suited_sets,
    flush_change,
    has_best_flush,
    ranks_touched,
    sets_by_ranks_touched,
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
    Terms,
    completions,
    empty_terms,
    list_terms,
    straight_flush_change,
)
from pokertables.kernels.omaha_matchups.suit_blind import (
    BoardRanks,
    RunoutCounts,
    board_ranks_of,
    count_blind,
    count_runouts,
    empty_runouts,
    mark_rivers,
)
from pokertables.rules.cards import RANK_COUNT, SUITS, cards_in, mask_of
from pokertables.rules.game import Game


class Meeting(NamedTuple):
    """The results of every suiting of the hero's multiset against every one of the opponent's."""

    # `[opponent's multiset]`: the result with suits ignored.
    blind: I64
    # `[opponent's multiset, kind of suit, hero's suiting, opponent's suiting]`
    changes: I64
    # `[suit]`: its kind. Suits are of one kind if the same ranks are dead in them.
    kinds: U8
    # That two combos can meet on.
    boards: int


class _Deck(NamedTuple):
    # `[rank]`: the live cards. `[kind of suit]`: the mask of its dead ranks.
    live: I64
    dead: I64
    # See `list_terms`.
    straights: I64
    boards_with: I64


class _Suited(NamedTuple):
    # The different masks of ranks that the opponent can hold in a suit.
    masks: U16
    # `[multiset, suiting]`: a place in `masks`. `[multiset]`: how many suitings it has.
    places: U16
    suitings: U8
    # See `ranks_touched`.
    touches: U16


class _MeetingScratch(NamedTuple):
    left: U32
    runouts: RunoutCounts
    bins: I64
    terms: Terms


class Opponent:
    """A side, made ready to meet any number of heroes on any number of threads."""

    def __init__(self, game: Game, side: GroupedRange, dead: int = 0) -> None:
        self.game, self.side = game, side
        self._boards, self._ranks = board_ranks_of(game), ranks_in_lanes(game, side.multisets)
        live = np.isin(np.arange(RANK_COUNT * len(SUITS)), cards_in(game.deck.mask & ~dead))
        by_rank = live.reshape(RANK_COUNT, len(SUITS))
        dead_ranks, kinds = np.unique((1 << np.arange(RANK_COUNT)) @ ~by_rank, return_inverse=True)
        self._kinds = kinds.astype(np.uint8)
        self._deck = _Deck(
            live=by_rank.sum(axis=1),
            dead=dead_ranks,
            straights=np.array([mask_of(ranks) for ranks in game.deck.straights[::-1]]),
            boards_with=completions(int(live.sum()) - 2 * HOLE_CARDS),
        )
        suited = suited_ranks()[side.multisets]
        masks, places = np.unique(suited, return_inverse=True)
        suitings = 1 << np.bitwise_count(suited[:, -1])
        self._suited = _Suited(
            masks,
            places.astype(np.uint16),
            suitings.astype(np.uint8),
            ranks_touched(self._ranks.distinct),
        )

    def meet(self, multiset: int, first: int = 0) -> Meeting:
        """The results against the side's multisets before the `first` may be left unset."""
        blocks, kinds = len(self._ranks.values), len(self._deck.dead)
        scratch = _MeetingScratch(
            left=aligned_zeros((RANK_COUNT * (len(SUITS) + 1), BLOCK), np.uint32),
            runouts=empty_runouts(),
            bins=aligned_zeros((SUITINGS**2, BLOCK), np.int64),
            terms=empty_terms(kinds * SUITINGS * len(self._suited.masks)),
        )
        blind = np.empty((blocks, BLOCK), np.int64)
        changes = np.empty((len(self.side.multisets), kinds, SUITINGS, SUITINGS), np.int64)
        ranks, ours = ranks_of(self.game, multiset), suited_ranks()[multiset]
        ours = ours[: 1 << int(ours[-1]).bit_count()]
        _meet(
            self._boards,
            self._deck,
            ranks,
            ours,
            sets_by_ranks_touched(self._boards, ranks.distinct),
            self._ranks,
            self._suited,
            first // BLOCK,
            scratch,
            blind,
            changes,
        )
        return Meeting(blind.ravel(), changes, self._kinds, int(self._deck.boards_with[0]))


@kernel
def _meet(
    boards: BoardRanks,
    deck: _Deck,
    hero: Ranks,
    ours: U16,
    sets: U16,
    opponents: Ranks,
    theirs: _Suited,
    first_block: int,
    scratch: _MeetingScratch,
    blind: I64,
    changes: I64,
) -> None:
    """`ours[suiting]` is the mask of the hero's ranks in the suit."""
    left, runouts, bins, terms = scratch
    place: Whole = 0
    for kind in range(len(deck.dead)):
        for i in range(len(theirs.masks)):
            for j in range(len(ours)):
                a, b = np.int64(ours[j]), np.int64(theirs.masks[i])
                list_terms(deck.straights, deck.boards_with, a, b, deck.dead[kind], terms, place)
                place += 1

    for block in range(first_block, len(blind)):
        for row in range(len(left)):
            dealt, rank = row // RANK_COUNT, row % RANK_COUNT
            for lane in range(BLOCK):
                held = np.int64(hero.held[rank] + opponents.held[block, rank, lane])
                left[row, lane] = max(deck.live[rank] - held - dealt, 0)
        mark_rivers(hero.values, opponents.values[block], boards.least_full_house, runouts.marks)
        count_runouts(boards.steps, left, runouts)
        count_blind(boards.flops, left, runouts.flops, blind[block])
        for kind in range(len(deck.dead)):
            bin_suited_sets(boards, runouts, sets, theirs.touches[block], deck.dead[kind], bins)
            sum_subsets(bins)
            for lane in range(min(BLOCK, len(changes) - block * BLOCK)):
                multiset = block * BLOCK + lane
                for their_suiting in range(np.int64(theirs.suitings[multiset])):
                    mask = np.int64(theirs.places[multiset, their_suiting])
                    for j in range(len(ours)):
                        a, b = np.int64(ours[j]), np.int64(theirs.masks[mask])
                        we_win, change = has_best_flush(a, b), 0
                        if a & b == 0 and (we_win or has_best_flush(b, a)):
                            place = (kind * len(theirs.masks) + mask) * len(ours) + j
                            change = flush_change(bins, j, their_suiting, lane, we_win)
                            change += straight_flush_change(
                                terms, np.uint32(place), boards.row_of_set, runouts, lane, we_win
                            )
                        changes[multiset, kind, j, their_suiting] = change
