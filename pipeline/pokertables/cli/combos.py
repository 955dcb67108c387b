"""`combos`."""

from typing import Annotated

import typer

from pokertables.api.database import Database
from pokertables.cli.options import (
    Dead,
    GameName,
    Output,
    RowFormat,
    Tables,
)
from pokertables.cli.range_text import range_label, read_text, reading_of
from pokertables.cli.ranges import Range, with_liveness
from pokertables.cli.render.output import Destination
from pokertables.rules.games import find_game


def combos(
    held: Range,
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
    list_them: Annotated[bool, typer.Option("--list", help="One row for each live combo.")] = False,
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
    game, database = find_game(game_name), Database.open(tables)
    text, label, dead = read_text(held), range_label(held), " ".join(dead_cards or [])
    notes = reading_of(database, game, text, label)
    if list_them:
        rows = database.relation(
            f"FROM {game.name}_range($text, dead := $dead) ORDER BY combo_id DESC",
            text=text,
            dead=dead,
        )
    else:
        rows = database.relation(
            f"""SELECT $label AS range, count(*) AS combos, count(*) FILTER (live) AS live_combos,
                    coalesce(sum(weight) FILTER (live), 0) AS live_weight,
                    coalesce(sum(weight), 0) / {game.combos} AS share,
                    live_weight / nullif(
                        ncr(52 - bit_count(card_mask($dead)), {game.hole_cards}), 0
                    ) AS live_share
                FROM {with_liveness(game)}""",
            label=label,
            text=text,
            dead=dead,
        )
        notes.append(
            f"Shares count weights: of all {game.combos:,} combos, and of those still live."
        )
    Destination(format, output).send(rows, notes)


COMMANDS = (combos,)
