"""PioSOLVER's list of weights, and its configuration."""

import re

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export
from pokertables.ranges.range import Range
from pokertables.ranges.terms import NUMBER
from pokertables.rules.game import Game

_RANGE = re.compile(r'^[ "]*(#Range[0-9]+#)([^"\n]*)', re.I | re.M)
_NUMBERS = re.compile(rf"[\s,;\[]*+(?:{NUMBER}(?:[\s,;\]]++|$)){{100,}}+")


def read_configuration(text: str, game: Game) -> Export | Range | None:
    if "#" not in text or not (ranges := _RANGE.findall(text)):
        return None
    if len(ranges) > 1:
        raise PokerTablesError(
            f"This holds {len(ranges)} ranges, {ranges[0][0]} and {ranges[1][0]}. Choose one: "
            f"paste or save only its line, as grep '{ranges[0][0]}' FILE prints it."
        )
    if other := re.search(r'^[ "]*[^#"\s].*', text, re.M):
        raise PokerTablesError(f"{quoted(other[0])} is not a line of a PioSOLVER configuration.")
    numbers = read_numbers(ranges[0][1], game)
    return Export([(ranges[0][1], None)]) if numbers is None else numbers


def read_numbers(text: str, game: Game) -> Range | None:
    """A weight for each `combo_id`."""
    if not _NUMBERS.fullmatch(text):
        return None
    weights = np.array(re.findall(NUMBER, text), float)
    if weights.min() > 1:
        return None
    if len(weights) != game.combos:
        raise PokerTablesError(
            f"This is a list of {len(weights):,} numbers. As weights, {game.title} needs "
            f"{game.combos:,}: one for each combo."
        )
    if weights.max() > 1:
        raise PokerTablesError(
            f"Weight {weights.argmax() + 1:,} of the list is {weights.max():g}. Write 0 to 1."
        )
    return Range.from_weights(game, weights)
