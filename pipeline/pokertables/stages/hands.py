"""Each hand's structure, and its exact result against one random hand."""

import numpy as np
import polars as pl

from pokertables.cards import RANKS
from pokertables.games import Game
from pokertables.kernels import sweep
from pokertables.stages.combos import suit_groups, usual_spelling
from pokertables.stages.frames import equity_rank, pairing, with_equity
from pokertables.stages.job import Job, cards_of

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


def hands(job: Job, game: Game) -> pl.DataFrame:
    examples = usual_spelling(job.combos(game), "hand_id")
    cards = cards_of(examples)
    combos = np.bincount(job.combos(game)["hand_id"].to_numpy())
    wins, ties = sweep.wins_and_ties(game, cards, job.workers).T
    _, level = np.unique(-(2 * wins + ties), return_inverse=True)
    as_good_or_better = np.cumsum(np.bincount(level, combos))[level]
    frame = examples.hstack(pl.DataFrame([_structure(combo) for combo in cards.tolist()]))
    frame = frame.with_columns(
        combos=combos,
        probability=combos / game.combos,
        wins=wins,
        ties=ties,
        losses=game.deals() - wins - ties,
        deals=pl.lit(game.deals(), pl.Int64),
        top_share=as_good_or_better / game.combos,
    )
    return with_equity(frame).with_columns(equity_rank())


def _structure(cards: list[int]) -> dict[str, str | int]:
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
