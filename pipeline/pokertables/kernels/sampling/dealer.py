"""Random deals of a spot, played to the showdown on each of its boards.

The ranges are dealt first, by `free_ranges` or `crowded_ranges`. Random hands and the boards then
come from the cards that are left, so they are never listed.
"""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import F64, I64, U8, U16, U64, inlined, kernel, lowest_bit, unrolled
from pokertables.kernels.memory import prefetch
from pokertables.kernels.sampling.crowded_ranges import Crowd, crowd_of
from pokertables.kernels.sampling.free_ranges import Draws, draws_of
from pokertables.kernels.sampling.shuffle import draw, new_state
from pokertables.kernels.spot.outcomes import challenge
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, cards_in
from pokertables.rules.game import Game
from pokertables.rules.spot import Spot

# Independent draws are used if they make so many deals out of so many begun.
_FREE_DEALS, _FREE_ATTEMPTS = 400, 20_000
# Dealing in turn is tried for so many deals or so long, and given up if too few are made.
_PILOT_DEALS, _PILOT_SECONDS, _FEWEST_DEALS = 4000, 0.1, 20
_SECONDS_PER_BOARD, _SECONDS_PER_PAIR = 4e-8, 3e-9
_DEALS_AHEAD = 8
# The columns of `Played.values`. The last is the high of the player in seat 0.
BEST_HIGH, BEST_LOW, FIRST_HIGH = range(3)


class Played(NamedTuple):
    # `[deal]`, and about 1 on average.
    weights: F64
    # `[deal, card]`: each player's cards, in the dealer's order, and then what came on each board.
    cards: U8
    # `[deal, board]`. See `spot/outcomes.py`.
    outcomes: I64
    # `[deal, board, field of BoardRows]`, and `[deal, board, BEST_HIGH and so on]`.
    boards: U16
    values: U16


class Dealer(NamedTuple):
    game: Game
    # Each player's seat, those with ranges first. The seats below `in_pot` can win.
    seats: I64
    in_pot: int
    deck: U8
    # The cards that each board has so far.
    boards: Sequence[tuple[int, ...]]
    ranges: Draws | Crowd
    ranged_players: int
    mean_weight: float
    # What a deal is worth beside one of equal deals, and a fixed estimate of dealing its ranges.
    worth: float
    seconds_for_ranges: float

    @property
    def seconds(self) -> float:
        """For one deal."""
        pairs = len(self.seats) * (comb(self.game.hole_cards, 2) + 2)
        showdown = _SECONDS_PER_BOARD + _SECONDS_PER_PAIR * pairs
        return self.seconds_for_ranges + len(self.boards) * showdown

    def deal(self, count: int, state: U64) -> Played:
        hands, weights = np.empty((count, self.ranged_players), np.int64), np.empty(count)
        self.ranges.deal(state, 2**62, hands, weights)
        hole, shape = unrolled(self.game.hole_cards), (count, len(self.boards))
        to_come = np.array([BOARD_CARDS - len(board) for board in self.boards], int)
        known = [(0,) * (BOARD_CARDS - len(board)) + board for board in self.boards]
        boards = np.array(known, np.uint8).reshape(-1, BOARD_CARDS)
        played = Played(
            weights=weights / self.mean_weight,
            cards=np.empty((count, len(self.seats) * len(hole) + to_come.sum()), np.uint8),
            outcomes=np.empty(shape, np.int64),
            boards=np.empty((*shape, len(BoardRows._fields)), np.uint16),
            values=np.empty((*shape, FIRST_HIGH + 1), np.uint16),
        )
        table = _Table(self.seats, self.in_pot, self.deck.copy(), boards, to_come)
        _play(pair_tables(self.game, BOARD_CARDS), table, hole, hands, state, played)
        return played


