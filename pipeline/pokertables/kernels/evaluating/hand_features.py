"""The made hands and draws of many combos on flops, turns or rivers.

Most features follow from a combo's ranks, and the rest from the ranks that it holds in one suit.
There are few of either, so each is described once, on all the boards side by side. A combo then
joins five rows: one for its ranks and one for each suit.
"""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT, five_card_values
from pokertables.kernels.evaluating.rank_features import (
    best_left,
    copies_of,
    over_pairs,
    played_alone,
    rank_facts,
    values_by_pair,
    word_of,
)
from pokertables.kernels.indexing.board_ranks import (
    rank_masks,
    rank_multisets,
    rank_sets,
    rank_steps,
)
from pokertables.kernels.jit import I64, U8, U16, U32, kernel
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, RANK_COUNT, SUITS
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.game import Game

_NUTS, _FLUSH_DRAW, _COMBO_DRAW = map(FEATURE_BITS.get, ["nuts", "flush_draw", "combo_draw"])
_STRAIGHT_DRAWS = sum(FEATURE_BITS[name] for name in ("gutshot", "open_ended", "wrap"))
# One more bit marks a card that is both held and on the board.
_CLASH = 1 << len(FEATURE_BITS)
# `[card]`: its rank's bit, among 16 for each suit.
_BIT_IN_SUIT = np.array([1 << 16 * (card % 4) + card // 4 for card in range(CARD_COUNT)], "<u8")


class ComboRows(NamedTuple):
    # `[combo, 5]`: its row of `suited` in each suit, then its row of `ranks`.
    rows: U16
    # `[row, hole card]`: the ranks that some combo has, and those that some combo has in one suit,
    # padded with `OFF_SUIT`.
    ranks: I64
    suited: I64


class BoardFacts(NamedTuple):
    """The last axis is the board. A rival is the best value that the cards left can make."""

    # `[rank row, board]`, as if flushes did not exist.
    by_ranks: U32
    value: U16
    rival: U16
    # `[suit, suited row, board]`
    by_suit: U32
    # `[suited row, board]`: flushes alone, in the one suit that can make them.
    flush: U16
    rival_flush: U16
    flush_suit: int


def features_on(game: Game, combos: U8, board: Sequence[int]) -> U32:
    """`[combo]`: a word of `FEATURE_BITS`, on one board."""
    held = rank_rows_of(combos)
    return feature_words(game, held.rows, board_facts(game, held, np.array([board])))[:, 0]


def feature_words(game: Game, rows: U16, facts: BoardFacts) -> U32:
    """`[combo, board]`, with the category's bit."""
    words = np.empty((len(rows), facts.value.shape[1]), np.uint32)
    values = np.empty(words.shape, np.uint16)
    find_features(rows, facts, words, values)
    bits = np.array([FEATURE_BITS[name] for name in game.order.categories], np.uint32)
    words |= bits[five_card_values(game.order).category].take(values)
    return words


def rank_rows_of(combos: U8) -> ComboRows:
    """From `[combo, card]`."""
    size = combos.shape[1]
    steps, start = rank_steps(size), np.zeros(len(combos), np.uint16)
    rank_row = reduce(lambda row, cards: steps[row, cards >> 2], combos.T, start)
    in_suit = reduce(np.bitwise_or, (_BIT_IN_SUIT[cards] for cards in combos.T)).view("<u2")
    ranks, rank_row = _renumbered(rank_row)
    suited, suited_row = _renumbered(in_suit)
    rows = np.column_stack([suited_row.reshape(-1, len(SUITS)), rank_row])
    return ComboRows(rows, rank_multisets(size)[ranks], _ranks_of_masks(size)[suited])


def _renumbered(numbers: U16) -> tuple[I64, U16]:
    """Those that occur, and the place of each number among them."""
    occurs = np.zeros(int(numbers.max()) + 1, bool)
    occurs[numbers] = True
    return np.flatnonzero(occurs), (np.cumsum(occurs, dtype=np.uint16) - np.uint16(1))[numbers]


@cache
def _ranks_of_masks(size: int) -> I64:
    """`[mask of up to so many ranks, size]`, padded with `OFF_SUIT`."""
    sets, ranks = rank_sets(range(size + 1), size), np.zeros((1 << RANK_COUNT, size), np.int64)
    ranks[rank_masks(sets)] = sets
    return ranks


@kernel
def find_features(rows: U16, facts: BoardFacts, features: U32, values: U16) -> None:
    """Fill `[combo, board]`, but for the category. A combo with a card of the board gets 0."""
    for combo in range(len(rows)):
        c, d, h, s = rows[combo, 0], rows[combo, 1], rows[combo, 2], rows[combo, 3]
        ranks, suited = rows[combo, len(SUITS)], rows[combo, facts.flush_suit]
        for board in range(features.shape[1]):
            by_suit = facts.by_suit[0, c, board] | facts.by_suit[1, d, board]
            by_suit |= facts.by_suit[2, h, board] | facts.by_suit[3, s, board]
            found = facts.by_ranks[ranks, board] | by_suit
            value = max(facts.value[ranks, board], facts.flush[suited, board])
            rival = max(facts.rival[ranks, board], facts.rival_flush[suited, board])
            found |= _NUTS * (value >= rival)
            found |= _COMBO_DRAW * ((found & _FLUSH_DRAW != 0) & (found & _STRAIGHT_DRAWS != 0))
            features[combo, board] = 0 if by_suit & _CLASH else found
            values[combo, board] = value


def board_facts(game: Game, combos: ComboRows, boards: U8) -> BoardFacts:
    """`boards` is `[board, card]`. Those with three cards of a suit all have them in the same."""
    ranks, suits = np.divmod(boards.astype(np.int64), len(SUITS))
    # `[suit, board, card]`
    suited = np.where(np.equal.outer(range(len(SUITS)), suits), ranks, OFF_SUIT)
    flush_suit = int((suited != OFF_SUIT).sum(axis=2).max(axis=1).argmax())
    plain, flushes, _ = five_card_values(game.order)
    shared = np.maximum(
        played_alone(game, plain, ranks), played_alone(game, flushes, suited[flush_suit])
    )

    # `[rank or OFF_SUIT, suited row, board]`. There are always two more cards outside the suit.
    left = np.full((OFF_SUIT + 1, len(combos.suited), len(boards)), 2, np.int8)
    left[:OFF_SUIT] = (
        1 - copies_of(combos.suited)[:, :, None] - copies_of(suited[flush_suit])[:, None]
    )
    by_pair = values_by_pair(game, flushes, suited[flush_suit])
    flush = over_pairs(np.maximum, by_pair, combos.suited)
    by_suit = _suit_features(game, combos.suited, suited.reshape(-1, boards.shape[1]))
    by_suit = np.array(np.split(by_suit, len(SUITS), axis=1))
    by_suit[flush_suit] |= word_of(two_pair_or_better=flush > shared)
    by_ranks = rank_facts(game, combos.ranks, ranks, shared)
    return BoardFacts(*by_ranks, by_suit, flush, best_left(by_pair, left), flush_suit)


def _suit_features(game: Game, held: I64, boards: I64) -> U32:
    """Both are ranks in one suit, padded with `OFF_SUIT`."""
    in_hand, on_board = copies_of(held), copies_of(boards)
    mine, to_come = in_hand.sum(axis=0, dtype=np.int8)[:, None], BOARD_CARDS - boards.shape[1]
    can_play = mine >= max(1, min(game.hole_cards_played))
    cards = can_play * (
        np.minimum(mine, max(game.hole_cards_played)) + on_board.sum(axis=0, dtype=np.int8)
    )
    nut_rank = RANK_COUNT - 1 - on_board[::-1].argmin(axis=0)
    flush_draw = (cards == 4) & (to_come > 0)
    clash = rank_masks(held)[:, None] & rank_masks(boards) != 0
    words: U32 = clash * np.uint32(_CLASH) | word_of(
        flush_draw=flush_draw,
        nut_flush_draw=flush_draw & (in_hand[nut_rank].T > 0),
        backdoor_flush_draw=(cards == 3) & (to_come > 1),
    )
    return words
