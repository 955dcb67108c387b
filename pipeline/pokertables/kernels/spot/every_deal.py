"""Exact results of any spot, by listing every way to give each player one combo."""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64
from pokertables.kernels.spot.known_hands import Deals, count_deals, seconds_per_deal
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import RANK_COUNT, SUITS
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of
from pokertables.rules.spot import Spot

# Bounds the memory: deals times players times figures, and pairs compared in one step.
_MAX_FIGURES = 16_000_000


class ListedDeals(NamedTuple):
    # `[deal]`: the first player's combo, and the product of all the players' weights.
    hero: I64
    weights: F64
    # The deals that differ by more than suit names, and which of them each deal is.
    distinct: Deals
    which: I64


def list_deals(spot: Spot, most_seconds: float) -> ListedDeals | None:
    """None if the deals would take longer than this to count, by a fixed estimate."""
    game = spot.game
    most_distinct = most_seconds / seconds_per_deal(game, spot.in_pot, len(spot.board))
    # Renaming suits, which pays only before the flop, folds at most 24 deals into one.
    most = most_distinct * (1 if spot.board else 24)
    most = min(most, _MAX_FIGURES / (len(spot.players) * len(figures_of(game))))
    fewest_left = spot.unseen.bit_count() - (len(spot.players) - 1) * game.hole_cards
    if (
        any(map(spot.is_random, range(len(spot.players))))
        and comb(fewest_left, game.hole_cards) > most
    ):
        return None
    players = spot.listed().players

    # The narrowest range goes first, so that a spot that cannot be dealt shows early.
    picks: dict[int, I64] = {}
    taken = np.zeros(1, np.int64)
    for seat in sorted(range(len(players)), key=lambda seat: len(players[seat].masks)):
        masks = players[seat].masks
        if len(taken) * len(masks) > min(_MAX_FIGURES, 1000 * most):
            return None
        fits = taken[:, None] & masks == 0
        if np.count_nonzero(fits) > max(most, 1):
            return None
        earlier, combo = np.nonzero(fits)
        picks = {other: chosen[earlier] for other, chosen in picks.items()} | {seat: combo}
        taken = taken[earlier] | masks[combo]

    hole = np.stack([players[seat].cards[picks[seat]] for seat in range(spot.in_pot)], axis=1)
    board = np.tile(np.array(spot.board, np.uint8), (len(taken), 1))
    distinct, which = fold_suits(Deals(hole, board, spot.unseen & ~taken))
    if len(distinct.stub) > max(most_distinct, 1):
        return None
    weights = np.prod([players[seat].weights[chosen] for seat, chosen in picks.items()], axis=0)
    return ListedDeals(picks[0], weights, distinct, which)


def fold_suits(deals: Deals) -> tuple[Deals, I64]:
    """The preflop deals that differ by more than suit names, and which of them each deal is."""
    count, players, _ = deals.hole.shape
    if deals.board.shape[1] or count < 2:
        return deals, np.arange(count)
    # A suit is a number with a digit for each rank, which says where that card is.
    place = (players + 2) ** np.arange(RANK_COUNT)
    suits = np.zeros((count, len(SUITS)), np.int64)
    for rank in range(RANK_COUNT):
        suits += place[rank] * (
            deals.stub[:, None] >> len(SUITS) * rank + np.arange(len(SUITS)) & 1
        )
    for seat in range(players):
        for cards in deals.hole[:, seat].T:
            suits[np.arange(count), cards & 3] += (seat + 2) * place[cards >> 2]
    suits.sort(axis=1)
    keys = suits.view(f"V{suits.strides[0]}").ravel()
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return Deals(deals.hole[first], deals.board[first], deals.stub[first]), which


def count_listed(
    game: Game, listed: ListedDeals, groups: I64 | None, workers: Workers, by_category: bool = False
) -> tuple[F64, F64]:
    """`[group, seat, figure]` summed over deals and boards, and `[group]`, those themselves.

    `groups` numbers the first player's combos. `by_category`, a group is that player's category.
    """
    parts = count_deals(game, listed.distinct, workers, by_category)
    rows = len(game.order.categories) if by_category else 1 if groups is None else groups.max() + 1
    tally = np.zeros((rows, listed.distinct.hole.shape[1], len(figures_of(game)) + 1))
    if groups is None:
        weights = np.bincount(listed.which, listed.weights)[:, None, None, None]
        for counts in parts:
            tally += (weights[: len(counts)] * counts).sum(axis=0)
            weights = weights[len(counts) :]
    elif len(listed.which):
        counts, of_deal = np.concatenate([*parts])[:, 0], groups[listed.hero]
        for seat, figure in np.ndindex(counts.shape[1:]):
            weighted = listed.weights * counts[listed.which, seat, figure]
            tally[:, seat, figure] = np.bincount(of_deal, weighted, rows)
    return tally[:, :, :-1], tally[:, 0, -1]
