"""The made hands and draws of many combos on flops, turns or rivers.

Most features follow from a combo's ranks, and the rest from the ranks that it holds in one suit.
There are few of either, so each is described once, on all the boards side by side. A combo then
joins five rows: one for its ranks and one for each suit.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import (
    OFF_SUIT,
    five_card_values,
    low_values,
    pair_values,
)
from pokertables.kernels.indexing.board_ranks import (
    rank_counts,
    rank_masks,
    rank_multisets,
    rank_sets,
    rank_steps,
)
from pokertables.kernels.jit import I8, I64, U8, U16, U32, Array, Flags, kernel
from pokertables.rules.cards import ACE, BOARD_CARDS, CARD_COUNT, RANK_COUNT, RANKS, SUITS
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import HandOrder, ranked_hands

_NUTS, _FLUSH_DRAW, _COMBO_DRAW = map(FEATURE_BITS.get, ["nuts", "flush_draw", "combo_draw"])
_STRAIGHT_DRAWS = sum(FEATURE_BITS[name] for name in ("gutshot", "open_ended", "wrap"))
# One more bit marks a card that is both held and on the board.
_CLASH = 1 << len(FEATURE_BITS)
# From the best.
_LOW_RANKS = [ACE, *range(RANKS.index("9"))]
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
        _played_alone(game, plain, ranks), _played_alone(game, flushes, suited[flush_suit])
    )

    # `[rank or OFF_SUIT, suited row, board]`. There are always two more cards outside the suit.
    left = np.full((OFF_SUIT + 1, len(combos.suited), len(boards)), 2, np.int8)
    left[:OFF_SUIT] = 1 - _counts(combos.suited)[:, :, None] - _counts(suited[flush_suit])[:, None]
    by_pair = _by_pair(game, flushes, suited[flush_suit])
    flush = _over_pairs(np.maximum, by_pair, combos.suited)
    by_suit = _suit_features(game, combos.suited, suited.reshape(-1, boards.shape[1]))
    by_suit = np.array(np.split(by_suit, len(SUITS), axis=1))
    by_suit[flush_suit] |= _word(two_pair_or_better=flush > shared)
    by_ranks = _rank_facts(game, combos.ranks, ranks, shared)
    return BoardFacts(*by_ranks, by_suit, flush, _rival(by_pair, left), flush_suit)


def _rank_facts(game: Game, held: I64, boards: I64, shared: U16) -> tuple[U32, U16, U16]:
    """`shared[board]` is the value that every player has without hole cards."""
    in_hand, on_board, drawing = _counts(held), _counts(boards), boards.shape[1] < BOARD_CARDS
    # `[rank, rank row, board]`
    left = len(SUITS) - in_hand[:, :, None] - on_board[:, None, :]
    by_pair = _by_pair(game, five_card_values(game.order).plain, boards)
    strong = (by_pair > shared) & _is_own_two_pair_or_better(game.order, by_pair, on_board)
    features = _word(two_pair_or_better=_over_pairs(np.logical_or, strong, held))
    features |= _pairings(in_hand, on_board, drawing)
    if drawing:
        features |= _straight_draws(game, held, boards, left)
    if game.hi_lo:
        features |= _lows(game, held, boards, left, drawing)
    return features, _over_pairs(np.maximum, by_pair, held), _rival(by_pair, left)


def _lows(game: Game, held: I64, boards: I64, left: I8, drawing: bool) -> U32:
    by_pair = _by_pair(game, low_values(), boards)
    low = _over_pairs(np.maximum, by_pair, held)
    # Masks of low ranks, with the best in the lowest bit.
    bits = 1 << np.arange(len(_LOW_RANKS), dtype=np.int16)
    mine, shown = (bits @ (_counts(ranks)[_LOW_RANKS] > 0) for ranks in (held, boards))
    mine, count = mine[:, None], np.bitwise_count
    # A low is two ranks from the hand and three from the board, all different.
    draw = drawing & (low == 0) & (count(mine) > 1) & (count(shown) > 1) & (count(mine | shown) > 3)
    best = ~shown & shown + 1
    two_best = best | ~(shown | best) & (shown | best) + 1
    return _word(
        low=low > 0,
        nut_low=(low > 0) & (low >= _rival(by_pair, left)),
        low_draw=draw,
        nut_low_draw=draw & (mine & two_best == two_best),
    )


def _pairings(in_hand: I8, on_board: I8, drawing: bool) -> U32:
    """Both are counts, `[rank, row]`. The work is on masks of ranks."""
    bits = 1 << np.arange(RANK_COUNT, dtype=np.int16)
    single, paired = (bits @ (in_hand == 1))[:, None], (bits @ (in_hand > 1))[:, None]
    shown, shown_once = bits @ (on_board > 0), bits @ (on_board == 1)
    top, bottom = (bits[:, None] * (on_board > 0)).max(axis=0), shown & -shown
    above, matched = -2 * top, single & shown_once
    return _word(
        set=paired & shown != 0,
        overpair=paired & above != 0,
        top_pair=matched & top != 0,
        middle_pair=matched & ~(top | bottom) != 0,
        bottom_pair=matched & bottom != 0,
        lower_pocket_pair=paired & ~(above | shown) != 0,
        overcards=drawing & (np.bitwise_count(single & above) > 1) & (paired | single & shown == 0),
    )


def _is_own_two_pair_or_better(order: HandOrder, by_pair: U16, on_board: I8) -> Flags:
    """`[rank, rank, board]`: false if the board alone shows one of its pairs, trips or quads."""
    first, third, group = (column[by_pair] for column in _groups(order))
    board = np.arange(by_pair.shape[2])
    own: Flags = np.maximum(on_board[first, board], on_board[third, board]) < group
    return own


@cache
def _groups(order: HandOrder) -> I64:
    """`[3, value]`: the first and third ranks, and the board cards of either that disqualify."""
    size = {"high_card": 0, "one_pair": 0, "two_pair": 2, "three_of_a_kind": 3, "four_of_a_kind": 4}
    rows = [(five[0], five[2], size.get(name, BOARD_CARDS)) for name, five in ranked_hands(order)]
    return np.array([(0, 0, 0), *rows]).T


def _straight_draws(game: Game, held: I64, boards: I64, left: I8) -> U32:
    """An out must give a better straight than it puts on the board."""
    straights = _straight_values(game.order)
    # Each board with a next card of each rank, and then `[rank row, rank, board]`.
    next_ranks = np.repeat(range(RANK_COUNT), len(boards))
    after = np.column_stack([np.tile(boards, (RANK_COUNT, 1)), next_ranks])
    makes = _by_pair(game, straights, after) > _played_alone(game, straights, after)
    cards = _over_pairs(np.logical_or, makes, held).reshape(len(held), RANK_COUNT, -1)
    cards = cards * left.swapaxes(0, 1)
    out_ranks, outs = (cards > 0).sum(axis=1, dtype=np.int8), cards.sum(axis=1, dtype=np.int8)
    drawing = ~_over_pairs(np.logical_or, _by_pair(game, straights, boards) > 0, held)
    return drawing * _word(
        gutshot=out_ranks == 1,
        open_ended=out_ranks == 2,
        wrap=out_ranks >= 3,
        thirteen_plus_outs=outs >= 13,
    )


@cache
def _straight_values(order: HandOrder) -> U16:
    """`[rank] * 5`, with 0 for all but straights."""
    plain, _, category = five_card_values(order)
    return np.where(category[plain] == order.categories.index("straight"), plain, 0)


def _suit_features(game: Game, held: I64, boards: I64) -> U32:
    """Both are ranks in one suit, padded with `OFF_SUIT`."""
    in_hand, on_board = _counts(held), _counts(boards)
    mine, to_come = in_hand.sum(axis=0, dtype=np.int8)[:, None], BOARD_CARDS - boards.shape[1]
    can_play = mine >= max(1, min(game.hole_cards_played))
    cards = can_play * (
        np.minimum(mine, max(game.hole_cards_played)) + on_board.sum(axis=0, dtype=np.int8)
    )
    nut_rank = RANK_COUNT - 1 - on_board[::-1].argmin(axis=0)
    flush_draw = (cards == 4) & (to_come > 0)
    clash = rank_masks(held)[:, None] & rank_masks(boards) != 0
    words: U32 = clash * np.uint32(_CLASH) | _word(
        flush_draw=flush_draw,
        nut_flush_draw=flush_draw & (in_hand[nut_rank].T > 0),
        backdoor_flush_draw=(cards == 3) & (to_come > 1),
    )
    return words


def _word(**features: Flags) -> U32:
    return reduce(
        np.bitwise_or, (has * np.uint32(FEATURE_BITS[name]) for name, has in features.items())
    )


def _counts(ranks: I64) -> I8:
    """`[rank, row]`, from rows of ranks."""
    return np.ascontiguousarray(rank_counts(ranks).T, np.int8)


def _by_pair(game: Game, table: U16, boards: I64) -> U16:
    """`[rank, rank, board]`: the best value in `table` of two hole ranks."""
    return np.ascontiguousarray(pair_values(table, boards, game).transpose(1, 2, 0))


def _played_alone(game: Game, table: U16, boards: I64) -> U16:
    """`[board]`: the board's own value in `table`, or 0 if it cannot be played as a hand."""
    if boards.shape[1] == BOARD_CARDS and 0 in game.hole_cards_played:
        values: U16 = table[*boards.T]
        return values
    return np.zeros(len(boards), np.uint16)


def _over_pairs(join: np.ufunc, by_pair: Array, held: I64) -> Array:
    """`[row, board]`: joins the entries of each two of the row's ranks."""
    joined: Array = reduce(join, (by_pair[a, b] for a, b in combinations(held.T, 2)))
    return joined


def _rival(by_pair: U16, left: I8) -> U16:
    """`[row, board]`: the best value of two cards that are `left[rank, row, board]`."""
    best = np.zeros(left.shape[1:], np.uint16)
    _raise_to_best_left(by_pair, np.ascontiguousarray(left), best)
    return best


@kernel
def _raise_to_best_left(by_pair: U16, left: I8, best: U16) -> None:
    for a in range(len(left)):
        for b in range(a + 1):
            for row in range(best.shape[0]):
                for board in range(best.shape[1]):
                    are_left = (left[a, row, board] > 0) & (left[b, row, board] > (a == b))
                    best[row, board] = max(best[row, board], by_pair[a, b, board] * are_left)
