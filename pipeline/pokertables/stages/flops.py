"""The distinct flops, and how often each hand hits them."""

import numpy as np
import polars as pl

from pokertables.kernels.whole_tables.flop_hits import count_flop_hits
from pokertables.rules.cards import FULL_DECK, RANKS, STREETS
from pokertables.rules.combos import card_sets, suit_classes
from pokertables.rules.features import FLOP_FEATURES
from pokertables.stages.combos import spell, usual_spelling
from pokertables.stages.frames import every_pair, hand_keys, pairing
from pokertables.stages.job import Job, cards_of

_SUIT_PATTERNS = {1: "monotone", 2: "two_tone", 3: "rainbow"}
_STRAIGHTS = [set(ranks) for ranks in FULL_DECK.straights]


def flops(job: Job) -> pl.DataFrame:
    cards = card_sets(FULL_DECK, STREETS["flop"])
    flop_id, _ = suit_classes(FULL_DECK, STREETS["flop"])
    distinct = usual_spelling(spell(cards, "flop").with_columns(flop_id=flop_id), "flop_id")
    combos = np.bincount(flop_id)
    textures = pl.DataFrame([_texture(flop) for flop in cards_of(distinct).tolist()])
    return distinct.hstack(textures).with_columns(combos=combos, probability=combos / len(cards))


def _texture(flop: list[int]) -> dict[str, str | bool]:
    ranks, suits = [card // 4 for card in flop], {card % 4 for card in flop}
    return {
        "ranks": "".join(RANKS[rank] for rank in ranks),
        "suit_pattern": _SUIT_PATTERNS[len(suits)],
        "pairing": pairing(ranks),
        "high_card": RANKS[ranks[0]],
        "straight_possible": any(len(straight & set(ranks)) == 3 for straight in _STRAIGHTS),
        "flush_possible": len(suits) == 1,
    }


def flop_hits(job: Job) -> pl.DataFrame:
    game = job.game
    combos, distinct = job.combos(game), job.inputs["flops"]
    hits = count_flop_hits(
        game,
        cards_of(combos),
        combos["hand_id"].to_numpy(),
        cards_of(distinct),
        distinct["combos"].to_numpy(),
        job.workers,
    ).ravel()
    features = pl.DataFrame({"feature": list(FLOP_FEATURES)})
    return every_pair(hand_keys(job.examples(game)), features).with_columns(
        flops=hits, probability=hits / game.boards(STREETS["flop"])
    )
