"""Deals at random, and sets the result beside the tables."""

import math
from collections import Counter
from typing import Annotated, NamedTuple

import numpy as np

from pokertables.built.database import Database
from pokertables.built.rankings import against_random, hands_table, open_for
from pokertables.errors import PokerTablesError, as_text, quoted
from pokertables.kernels.workers import Workers
from pokertables.phrases import counted
from pokertables.reading.hands import named_range, only_hand
from pokertables.reading.settings import (
    read_seed,
    read_trials,
    whole_number,
    workers_for,
)
from pokertables.rows import Chance, Rows, StdError, Style
from pokertables.rules.cards import spelled
from pokertables.rules.combos import hand_name
from pokertables.rules.deals import DEALS
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.games import GAMES
from pokertables.rules.hand_order import CATEGORIES
from pokertables.store.folder import Folder


class Comparison(NamedTuple):
    figure: str
    simulated: Chance
    tabled: Chance
    # Of their difference, so it includes the table's own.
    std_error: StdError
    # The difference in standard errors.
    z: Annotated[float, Style.SIGNED]


def simulate(
    deal: str,
    opponents: int = 1,
    trials: int = 1_000_000,
    seed: int = 0,
    threads: int | None = None,
    tables: Folder = None,
    game: str | Game | None = None,
) -> Rows[Comparison]:
    """Checks the tables by shuffling and dealing.

    `deal` is `five_card`, `six_card`, `seven_card` or `omaha` for the categories, or one hand for
    its results against random `opponents` in `game`.
    """
    trials = read_trials(trials)
    seed, workers = read_seed(seed), workers_for("Dealing", threads)
    about = as_text(deal).lower().replace("-", "_").replace(" ", "_")
    if about in DEALS:
        if whole_number("opponents", opponents, 1, MAX_PLAYERS - 1) != 1:
            raise PokerTablesError(
                f"{quoted(deal)} has no opponents. Give a hand: simulate AA --opponents 5."
            )
        if game is not None:
            raise PokerTablesError(
                f"{quoted(deal)} names its own game. Give a hand: simulate AsAh3s2h --game plo8."
            )
        figures = _deal_categories(about, trials, seed, workers, tables)
    else:
        figures, about = _deal_showdowns(deal, game, opponents, trials, seed, workers, tables)
    note = (
        f"{trials:,} deals of {about}, seed {seed}. z is the difference in standard errors, "
        "which include the table's own. About 1 in 370 is beyond 3 by chance."
    )
    return Rows(Comparison, figures, (note,))


def _deal_categories(
    deal: str, trials: int, seed: int, workers: Workers, tables: Folder
) -> list[Comparison]:
    from pokertables.kernels.sampling.plain_deals import deal_categories

    rows = Database.open(tables).rows("FROM category_frequencies WHERE deal = $deal", deal=deal)
    tabled = {row["category"]: row["probability"] for row in rows}
    game, board_cards = DEALS[deal]
    counts = deal_categories(GAMES[game], board_cards, trials, seed, workers).tolist()
    return [
        _compare_chance(category, count, trials, tabled[category])
        for category, count in zip(CATEGORIES, counts, strict=True)
    ]


def _deal_showdowns(
    cards: str,
    named: str | Game | None,
    opponents: int,
    trials: int,
    seed: int,
    workers: Workers,
    tables: Folder,
) -> tuple[list[Comparison], str]:
    """The figures, and what was dealt."""
    try:
        held = named_range(cards, named, None, tables)
        hero, game = only_hand(held, cards), held.game
    except PokerTablesError as error:
        raise PokerTablesError(f"{error} A deal is one hand, or {', '.join(DEALS)}.") from None
    database, results = open_for(game, tables), against_random(game, opponents)
    hands_table(database, game)
    row = database.row(f"FROM {results} WHERE hand = $hand", hand=hand_name(hero))
    if len(held) > 1:
        hero = held.cards[-1].tolist()

    from pokertables.kernels.sampling.plain_deals import deal_showdowns

    deals: Counter[float] = Counter()
    by_winners = deal_showdowns(game, hero, int(opponents), trials, seed, workers)
    for winners, count in np.ndenumerate(by_winners):
        deals[sum(1 / (2 * sharing) for sharing in winners if sharing)] += int(count)
    about = f"{spelled(hero)} against {counted(opponents, 'random hand')}"
    return _compare_showdowns(game, deals, row), about


def _compare(figure: str, simulated: float, tabled: float, variance: float) -> Comparison:
    error = math.sqrt(variance)
    z = round((simulated - tabled) / error, 2) if error else 0.0
    return Comparison(figure, simulated, tabled, error, z)


def _compare_chance(
    name: str, count: int, trials: int, tabled: float, variance: float = 0
) -> Comparison:
    """`variance` is that of the tabled figure."""
    # What the table has never seen must still show as a difference if it is dealt.
    chance = tabled or count / trials
    return _compare(name, count / trials, tabled, chance * (1 - chance) / trials + variance)


def _compare_showdowns(
    game: Game, deals: Counter[float], row: dict[str, float]
) -> list[Comparison]:
    """`deals` is by the share of the pot that the hand took."""
    trials, variance = deals.total(), row["std_error"] ** 2
    mean = sum(count * share for share, count in deals.items()) / trials
    mean_square = sum(count * share**2 for share, count in deals.items()) / trials
    # An older table has only the error of its equity. These are bounds from that.
    win_error = row["win_std_error"] or row["std_error"]
    tie_error = row["tie_std_error"] or row["std_error"] * (3 if game.hi_lo else 1)
    return [
        _compare_chance("win", deals[1], trials, row["win"], win_error**2),
        _compare_chance("tie", trials - deals[0] - deals[1], trials, row["tie"], tie_error**2),
        _compare("equity", mean, row["equity"], (mean_square - mean**2) / trials + variance),
    ]
