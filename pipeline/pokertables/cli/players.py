"""Reads a command's players: hands, ranges, files and `random`."""

from typing import NamedTuple

from pokertables.cli.range_text import range_arguments, refuse_two_from_standard_input
from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.range import Range
from pokertables.reading.game import game_of, one_hand
from pokertables.reading.ranges import range_label, read_ranges, reading_of
from pokertables.rules.cards import STREETS
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.games import GAMES
from pokertables.store.folder import Folder

_VERSUS = ("v", "vs", "vs.", "versus")


class Players(NamedTuple):
    ranges: list[Range]
    labels: list[str]
    # How each range was read.
    notes: list[str]

    @property
    def game(self) -> Game:
        return self.ranges[0].game

    def is_random(self, seat: int) -> bool:
        held = self.ranges[seat]
        return len(held) == held.game.combos and held.combo_weights.min() == 1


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
    refuse_two_from_standard_input(hero, *others)
    return [hero, *(others or ["random"]) * opponents]


def read_players(
    arguments: list[str], game: str | None, notation: str | None, tables: Folder
) -> Players:
    players = range_arguments(arguments)
    _refuse_stray_cards(arguments, game_of(players, game, notation), notation)
    ranges = read_ranges(players, game, notation, tables)
    read = dict(zip(players, ranges, strict=True))
    notes = [note for player, held in read.items() for note in reading_of(held, player)]
    return Players(ranges, [*map(range_label, players)], [*dict.fromkeys(notes)])


def _refuse_stray_cards(arguments: list[str], game: Game, notation: str | None) -> None:
    """A board without its flag, or the cards after a flag's first, arrive as players."""
    for argument in arguments[1:]:
        cards = len(one_hand(argument, notation) or ())
        if cards in STREETS.values() and cards > game.hole_cards and argument.isalnum():
            # A game that is high only is no advice for a hand of hi-lo.
            like = (g for g in GAMES.values() if (g.hole_cards, g.hi_lo) == (cards, game.hi_lo))
            meant = next(like, None)
            raise PokerTablesError(
                f"{quoted(argument)} is {cards} cards, and a hand of {game.title} is "
                f"{game.hole_cards}. Give a board with --board"
                + (f", or a game, as in --game {meant.name}." if meant else ".")
            )
        if cards % 2 and cards < game.hole_cards:
            raise PokerTablesError(
                f"{quoted(argument)} is not a hand. Join the cards of --board or --dead, as in "
                f"Qs9s4d. For any hand that holds it, write {argument}*."
            )
