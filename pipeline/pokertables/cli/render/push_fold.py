"""A solved hand of push or fold: as lines, grids, a picture or rows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pokertables.api.push_fold import Play, PushFold
from pokertables.cli.render import text
from pokertables.cli.render.chart import Chart, decision_chart, print_decision
from pokertables.cli.render.output import show, write_text
from pokertables.cli.render.picture import picture
from pokertables.errors import PokerTablesError
from pokertables.reading.tournaments import read_decision
from pokertables.rows import Field, Rows, Style, fields_of, row_type_of
from pokertables.solving.stakes import Stakes, parts_of

_SEATS = {
    "utg": "UTG",
    "utg1": "UTG+1",
    "utg2": "UTG+2",
    "utg3": "UTG+3",
    "lj": "lojack",
    "hj": "hijack",
    "co": "cutoff",
    "btn": "button",
    "sb": "small blind",
    "bb": "big blind",
}
_LISTED = 12


def print_solution(found: PushFold, asked: Sequence[str] | None) -> None:
    """A full table has hundreds of decisions, so it gets a line for each of the main ones."""
    show(*text.wrapped(_title(found)), sep="\n", end="\n\n")
    if asked or found.method == "exact":
        names = _chosen(found, asked)
        for name in names:
            print_decision(_chart(found, name))
        key = ["A hand that is named goes all in, a dot folds, and a percentage does both."]
    else:
        names = [name for name in found.ranges if len(parts_of(name)[1]) < 2]
        labels = ["  " * ("call" in name) + name for name in names]
        for name, label in zip(names, labels, strict=True):
            held = found.ranges[name]
            share = f"{held.weights.mean():.1%}"
            show(f"{label:{max(map(len, labels))}} {share:>6}  {held.to_text()}".rstrip())
        show("")
        key = ["Each line has the share of combos that go all in. --decision NAME shows a chart."]
    for note in [*key * bool(names), _results(found), *found.notes]:
        show(*text.wrapped(note), sep="\n")


def draw(found: PushFold, asked: Sequence[str] | None, file: Path) -> None:
    """Of a full table, the opening charts. With nobody to open, they are the first calls."""
    names = _chosen(found, asked)
    if not asked and found.method != "exact":
        fewest = min((len(parts_of(name)[1]) for name in names), default=0)
        names = [name for name in names if len(parts_of(name)[1]) == fewest]
    if not names:
        raise PokerTablesError(
            "There is no chart to draw: with these stacks nobody has a decision."
        )
    charts = [_chart(found, name) for name in names]
    write_text(file, picture(_title(found), charts, [_results(found), *found.notes]))
    for note in found.notes:
        text.say(note)


def rows_of(found: PushFold, asked: Sequence[str] | None) -> Rows[Any]:
    names, notes = set(_chosen(found, asked)), (_title(found), _results(found), *found.notes)
    rows = [row for row in found.rows if row.decision in names]
    if found.method == "exact":
        return replace(found.rows, items=rows, notes=notes)
    with_error = row_type_of((*fields_of(Play), Field("gain_std_error", float, Style.PLAIN)))
    errors = found.gain_std_error
    return Rows(with_error, [with_error(*row, errors[row.decision]) for row in rows], notes)


def _chosen(found: PushFold, asked: Sequence[str] | None) -> list[str]:
    names = (read_decision(name, len(found.seats), tuple(found.ranges)) for name in asked or ())
    return list(dict.fromkeys(names) or found.ranges)


def _chart(found: PushFold, name: str) -> Chart:
    seat, all_in = parts_of(name)
    who, *callers = (_SEATS[s] if "utg" in s else f"the {_SEATS[s]}" for s in (seat, *all_in))
    whom = "both" if name == "bb_call_both" else " and ".join(callers)
    title = f"{who[0].upper()}{who[1:]} {f'calls {whom}' if whom else 'pushes'} ({name})"
    frequencies = {row.hand: row.frequency for row in found.rows if row.decision == name}
    return decision_chart(title, found.ranges[name], frequencies)


def _title(found: PushFold) -> str:
    stakes = found.stakes
    seats = zip(found.seats, stakes.stacks, strict=True)
    is_in_chips = stakes.blinds != Stakes(()).blinds
    unit = f"at blinds of {_listed(stakes.blinds)}" if is_in_chips else "in big blinds"
    amounts = {
        "ante": (stakes.ante,),
        "big-blind ante": (stakes.big_blind_ante,),
        "other stacks": stakes.other_stacks,
        "payouts": stakes.payouts,
        "bounties": stakes.bounties,
        "progressive": (stakes.progressive,),
    }
    each = ", ".join(f"{_SEATS[seat]} {stack:,.10g}" for seat, stack in seats)
    rest = (f"{name} {_listed(values)}" for name, values in amounts.items() if any(values))
    return "; ".join([f"Push or fold, {unit}: {each}", *rest])


def _listed(amounts: Sequence[float]) -> str:
    more = f" and {len(amounts) - _LISTED:,} more" * (len(amounts) > _LISTED)
    return " / ".join(f"{amount:,.10g}" for amount in amounts[:_LISTED]) + more


def _results(found: PushFold) -> str:
    # Enough to show a thousandth of a big blind, and any cents.
    worth, stakes = found.stakes.big_blind_worth, found.stakes
    decimals = 3 if worth < 10 else 2 if worth < 100 or stakes.payouts else 0
    each = ", ".join(
        f"{_SEATS[seat]} {ev:,.{decimals}f} ({change:+z,.{decimals}f})"
        for seat, ev, change in zip(found.seats, found.ev, found.ev_change, strict=True)
    )
    what = "prizes and bounties" if stakes.bounties else "prizes" if stakes.payouts else "stacks"
    error = text.number(float(f"{max(found.ev_std_error):.2g}"))
    method = f" Simulated, with standard errors up to {error}." * (found.method != "exact")
    return f"Expected {what} after the hand: {each}.{method}"
