"""`simulate`: deals at random, and sets the result beside the tables."""

import math
from typing import Annotated

import typer

from pokertables.api.database import Database
from pokertables.api.rankings import against_random
from pokertables.cli.hand import find_hands
from pokertables.cli.options import (
    MAX_SEED,
    Opponents,
    Output,
    RowFormat,
    Tables,
    Threads,
    thread_count,
)
from pokertables.cli.render.output import Destination, literal_rows
from pokertables.cli.render.text import counted
from pokertables.errors import PokerTablesError
from pokertables.rules.cards import CARDS
from pokertables.rules.deals import DEALS
from pokertables.rules.games import GAMES
from pokertables.rules.hand_order import CATEGORIES

# A figure's name, its simulated and tabled values, and the standard error of their difference.
Comparison = tuple[str, float, float, float]


def simulate(
    what: Annotated[
        list[str], typer.Argument(metavar="DEAL", help=f"{', '.join(DEALS)}, or one hand.")
    ],
    opponents: Opponents = 1,
    trials: Annotated[
        int, typer.Option(metavar="N", min=100, max=10**10, help="Deals.")
    ] = 1_000_000,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=MAX_SEED, help="The seed.")] = 0,
    threads: Threads = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Check the tables by shuffling and dealing.

    \b
    Example:
      pokertables simulate seven_card
      pokertables simulate AsAhKsKh --opponents 5 --trials 5000000
    """
    from pokertables.kernels.sampling import plain_deals
    from pokertables.kernels.workers import Workers

    database, workers = Database.open(tables), Workers(thread_count(threads))
    typed = " ".join(what)
    deal = typed.lower().replace("-", "_").replace(" ", "_")
    if deal in DEALS:
        if opponents != 1:
            raise PokerTablesError(
                f"'{typed}' has no opponents. Give a hand: simulate AA --opponents 5."
            )
        rows = database.rows("FROM category_frequencies WHERE deal = $deal", deal=deal)
        tabled = {row["category"]: row["probability"] for row in rows}
        counts = plain_deals.deal_categories(
            GAMES[DEALS[deal][0]], DEALS[deal][1], trials, seed, workers
        ).tolist()
        figures = [
            _compare_chance(category, count, trials, tabled[category])
            for category, count in zip(CATEGORIES, counts, strict=True)
        ]
        about = deal
    else:
        game, hands = find_hands(database, typed, f", or one of {', '.join(DEALS)}")
        if len(hands) != 1:
            raise PokerTablesError(
                f"'{typed}' covers {len(hands)} hands. Give cards, such as {hands[0]['combo']}."
            )
        hand, combo = hands[0]["hand"], hands[0]["combo"]
        row = database.row(f"FROM {against_random(game, opponents)} WHERE hand = $hand", hand=hand)
        cards = [CARDS.index(combo[i : i + 2]) for i in range(0, len(combo), 2)]
        winners = plain_deals.deal_showdowns(game, cards, opponents, trials, seed, workers).tolist()
        figures = _compare_showdowns(winners, row)
        about = f"{combo} against {counted(opponents, 'random hand')}"

    Destination(format, output).send(
        literal_rows(
            ["figure", "simulated", "tabled", "std_error", "z"],
            [
                (name, a, b, error, round((a - b) / error, 2) if error else 0.0)
                for name, a, b, error in figures
            ],
        ),
        [
            f"{trials:,} deals of {about}, seed {seed}. z is the difference in standard errors, "
            "which include the table's own. About 1 in 370 is beyond 3 by chance."
        ],
    )


def _compare_chance(
    name: str, count: int, trials: int, tabled: float, variance: float = 0
) -> Comparison:
    """`variance` is that of the tabled figure."""
    # What the table has never seen must still show as a difference if it is dealt.
    chance = tabled or count / trials
    return name, count / trials, tabled, math.sqrt(chance * (1 - chance) / trials + variance)


def _compare_showdowns(winners: list[int], row: dict[str, float]) -> list[Comparison]:
    trials, variance = sum(winners), row["std_error"] ** 2
    mean = sum(count / n for n, count in enumerate(winners) if n) / trials
    mean_square = sum(count / n**2 for n, count in enumerate(winners) if n) / trials
    # The table gives the error of its equity. A count's variance goes with its size.
    tie_variance = variance * min(1, 2 * row["tie"] / (row["equity"] or 1))
    return [
        _compare_chance("win", winners[1], trials, row["win"], variance),
        _compare_chance("tie", sum(winners[2:]), trials, row["tie"], tie_variance),
        ("equity", mean, row["equity"], math.sqrt((mean_square - mean**2) / trials + variance)),
    ]


COMMANDS = (simulate,)
