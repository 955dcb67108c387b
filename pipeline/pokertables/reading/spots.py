"""Reads a spot's players, board and dead cards, and refuses one that cannot be dealt."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.combo_sets import id_of
from pokertables.ranges.range import Range
from pokertables.reading.boards import note_on_texture, read_boards
from pokertables.reading.game import Player, game_of, note_on_game, one_hand
from pokertables.reading.ranges import range_label, read_ranges
from pokertables.rules.card_text import parse_cards, refuse_clashes, try_cards
from pokertables.rules.cards import BOARD_CARDS, mask_of
from pokertables.rules.combos import masks_of
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.spot import ANY_CARDS, Holding, Spot
from pokertables.store.folder import Folder


class Known(NamedTuple):
    """What a spot's text says before any range is read."""

    game: Game
    board: list[int]
    dead: list[int]
    # For each player: the cards, or None for a range.
    hands: list[list[int] | None]
    # All of these cards.
    mask: int
    # As in `Spot`.
    board2: list[int] | None = None


def read_spot(
    players: Iterable[Player],
    board: str | None,
    dead: str | None,
    game: str | Game | None,
    notation: str | None,
    tables: Folder,
    *,
    board2: str | None = None,
    runs: int = 1,
) -> tuple[Spot, tuple[str, ...]]:
    """The spot, and the notes on how it was read."""
    if isinstance(players, str | bytes | Range) or not isinstance(players, Iterable):
        raise PokerTablesError('players is a list, such as ["AsKs", "QQ+"].')
    board, dead = "" if board is None else board, "" if dead is None else dead
    listed = list(players)
    known = read_known(listed, board, dead, game, notation, board2, runs)
    if all(known.hands):
        holdings = [_known_holding(known.game, cards) for cards in known.hands if cards]
        return _spot_of(known, tuple(holdings)), note_on_game(known.game, game, listed)
    ranges = read_ranges(listed, game, notation, tables)
    for seat, (player, held) in enumerate(zip(listed, ranges, strict=True), 1):
        if not held:
            name = f"Player {seat}" if isinstance(player, Range) else quoted(range_label(player))
            raise PokerTablesError(f"{name} holds no combos. Write a range such as AA or 15%.")
    notes = [note for held in ranges for note in held.notes]
    notes += note_on_texture(board, bool(known.dead), ranges)
    spot = _spot_of(known, tuple(map(_holding, ranges)))
    return spot.without_blocked_combos(), tuple(dict.fromkeys(notes))


def read_known(
    players: Sequence[Player],
    board: str,
    dead: str,
    named: str | Game | None,
    notation: str | None,
    board2: str | None = None,
    runs: int = 1,
) -> Known:
    game = game_of(players, named, notation)
    (shown, second), gone = read_boards(board, board2, runs, game), parse_cards(dead, game.deck)
    on_boards, board_cards = mask_of(shown), BOARD_CARDS
    if second is not None:
        on_boards |= mask_of(second)
        board_cards += BOARD_CARDS - len({*shown} & {*second})
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise PokerTablesError(
            f"A spot has 2 to {MAX_PLAYERS} players, not {len(players)}. Write random for any hand."
        )
    if (needed := len(players) * game.hole_cards + board_cards + len(gone)) > game.deck.size:
        raise PokerTablesError(
            f"{len(players)} players, {'the board' if second is None else 'two boards'} and "
            f"{len(gone)} dead cards need {needed} cards, and {game.title} has {game.deck.size}."
        )
    hands = [one_hand(player, notation) for player in players]
    hands = [cards if cards and len(cards) == game.hole_cards else None for cards in hands]
    masks = [mask_of(set(cards or ())) for cards in hands]
    for player, cards, mask in zip(players, hands, masks, strict=True):
        if cards and (mask & game.deck.mask).bit_count() < len(cards):
            # It names the card that is repeated, or not in the deck.
            parse_cards(str(player), game.deck)
    if shown and any(hands) and not try_cards(board):
        note_on_texture(board, names_a_suit=True)
    refuse_clashes(on_boards, mask_of(gone), masks)
    return Known(game, shown, gone, hands, on_boards | mask_of(gone) | sum(masks), second)


def _spot_of(known: Known, players: tuple[Holding, ...]) -> Spot:
    second = None if known.board2 is None else tuple(known.board2)
    return Spot(known.game, tuple(known.board), mask_of(known.dead), players, len(players), second)


def _known_holding(game: Game, cards: list[int]) -> Holding:
    combo = np.array([sorted(cards, reverse=True)], np.uint8)
    combo_id, mask = id_of(game.deck, cards), mask_of(cards)
    return Holding(np.array([combo_id]), combo, np.array([mask]), np.array([1.0]))


def _holding(held: Range) -> Holding:
    if len(held) == held.game.combos and not np.ptp(held.combo_weights):
        return ANY_CARDS
    masks = masks_of(cards := held.cards)
    # Only the ratios matter, and products of tiny weights would vanish.
    return Holding(held.combo_ids, cards, masks, held.combo_weights / np.max(held.combo_weights))
