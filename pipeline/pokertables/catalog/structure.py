"""The columns that say what a hand looks like."""

from itertools import pairwise

from pokertables.catalog import columns as shared
from pokertables.catalog.schema import Column, Invariant, flag, integer, text
from pokertables.rules.cards import RANKS
from pokertables.rules.game import Game

# These three are by the number of hole cards.
_SUIT_SHAPES = {
    2: "`suited` or `offsuit`. Pairs are `offsuit`.",
    4: "`double_suited` (2-2), `single_suited` (2-1-1), `rainbow`, `three_suited` (3-1) "
    "or `monotone`.",
    5: "`double_suited` (2-2-1), `single_suited` (2-1-1-1), `three_two_suited`, `three_suited` "
    "(3-1-1), `four_suited` or `monotone`.",
    6: "`triple_suited` (2-2-2), `double_suited` (2-2-1-1), or the split itself: `3-1-1-1`, "
    "`3-2-1`, `3-3`, `4-1-1`, `4-2`, `5-1` or `6`.",
}
_PAIRINGS = {
    2: "`unpaired` or `one_pair`.",
    4: "`unpaired`, `one_pair`, `two_pair`, `trips` or `quads`.",
    5: "`unpaired`, `one_pair`, `two_pair`, `trips`, `full_house` or `quads`.",
    6: "`unpaired`, `one_pair`, `two_pair`, `three_pair`, `trips`, `full_house`, `two_trips`, "
    "`quads` or `quads_and_pair`.",
}
_LABELS = {
    4: "The ranks with `ds`, `ss`, `r`, `ts` or `ms`. Not a key: `AKQJds` is three hands.",
    5: "The ranks with `ds`, `ss`, `tds`, `ts`, `fs` or `ms`. Not a key: `AKQJTds` is 15 hands.",
    6: "The ranks with `ts`, `ds`, `ms` or the split, as in `/321`. Not a key: `AKQJT9ts` is 15 "
    "hands.",
}
_NUMBERS = {4: "Four", 5: "Five", 6: "Six"}
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ")


def structure_columns(game: Game) -> tuple[Column, ...]:
    return (
        shared.RANKS,
        text("suit_shape", _SUIT_SHAPES[game.hole_cards]),
        text("pairing", _PAIRINGS[game.hole_cards]),
        shared.HIGH_CARD,
        integer(
            "gaps",
            "Ranks missing between the highest and the lowest card. The ace counts as low "
            "where that gives fewer.",
        ),
        integer("broadway_cards", "Cards from ten to ace."),
        *(_omaha_columns(game.hole_cards) if game.hole_cards > 2 else ()),
    )


def _omaha_columns(cards: int) -> tuple[Column, ...]:
    return (
        text("label", _LABELS[cards]),
        integer("suited_aces", "Aces that share their suit with another hole card."),
        flag("rundown", f"{_NUMBERS[cards]} consecutive ranks, the ace high or low."),
    )


def later_columns(game: Game) -> tuple[Column, ...]:
    """How Omaha players group hands, then the ranks as numbers. They come after the results, so
    that no older column's place changes."""
    return (
        *(_GROUPS if game.hole_cards > 2 else ()),
        *(
            integer(f"rank{n}", f"The {nth}highest card's rank, from 2 to 14 for an ace.", 2, 14)
            for n, nth in enumerate(_ORDINALS[: game.hole_cards], 1)
        ),
        integer("pair_rank", "The highest rank that is held twice or more, or 0 for none.", 0, 14),
    )


def rank_invariant(game: Game) -> Invariant:
    ranks = [f"rank{n}" for n in range(1, game.hole_cards + 1)]
    letters = ", ".join(f"'{RANKS}'[{rank} - 1]" for rank in ranks)
    paired = ", ".join(f"if({a} = {b}, {a}, 0)" for a, b in pairwise(ranks))
    return Invariant(
        "the ranks as numbers spell `ranks`, and give the pair's",
        f"FROM {game.name}_hands WHERE ranks != concat({letters}) "
        f"OR pair_rank != greatest({paired})",
    )


_GROUPS = (
    text(
        "suited_high",
        "The highest rank that shares its suit with another hole card, or `none`: `K` for "
        "`A(KQ)J`.",
    ),
    text(
        "second_suited_high",
        "The highest rank of a second suit with two or more cards, or `none`: `Q` for `(AK)(QJ)`.",
    ),
    integer(
        "nut_suits",
        "Suits in which the hand draws to the ace-high flush: one for each suited ace.",
    ),
    text(
        "gap_position",
        "Where the `gaps` of a rundown lie: `none` (`JT98`), `top` (`J987`), `middle` (`JT87`), "
        "`bottom` (`JT97`), or two places, as in `top_bottom` (`J986`). `unconnected` for a hand "
        "with a pair or more than two `gaps`.",
    ),
    flag(
        "dangler",
        "One card is apart, as in `KQJ4` or `AAK7`: the others fit in one straight and it does "
        "not, nor does any straight hold it with two other ranks of the hand. Suits do not count.",
    ),
)
