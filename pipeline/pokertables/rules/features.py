"""What a hand can hold on a board, for `hits`, `having`, equity by feature and the flop-hit tables.

`kernels/evaluating/hand_features.py` finds them. On a turn or river, read "board" for "flop".
"""

from typing import NamedTuple

from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES


class Feature(NamedTuple):
    meaning: str
    # The cards that must still be to come. A made hand needs none.
    to_come: int = 0
    is_low: bool = False


# In the order of `hits`. They may overlap.
FEATURES = {
    "nuts": Feature(
        "No opponent, holding any unseen cards, has a better hand on the flop. Ties count."
    ),
    "two_pair_or_better": Feature(
        "Two pair or better, using hole cards: two pair that counts a pair on the flop, and trips "
        "that are all on the flop, do not count."
    ),
    "set": Feature(
        "A pair in hand and a card of its rank on the flop. Includes full houses and quads."
    ),
    "overpair": Feature("A pair in hand above every flop card."),
    "top_pair": Feature(
        "Exactly one hole card matches the highest flop card, which the flop does not pair. "
        "Includes better hands, such as top two pair."
    ),
    "middle_pair": Feature("As `top_pair`, for a rank that is neither the highest nor the lowest."),
    "bottom_pair": Feature("As `top_pair`, for the lowest rank."),
    "lower_pocket_pair": Feature("A pair in hand below the highest flop card, and no set."),
    "low": Feature("A made low, of eight or better.", is_low=True),
    "nut_low": Feature("A low that no opponent can beat on the flop. Ties count.", is_low=True),
    "combo_draw": Feature("A flush draw together with a gutshot, an open-ended draw or a wrap.", 1),
    "flush_draw": Feature("No flush yet, and some turn card makes one.", 1),
    "nut_flush_draw": Feature(
        "A flush draw holding the highest card of the suit that is not on the flop.", 1
    ),
    "wrap": Feature(
        "No straight yet, and three or more ranks with a card still unseen make one on the turn.", 1
    ),
    "thirteen_plus_outs": Feature(
        "No straight yet, and 13 or more unseen cards make one on the turn.", 1
    ),
    "open_ended": Feature(
        "No straight yet, and two ranks with a card still unseen make one on the turn. Double "
        "gutshots count.",
        1,
    ),
    "gutshot": Feature(
        "No straight yet, and one rank with a card still unseen makes one on the turn.", 1
    ),
    "overcards": Feature("Two or more hole cards above the flop, and no pair or match.", 1),
    "backdoor_flush_draw": Feature(
        "In some suit, a flush that uses hole cards needs both turn and river.", 2
    ),
    "low_draw": Feature("No low yet, and some turn card makes one.", 1, is_low=True),
    "nut_low_draw": Feature(
        "A low draw holding the two lowest ranks that are not on the flop.", 1, is_low=True
    ),
}

# Those that the flop-hit tables count, in the order of their rows.
FLOP_FEATURES = {
    name: FEATURES[name].meaning
    for name in (
        *("set", "overpair", "top_pair", "two_pair_or_better"),
        *("flush_draw", "nut_flush_draw", "backdoor_flush_draw"),
        *("gutshot", "open_ended", "wrap", "thirteen_plus_outs", "combo_draw", "nuts"),
    )
}
# A combo on a board is one word of these. The tables' features come first, in their order.
FEATURE_BITS = {
    name: 1 << bit
    for bit, name in enumerate(dict.fromkeys([*FLOP_FEATURES, *FEATURES, *CATEGORIES]))
}


def features_of(game: Game, board_cards: int) -> dict[str, str]:
    """Those that such a board has, each with its kind: `category`, `made` or `draw`."""
    return dict.fromkeys(reversed(game.order.categories), "category") | {
        name: "draw" if feature.to_come else "made"
        for name, feature in FEATURES.items()
        if feature.to_come <= BOARD_CARDS - board_cards and (game.hi_lo or not feature.is_low)
    }
