"""The columns that say what a hand looks like."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.schema import Column, flag, integer, text
from pokertables.rules.game import Game
from pokertables.rules.games import OMAHA

if TYPE_CHECKING:
    pass


def structure_columns(game: Game) -> tuple[Column, ...]:
    shapes = "`suited` or `offsuit`. Pairs are `offsuit`."
    pairings = "`unpaired` or `one_pair`."
    own_columns = []
    if game == OMAHA:
        shapes = (
            "`double_suited` (2-2), `single_suited` (2-1-1), `rainbow`, `three_suited` (3-1) "
            "or `monotone`."
        )
        pairings = "`unpaired`, `one_pair`, `two_pair`, `trips` or `quads`."
        own_columns = [
            text(
                "label",
                "The ranks with `ds`, `ss`, `r`, `ts` or `ms`. Not a key: `AKQJds` is three hands.",
            ),
            integer("suited_aces", "Aces that share their suit with another hole card."),
            flag("rundown", "Four consecutive ranks, the ace high or low."),
        ]
    return (
        shared.RANKS,
        text("suit_shape", shapes),
        text("pairing", pairings),
        shared.HIGH_CARD,
        integer(
            "gaps",
            "Ranks missing between the highest and the lowest card. The ace counts as low "
            "where that gives fewer.",
        ),
        integer("broadway_cards", "Cards from ten to ace."),
        *own_columns,
    )
