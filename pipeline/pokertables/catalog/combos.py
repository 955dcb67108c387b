"""The starting combos of each game."""

from typing import TYPE_CHECKING

from pokertables.catalog import columns as shared
from pokertables.catalog.schema import Cost, Invariant, Storage, Table
from pokertables.rules.cards import CARDS
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA, OMAHA5, SHORT_DECK

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job


def _build_combos(job: "Job") -> "pl.DataFrame":
    from pokertables.stages.combos import combos

    return combos(job)


def _combos_invariants(game: Game) -> tuple[Invariant, ...]:
    combos = f"{game.dealt_as}_combos"
    cards = [f"card{n}" for n in range(1, game.hole_cards + 1)]
    deck = f"ENUM{tuple(CARDS)}"
    mask = " + ".join(f"(1::BIGINT << enum_code(TRY_CAST({c} AS {deck})))" for c in cards)
    return (
        Invariant(
            "combos are numbered by card mask, and their text matches it",
            f"""FROM {combos} QUALIFY combo_id != row_number() OVER () - 1
                OR card_mask <= lag(card_mask) OVER ()
                OR bit_count(card_mask) != {game.hole_cards} OR card_mask IS DISTINCT FROM {mask}
                OR combo != concat({", ".join(cards)})""",
        ),
        Invariant(
            f"there are {game.hands:,} hands",
            f"""SELECT 1 FROM (SELECT DISTINCT hand_id, hand FROM {combos})
                HAVING count(DISTINCT hand) != {game.hands} OR count(*) != {game.hands}""",
        ),
    )


def _combos(game: Game, cost: Cost, extra: bool = False) -> Table:
    return Table(
        name=f"{game.name}_combos",
        description=f"Every {game.title} starting combo, and the hand it belongs to.",
        rows=game.combos,
        key=("combo_id",),
        columns=(
            shared.COMBO_ID,
            shared.COMBO,
            shared.CARD_MASK,
            *shared.cards(game.hole_cards),
            *shared.hand_key(game),
        ),
        stage=_build_combos,
        cost=cost,
        invariants=_combos_invariants(game),
        game=game,
        storage=Storage(extra=extra),
    )


TABLES = (
    _combos(HOLDEM, Cost(1, 0.02)),
    _combos(OMAHA, Cost(0.6, 1.4)),
    _combos(OMAHA5, Cost(6, 14), extra=True),
    _combos(SHORT_DECK, Cost(0.1, 0.01), extra=True),
)
