"""Simulates one spot, without the bias of dealing ranges in turn from the cards that are left.

Each player with a range draws a combo by weight, and a clash abandons the whole deal. Where that
would abandon nearly all, each draws several and keeps one that fits; the deal then counts by the
share that fitted, which is the chance that a single draw would have.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import F64, I64, U8, U32, U64, inlined, kernel, unrolled
from pokertables.kernels.sampling.shuffle import new_state, random_bits
from pokertables.kernels.spot.outcomes import challenge, outcome_count, payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot

MAX_STD_ERROR = 0.001
# A share's variance is at most 1/4, so this many equal trials are always enough.
_DEFAULT_TRIALS = 300_000
_TRIALS_PER_TASK = 50_000
_DRAWS_PER_TASK = 20_000_000
# Draws for each player, and the deals that a pilot must complete of so many begun, to use them.
_PLANS = ((1, 400, 20_000), (16, 400, 20_000), (128, 20, 100_000))


class Estimate(NamedTuple):
    # `[seat, figure]`, and the error of each seat's equity.
    figures: F64
    std_error: F64
    trials: int


class _Table(NamedTuple):
    """The players with ranges come first, then those with random cards, then the board."""

    # `[player]`: the seat, or -1 for one who cannot win.
    seat: I64
    # `[player with a range + 1]`: where each one's combos start in the arrays below.
    first: I64
    masks: I64
    cards: U8
    # A draw u in 0..1 picks the first combo whose `cumulative` weight is above it. `guide` has,
    # for each equal slice of 0..1, the combo to start looking from.
    cumulative: F64
    guide: U32
    unseen: int
    board: U8


def simulate_spot(spot: Spot, trials: int | None, seed: int, workers: Workers) -> Estimate | None:
    """None if the ranges can hardly ever be dealt together."""
    game, table = spot.game, _lay_table(spot)
    tables, hole = pair_tables(game, BOARD_CARDS), unrolled(game.hole_cards)

    def deal(stream: int, wanted: int, attempts: int, draws: int) -> tuple[int, F64]:
        sums = np.zeros((2, outcome_count(game, spot.contenders)))
        cards = np.zeros(len(table.seat) * len(hole) + BOARD_CARDS + 1, np.uint8)
        state = new_state(seed, 1, stream)
        arguments = spot.contenders, wanted, attempts, draws, state, cards, sums
        return _deal(tables, table, hole, *arguments), sums

    for draws, needed, attempts in _PLANS:
        if deal(0, needed, attempts, draws)[0] == needed:
            break
    else:
        return None
    slowest = _DRAWS_PER_TASK * needed // (attempts * draws * len(table.seat))
    per_task = min(_TRIALS_PER_TASK, max(slowest, needed))

    def run(part: slice) -> F64:
        return deal(1 + done + part.start, part.stop - part.start, 2**62, draws)[1]

    sums = np.zeros((2, outcome_count(game, spot.contenders)))
    done, wanted = 0, trials or _DEFAULT_TRIALS
    while True:
        for more in workers.map(run, slices(wanted - done, per_task)):
            sums += more
        done = wanted
        estimate = _estimate(spot, sums, done)
        excess = (estimate.std_error.max() / MAX_STD_ERROR) ** 2
        if trials or excess <= 1:
            return estimate
        wanted = ceil(1.1 * excess * done)


def _estimate(spot: Spot, sums: F64, trials: int) -> Estimate:
    outcomes = np.flatnonzero(sums[0])
    (weight, squares), paid = sums[:, outcomes], payouts(spot.game, spot.contenders, outcomes)
    figures = np.tensordot(weight, paid, 1) / weight.sum()
    residuals = squares @ (paid[:, :, EQUITY] - figures[:, EQUITY]) ** 2
    # A player who has won no pot yet is not known to win none, so allow for one.
    residuals = np.maximum(residuals, squares.sum() / trials)
    return Estimate(figures, np.sqrt(residuals) / weight.sum(), trials)


def _lay_table(spot: Spot) -> _Table:
    seats = sorted(range(len(spot.players)), key=lambda seat: len(spot.players[seat].masks))
    # The narrowest is drawn as a range even if it is random, so that there is always one.
    random = [seat for seat in seats[1:] if spot.is_random(seat)]
    ranged = [seat for seat in seats if seat not in random]
    players = [spot.players[seat] for seat in ranged]
    cumulative = [totals / totals[-1] for totals in (np.cumsum(p.weights) for p in players)]
    guides = [np.searchsorted(each, np.arange(len(each)) / len(each)) for each in cumulative]
    return _Table(
        seat=np.array([seat if seat < spot.contenders else -1 for seat in ranged + random]),
        first=np.cumsum([0, *map(len, cumulative)]),
        masks=np.concatenate([player.masks for player in players]),
        cards=np.concatenate([player.cards for player in players]),
        cumulative=np.concatenate(cumulative),
        guide=np.concatenate(guides).astype(np.uint32),
        unseen=spot.unseen,
        board=np.array(spot.board, np.uint8),
    )


@inlined
def _pick(table: _Table, player: int, bits: np.uint64) -> np.uint64:
    first, share = table.first[player], float(bits >> np.uint64(12)) * 2.0**-52
    slices = table.first[player + 1] - first
    combo = np.uint64(first + table.guide[np.uint64(first + int(share * slices))])
    while table.cumulative[combo] <= share:
        combo += np.uint64(1)
    return combo


@kernel
def _deal(
    tables: PairTables,
    table: _Table,
    hole: tuple[int, ...],
    contenders: int,
    wanted: int,
    attempts: int,
    draws: int,
    state: U64,
    cards: U8,
    sums: F64,
) -> int:
    """Adds each deal's weight, and its square, to `sums[:, outcome]`. Returns the deals made."""
    counter, made, ranged = state[0], 0, len(table.first) - 1
    board_start = len(table.seat) * len(hole)
    to_draw = board_start + BOARD_CARDS - len(table.board)
    while made < wanted and attempts:
        attempts -= 1
        free, weight = table.unseen, 1.0
        for player in range(ranged):
            fitted, kept = 0, np.uint64(0)
            for _ in range(draws if player else 1):
                counter, bits = random_bits(counter)
                combo = _pick(table, player, bits)
                fits = table.masks[combo] & ~free == 0
                fitted, kept = fitted + fits, combo if fits else kept
            weight *= fitted
            if not fitted:
                break
            free &= ~table.masks[kept]
            for i in range(len(hole)):
                cards[player * len(hole) + i] = table.cards[kept, i]
        if not weight:
            continue

        # Each six random bits name a card, which is kept if it is free.
        drawn, bits, spare = ranged * len(hole), np.uint64(0), 0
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
        for player, seat in enumerate(table.seat):
            if seat >= 0:
                high = high_value(tables, board, cards, player * len(hole), len(hole))
                best_high, highs = challenge(best_high, highs, high, seat)
                if len(tables.low):
                    low = low_value(tables, board, cards, player * len(hole), len(hole))
                    best_low, lows = challenge(best_low, lows, low, seat)
        sums[0, highs | lows << contenders] += weight
        sums[1, highs | lows << contenders] += weight * weight
        made += 1
    return made
