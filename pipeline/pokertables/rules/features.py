"""What a hand can hit on a board. Features may overlap."""

# Those that the flop-hit tables count.
FLOP_FEATURES = {
    "set": "A pair in hand and a card of its rank on the flop. Includes full houses and quads.",
    "overpair": "A pair in hand above every flop card.",
    "top_pair": "Exactly one hole card matches the highest flop card, which the flop does not "
    "pair. Includes better hands, such as top two pair.",
    "two_pair_or_better": "Two pair or better, using hole cards: two pair that counts a pair on "
    "the flop, and trips that are all on the flop, do not count.",
    "flush_draw": "No flush yet, and some turn card makes one.",
    "nut_flush_draw": "A flush draw holding the highest card of the suit that is not on the flop.",
    "backdoor_flush_draw": "In some suit, a flush that uses hole cards needs both turn and river.",
    "gutshot": "No straight yet, and one rank with a card still unseen makes one on the turn.",
    "open_ended": "No straight yet, and two ranks with a card still unseen make one on the turn. "
    "Double gutshots count.",
    "wrap": "No straight yet, and three or more ranks with a card still unseen make one on the "
    "turn.",
    "thirteen_plus_outs": "No straight yet, and 13 or more unseen cards make one on the turn.",
    "combo_draw": "A flush draw together with a gutshot, an open-ended draw or a wrap.",
    "nuts": "No opponent, holding any unseen cards, has a better hand on the flop. Ties count.",
}

# All that `hits` reports, in its order. docs/flops.md defines those that no table counts.
MADE_HANDS = (
    "nuts",
    "two_pair_or_better",
    "set",
    "overpair",
    "top_pair",
    "middle_pair",
    "bottom_pair",
    "lower_pocket_pair",
)
DRAWS = (
    "combo_draw",
    "flush_draw",
    "nut_flush_draw",
    "wrap",
    "thirteen_plus_outs",
    "open_ended",
    "gutshot",
    "overcards",
)
BACKDOOR_DRAWS = ("backdoor_flush_draw",)

# Each feature's bit in a word of them. The tables' features come first, in their order.
FEATURE_BITS = {
    name: 1 << bit for bit, name in enumerate(dict.fromkeys([*FLOP_FEATURES, *MADE_HANDS, *DRAWS]))
}
