"""Text where one hand is expected: its cards may come in any groups, and a name may be spaced."""

import re
from collections.abc import Iterable

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.by_hand import held_hands
from pokertables.ranges.range import Range
from pokertables.reading.boards import note_on_texture, read_board
from pokertables.reading.game import Player, game_of
from pokertables.reading.ranges import as_range, one_combo, range_label
from pokertables.rules.card_text import (
    capitals,
    parse_cards,
    plain_spacing,
    refuse_clashes,
    try_cards,
)
from pokertables.rules.cards import mask_of, spelled
from pokertables.rules.game import Game
from pokertables.store.folder import Folder

# No one hand's name is longer, however it is spaced.
_LONGEST_NAME = 200


def named_range(
    player: Player, game: str | Game | None, notation: str | None, tables: Folder
) -> Range:
    """One hand, or else the group that the name or range covers."""
    player = unspaced(player)
    rules = game_of([player], game, notation, are_hands=True)
    if isinstance(player, str) and (cards := try_cards(player)):
        # 9h8h-7h6h may be meant as a run. The parser has the note on that.
        is_run = re.fullmatch(r"\w{4}-\w{4}", player.strip())
        if len(set(cards)) == len(cards) == rules.hole_cards and not is_run:
            return one_combo(player, rules)
        if game is None and len(cards) % 2 and len(cards) != rules.hole_cards:
            raise PokerTablesError(
                f"{quoted(player)} is not one hand. Give two, four, five or six cards, such as "
                "AsKs or AsKsQhJh, or a name, such as AKs or AAKKds. For a range of hands that "
                "hold these cards, name the game."
            )
    return as_range(player, rules, notation, tables)


def unspaced(player: Player) -> Player:
    """`A A K K` and `AAKK ds` are one name, where `AKs QJs` is two."""
    if not isinstance(player, str) or len(player) > _LONGEST_NAME or try_cards(player):
        return player
    text = capitals(plain_spacing(player)).strip()
    names = [word for word in text.split() if re.match(r"[2-9TJQKA][CDHS]?[2-9TJQKA]", word)]
    return (
        player if len(names) > 1 or re.search(r"[-+,;:@!%\[\n]", text) else "".join(player.split())
    )


def hand_count(held: Range) -> int:
    return len(held) if len(held) < 2 else len(held_hands(held)[0])


def only_hand(held: Range, player: Player) -> list[int]:
    """The cards of its first combo, highest first, if the range covers just one hand."""
    if (count := hand_count(held)) != 1:
        example = f", such as {spelled(held.cards[-1].tolist())}" if count else ""
        covers = f"'{range_label(player)}' covers {counted(count, 'hand')}"
        raise PokerTablesError(f"{covers}. Give one hand's cards{example}.")
    return [*held.cards[0].tolist()]


def read_showdown(
    players: Iterable[str], board: str, game: str | None
) -> tuple[Game, list[list[int]], list[int]]:
    """The game, each player's cards, and a board of 3 to 5."""
    if isinstance(players, str) or not isinstance(players, Iterable) or not (texts := [*players]):
        raise PokerTablesError('players is a list of hands, such as ["AsKs", "QhQd"].')
    rules = game_of(texts[:1], game, are_hands=True)
    holes = [parse_cards(text, rules.deck) for text in texts]
    shown = read_board(board, rules, least=3)
    note_on_texture(board, names_a_suit=True)
    for text, hole in zip(texts, holes, strict=True):
        if len(hole) != rules.hole_cards:
            raise PokerTablesError(
                f"{quoted(text)} is {counted(len(hole), 'card')}, and a hand of {rules.title} is "
                f"{rules.hole_cards}."
            )
    refuse_clashes(mask_of(shown), 0, [mask_of(hole) for hole in holes])
    return rules, holes, shown
