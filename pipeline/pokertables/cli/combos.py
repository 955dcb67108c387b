"""`combos` and `range`."""

from typing import Annotated, NamedTuple

import typer

from pokertables.api.ranges import ComboCount, count_combos
from pokertables.cli.options import Dead, GameName, Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import RANGE_HELP, range_argument
from pokertables.cli.render.output import Destination, show, write_text
from pokertables.cli.render.text import say
from pokertables.errors import PokerTablesError
from pokertables.ranges.range import Range
from pokertables.ranges.writing import combo_columns, pio_numbers
from pokertables.reading.ranges import range_label, read_ranges, reading_of, without_dead
from pokertables.rows import Rows
from pokertables.rules.games import HOLDEM

RangeText = Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)]
ListThem = Annotated[bool, typer.Option("--list", help="One row for each live combo.")]


class _Combo(NamedTuple):
    combo_id: int
    combo: str
    hand: str
    weight: float


def combos(
    argument: RangeText,
    dead_cards: Dead = None,
    game_name: GameName = None,
    list_them: ListThem = False,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Count a range's combos, before and after blockers.

    \b
    Example:
      pokertables combos AK --dead AhKh
      pokertables combos "AA**ds" --game omaha
    """
    destination, dead = Destination(format, output), " ".join(dead_cards or [])
    typed = range_argument(argument)
    [held] = read_ranges([typed], game_name, notation, tables)
    notes = reading_of(held, typed)
    if list_them:
        destination.send_rows(_combo_rows(without_dead(held, dead), notes))
        return
    notes.append(
        f"Shares count weights: of all {held.game.combos:,} combos, and of those still live."
    )
    count = count_combos(held, dead, range_label(typed))
    destination.send_rows(Rows(ComboCount, [count], tuple(notes)))


def range(
    argument: RangeText,
    dead_cards: Dead = None,
    game_name: GameName = None,
    pio: Annotated[bool, typer.Option("--pio", help="PioSOLVER's 1,326 weights.")] = False,
    list_them: ListThem = False,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Write a range out, as compact text or for another tool.

    --output FILE.txt saves the text. Any other --output, or --format, gives a row for each combo.

    \b
    Example:
      pokertables range 15%
      pokertables range "QQ+,AK:0.5" --pio
      pokertables range AA:xxyy --game omaha --notation ppt --format csv
    """
    as_rows = list_them or format or (output and output.suffix.lower() != ".txt")
    destination = Destination(format, output) if as_rows else None
    typed = range_argument(argument)
    [whole] = read_ranges([typed], game_name, notation, tables)
    if pio and (as_rows or whole.game != HOLDEM):
        raise PokerTablesError("--pio writes Hold'em weights as text: printed, or to a .txt file.")
    held = without_dead(whole, " ".join(dead_cards or []))
    if destination:
        destination.send_rows(_combo_rows(held, reading_of(whole, typed)))
        return
    text = pio_numbers(held) if pio else held.to_text()
    if output:
        write_text(output, f"{text}\n")
    else:
        show(text)
    for note in held.notes:
        say(note)


def _combo_rows(held: Range, notes: list[str]) -> Rows[_Combo]:
    """Highest cards first."""
    return Rows(_Combo, list(map(_Combo, *combo_columns(held)))[::-1], tuple(notes))
