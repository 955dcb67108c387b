"""The made hands and draws of many combos on flops, turns or rivers.

Most features follow from a combo's ranks, and the rest from the ranks that it holds in one suit.
There are few of either, so each is described once, on all the boards side by side. A combo then
joins five rows: one for its ranks and one for each suit.
"""

from functools import cache, reduce
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT, five_card_values, pair_values
from pokertables.kernels.indexing.board_ranks import (
    rank_counts,
    rank_masks,
    rank_multisets,
    rank_sets,
    rank_steps,
)
from pokertables.kernels.jit import I8, I64, U8, U16, U32, Array, Flags, kernel
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, SUITS
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import HandOrder, ranked_hands

_NUTS, _FLUSH_DRAW, _COMBO_DRAW = map(FEATURE_BITS.get, ["nuts", "flush_draw", "combo_draw"])
_STRAIGHT_DRAWS = sum(FEATURE_BITS[name] for name in ("gutshot", "open_ended", "wrap"))
# One more bit marks a card that is both held and on the board.
_CLASH = 1 << len(FEATURE_BITS)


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


def features_on(game: Game, combos: U8, board: list[int]) -> tuple[U32, U8]:
    """`[combo]`: the features on one board, and the category's place in the game's order."""
    features, values = np.empty((len(combos), 1), np.uint32), np.empty((len(combos), 1), np.uint16)
    find_features(
        combo_rows(combos), board_facts(game, np.array([board], np.uint8)), features, values
    )
    return features[:, 0], five_card_values(game.order).category[values[:, 0]]


def combo_rows(combos: U8) -> U16:
    """`[combo, 5]`, from `[combo, card]`: the suited row in each suit, then the rank row."""
    size = combos.shape[1]
    ranks = np.zeros(len(combos), np.uint16)
    by_suit = np.zeros((len(SUITS), len(combos)), np.uint16)
    for rank, suit in (np.divmod(cards, len(SUITS)) for cards in combos.T):
        ranks = rank_steps(size)[ranks, rank]
        by_suit |= np.equal.outer(range(len(SUITS)), suit) * (np.uint16(1) << rank)
    suited_row = np.zeros(1 << RANK_COUNT, np.uint16)
    suited_row[rank_masks(_suited_sets(size))] = np.arange(len(_suited_sets(size)))
    return np.ascontiguousarray(np.vstack([suited_row[by_suit], ranks]).T)


@cache
def _suited_sets(size: int) -> I64:
    """`[suited row, size]`: the ranks that a combo can hold in a suit, padded with `OFF_SUIT`."""
    return rank_sets(range(size + 1), size)


@kernel
def find_features(rows: U16, facts: BoardFacts, features: U32, values: U16) -> None:
    """Fill `[combo, board]`, from `combo_rows`. A combo that shares a card with a board gets 0."""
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


def board_facts(game: Game, boards: U8) -> BoardFacts:
    """`boards` is `[board, card]`. Those with three cards of a suit all have them in the same."""
    ranks, suits = np.divmod(boards.astype(np.int64), len(SUITS))
    # `[suit, board, card]`
    suited = np.where(np.equal.outer(range(len(SUITS)), suits), ranks, OFF_SUIT)
    flush_suit = int((suited != OFF_SUIT).sum(axis=2).max(axis=1).argmax())
    plain, flushes, _ = five_card_values(game.order)
    shared = np.maximum(
        _played_alone(game, plain, ranks), _played_alone(game, flushes, suited[flush_suit])
    )

    held = _suited_sets(game.hole_cards)
    left = 1 - _counts(held)[:, :, None] - _counts(suited[flush_suit])[:, None, :]
    by_pair = _by_pair(game, flushes, suited[flush_suit])
    flush = _over_pairs(np.maximum, by_pair, held)
    # There are always two more cards outside the suit.
    rival_flush = _rival(by_pair, [*left, np.full_like(left[0], 2)])
    by_suit = np.array([_suit_features(game, held, board) for board in suited])
    by_suit[flush_suit] |= _word(two_pair_or_better=flush > shared)
    return BoardFacts(*_rank_facts(game, ranks, shared), by_suit, flush, rival_flush, flush_suit)


def _rank_facts(game: Game, boards: I64, shared: U16) -> tuple[U32, U16, U16]:
    """`shared[board]` is the value that every player has without hole cards."""
    held = rank_multisets(game.hole_cards)
    in_hand, on_board = _counts(held), _counts(boards)
    # `[rank, rank row, board]`
    left = len(SUITS) - in_hand[:, :, None] - on_board[:, None, :]
    by_pair = _by_pair(game, five_card_values(game.order).plain, boards)
    strong = (by_pair > shared) & _is_own_two_pair_or_better(game.order, by_pair, on_board)
    features = _word(two_pair_or_better=_over_pairs(np.logical_or, strong, held))
    features |= _pairings(in_hand, on_board, drawing=boards.shape[1] < BOARD_CARDS)
    if boards.shape[1] < BOARD_CARDS:
        features |= _straight_draws(game, held, boards, left)
    return features, _over_pairs(np.maximum, by_pair, held), _rival(by_pair, list(left))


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
    out_ranks, outs = np.zeros((2, *left.shape[1:]), np.int8)
    for rank in game.deck.ranks:
        after = np.column_stack([boards, np.full(len(boards), rank)])
        makes = _by_pair(game, straights, after) > _played_alone(game, straights, after)
        cards = _over_pairs(np.logical_or, makes, held) * left[rank]
        out_ranks += cards > 0
        outs += cards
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


def _rival(by_pair: U16, left: list[I8]) -> U16:
    """`[row, board]`: the best value of two cards that are `left[rank][row, board]`."""
    best = np.zeros(left[0].shape, np.uint16)
    for a, b in combinations_with_replacement(range(len(left)), 2):
        np.maximum(best, by_pair[a, b] * ((left[a] > 0) & (left[b] > (a == b))), out=best)
    return best
