"""Deals at random, and sets the result beside the tables."""

import math
from typing import Annotated, NamedTuple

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
from pokertables.rules.game import MAX_PLAYERS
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
) -> Rows[Comparison]:
    """Checks the tables by shuffling and dealing.

    `deal` is `five_card`, `six_card`, `seven_card` or `omaha` for the categories, or one hand for
    its results against random `opponents`.
    """
    trials = read_trials(trials)
    seed, workers = read_seed(seed), workers_for("Dealing", threads)
    about = as_text(deal).lower().replace("-", "_").replace(" ", "_")
    if about in DEALS:
        if whole_number("opponents", opponents, 1, MAX_PLAYERS - 1) != 1:
            raise PokerTablesError(
                f"{quoted(deal)} has no opponents. Give a hand: simulate AA --opponents 5."
            )
        figures = _deal_categories(about, trials, seed, workers, tables)
    else:
        figures, about = _deal_showdowns(deal, opponents, trials, seed, workers, tables)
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
    cards: str, opponents: int, trials: int, seed: int, workers: Workers, tables: Folder
) -> tuple[list[Comparison], str]:
    """The figures, and what was dealt."""
    try:
        held = named_range(cards, None, None, tables)
        hero, game = only_hand(held, cards), held.game
    except PokerTablesError as error:
        raise PokerTablesError(f"{error} A deal is one hand, or {', '.join(DEALS)}.") from None
    database, results = open_for(game, tables), against_random(game, opponents)
    hands_table(database, game)
    row = database.row(f"FROM {results} WHERE hand = $hand", hand=hand_name(hero))
    if len(held) > 1:
        hero = held.cards[-1].tolist()

    from pokertables.kernels.sampling.plain_deals import deal_showdowns

    winners = deal_showdowns(game, hero, int(opponents), trials, seed, workers).tolist()
    about = f"{spelled(hero)} against {counted(opponents, 'random hand')}"
    return _compare_showdowns(winners, row), about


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


def _compare_showdowns(winners: list[int], row: dict[str, float]) -> list[Comparison]:
    trials, variance = sum(winners), row["std_error"] ** 2
    mean = sum(count / n for n, count in enumerate(winners) if n) / trials
    mean_square = sum(count / n**2 for n, count in enumerate(winners) if n) / trials
    # The table gives the error of its equity. A count's variance goes with its size.
    tie_variance = variance * min(1, 2 * row["tie"] / (row["equity"] or 1))
    return [
        _compare_chance("win", winners[1], trials, row["win"], variance),
        _compare_chance("tie", sum(winners[2:]), trials, row["tie"], tie_variance),
        _compare("equity", mean, row["equity"], (mean_square - mean**2) / trials + variance),
    ]
