"""Every combo's results against one random hand, on the distinct boards of a street."""

from collections.abc import Iterator
from math import comb

import numpy as np
import polars as pl

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.jit import I32, U8, Array
from pokertables.kernels.streets.totals import StreetTotals
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, SUITS
from pokertables.rules.combos import card_sets
from pokertables.rules.game import Game
from pokertables.stages.job import Job, cards_of

_FLOPS_IN_FRAME = 104


def flop_equity(job: Job) -> Iterator[pl.DataFrame]:
    """With names and shares, for a game of two hole cards."""
    game, flops = job.game, job.inputs["flops"]
    cards, combos = cards_of(flops), job.combos(game)
    deals = _runouts(game, cards.shape[1]) * _opponents(game, BOARD_CARDS)
    places, names = categories(game, cards), pl.Series(game.order.categories)
    for rows in results(game, cards, _FLOPS_IN_FRAME, True, job.workers):
        flop, combo, wins, ties = rows.pop("board"), rows["combo_id"], rows["wins"], rows["ties"]
        category = places[flop, combo]
        yield pl.DataFrame(rows).with_columns(
            *combos["combo", "hand"][combo],
            flop_id=flop,
            flop=flops["flop"].gather(flop),
            category=names.gather(category),
            category_rank=category + 1,
            losses=deals - wins - ties,
            equity=(wins + ties / 2) / deals,
        )


def street_equity(job: Job, street: str, boards: slice, in_frame: int) -> Iterator[pl.DataFrame]:
    """With ids alone, on some of the boards."""
    cards = cards_of(job.inputs[f"{street}s"][boards])
    for rows in results(job.game, cards, in_frame, street == "turn", job.workers):
        yield pl.DataFrame({f"{street}_id": rows.pop("board") + boards.start, **rows})


def results(
    game: Game, boards: U8, in_frame: int, strengths: bool, workers: Workers
) -> Iterator[dict[str, Array]]:
    """Columns for a few boards at a time. Strengths are for games of two hole cards."""
    size, figures = boards.shape[1], _with_squares if strengths else lambda *counts: counts
    combos = comb(game.deck.size - size, game.hole_cards)
    to_river = StreetTotals(game, boards, BOARD_CARDS, figures, workers.part(0, 0.5))
    now = StreetTotals(game, boards, size, _points, workers.part(0.5, 0.5)) if strengths else None

    def columns(some: slice) -> dict[str, Array]:
        combo_id, wins, ties, *squares = to_river.rows(some)
        board = np.arange(some.start, some.stop).repeat(combos)
        found = {"board": board, "combo_id": combo_id, "wins": wins, "ties": ties}
        if now:
            most = _runouts(game, size) * (2 * _opponents(game, BOARD_CARDS)) ** 2
            found["strength"] = now.rows(some)[1] / (2 * _opponents(game, size))
            found["mean_square_strength"] = squares[0] / most
        return found

    return workers.part(0.5, 1).map(columns, slices(len(boards), in_frame))


def _points(wins: I32, ties: I32) -> tuple[I32]:
    return (2 * wins + ties,)


def _with_squares(wins: I32, ties: I32) -> tuple[I32, I32, I32]:
    """A flop's 1,081 squares, each of 1,980 points at most, just fit in 32 bits."""
    return wins, ties, (2 * wins + ties) ** 2


def _runouts(game: Game, board_cards: int) -> int:
    return comb(game.deck.size - game.hole_cards - board_cards, BOARD_CARDS - board_cards)


def _opponents(game: Game, board_cards: int) -> int:
    return comb(game.deck.size - game.hole_cards - board_cards, game.hole_cards)


def categories(game: Game, flops: U8) -> U8:
    """`[flop, combo]`: the place in the game's order of the five cards."""
    values = five_card_values(game.order)
    cards = [*flops.T[:, :, None], *card_sets(game.deck, game.hole_cards).T]
    ranks, suited = tuple(card // len(SUITS) for card in cards), np.True_
    for card in cards[1:]:
        suited = suited & (card % len(SUITS) == cards[0] % len(SUITS))
    places: U8 = values.category[np.where(suited, values.flush[ranks], values.plain[ranks])]
    return places
