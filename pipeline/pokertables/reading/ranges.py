"""Players' text, files and `Range`s to the ranges of one game, and how they were read."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from pokertables.built.rankings import percentages
from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.exports.trimming import may_hold_range
from pokertables.ranges.range import Range, noted
from pokertables.ranges.reading import check_notation, range_from
from pokertables.reading.game import Player, Saved, game_of, note_on_game, one_hand
from pokertables.rules.card_text import capitals, parse_cards, try_cards
from pokertables.rules.cards import mask_of
from pokertables.rules.combos import ids_of
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.sheets.files import text_of_file
from pokertables.store.folder import Folder


def read_ranges(
    players: Sequence[Player], game: str | Game | None, notation: str | None, tables: Folder
) -> list[Range]:
    """What every question does with the ranges that it is given."""
    rules = game_of(players, game, notation)
    read = {id(player): player for player in players}
    ranges = {key: as_range(player, rules, notation, tables) for key, player in read.items()}
    note = note_on_game(rules, game, players)
    return [noted(ranges[id(player)], *note) for player in players]


def as_range(
    player: Player, game: Game, notation: str | None = None, tables: Folder = None
) -> Range:
    """Once the game is known."""
    if isinstance(player, Saved):
        parts = [as_range(text, game, notation, tables) for text in player.texts]
        notes = tuple(dict.fromkeys(note for part in parts for note in part.notes))
        return replace(reduce(or_, parts), notes=notes)
    if isinstance(player, str):
        check_notation(notation)
        if len(one_hand(player, notation) or ()) == game.hole_cards:
            return one_combo(player, game)
        held = range_from(player, game, notation, percentages(game, tables))
        return noted(held, *_notes_on_cards(player, game))
    if not isinstance(player, Range):
        raise PokerTablesError(f"A range is text, such as 'QQ+,AKs', not {quoted(player, repr)}.")
    if player.game.dealt_as != game.dealt_as:
        raise PokerTablesError(
            f"The range is one of {player.game.title}, but the game is {game.title}. Give both "
            "the same game=."
        )
    return player if player.game is game else replace(player, game=game)


def range_file(path: str | os.PathLike[str]) -> str:
    """Its text, with a last line end, which tells a file's only row from typed terms."""
    return text_of_file(path, may_hold_range) + "\n"


def one_combo(cards: str, game: Game) -> Range:
    return Range(game, ids_of(game.deck, np.array([parse_cards(cards, game.deck)])), np.ones(1))


def without_dead(held: Range, dead: str) -> Range:
    return held.without_cards(mask_of(parse_cards(dead, held.game.deck)))


def range_label(player: Player) -> str:
    """A range as it is named in a row or a note."""
    text = player.summary() if isinstance(player, Range) else _typed(player)
    one_line = " ".join(text[:200].split())
    return one_line if len(one_line) <= 30 else one_line[:27] + "..."


def reading_of(held: Range, player: Player) -> list[str]:
    """How the range was read, where that differs by more than spelling. Then its notes."""
    is_plain = isinstance(player, str) and len(held) in (1, held.game.combos)
    if is_plain or isinstance(player, Range):
        return [*held.notes]
    reading = held.short_text()
    if reading and _terms(reading) == _terms(_typed(player)):
        return [*held.notes]
    return [f"Read {range_label(player)} as {reading or counted(len(held), 'combo')}.", *held.notes]


def _typed(player: str | Saved) -> str:
    return player.argument if isinstance(player, Saved) else player


def _terms(text: str) -> set[str]:
    """Without case, order and the wildcards that only fill a hand up."""
    terms = re.findall(r"[^\s,;]+", capitals(text[:1000]))
    return {term.replace("X", "*").rstrip("*") for term in terms}


def _notes_on_cards(text: str, game: Game) -> Iterator[str]:
    """For a range that is only cards, which may be a hand that has lost some, or another game's."""
    if re.search("[-,;\n]", text.strip()) or not (count := len(try_cards(text) or ())):
        return
    if count < game.hole_cards:
        yield f"{quoted(text)} is too few cards for {game.title}, so it is any hand with them."
    elif count == game.hole_cards:
        yield f"{quoted(text)} is any hand with one of those groups. For one hand, join its cards."
    elif game == HOLDEM and count == OMAHA.hole_cards and not one_hand(text):
        yield f"{quoted(text)} is two combos of {game.title}. For one Omaha hand, join its cards."
