"""The features that follow from ranks alone, for each set of hole ranks on each board.

Results are `[row of held, board]`. In every game a hand is the best of its pairs of hole cards, so
each pair of ranks is described once, and a row joins its pairs.
"""

from functools import cache, reduce
from itertools import combinations

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values, low_values, pair_values
from pokertables.kernels.indexing.board_ranks import rank_counts
from pokertables.kernels.jit import I8, I64, U16, U32, Array, Flags, kernel
from pokertables.rules.cards import ACE, BOARD_CARDS, RANK_COUNT, RANKS, SUITS
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import HandOrder, ranked_hands

# From the best.
_LOW_RANKS = [ACE, *range(RANKS.index("9"))]


def rank_facts(game: Game, held: I64, boards: I64, shared: U16) -> tuple[U32, U16, U16]:
    """`shared[board]` is the value that every player has without hole cards."""
    in_hand, on_board, drawing = copies_of(held), copies_of(boards), boards.shape[1] < BOARD_CARDS
    # `[rank, rank row, board]`
    left = len(SUITS) - in_hand[:, :, None] - on_board[:, None, :]
    by_pair = values_by_pair(game, five_card_values(game.order).plain, boards)
    strong = (by_pair > shared) & _is_own_two_pair_or_better(game.order, by_pair, on_board)
    features = word_of(two_pair_or_better=over_pairs(np.logical_or, strong, held))
    features |= _pairings(in_hand, on_board, drawing)
    if drawing:
        features |= _straight_draws(game, held, boards, left)
    if game.hi_lo:
        features |= _lows(game, held, boards, left, drawing)
    return features, over_pairs(np.maximum, by_pair, held), best_left(by_pair, left)


def _lows(game: Game, held: I64, boards: I64, left: I8, drawing: bool) -> U32:
    by_pair = values_by_pair(game, low_values(), boards)
    low = over_pairs(np.maximum, by_pair, held)
    # Masks of low ranks, with the best in the lowest bit.
    bits = 1 << np.arange(len(_LOW_RANKS), dtype=np.int16)
    mine, shown = (bits @ (copies_of(ranks)[_LOW_RANKS] > 0) for ranks in (held, boards))
    mine, count = mine[:, None], np.bitwise_count
    # A low is two ranks from the hand and three from the board, all different.
    draw = drawing & (low == 0) & (count(mine) > 1) & (count(shown) > 1) & (count(mine | shown) > 3)
    # `mask & mask - 1` drops the best rank of a mask.
    from_second = ~shown & ~shown - 1
    two_best = ~shown ^ (from_second & from_second - 1)
    return word_of(
        low=low > 0,
        nut_low=(low > 0) & (low >= best_left(by_pair, left)),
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
    return word_of(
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
    makes = values_by_pair(game, straights, after) > played_alone(game, straights, after)
    cards = over_pairs(np.logical_or, makes, held).reshape(len(held), RANK_COUNT, -1)
    cards = cards * left.swapaxes(0, 1)
    out_ranks, outs = (cards > 0).sum(axis=1, dtype=np.int8), cards.sum(axis=1, dtype=np.int8)
    drawing = ~over_pairs(np.logical_or, values_by_pair(game, straights, boards) > 0, held)
    return drawing * word_of(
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


def word_of(**features: Flags) -> U32:
    return reduce(
        np.bitwise_or, (has * np.uint32(FEATURE_BITS[name]) for name, has in features.items())
    )


def copies_of(ranks: I64) -> I8:
    """`[rank, row]`, from rows of ranks."""
    return np.ascontiguousarray(rank_counts(ranks).T, np.int8)


def values_by_pair(game: Game, table: U16, boards: I64) -> U16:
    """`[rank, rank, board]`: the best value in `table` of two hole ranks."""
    return np.ascontiguousarray(pair_values(table, boards, game).transpose(1, 2, 0))


def played_alone(game: Game, table: U16, boards: I64) -> U16:
    """`[board]`: the board's own value in `table`, or 0 if it cannot be played as a hand."""
    if boards.shape[1] == BOARD_CARDS and 0 in game.hole_cards_played:
        values: U16 = table[*boards.T]
        return values
    return np.zeros(len(boards), np.uint16)


def over_pairs(join: np.ufunc, by_pair: Array, held: I64) -> Array:
    """`[row, board]`: joins the entries of each two of the row's ranks."""
    joined: Array = reduce(join, (by_pair[a, b] for a, b in combinations(held.T, 2)))
    return joined


def best_left(by_pair: U16, left: I8) -> U16:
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
