"""What a hand looks like: its suits, pairs and gaps."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import polars as pl

from pokertables.kernels.jit import U8, Array
from pokertables.rules.cards import ACE, RANKS, SUITS, Deck
from pokertables.rules.combos import by_suit, masks_of
from pokertables.rules.game import Game
from pokertables.rules.suit_shapes import SUIT_SHAPES
from pokertables.rules.textures import pairing

_TEN = RANKS.index("T")
# Rank 0, as players number it.
_DEUCE = 2
# With more ranks missing than this, players no longer call a hand a gapped rundown.
_MOST_RUNDOWN_GAPS = 2


def structure(game: Game, cards: U8) -> pl.DataFrame:
    """`cards` is `[hand, card]`, each row descending."""
    ranks = cards // len(SUITS)
    of_ranks = _by_kind(ranks, lambda held: _rank_structure(game.deck, tuple(held)))
    # Of a suit, only the number of cards matters, and the highest if there are several.
    suits = np.array(by_suit(masks_of(cards)))
    sizes = np.bitwise_count(suits)
    tops = np.where(sizes > 1, np.frexp(suits)[1] // len(SUITS) + 1, 0)
    of_sizes = _by_kind(np.sort(sizes.T)[:, ::-1], _suit_shape)
    of_tops = _by_kind(np.sort(tops.T)[:, ::-1], _suited_highs)
    return (
        of_ranks.hstack(of_sizes)
        .hstack(of_tops)
        .with_columns(label=pl.col("ranks") + pl.col("label"))
    )


def _by_kind(rows: Array, describe: Callable[[list[int]], dict[str, str | int]]) -> pl.DataFrame:
    """Describes each different row once. Its numbers are below 16."""
    keys = rows @ 16 ** np.arange(rows.shape[1])
    _, example, kind = np.unique(keys, return_index=True, return_inverse=True)
    return pl.DataFrame(list(map(describe, rows[example].tolist())))[kind]


def _suit_shape(sizes: list[int]) -> dict[str, str | int]:
    shape, suffix = SUIT_SHAPES[tuple(filter(None, sizes))]
    return {"suit_shape": shape, "label": suffix}


def _suited_highs(tops: list[int]) -> dict[str, str | int]:
    """Each is one more than a rank, or 0 for none."""
    highs = [RANKS[top - 1] if top else "none" for top in tops]
    return {
        "suited_aces": highs.count("A"),
        "nut_suits": highs.count("A"),
        "suited_high": highs[0],
        "second_suited_high": highs[1],
    }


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
        **{f"rank{n}": rank + _DEUCE for n, rank in enumerate(ranks, 1)},
        "pair_rank": max((a + _DEUCE for a, b in pairwise(ranks) if a == b), default=0),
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
