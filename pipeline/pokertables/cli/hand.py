"""`hand`: finds the hand or hands that some text names."""

import re
from typing import Annotated, NamedTuple

import typer

from pokertables.api.database import Database, Row
from pokertables.cli.options import Format, Output, RowFormat, Tables
from pokertables.cli.render.output import Destination
from pokertables.cli.render.profile import profile
from pokertables.errors import PokerTablesError
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA


class Named(NamedTuple):
    game: Game
    # Rows of the game's hands table, best first. If the text gave cards, they are the `combo`.
    hands: list[Row]


def _is_a_range(capitals: str) -> bool:
    """Ranks alone would take AKs QJs, or AK:0.25, for the four cards of an Omaha hand."""
    names = [word for word in capitals.split() if re.match(r"[2-9TJQKA][CDHS]?[2-9TJQKA]", word)]
    return len(names) > 1 or bool(re.search(r"[-+,;:@!%\[]", capitals))


def find_hands(database: Database, text: str, or_else: str = "") -> Named:
    """The game follows from the number of cards."""
    places = database.row(
        "SELECT length(regexp_replace(regexp_replace(_compact($text), '^(.{4,})TS$', '\\1'),"
        " '[^2-9TJQKAX*]', '', 'g')) AS places, try_card_mask($text) AS mask,"
        " _capitals(_plain_spacing($text)) AS capitals",
        text=text,
    )
    count = places["mask"].bit_count() if places["mask"] else places["places"]
    game = next((game for game in (HOLDEM, OMAHA) if game.hole_cards == count), None)
    if game is None or (not places["mask"] and _is_a_range(places["capitals"])):
        raise PokerTablesError(
            f"'{text[:80]}' is not one hand. Give two cards or four, such as AsKs or AsKsQhJh, or "
            f"a name, such as AKs or AAKKds{or_else}."
        )
    hands = f"{game.name}_hands"
    if places["mask"]:
        rows = database.rows(
            f"""SELECT h.* REPLACE (c.combo AS combo) FROM {game.name}_combos c
                JOIN {hands} h USING (hand) WHERE card_mask = $mask""",
            mask=places["mask"],
        )
    else:
        rows = database.rows(
            f"""FROM {hands} WHERE hand IN (SELECT hand FROM {game.name}_range($text))
                ORDER BY equity_rank""",
            text="".join(text.split()),
        )
    return Named(game, rows)


def hand(
    cards: Annotated[
        list[str], typer.Argument(metavar="HAND", help="Two or four cards, or a name.")
    ],
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Profile one hand, or list the hands that a name covers.

    \b
    Example:
      pokertables hand "A♠ K♠ Q♥ J♥"
      pokertables hand AKQJds
    """
    database, destination = Database.open(tables), Destination(format, output)
    game, hands = find_hands(database, " ".join(cards))
    if len(hands) == 1 and destination.is_for_reading:
        print(*profile(database, game, hands[0], destination.kind == Format.MARKDOWN), sep="\n")
        return
    rows = database.relation(
        f"""SELECT hand, combo, combos, probability, equity, equity_rank, top_share
            FROM {game.name}_hands WHERE hand_id IN (SELECT unnest($ids)) ORDER BY equity_rank""",
        ids=[each["hand_id"] for each in hands],
    )
    notes = [
        f"Read as {game.hole_cards} cards, which {len(hands):,} {game.title} hands fit.",
        "Equity is exact, against one random hand. Give a combo for that hand's profile.",
    ]
    destination.send(rows, notes if len(hands) > 1 else [])


COMMANDS = (hand,)
