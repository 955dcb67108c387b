"""`chart`."""

import textwrap
from typing import Annotated, NamedTuple

import typer

from pokertables.api.database import Database
from pokertables.api.rankings import against_random
from pokertables.cli.options import Dead, Tables
from pokertables.cli.range_text import RANGE_HELP, range_label, read_text, reading_of, rules_applied
from pokertables.cli.ranges import no_equity_with, with_liveness
from pokertables.cli.render import text
from pokertables.errors import PokerTablesError
from pokertables.rules.cards import RANKS
from pokertables.rules.games import HOLDEM

# Seven steps of viridis (van der Walt and Smith, CC0), which colour-blind readers can order.
_SCALE = ("#440154", "#443983", "#2c728e", "#21918c", "#35b779", "#90d743", "#fde725")
_CELL_WIDTH = 6


class _Chart(NamedTuple):
    title: str
    # For each hand shown: the figure that colours it, and the text under its name.
    cells: dict[str, tuple[float, str]]
    # The figures at the two ends of the scale.
    low: float
    high: float
    notes: list[str]


def chart(
    shown: Annotated[str | None, typer.Argument(metavar="RANGE", help=RANGE_HELP)] = None,
    opponents: Annotated[
        int | None, typer.Option(metavar="N", help="Show equity against N random hands.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="RANGE", help="Show equity against this range.")
    ] = None,
    dead_cards: Dead = None,
    tables: Tables = None,
) -> None:
    """Print the 13 x 13 Hold'em grid: equity, or a range's combos.

    \b
    Example:
      pokertables chart --opponents 5
      pokertables chart --against "QQ+,AK"
      pokertables chart "22+,ATs+,KQ" --dead AhKh
    """
    if opponents is not None and against is not None:
        raise PokerTablesError("Give --opponents or --against: no table holds several ranges.")
    dead = " ".join(dead_cards or [])
    wants_equity = opponents is not None or against is not None
    if dead and wants_equity:
        raise no_equity_with(dead, "chart")
    database = Database.open(tables)
    held = "*" if shown is None else read_text(shown)
    if wants_equity or (shown is None and not dead):
        _print(_equity_chart(database, held, 1 if opponents is None else opponents, against))
    else:
        _print(_range_chart(database, held, range_label(shown or "all hands"), dead))


def _equity_chart(database: Database, held: str, opponents: int, against: str | None) -> _Chart:
    if against is None:
        rows = database.rows(
            f"""FROM {against_random(HOLDEM, opponents)}
                WHERE hand IN (SELECT hand FROM holdem_range($held))""",
            held=held,
        )
        title, notes = text.counted(opponents, "random hand"), []
    else:
        other, title = read_text(against), range_label(against)
        rows = database.rows("FROM range_equity_by_hand($held, $other)", held=held, other=other)
        notes = reading_of(database, HOLDEM, other, title)
    error = max((row.get("std_error", 0) for row in rows), default=0)
    method = f"simulated, standard error up to {text.standard_error(error)}" if error else "exact"
    equities = [row["equity"] for row in rows] or [0]
    cells = {row["hand"]: (row["equity"], f"{100 * row['equity']:.1f}") for row in rows}
    return _Chart(
        f"Equity in % against {title} ({method})", cells, min(equities), max(equities), notes
    )


def _range_chart(database: Database, held: str, label: str, dead: str) -> _Chart:
    rows = database.rows(
        f"""SELECT hand, combos, count(*) FILTER (live) AS n, sum(weight * live::INT) AS weighted
            FROM {with_liveness(HOLDEM)} JOIN holdem_hands USING (hand) GROUP BY hand, combos""",
        text=held,
        dead=dead,
    )
    cells = {
        row["hand"]: (
            row["weighted"] / row["combos"],
            f"{row['n']}{'*' if row['weighted'] < row['n'] else '/'}{row['combos']}",
        )
        for row in rows
    }
    title = f"{label}: {text.counted(sum(row['n'] for row in rows), 'combo')}"
    notes = ["A cell shows its live combos in the range, out of all its combos."]
    if any("*" in figure for _, figure in cells.values()):
        notes.append("A * in place of / marks weights below 1.")
    notes += rules_applied(HOLDEM, held)
    return _Chart(
        title + (f" left with {range_label(dead)} dead" if dead else ""), cells, 0, 1, notes
    )


def _print(chart: _Chart) -> None:
    from rich.console import Console
    from rich.text import Text

    def style(step: int) -> str:
        return f"{'#ffffff' if step < 3 else '#000000'} on {_SCALE[step]}"

    span, steps = chart.high - chart.low, len(_SCALE)
    console = Console(width=80, highlight=False)
    console.print(Text(text.printable(chart.title), "bold"), end="\n\n")
    for row in reversed(range(13)):
        names, figures = Text(), Text()
        for column in reversed(range(13)):
            suffix = "" if row == column else "s" if column < row else "o"
            hand = RANKS[max(row, column)] + RANKS[min(row, column)] + suffix
            if hand in chart.cells:
                value, figure = chart.cells[hand]
                look = style(
                    min(steps - 1, int(steps * (value - chart.low) / span) if span else steps)
                )
            else:
                hand, figure, look = ".", "", "dim"
            names.append(f" {hand}".ljust(_CELL_WIDTH), f"bold {look}")
            figures.append(f" {figure}".ljust(_CELL_WIDTH), look)
        console.print(names, figures, sep="\n")

    console.print()
    if console.color_system and not console.no_color:
        starts = (chart.low + span * step / steps for step in range(steps))
        swatches = [(f" {start:.1%}+ ", style(step)) for step, start in enumerate(starts)]
        console.print(Text.assemble("Legend: ", *swatches))
    else:
        console.print(Text(f"Legend: the scale runs from {chart.low:.1%} to {chart.high:.1%}."))
    for note in [
        "Pairs are on the diagonal, suited hands above it, offsuit hands below.",
        *chart.notes,
    ]:
        console.print(Text(textwrap.fill(text.printable(note), 80)))


COMMANDS = (chart,)
