"""What a hand looks like: its suits, pairs and gaps."""

from pokertables.rules.cards import RANKS
from pokertables.rules.combos import suit_groups
from pokertables.rules.game import Game
from pokertables.stages.frames import pairing

_ACE, _TEN = RANKS.index("A"), RANKS.index("T")
# The name and the label suffix for each split of the cards among suits.
_SUIT_SHAPES = {
    (2,): ("suited", "s"),
    (1, 1): ("offsuit", "o"),
    (2, 2): ("double_suited", "ds"),
    (2, 1, 1): ("single_suited", "ss"),
    (1, 1, 1, 1): ("rainbow", "r"),
    (3, 1): ("three_suited", "ts"),
    (4,): ("monotone", "ms"),
}


def structure(game: Game, cards: list[int]) -> dict[str, str | int]:
    """`cards` is descending."""
    ranks = [card // 4 for card in cards]
    groups = suit_groups(cards)
    shape, suffix = _SUIT_SHAPES[tuple(sorted(map(len, groups), reverse=True))]
    text = "".join(RANKS[rank] for rank in ranks)
    distinct = set(ranks)
    ace_low = {-1 if rank == _ACE else rank for rank in ranks}
    gaps = min(max(each) - min(each) + 1 - len(each) for each in (distinct, ace_low))
    return {
        "ranks": text,
        "label": text + suffix,
        "suit_shape": shape,
        "pairing": pairing(ranks),
        "high_card": text[0],
        "gaps": gaps,
        "broadway_cards": sum(rank >= _TEN for rank in ranks),
        "suited_aces": sum(len(group) > 1 and group[0] == _ACE for group in groups),
        "rundown": gaps == 0 and len(distinct) == len(cards),
    }
