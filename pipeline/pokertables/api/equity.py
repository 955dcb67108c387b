"""All-in equity in any spot: for each player, for each hand of a range, or for each next card.

A player is a hand, a range or `random`, as text or a `Range`. Without `game`, a player that is one
hand of four or five cards makes it Omaha or five-card Omaha, and otherwise it is Hold'em.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertables.engines.choice import (
    CannotBeDealtError,
    Means,
    Priced,
    count_exactly,
    count_from_tables,
    exactly,
    one_group,
    price,
)
from pokertables.engines.preflop_tables import against_several_random_hands
from pokertables.errors import PokerTablesError
from pokertables.ranges.combo_sets import hand_names
from pokertables.reading.ranges import range_label
from pokertables.reading.settings import MAX_SEED, MAX_TRIALS, MIN_TRIALS, whole_number, workers_for
from pokertables.reading.spots import Player, game_of, player_list, read_known, read_spot
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules import pot
from pokertables.rules.cards import CARDS, cards_in
from pokertables.rules.combos import suit_classes
from pokertables.rules.spot import Spot
from pokertables.store.folder import Folder

Figures = tuple[float, ...]


@dataclass(frozen=True)
class Equity:
    """Each tuple has an item for each player. `win` is the chance of the whole pot, `tie` of a
    part of it, and `equity` is the mean share."""

    equity: Figures
    win: Figures
    tie: Figures
    # Of `equity`. It is 0 if `method` is `exact`, and never 0 if it is `simulated`.
    std_error: Figures
    method: str
    trials: int
    notes: tuple[str, ...]
    # Only in hi-lo. A player is quartered with a share above nothing, and a quarter at most.
    high_win: Figures | None = None
    high_tie: Figures | None = None
    low_win: Figures | None = None
    low_tie: Figures | None = None
    quartered: Figures | None = None


class HandEquity(NamedTuple):
    """The last five are None outside hi-lo, and likewise in `CardEquity`."""

    hand: str
    combos: int
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None


class CardEquity(NamedTuple):
    card: str
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None


def equity(
    players: Sequence[Player],
    board: str = "",
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Equity:
    """Each player's equity: exact where that is cheap, else simulated. `trials` simulates."""
    means = means_for(trials, seed, threads, tables)
    spot, notes = spot_of(players, board, dead, game, notation, tables)
    priced = price(spot, means)
    figures = zip(pot.figures_of(spot.game), map(tuple, priced.figures.T.tolist()), strict=True)
    errors = tuple(priced.std_error.tolist())
    return Equity(
        std_error=errors, method=priced.method, trials=priced.trials, notes=notes, **dict(figures)
    )


def equity_by_hand(
    players: Sequence[Player],
    board: str = "",
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[HandEquity]:
    """The equity of each hand in the first player's range, best first, with its live `combos`."""
    means = means_for(trials, seed, threads, tables)
    spot, notes = spot_of(players, board, dead, game, notation, tables)
    hero = spot.players[0]
    hand_of_combo, _ = suit_classes(spot.game.deck, spot.game.hole_cards)
    hands, example, groups, combos = np.unique(
        hand_of_combo[hero.combo_ids], return_index=True, return_inverse=True, return_counts=True
    )
    # By group: win, tie, equity, error and any halves. A hand that cannot be dealt is left out.
    found: dict[int, list[float]]
    if not means.trials and (tabled := against_several_random_hands(spot, tables)) is not None:
        found = dict(enumerate(tabled[example].tolist()))
    elif counts := count_exactly(spot, groups, means):
        met = np.flatnonzero(counts.deals)
        chances = np.minimum(counts.tally[met, 0] / counts.deals[met, None], 1)
        found = dict(
            zip(met.tolist(), np.insert(chances, pot.HIGH_WIN, 0, axis=1).tolist(), strict=True)
        )
    else:
        # A few deals show at once if no hand can be dealt.
        price(spot, means._replace(trials=MIN_TRIALS))
        found = _price_each(
            lambda group: spot._replace(players=(hero.only(groups == group), *spot.players[1:])),
            range(len(hands)),
            means,
        )
    if not found:
        raise CannotBeDealtError
    names = hand_names(spot.game, hands)
    rows = [
        HandEquity(
            names[group], int(combos[group]), win, tie, share, error, _method(error), *halves
        )
        for group, (win, tie, share, error, *halves) in found.items()
    ]
    return Rows(HandEquity, sorted(rows, key=lambda row: (-row.equity, row.hand)), notes)


def equity_by_card(
    players: Sequence[Player],
    board: str,
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[CardEquity]:
    """The first player's equity after each card that can follow a flop or turn, best first."""
    means = means_for(trials, seed, threads, tables)
    spot, notes = spot_of(players, board, dead, game, notation, tables)
    if not spot.board or not spot.to_come:
        raise PokerTablesError("Equity by the next card needs a board of 3 or 4 cards.")
    cards = cards_in(spot.unseen)
    found = _price_each(lambda card: spot._replace(board=(*spot.board, card)), cards, means)
    if not found:
        raise CannotBeDealtError
    rows = [
        CardEquity(CARDS[card], win, tie, share, error, _method(error), *halves)
        for card, (win, tie, share, error, *halves) in found.items()
    ]
    return Rows(CardEquity, sorted(rows, key=lambda row: -round(row.equity, 12)), notes)


def first_players_equity(
    players: Sequence[Player], game: str, seed: int, threads: int | None, tables: Folder
) -> HandEquity:
    """Before the flop, from the tables wherever they have it: that is quicker than loading a
    kernel, and against several random hands it is more precise."""
    means = means_for(None, seed, threads, tables)
    spot, _ = spot_of(players, "", "", game, None, tables)
    if (tabled := against_several_random_hands(spot, tables)) is not None:
        win, tie, share, error = np.average(tabled, 0, spot.players[0].weights).tolist()
    else:
        counts = count_from_tables(spot, one_group(spot), tables)
        win, tie, share, error = _first_player(exactly(counts) if counts else price(spot, means))
    combos = len(spot.players[0].masks)
    return HandEquity(range_label(players[0]), combos, win, tie, share, error, _method(error))


def means_for(trials: int | None, seed: int, threads: int | None, tables: Folder) -> Means:
    return Means(
        workers_for("Working out the equity", threads),
        tables,
        trials=None if trials is None else whole_number("trials", trials, MIN_TRIALS, MAX_TRIALS),
        seed=whole_number("seed", seed, 0, MAX_SEED),
    )


def spot_of(
    players: Sequence[Player],
    board: str,
    dead: str,
    game: str | None,
    notation: str | None,
    tables: Folder,
) -> tuple[Spot, tuple[str, ...]]:
    listed = player_list(players)
    known = read_known(listed, board, dead, game_of(listed, game), notation)
    return read_spot(listed, known, notation, tables)


def _price_each(
    narrowed: Callable[[int], Spot], keys: Sequence[int], means: Means
) -> dict[int, list[float]]:
    """The first player's figures in each narrowed spot that can be dealt."""
    found, each = {}, means._replace(cheap_seconds=means.cheap_seconds / len(keys))
    for key, workers in means.workers.in_turn(keys):
        try:
            spot = narrowed(key).without_blocked_combos()
        except PokerTablesError:
            continue
        with suppress(CannotBeDealtError):
            found[key] = _first_player(price(spot, each._replace(workers=workers)))
    return found


def _first_player(priced: Priced) -> list[float]:
    win, tie, share, *halves = priced.figures[0].tolist()
    return [win, tie, share, float(priced.std_error[0]), *halves]


def _method(std_error: float) -> str:
    return "simulated" if std_error else "exact"
