"""From any text to a `Range`: finds which form it is in, and hands it on."""

import re
from contextlib import suppress

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.doubts import is_plain_word, refuse_doubts
from pokertables.ranges.exports import Found, read_export
from pokertables.ranges.exports.export import Export
from pokertables.ranges.exports.trimming import unquoted, without_comments
from pokertables.ranges.parser import Parser, every_hand
from pokertables.ranges.percentages import Percentages
from pokertables.ranges.range import Range, noted
from pokertables.ranges.terms import EVERY_HAND, RefusedTermError, any_two_as_any, split_terms
from pokertables.rules.card_text import plain_spacing, try_cards
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.game import Game

MAX_CHARACTERS = 20_000_000


def range_from(text: str, game: Game, notation: str | None, percentages: Percentages) -> Range:
    """A file's text ends in a line end, by which its only row differs from typed terms."""
    if len(text) > MAX_CHARACTERS:
        raise PokerTablesError(
            f"The range is too long. The limit is {MAX_CHARACTERS:,} characters."
        )
    check_notation(notation)
    if not text.isascii():
        # Tabs may separate a sheet's cells.
        text = "\t".join(map(plain_spacing, text.split("\t")))
    text = any_two_as_any(text.replace("\r\n", "\n").replace("\r", "\n"), game.hole_cards)
    if len(text) < 100 and text.strip().upper() in EVERY_HAND:
        return every_hand(game)
    return (_from_ppt if notation else _from_ours)(text, game, percentages)


def _from_ours(text: str, game: Game, percentages: Percentages) -> Range:
    found = read_export(text, game)
    if found.readings:
        return _one_reading(found, game, percentages)
    try:
        return noted(_parsed(Export([(found.terms, None)]), game, percentages), *found.notes)
    except RefusedTermError as error:
        raise error.with_advice(_advice(error.typed, found.terms, game)) from None


def _advice(term: str, text: str, game: Game) -> str:
    from pokertables.ranges.ppt import is_ppt

    if (feature := term.lower().replace("-", "_")) in FEATURE_BITS:
        return f"For the hands that have it on a board, write random and add --having {feature}."
    # Too few cards are a slip, and a word is a word, though both are also patterns there.
    # So is a chart's label, which would be a percentage of hands.
    is_plain = try_cards(term) or is_plain_word(term) or re.fullmatch("[0-9.]+%", term)
    if is_plain or not (is_ppt(text, game) or is_ppt(term, game)):
        return ""
    return "It is valid in ProPokerTools' language, which --notation ppt reads."


def _from_ppt(text: str, game: Game, percentages: Percentages) -> Range:
    from pokertables.ranges.ppt import is_ppt, parse_ppt

    terms = unquoted(without_comments(text)[0])
    if is_ppt(terms, game) or not (found := read_export(text, game)).readings:
        return parse_ppt(terms, game, percentages)
    held = _one_reading(found, game, percentages)
    if any(isinstance(reading, Range) for reading in found.readings.values()):
        return held
    return noted(held, "Rows of hands and weights are read in our notation, not ProPokerTools'.")


def _one_reading(found: Found, game: Game, percentages: Percentages) -> Range:
    (name, first), *others = found.readings.items()
    held = _parsed(first, game, percentages)
    for other_name, reading in others:
        other = held
        with suppress(PokerTablesError):
            other = _parsed(reading, game, percentages)
        if other != held:
            raise PokerTablesError(
                f"This could be {name} or {other_name}, which differ. Put the header hand,weight "
                "above its rows, or the ranks along the top and side of its grid."
            )
    return noted(held, *found.notes)


def _parsed(export: Export | Range, game: Game, percentages: Percentages) -> Range:
    if isinstance(export, Range):
        return export
    try:
        terms = [
            t for text, weight in export.rows for t in split_terms(text, game.hole_cards, weight)
        ]
        text = "\n".join([text for text, _ in export.rows])
        held = Parser(game, percentages, export.lists_names).parse(terms, text)
        refuse_doubts(text, game)
    except RefusedTermError as error:
        raise error.with_advice(export.hint) from None
    return noted(held, *export.notes)


def check_notation(notation: str | None) -> None:
    if notation is not None and not (isinstance(notation, str) and notation.lower() == "ppt"):
        raise PokerTablesError(
            f"There is no notation {quoted(notation)}. Write ppt for ProPokerTools' "
            "language, or leave it out."
        )
