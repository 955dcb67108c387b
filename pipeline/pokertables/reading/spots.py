"""Reads a spot's players, board and dead cards, and refuses one that cannot be dealt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.range import Range
from pokertables.ranges.reading import check_notation
from pokertables.reading.ranges import as_range
from pokertables.rules.card_text import example_of_name, parse_cards, refuse_clashes, try_cards
from pokertables.rules.cards import BOARD_CARDS, STREETS, mask_of
from pokertables.rules.combos import card_masks, card_sets, ids_of
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.rules.games import HOLDEM, OMAHA, find_game, usual_game
from pokertables.rules.spot import Holding, Spot
from pokertables.store.folder import Folder

Player = str | Range
_WORDS = re.compile(r"[^-\s,;\[\]()]+")
_LONGEST_HAND = 60


class Known(NamedTuple):
    """What a spot's text says before any range is read."""

    game: Game
    board: list[int]
    dead: list[int]
    # For each player: the cards, or None for a range.
    hands: list[list[int] | None]
    # All of these cards.
    mask: int


def one_hand(player: Player, notation: str | None = None) -> list[int] | None:
    """The cards, if they are written together or one by one. `AsKs,QdQc` is a list of hands."""
    if not isinstance(player, str) or len(player) > _LONGEST_HAND:
        return None
    cards = try_cards(player)
    if cards and not player.isalnum():
        words = len(_WORDS.findall(player))
        return cards if words in (1, len(cards)) and notation is None else None
    return cards or None


def game_of(players: Sequence[Player], game: str | Game | None) -> Game:
    """If none is named: that of a `Range`, or of a hand of four or five cards, or else Hold'em."""
    if game is not None:
        return find_game(game)
    meant = {player.game for player in players if isinstance(player, Range)}
    sizes = {_cards_in_hand(player) for player in players if isinstance(player, str)}
    sizes -= {HOLDEM.hole_cards, *(each.hole_cards for each in meant)}
    meant |= {usual for size in sizes if (usual := usual_game(size))}
    if len(meant) > 1:
        names = " and ".join(sorted(each.name for each in meant))
        raise PokerTablesError(f"The players are from different games: {names}. Name one game.")
    return meant.pop() if meant else HOLDEM


def _cards_in_hand(text: str) -> int:
    return len(one_hand(("(" in text and example_of_name(text)) or text) or ())


def player_list(players: Iterable[Player]) -> list[Player]:
    if isinstance(players, str | bytes | Range) or not isinstance(players, Iterable):
        raise PokerTablesError('players is a list, such as ["AsKs", "QQ+"].')
    return list(players)


def read_known(
    players: Sequence[Player], board: str, dead: str, game: Game, notation: str | None = None
) -> Known:
    check_notation(notation)
    shown, gone = parse_cards(board, game.deck), parse_cards(dead, game.deck)
    if shown and len(shown) not in STREETS.values():
        raise PokerTablesError(
            f"A board has 0, 3, 4 or 5 cards, and {quoted(board)} has {len(shown)}."
        )
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise PokerTablesError(
            f"A spot has 2 to {MAX_PLAYERS} players, not {len(players)}. Write random for any hand."
        )
    if (needed := len(players) * game.hole_cards + BOARD_CARDS + len(gone)) > game.deck.size:
        raise PokerTablesError(
            f"{len(players)} players, the board and {len(gone)} dead cards need {needed} cards, "
            f"and {game.title} has {game.deck.size}."
        )
    hands = [one_hand(player, notation) for player in players]
    hands = [cards if cards and len(cards) == game.hole_cards else None for cards in hands]
    masks = [mask_of(set(cards or ())) for cards in hands]
    for player, cards, mask in zip(players, hands, masks, strict=True):
        if cards and (mask & game.deck.mask).bit_count() < len(cards):
            # It names the card that is repeated, or not in the deck.
            parse_cards(str(player), game.deck)
    refuse_clashes(mask_of(shown), mask_of(gone), masks)
    return Known(game, shown, gone, hands, mask_of(shown + gone) | sum(masks))


def read_spot(
    players: Sequence[Player], known: Known, notation: str | None, tables: Folder
) -> tuple[Spot, tuple[str, ...]]:
    """The spot, and the notes on its ranges."""
    game, holdings = known.game, []
    notes: list[str] = []
    for player, cards in zip(players, known.hands, strict=True):
        if cards:
            hand = np.array([sorted(cards, reverse=True)], np.uint8)
            ids, masks = ids_of(game.deck, hand), np.array([mask_of(cards)])
            holdings.append(Holding(ids, hand, masks, np.ones(1)))
            continue
        held = as_range(player, game, notation, tables)
        if not len(held):
            name = quoted(player) if isinstance(player, str) else f"Player {len(holdings) + 1}"
            raise PokerTablesError(f"{name} holds no combos. Write a range such as AA or 15%.")
        notes += [*held.notes, *_note_on_cards(player, game)]
        holdings.append(_holding(game, held))
    spot = Spot(game, tuple(known.board), mask_of(known.dead), tuple(holdings), len(holdings))
    return spot if all(known.hands) else spot.without_blocked_combos(), tuple(dict.fromkeys(notes))


def _note_on_cards(player: Player, game: Game) -> Iterator[str]:
    """For a range that is only cards, which may be a hand that has lost some, or another game's."""
    if not isinstance(player, str) or re.search("[-,;]", player):
        return
    count = len(try_cards(player) or ())
    if 0 < count < game.hole_cards:
        yield f"{quoted(player)} is too few cards for {game.title}, so it is any hand with them."
    elif count == 2 * game.hole_cards == OMAHA.hole_cards:
        yield f"{quoted(player)} is two combos of {game.title}. For one hand, name the game omaha."


def _holding(game: Game, held: Range) -> Holding:
    chosen = slice(None) if len(held) == game.combos else held.combo_ids
    cards, masks = card_sets(game.deck, game.hole_cards), card_masks(game.deck, game.hole_cards)
    # Only the ratios matter, and products of tiny weights would vanish.
    weights = held.combo_weights / held.combo_weights.max()
    return Holding(held.combo_ids, cards[chosen], masks[chosen], weights)
