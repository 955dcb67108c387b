"""The grid of two-card hands, in colour."""

import textwrap
from collections import Counter
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.text import Text

from pokertables.api.equity import HandEquity
from pokertables.cli.render import text
from pokertables.phrases import counted
from pokertables.ranges.range import Range
from pokertables.rows import Rows
from pokertables.rules.cards import RANKS, Deck
from pokertables.rules.combos import card_sets, hand_name

# Seven steps of viridis (van der Walt and Smith, CC0), which colour-blind readers can order.
_SCALE = ("#440154", "#443983", "#2c728e", "#21918c", "#35b779", "#90d743", "#fde725")
_CELL_WIDTH = 6


class Chart(NamedTuple):
    title: str
    # For each hand shown: the figure that colours it, and the text under its name.
    cells: dict[str, tuple[float, str]]
    # The figures at the two ends of the scale.
    low: float
    high: float
    notes: list[str]


def equity_chart(rows: Rows[HandEquity], against: str, notes: list[str]) -> Chart:
    error = max(row.std_error for row in rows)
    method = f"simulated, standard error up to {text.standard_error(error)}" if error else "exact"
    cells = {row.hand: (row.equity, f"{100 * row.equity:.1f}") for row in rows}
    title = f"Equity in % against {against} ({method})"
    return Chart(title, cells, rows[-1].equity, rows[0].equity, notes)


def range_chart(held: Range, dead: int, label: str, dead_label: str) -> Chart:
    """`dead` is a card mask."""
    every_combo = card_sets(held.game.deck, held.game.hole_cards).tolist()
    names, live = np.array([hand_name(cards) for cards in every_combo]), held.without_cards(dead)
    combos, cells = Counter(names.tolist()), {}
    for hand in dict.fromkeys(names[held.combo_ids].tolist()):
        weights = live.combo_weights[names[live.combo_ids] == hand]
        mark = "*" if (weights < 1).any() else "/"
        cells[hand] = weights.sum() / combos[hand], f"{len(weights)}{mark}{combos[hand]}"
    title = f"{label}: {counted(len(live), 'combo')}"
    notes = ["A cell shows its live combos in the range, out of all its combos."]
    if (live.combo_weights < 1).any():
        notes.append("A * in place of / marks weights below 1.")
    title += f" left with {dead_label} dead" if dead else ""
    return Chart(title, cells, 0, 1, [*notes, *held.notes])


def print_chart(chart: Chart, deck: Deck) -> None:
    def style(step: int) -> str:
        return f"{'#ffffff' if step < 3 else '#000000'} on {_SCALE[step]}"

    span, steps = chart.high - chart.low, len(_SCALE)
    console = Console(width=80, highlight=False)
    console.print(Text(text.printable(chart.title), "bold"), end="\n\n")
    for row in reversed(deck.ranks):
        names, figures = Text(), Text()
        for column in reversed(deck.ranks):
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
