"""From any text to a `Range`: finds which form it is in, and hands it on."""

from dataclasses import replace

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports import read_export
from pokertables.ranges.exports.export import Export
from pokertables.ranges.exports.trimming import unquoted, without_comments
from pokertables.ranges.notes import EVERY_HAND, rows_of_two_hands
from pokertables.ranges.parser import Parser, every_hand
from pokertables.ranges.percentages import Percentages
from pokertables.ranges.range import Range
from pokertables.ranges.terms import RefusedTermError, split_terms
from pokertables.rules.card_text import plain_spacing, try_cards
from pokertables.rules.game import Game

MAX_CHARACTERS = 20_000_000


def range_from(text: str, game: Game, notation: str | None, percentages: Percentages) -> Range:
    if len(text) > MAX_CHARACTERS:
        raise PokerTablesError(
            f"The range is too long. The limit is {MAX_CHARACTERS:,} characters."
        )
    check_notation(notation)
    if not text.isascii():
        # Tabs may separate a sheet's cells.
        text = "\t".join(map(plain_spacing, text.split("\t")))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) < 100 and text.strip().upper() in EVERY_HAND:
        return every_hand(game)
    return (_from_ppt if notation else _from_ours)(text, game, percentages)


def _from_ours(text: str, game: Game, percentages: Percentages) -> Range:
    notes: list[str] = []
    found = read_export(text, game, notes)
    if not isinstance(found, str):
        return _from_export(found, notes, game, percentages)
    try:
        export = Export([(found, None)], rows_of_two_hands(found))
        return _from_export(export, notes, game, percentages)
    except RefusedTermError as error:
        from pokertables.ranges.ppt import is_ppt

        # Too few cards are a slip, though they are also a pattern there.
        if not try_cards(error.typed) and (is_ppt(found, game) or is_ppt(error.typed, game)):
            hint = "It is valid in ProPokerTools' language, which --notation ppt reads."
            raise PokerTablesError(f"{error} {hint}") from None
        raise


def _from_ppt(text: str, game: Game, percentages: Percentages) -> Range:
    from pokertables.ranges.ppt import is_ppt, parse_ppt

    notes = ["Rows of hands and weights are read in our notation, not ProPokerTools'."]
    terms = unquoted(without_comments(text, []))
    if is_ppt(terms, game) or isinstance(found := read_export(text, game, notes), str):
        return parse_ppt(terms, game, percentages)
    return _from_export(found, notes[isinstance(found, Range) :], game, percentages)


def _from_export(
    found: Export | Range, notes: list[str], game: Game, percentages: Percentages
) -> Range:
    if isinstance(found, Range):
        return replace(found, notes=tuple(notes))
    try:
        terms = [
            t for text, weight in found.rows for t in split_terms(text, game.hole_cards, weight)
        ]
        held = Parser(game, percentages, found.lists_names).parse(terms)
    except RefusedTermError as error:
        raise (PokerTablesError(f"{error} {found.hint}") if found.hint else error) from None
    return (
        replace(held, notes=(*notes, *found.notes, *held.notes)) if notes or found.notes else held
    )


def check_notation(notation: str | None) -> None:
    if notation is not None and not (isinstance(notation, str) and notation.lower() == "ppt"):
        raise PokerTablesError(
            f"There is no notation {quoted(notation)}. Write ppt for ProPokerTools' "
            "language, or leave it out."
        )
