"""Random deals of a spot, played to the showdown.

The ranges are dealt first, by `free_ranges` or `crowded_ranges`. Random hands and the board then
come from the cards that are left, so they are never listed.
"""

from collections.abc import Iterable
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
from pokertables.kernels.jit import F64, I32, I64, U8, U16, U64, kernel, lowest_bit, unrolled
from pokertables.kernels.sampling.crowded_ranges import Crowd, crowd_of
from pokertables.kernels.sampling.free_ranges import Draws, draws_of
from pokertables.kernels.sampling.shuffle import new_state, random_bits
from pokertables.kernels.spot.outcomes import challenge
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.spot import Spot

# Independent draws are used if they make so many deals out of so many begun.
_FREE_DEALS, _FREE_ATTEMPTS = 400, 20_000
# Dealing in turn is tried for so many deals or so long, and given up if too few are made.
_PILOT_DEALS, _PILOT_SECONDS, _FEWEST_DEALS = 4000, 0.1, 20
_SECONDS_PER_BOARD, _SECONDS_PER_PAIR = 8e-8, 5e-9


class Showdowns(NamedTuple):
    """Each is `[deal]`."""

    # About 1 on average.
    weights: F64
    # See `spot/outcomes.py`.
    outcomes: I32
    # The cards that were dealt, to the players and the board.
    taken: I64
    # `[deal, field of BoardRows]`.
    boards: U16
    best_high: U16
    best_low: U16


class _Table(NamedTuple):
    # `[player]`: the seat, or -1 for one who cannot win. Those with ranges come first.
    seats: I64
    contenders: int
    unseen: int
    board: U8


class Dealer(NamedTuple):
    game: Game
    table: _Table
    ranges: Draws | Crowd
    ranged_players: int
    mean_weight: float
    # What a deal is worth beside one of equal deals, and a fixed estimate of its time.
    worth: float
    seconds: float

    def deal(self, count: int, state: U64) -> Showdowns:
        hands, weights = np.empty((count, self.ranged_players), np.int64), np.empty(count)
        self.ranges.deal(state, 2**62, hands, weights)
        dealt = Showdowns(
            weights=weights / self.mean_weight,
            outcomes=np.empty(count, np.int32),
            taken=np.empty(count, np.int64),
            boards=np.empty((count, len(BoardRows._fields)), np.uint16),
            best_high=np.empty(count, np.uint16),
            best_low=np.empty(count, np.uint16),
        )
        tables, hole = pair_tables(self.game, BOARD_CARDS), unrolled(self.game.hole_cards)
        cards = np.zeros(len(self.table.seats) * len(hole) + BOARD_CARDS + 1, np.uint8)
        _play(tables, self.table, hole, hands, state, cards, dealt)
        return dealt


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

    places = [seat if seat < spot.contenders else -1 for seat in ranged + random]
    pairs = len(places) * spot.game.hole_cards * (spot.game.hole_cards - 1) / 2
    board, mean = np.array(spot.board, np.uint8), float(weights[:made].mean())
    return Dealer(
        game=spot.game,
        table=_Table(np.array(places), spot.contenders, spot.unseen & ~gone, board),
        ranges=ranges,
        ranged_players=len(ranged),
        mean_weight=mean,
        worth=1 / float(np.mean((weights[:made] / mean) ** 2)),
        seconds=ranges.seconds_per_attempt * begun / made
        + _SECONDS_PER_BOARD
        + _SECONDS_PER_PAIR * (pairs + 2 * len(places)),
    )


@kernel
def _play(
    tables: PairTables,
    table: _Table,
    hole: tuple[int, ...],
    hands: I64,
    state: U64,
    cards: U8,
    dealt: Showdowns,
) -> None:
    """Completes the deals in which the players with ranges hold `hands[deal, player]`."""
    counter, board_start = state[0], len(table.seats) * len(hole)
    to_draw = board_start + BOARD_CARDS - len(table.board)
    for deal in range(len(hands)):
        free, drawn = table.unseen, 0
        for player in range(hands.shape[1]):
            mask = hands[deal, player]
            free &= ~mask
            for _ in range(len(hole)):
                cards[np.uint64(drawn)] = lowest_bit(mask)
                mask, drawn = mask & mask - 1, drawn + 1

        # Each six random bits name a card, which is kept if it is free.
        bits, spare = np.uint64(0), 0
        while drawn < to_draw:
            if not spare:
                (counter, bits), spare = random_bits(counter), 10
            card = int(np.int64(bits & np.uint64(63)))
            bits, spare = bits >> np.uint64(6), spare - 1
            cards[np.uint64(drawn)] = card
            drawn, free = drawn + (free >> card & 1), free & ~(1 << card)
        for i in range(len(table.board)):
            cards[to_draw + i] = table.board[i]

        board = read_board(tables, cards, board_start, BOARD_CARDS)
        best_high = highs = best_low = lows = 0
        for player in range(len(table.seats)):
            seat = table.seats[player]
            if seat >= 0:
                high = high_value(tables, board, cards, player * len(hole), len(hole))
                best_high, highs = challenge(best_high, highs, high, seat)
                if len(tables.low):
                    low = low_value(tables, board, cards, player * len(hole), len(hole))
                    best_low, lows = challenge(best_low, lows, low, seat)
        dealt.outcomes[deal], dealt.taken[deal] = (
            highs | lows << table.contenders,
            table.unseen ^ free,
        )
        dealt.boards[deal, 0], dealt.boards[deal, 1], dealt.boards[deal, 2] = board
        dealt.best_high[deal], dealt.best_low[deal] = best_high, best_low
    state[0] = counter
