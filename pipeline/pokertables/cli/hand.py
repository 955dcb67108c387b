"""`hand`."""

from dataclasses import replace
from typing import Annotated

import typer

from pokertables.api import hands as questions
from pokertables.cli.options import Format, GameName, Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import range_argument
from pokertables.cli.render.output import Destination, show
from pokertables.cli.render.profile import group_lines, hand_lines
from pokertables.reading.hands import hand_count, named_range
from pokertables.reading.ranges import range_label

# A longer group is printed by its best and its worst hands.
_MOST_LISTED, _AT_EACH_END = 24, 5


def hand(
    cards: Annotated[
        list[str], typer.Argument(metavar="HAND", help="Cards, a name, or a range; or @FILE.")
    ],
    game: GameName = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Profile one hand, or the group that a name or range covers.

    \b
    Example:
      pokertables hand "A♠ K♠ Q♥ J♥"
      pokertables hand AAxx
    """
    destination, typed = Destination(format, output), " ".join(cards)
    held = named_range(range_argument(typed), game, notation, tables)
    markdown = destination.kind == Format.MARKDOWN
    omit = () if held.game.hi_lo else ("scoop", "low_win")
    if not destination.is_for_reading or not held:
        destination.send_rows(questions.hands(held, tables=tables), omit=omit)
    elif hand_count(held) == 1:
        show(*hand_lines(questions.hand(held, tables=tables), markdown), sep="\n")
        destination.send_notes(held.notes)
    else:
        group = questions.range_profile(held, tables=tables)
        show(*group_lines(range_label(typed), group, markdown), "", sep="\n")
        listed, notes = group.hands.items, [*held.notes, "Give a combo for that hand's profile."]
        if len(listed) > _MOST_LISTED and not markdown:
            listed = [*listed[:_AT_EACH_END], *listed[-_AT_EACH_END:]]
            notes.append(f"These are the best and worst {_AT_EACH_END}. --format csv lists all.")
        # With its two more columns, hi-lo would not fit the screen.
        omit = omit or ("combo", "probability")
        destination.send_rows(replace(group.hands, items=listed, notes=tuple(notes)), omit=omit)
