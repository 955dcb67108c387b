"""Grids of two-card hands, and how the terminal shows them."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.text import Text

from pokertables.api.equity import HandEquity
from pokertables.cli.render import text
from pokertables.cli.render.progress import stop_the_bar
from pokertables.phrases import counted
from pokertables.ranges.range import Range
from pokertables.rows import Rows
from pokertables.rules.cards import RANKS, Deck
from pokertables.rules.combos import card_sets, hand_name

# Seven steps of viridis (van der Walt and Smith, CC0), which colour-blind readers can order.
SCALE = ("#440154", "#443983", "#2c728e", "#21918c", "#35b779", "#90d743", "#fde725")
LAYOUT = "Pairs are on the diagonal, suited hands above it, offsuit hands below."
_CELL_WIDTH = 6


class Chart(NamedTuple):
    title: str
    deck: Deck
    # For each hand shown: the figure that colours it, and the text under its name.
    cells: dict[str, tuple[float, str]]
    notes: list[str]
    # The figures at the two ends of the scale.
    low: float = 0
    high: float = 1
    # If the figure is a share of the hand: words for that part and for the rest.
    parts: tuple[str, str] | None = None

    def rows(self) -> Iterator[list[str]]:
        for row in reversed(self.deck.ranks):
            yield [
                RANKS[max(row, column)]
                + RANKS[min(row, column)]
                + "s" * (column < row)
                + "o" * (column > row)
                for column in reversed(self.deck.ranks)
            ]

    def step_of(self, figure: float) -> int:
        """Its place in `SCALE`."""
        share = (figure - self.low) / (self.high - self.low) if self.high > self.low else 1
        return min(len(SCALE) - 1, int(len(SCALE) * share))

    def legend(self) -> list[str]:
        """Where each step of `SCALE` starts."""
        starts = np.linspace(self.low, self.high, len(SCALE), endpoint=False)
        return [f"{start:.1%}+" for start in starts]


def ink_on(step: int) -> str:
    return "#ffffff" if step < 3 else "#000000"


def equity_chart(rows: Rows[HandEquity], deck: Deck, against: str, notes: list[str]) -> Chart:
    error = max(row.std_error for row in rows)
    method = f"simulated, standard error up to {text.standard_error(error)}" if error else "exact"
    cells = {row.hand: (row.equity, f"{100 * row.equity:.1f}") for row in rows}
    title = f"Equity in % against {against} ({method})"
    return Chart(title, deck, cells, notes, rows[-1].equity, rows[0].equity)


def range_chart(held: Range, dead: int, label: str, dead_label: str) -> Chart:
    """`dead` is a card mask."""
    every_combo = card_sets(held.game.deck, held.game.hole_cards).tolist()
    names, live = np.array([hand_name(cards) for cards in every_combo]), held.without_cards(dead)
    combos, cells = Counter(names.tolist()), {}
    for hand in dict.fromkeys(names[held.combo_ids].tolist()):
        weights = live.combo_weights[names[live.combo_ids] == hand]
        share = weights.sum() / combos[hand]
        cells[hand] = (
            share,
            _part(share) if (weights < 1).any() else f"{len(weights)}/{combos[hand]}",
        )
    title = f"{label}: {counted(len(live), 'combo')}"
    notes = ["A cell shows its live combos in the range, out of all its combos."]
    if (live.combo_weights < 1).any():
        notes.append("Where they have weights below 1, it shows their share as a percentage.")
    title += f" left with {dead_label} dead" if dead else ""
    parts = "In the range", "Not in it"
    return Chart(title, held.game.deck, cells, [*notes, *held.notes], parts=parts)


def decision_chart(title: str, all_in: Range, frequencies: dict[str, float]) -> Chart:
    """Its one note is the range's text."""
    cells = {
        hand: (frequency, _part(frequency) if frequency < 1 else "")
        for hand, frequency in frequencies.items()
        if frequency
    }
    title += f": {all_in.weights.mean():.1%} of combos"
    return Chart(title, all_in.game.deck, cells, [all_in.to_text()], parts=("All in", "Fold"))


def _part(share: float) -> str:
    """Of a share that is neither nothing nor all."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def print_chart(chart: Chart) -> None:
    stop_the_bar()
    console = Console(width=80, highlight=False)
    console.print(Text(text.printable(chart.title), "bold"), end="\n\n")
    for row in chart.rows():
        names, figures = Text(), Text()
        for hand in row:
            name, figure, look = _shown(chart, hand)
            names.append(f" {name}".ljust(_CELL_WIDTH), f"bold {look}")
            figures.append(f" {figure}".ljust(_CELL_WIDTH), look)
        console.print(names, figures, sep="\n")

    console.print()
    if console.color_system and not console.no_color:
        swatches = [(f" {start} ", _style(step)) for step, start in enumerate(chart.legend())]
        console.print(Text.assemble("Legend: ", *swatches))
    else:
        console.print(Text(f"Legend: the scale runs from {chart.low:.1%} to {chart.high:.1%}."))
    for note in [LAYOUT, *chart.notes]:
        console.print(Text(textwrap.fill(text.printable(note), 80)))


def print_decision(chart: Chart) -> None:
    """A row takes one line, since there may be six grids. So does the range, to be copied."""
    stop_the_bar()
    console = Console(width=80, highlight=False, soft_wrap=True)
    console.print(Text(chart.title, "bold"))
    for row in chart.rows():
        cells = (_shown(chart, hand) for hand in row)
        line = Text.assemble(*((f" {figure or name:4}", look) for name, figure, look in cells))
        line.rstrip()
        console.print(line)
    console.print(*map(Text, chart.notes), end="\n\n")


def _shown(chart: Chart, hand: str) -> tuple[str, str, str]:
    """A cell's name, figure and style."""
    if hand not in chart.cells:
        return ".", "", "dim"
    value, figure = chart.cells[hand]
    return hand, figure, _style(chart.step_of(value))


def _style(step: int) -> str:
    return f"{ink_on(step)} on {SCALE[step]}"
