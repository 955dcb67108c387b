"""From any text to a `Range`: finds which form it is in, and hands it on."""

from dataclasses import replace

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.combo_lists import combo_list
from pokertables.ranges.exports import Export, pio_range, pio_weights, read_export
from pokertables.ranges.notes import rows_of_two_hands
from pokertables.ranges.parser import Parser
from pokertables.ranges.percentages import Percentages
from pokertables.ranges.range import Range
from pokertables.ranges.terms import RefusedTermError, split_terms
from pokertables.rules.card_text import plain_spacing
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
    text = pio_range(text.replace("\r\n", "\n").replace("\r", "\n"))
    if (weights := pio_weights(text, game)) is not None:
        return Range.from_weights(game, weights)
    if not notation and (listed := combo_list(text, game)) is not None:
        return listed
    if export := read_export(text, game):
        if notation:
            note = "Rows of hands and weights are read in our notation, not ProPokerTools'."
            export = export._replace(notes=(*export.notes, note))
        try:
            return _from_rows(export, game, percentages)
        except RefusedTermError as error:
            raise PokerTablesError(f"{error} {export.hint}".strip()) from None
    if notation and text.strip().lower() != "random":
        from pokertables.ranges.ppt import parse_ppt

        return parse_ppt(text, game, percentages)
    try:
        return _from_rows(Export([(text, None)], rows_of_two_hands(text)), game, percentages)
    except RefusedTermError as error:
        from pokertables.ranges.ppt import is_ppt

        if is_ppt(text, game) or is_ppt(error.typed, game):
            hint = "It is valid in ProPokerTools' language, which --notation ppt reads."
            raise PokerTablesError(f"{error} {hint}") from None
        raise


def _from_rows(export: Export, game: Game, percentages: Percentages) -> Range:
    terms = [
        term for text, weight in export.rows for term in split_terms(text, game.hole_cards, weight)
    ]
    held = Parser(game, percentages, export.lists_names).parse(terms)
    return replace(held, notes=export.notes + held.notes) if export.notes else held


def check_notation(notation: str | None) -> None:
    if notation is not None and not (isinstance(notation, str) and notation.lower() == "ppt"):
        raise PokerTablesError(
            f"There is no notation {quoted(notation)}. Write ppt for ProPokerTools' "
            "language, or leave it out."
        )
