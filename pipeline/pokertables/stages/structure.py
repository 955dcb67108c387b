"""What a hand looks like: its suits, pairs and gaps."""

from functools import cache
from itertools import pairwise

from pokertables.rules.cards import ACE, RANKS, Deck
from pokertables.rules.combos import suit_groups
from pokertables.rules.game import Game
from pokertables.rules.suit_shapes import SUIT_SHAPES
from pokertables.stages.frames import pairing

_TEN = RANKS.index("T")
# With more ranks missing than this, players no longer call a hand a gapped rundown.
_MOST_RUNDOWN_GAPS = 2


def structure(game: Game, cards: list[int]) -> dict[str, str | int]:
    """`cards` is descending."""
    of_ranks = _rank_structure(game.deck, tuple(card // 4 for card in cards))
    groups = suit_groups(cards)
    shape, suffix = SUIT_SHAPES[tuple(sorted(map(len, groups), reverse=True))]
    suited_highs = [RANKS[group[0]] for group in groups if len(group) > 1] + ["none"] * 2
    return of_ranks | {
        "label": f"{of_ranks['ranks']}{suffix}",
        "suit_shape": shape,
        "suited_aces": suited_highs.count("A"),
        "nut_suits": suited_highs.count("A"),
        "suited_high": suited_highs[0],
        "second_suited_high": suited_highs[1],
    }


@cache
def _rank_structure(deck: Deck, ranks: tuple[int, ...]) -> dict[str, str | int]:
    distinct = set(ranks)
    ace_low = {deck.lowest_rank - 1 if rank == ACE else rank for rank in ranks}
    gaps = min(_gaps(distinct), _gaps(ace_low), key=sum)
    unpaired = len(distinct) == len(ranks)
    connected = unpaired and sum(gaps) <= _MOST_RUNDOWN_GAPS
    return {
        "ranks": "".join(RANKS[rank] for rank in ranks),
        "pairing": pairing(ranks),
        "high_card": RANKS[ranks[0]],
        "gaps": sum(gaps),
        "broadway_cards": sum(rank >= _TEN for rank in ranks),
        "rundown": unpaired and not any(gaps),
        "gap_position": _gap_position(gaps) if connected else "unconnected",
        "dangler": _has_dangler(deck, ranks),
    }


def _gaps(ranks: set[int]) -> list[int]:
    """The ranks missing between each two neighbours, from the top."""
    return [high - low - 1 for high, low in pairwise(sorted(ranks, reverse=True))]


def _gap_position(gaps: list[int]) -> str:
    places = {"top": gaps[0], "middle": any(gaps[1:-1]), "bottom": gaps[-1]}
    return "_".join(place for place, gapped in places.items() if gapped) or "none"


def _has_dangler(deck: Deck, ranks: tuple[int, ...]) -> bool:
    held = set(ranks)
    in_each_straight = [held.intersection(straight) for straight in deck.straights]
    return held not in in_each_straight and any(
        held - {odd} in in_each_straight
        and not any(odd in together and len(together) > 2 for together in in_each_straight)
        for odd in held
        if ranks.count(odd) == 1
    )
