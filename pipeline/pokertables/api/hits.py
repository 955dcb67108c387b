"""What a range holds on a board."""

from typing import NamedTuple

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.range import Range
from pokertables.reading.boards import note_on_texture, read_board
from pokertables.reading.game import Player
from pokertables.reading.ranges import range_label, read_ranges, reading_of
from pokertables.rows import Chance, Rows
from pokertables.rules.card_text import parse_cards, refuse_clashes
from pokertables.rules.cards import CARDS, mask_of, spelled
from pokertables.rules.features import FEATURE_BITS, features_of
from pokertables.rules.game import Game
from pokertables.store.folder import Folder


class Hit(NamedTuple):
    # `category`, which each combo has exactly one of, or `made` or `draw`, which may overlap.
    kind: str
    feature: str
    combos: int
    weight: float
    # Of the weight of all the live combos.
    share: Chance


def hits(
    held: Player,
    board: str,
    dead: str = "",
    game: str | Game | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[Hit]:
    """The share of a range that holds each made hand and draw on a flop, turn or river.

    `dead` cards remove combos. Their holder does not see them, so outs and the nuts stay the same.
    """
    [whole] = read_ranges([held], game, notation, tables)
    rules, label = whole.game, range_label(held)
    board_cards, dead_cards = read_board(board, rules, least=3), parse_cards(dead, rules.deck)
    refuse_clashes(mask_of(board_cards), mask_of(dead_cards), [])
    texture = note_on_texture(board, bool(dead_cards), [whole])
    live = whole.without_cards(mask_of(board_cards + dead_cards))
    if not live:
        raise _nothing_left(whole, label, board_cards, dead_cards)

    # Imported last, so that bad input is refused at once.
    from pokertables.kernels.evaluating.hand_features import features_on

    words = features_on(rules, live.cards, board_cards)
    total, rows = float(live.combo_weights.sum()), []
    for name, kind in features_of(rules, len(board_cards)).items():
        holds = words & FEATURE_BITS[name] != 0
        weight = float(live.combo_weights[holds].sum())
        rows.append(Hit(kind, name, int(np.count_nonzero(holds)), weight, weight / total))

    notes = [
        *reading_of(whole, held),
        *texture,
        f"On {spelled(board_cards)}, shares are of {counted(len(live), 'live combo')}, by weight. "
        "Each combo is in one category; the other rows overlap.",
    ]
    return Rows(Hit, rows, tuple(notes))


def _nothing_left(whole: Range, label: str, board: list[int], dead: list[int]) -> PokerTablesError:
    if not whole:
        return PokerTablesError(f"{quoted(label)} holds no combos.")
    blockers = [card for card in board + dead if (whole.cards == card).any()]
    return PokerTablesError(
        f"{quoted(label)} has no combo left: each holds a card that is on the board or dead "
        f"({', '.join(CARDS[card] for card in blockers)})."
    )
