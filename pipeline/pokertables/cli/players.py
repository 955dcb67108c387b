"""Reads a command's players: hands, ranges, files and `random`."""

from typing import NamedTuple

from pokertables.cli.range_text import range_argument
from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.range import Range
from pokertables.reading.ranges import range_label, reading_of
from pokertables.reading.spots import one_hand
from pokertables.rules.cards import STREETS
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.games import usual_game
from pokertables.store.folder import Folder

_VERSUS = ("v", "vs", "vs.", "versus")
_RANDOM = ("random", "*", "100%")


class Players(NamedTuple):
    ranges: list[Range]
    labels: list[str]
    # How each range was read.
    notes: list[str]


def is_random(argument: str) -> bool:
    return argument.strip().lower() in _RANDOM


def seated(arguments: list[str], opponents: int) -> list[str]:
    """An argument for each player. `opponents` seats the one opponent, or `random`, that often."""
    hero, *others = [arguments[0], *(each for each in arguments[1:] if each.lower() not in _VERSUS)]
    if not 1 <= opponents < MAX_PLAYERS:
        raise PokerTablesError(
            f"A table has 1 to {MAX_PLAYERS - 1} opponents, not '{opponents}'. Write, say, "
            "--opponents 5."
        )
    if opponents > 1 and len(others) > 1:
        raise PokerTablesError("Give --opponents with one range for them all, or list each player.")
    if [hero, *others].count("-") > 1:
        raise PokerTablesError("Only one range can be '-'. Put the other in a file, as @FILE.")
    return [hero, *(others or ["random"]) * opponents]


def read_players(arguments: list[str], game: Game, notation: str | None, tables: Folder) -> Players:
    ranges: dict[str, Range] = {}
    notes = []
    for argument in dict.fromkeys(arguments):
        cards = len(one_hand(argument, notation) or ())
        if cards in STREETS.values() and cards > game.hole_cards and argument.isalnum():
            meant = usual_game(cards)
            raise PokerTablesError(
                f"{quoted(argument)} is {cards} cards, and a hand of {game.title} is "
                f"{game.hole_cards}. Give a board with --board"
                + (f", or a game, as in --game {meant.name}." if meant else ".")
            )
        if cards % 2 and cards < game.hole_cards and argument != arguments[0]:
            raise PokerTablesError(
                f"{quoted(argument)} is not a hand. Join the cards of --board or --dead, as in "
                f"Qs9s4d. For any hand that holds it, write {argument}*."
            )
        text = "*" if is_random(argument) else argument
        ranges[argument] = range_argument(text, game, notation, tables)
        if cards != game.hole_cards and not is_random(argument):
            notes += reading_of(ranges[argument], range_label(argument))
    held = [ranges[argument] for argument in arguments]
    for argument, each in ranges.items():
        if not len(each):
            raise PokerTablesError(
                f"{quoted(argument)} holds no combos. Write a range such as AA or 15%."
            )
    return Players(held, [range_label(argument) for argument in arguments], [*dict.fromkeys(notes)])
