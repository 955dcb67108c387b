"""Takes a range from an argument, a file or standard input, and says how it was read."""

import re
import sys

from pokertables.api.database import Database
from pokertables.api.ranges import parse_range, text_of_file, text_of_stream
from pokertables.api.ranges import range_label as range_label
from pokertables.cli.render.text import counted
from pokertables.ranges.range import Range
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.store.folder import Folder

RANGE_HELP = "A hand or range; @FILE reads a file, and - standard input."
_HANDS_LISTED = 40


def read_text(argument: str) -> str:
    """The argument itself, unless it is `-`, `@FILE`, or a name such as `open.txt`."""
    if argument == "-":
        return text_of_stream(sys.stdin.buffer, "Standard input")
    if argument.startswith("@") or re.fullmatch(r".+\.(txt|[ct]sv|rng|range|sql)", argument, re.I):
        return text_of_file(argument.removeprefix("@"))
    return argument


def reading_of(database: Database, game: Game, text: str, label: str) -> list[str]:
    """The hands that the range holds, then any rule that other tools apply differently."""
    hands = database.rows(
        f"""SELECT hand, count(*) AS held, combos, list(r.combo ORDER BY combo_id DESC) AS cards,
                min(weight) AS lightest, max(weight) AS heaviest, count(*) OVER () AS hands
            FROM {game.name}_range($text) r JOIN {game.name}_hands USING (hand)
            GROUP BY hand, combos, equity_rank ORDER BY equity_rank LIMIT {_HANDS_LISTED}""",
        text=text,
    )
    listed = hands[: _HANDS_LISTED // (game.hole_cards // 2) ** 2]
    names = []
    for hand in listed:
        name = hand["hand"]
        if hand["held"] < hand["combos"]:
            name = (
                hand["cards"][0]
                if hand["held"] == 1
                else f"{name} ({hand['held']} of {hand['combos']})"
            )
        if hand["lightest"] < 1:
            weights = sorted({hand["lightest"], hand["heaviest"]})
            name += ":" + "-".join(f"{weight:g}" for weight in weights)
        names.append(name)
    if hands and hands[0]["hands"] > len(listed):
        names.append(f"and {counted(hands[0]['hands'] - len(listed), 'more hand')}")
    return [f"Read {label} as {', '.join(names) or 'no hands'}.", *rules_applied(game, text)]


def rules_applied(game: Game, text: str) -> list[str]:
    notes = []
    if game == HOLDEM and re.search(r"([2-9TJQK]|10)(?!\1)([2-9TJQK]|10)[SO]?\+", text.upper()):
        notes.append("A + raises the kicker only: 76s+ is 76s. For connectors, write JTs-76s.")
    if re.search(r"(?<![:@\d.])[\d.]+ *%", text):
        notes.append("A percentage takes the best hands by equity against one random hand.")
    if game == OMAHA and re.search(r"(?i)(?<![\w()*])(?:10|[2-9TJQKA]){4}(?![\w()*])", text):
        notes.append(
            "With a name in parentheses, this is a list of names: four bare ranks are rainbow."
            if "(" in text
            else "Four bare ranks are a pattern, in any suits. Add r for the rainbow hand."
        )
    return notes


def range_argument(argument: str, game: Game, notation: str | None, tables: Folder) -> Range:
    """A range as a command is given it: text, a file or standard input."""
    return parse_range(read_text(argument), game, "", notation, tables)
