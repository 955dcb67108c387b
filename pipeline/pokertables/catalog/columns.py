"""Columns that several tables share."""

from pokertables.catalog.schema import Column, integer, real, text
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES

COMBO_ID = integer("combo_id", "The combo's number, from 0, in ascending `card_mask`.")
COMBO = text("combo", "Concrete cards, by rank descending, then suits in the order s, h, d, c.")
CARD_MASK = integer(
    "card_mask",
    "Bit `4 * rank + suit` for each card, with ranks 2..A as 0..12 and suits c, d, h, s as 0..3.",
)
RANKS = text("ranks", "The ranks alone, descending.")
HIGH_CARD = text("high_card", "The highest rank, such as `A` or `9`.")
CATEGORY = (
    text("category", f"One of {', '.join(f'`{name}`' for name in CATEGORIES)}. They are disjoint."),
    integer("category_rank", "1 for `high_card` up to 10 for `royal_flush`."),
)
RESULTS = (
    integer("wins", "Deals won outright."),
    integer("ties", "Deals in which the pot is shared."),
    integer("losses", "Deals lost."),
)
EQUITY = real("equity", "Average share of the pot, 0..1. A tie among n players gives each 1/n.")
CHANCES = (
    real("win", "Chance of winning outright."),
    real("tie", "Chance of sharing the pot. It is not the share."),
    EQUITY,
)
HI_LO_CHANCES = (
    real("win", "Chance of scooping the whole pot."),
    real("tie", "Chance of taking a part of the pot. It is not the share."),
    real("equity", "Average share of the pot, 0..1. With no low, the high takes all."),
)


def hand_key(game: Game) -> tuple[Column, Column]:
    spelling = (
        "`AA`, `AKs`, `AKo`"
        if game.hole_cards == 2
        else "`(AK)(AK)`, `A(KQ)K`, `AAKK`. Ranks that share a suit are in parentheses, and "
        "groups are in descending order"
    )
    return (
        integer("hand_id", "The hand's number, from 0, in order of its lowest `combo_id`."),
        text("hand", f"The combos that differ only by suit names: {spelling}."),
    )


def cards(count: int) -> tuple[Column, ...]:
    return tuple(
        text(f"card{n}", f"Card {n} as written, such as `As`.") for n in range(1, count + 1)
    )