def dealer_for(spot: Spot, seats: Iterable[int], gone: int = 0) -> Dealer | None:
    """Deals these seats, without the cards `gone`. None if they can hardly ever be dealt."""
    held = {seat: spot.players[seat] for seat in seats}
    random = [seat for seat in held if spot.is_random(seat)]
    held = {seat: each for seat, each in held.items() if seat not in random}
    if gone:
        held = {seat: each.only(each.masks & gone == 0) for seat, each in held.items()}
    ranged = sorted(held, key=lambda seat: len(held[seat].masks))
    if ranged and not len(held[ranged[0]].masks):
        return None

    holdings, state = [held[seat] for seat in ranged], new_state(0)
    hands, weights = np.empty((_PILOT_DEALS, len(ranged)), np.int64), np.empty(_PILOT_DEALS)
    ranges: Draws | Crowd = draws_of(holdings)
    made, begun = ranges.deal(state, _FREE_ATTEMPTS, hands[:_FREE_DEALS], weights)
    if made < _FREE_DEALS:
        ranges = crowd_of(holdings)
        attempts = int(_PILOT_SECONDS / ranges.seconds_per_attempt)
        made, begun = ranges.deal(state, attempts, hands, weights)
        if made < _FEWEST_DEALS:
            return None

    mean = float(weights[:made].mean())
    return Dealer(
        game=spot.game,
        seats=np.array(ranged + random),
        in_pot=spot.in_pot,
        deck=np.array(cards_in(spot.unseen & ~gone), np.uint8),
        boards=[each.board for each in spot.each_board],
        ranges=ranges,
        ranged_players=len(ranged),
        mean_weight=mean,
        worth=1 / float(np.mean((weights[:made] / mean) ** 2)),
        seconds_for_ranges=ranges.seconds_per_attempt * begun / made,
    )


class _Table(NamedTuple):
    seats: I64
    in_pot: int
    deck: U8
    # `[board, card]`, of which the first `to_come[board]` are dealt afresh each time.
    boards: U8
    to_come: I64


@kernel
def _play(
    tables: PairTables, table: _Table, hole: tuple[int, ...], hands: I64, state: U64, played: Played
) -> None:
    """Completes the deals in which the players with ranges hold the masks `hands[deal, player]`."""
    for deal in range(len(hands)):
        cards, taken, dealt = played.cards[deal], 0, 0
        for player in range(hands.shape[1]):
            mask = hands[deal, player]
            taken |= mask
            for _ in range(len(hole)):
                cards[np.uint64(dealt)] = lowest_bit(mask)
                mask, dealt = mask & mask - 1, dealt + 1
        draw(table.deck, taken, cards[dealt:], state)

        dealt = len(table.seats) * len(hole)
        for number in range(len(table.boards)):
            board = table.boards[number]
            for i in range(table.to_come[number]):
                board[i], dealt = cards[np.uint64(dealt)], dealt + 1
            kept = played.boards[deal, number]
            kept[0], kept[1], kept[2] = read_board(tables, board, 0, BOARD_CARDS)
    # The showdowns would wait for memory, so they come afterwards, and send for values ahead.
    for number in range(len(table.boards)):
        for deal in range(len(hands)):
            ahead = np.uint64(min(deal + _DEALS_AHEAD, len(hands) - 1))
            _send_for(tables, played.boards[ahead, number, 0], played.cards[ahead], table, hole)
            kept, values = played.boards[deal, number], played.values[deal, number]
            rows, cards = BoardRows(kept[0], kept[1], int(np.int64(kept[2]))), played.cards[deal]
            played.outcomes[deal, number] = _show_down(tables, table, rows, cards, hole, values)


@inlined
def _send_for(
    tables: PairTables, row: int, cards: U8, table: _Table, hole: tuple[int, ...]
) -> None:
    """The value of each player's first two cards, on the board whose ranks have this row."""
    for player in range(len(table.seats)):
        a, b = cards[np.uint64(player * len(hole) + 1)], cards[np.uint64(player * len(hole))]
        prefetch(tables.plain, (np.int64(row) * RANK_COUNT + (a >> 2)) * RANK_COUNT + (b >> 2))


@inlined
def _show_down(
    tables: PairTables,
    table: _Table,
    board: BoardRows,
    cards: U8,
    hole: tuple[int, ...],
    values: U16,
) -> int:
    """The outcome on one board. It fills that board's row of `Played.values`."""
    best_high = highs = best_low = lows = 0
    for player in range(len(table.seats)):
        seat = table.seats[player]
        if seat < table.in_pot:
            high = high_value(tables, board, cards, player * len(hole), len(hole))
            best_high, highs = challenge(best_high, highs, high, seat)
            if seat == 0:
                values[FIRST_HIGH] = high
            if len(tables.low):
                low = low_value(tables, board, cards, player * len(hole), len(hole))
                best_low, lows = challenge(best_low, lows, low, seat)
    values[BEST_HIGH], values[BEST_LOW] = best_high, best_low
    return highs | lows << table.in_pot
