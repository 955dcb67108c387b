"""`combos` and `range`."""

from typing import Annotated

import typer

from pokertables.api import combos as counting
from pokertables.cli.options import Dead, GameName, Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import RANGE_HELP, range_argument
from pokertables.cli.render.output import Destination, write_text
from pokertables.cli.render.text import say
from pokertables.errors import PokerTablesError
from pokertables.ranges.range import Range
from pokertables.ranges.writing import pio_numbers
from pokertables.reading.ranges import range_label, reading_of
from pokertables.rows import Rows
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import mask_of
from pokertables.rules.games import HOLDEM, find_game

RangeText = Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)]
ListThem = Annotated[bool, typer.Option("--list", help="One row for each live combo.")]


def combos(
    argument: RangeText,
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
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
    destination, game = Destination(format, output), find_game(game_name)
    held, label = range_argument(argument, game, notation, tables), range_label(argument)
    notes = reading_of(held, label)
    if list_them:
        destination.send_rows(counting.combo_rows(_live(held, dead_cards), notes))
        return
    count = counting.combos(held, " ".join(dead_cards or []))._replace(range=label)
    notes.append(f"Shares count weights: of all {game.combos:,} combos, and of those still live.")
    destination.send_rows(Rows(counting.ComboCount, [count], tuple(notes)))


def range(
    argument: RangeText,
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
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
    game = find_game(game_name)
    as_rows = list_them or format or (output and output.suffix.lower() != ".txt")
    if pio and (as_rows or game != HOLDEM):
        raise PokerTablesError("--pio writes Hold'em weights as text: printed, or to a .txt file.")
    destination = Destination(format, output) if as_rows else None
    held = _live(range_argument(argument, game, notation, tables), dead_cards)
    if destination:
        destination.send_rows(counting.combo_rows(held, reading_of(held, range_label(argument))))
        return
    text = pio_numbers(held) if pio else held.to_text()
    if output:
        write_text(output, f"{text}\n")
    else:
        print(text)
    for note in held.notes:
        say(note)


def _live(held: Range, dead_cards: list[str] | None) -> Range:
    return held.without_cards(mask_of(parse_cards(" ".join(dead_cards or []), held.game.deck)))


COMMANDS = (combos, range)
