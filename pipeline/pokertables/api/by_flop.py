"""The first of two players' equity on each flop, and how often it reaches a price."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.breakdowns import DIGITS
from pokertables.engines.every_flop import each_flop
from pokertables.reading.game import Player
from pokertables.reading.numbers import chance_of
from pokertables.reading.settings import workers_for
from pokertables.reading.spots import read_spot
from pokertables.rows import Chance, Rows
from pokertables.rules.cards import FULL_DECK, RANKS, Deck, spelled
from pokertables.rules.combos import hand_ids_of
from pokertables.rules.textures import SUIT_PATTERNS, texture
from pokertables.store.folder import Folder

if TYPE_CHECKING:
    from pokertables.kernels.streets.by_flop import FlopEquities

# Each kind of texture, with the names of its values.
_TEXTURES: dict[str, dict[object, str]] = {
    "suit_pattern": {name: name for name in SUIT_PATTERNS.values()},
    "pairing": {name: name for name in ("unpaired", "one_pair", "trips")},
    "straight_possible": {True: "straight", False: "no_straight"},
    "high_card": {rank: f"{rank}_high" for rank in reversed(RANKS)},
}


class FlopEquity(NamedTuple):
    """`flop` stands for so many real `flops`, in suits that make no difference to the players."""

    flop: str
    flop_id: int
    flops: int
    probability: Chance
    equity: Chance
    # Its texture, as in the table `flops`.
    suit_pattern: str
    pairing: str
    straight_possible: bool
    high_card: str


class TextureAtPrice(NamedTuple):
    """`priced_in` is the chance, given the texture, that the equity is at least the price."""

    kind: str
    texture: str
    flops: int
    probability: Chance
    equity: Chance
    priced_in: Chance
    equity_priced_in: Chance | None


@overload
def equity_by_flop(
    players: Iterable[Player],
    game: str | None = None,
    *,
    dead: str | None = "",
    price: None = None,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[FlopEquity]: ...
@overload
def equity_by_flop(
    players: Iterable[Player],
    game: str | None = None,
    *,
    dead: str | None = "",
    price: float | str,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[TextureAtPrice]: ...
def equity_by_flop(
    players: Iterable[Player],
    game: str | None = None,
    *,
    dead: str | None = "",
    price: float | str | None = None,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[FlopEquity] | Rows[TextureAtPrice]:
    """The first of two players' exact equity on each flop that differs for them, best first.

    With a `price`, such as 0.35, the rows say how often the equity is at least that: over all
    flops, and by texture.
    """
    needed = None if price is None else chance_of(price, " A price is the equity needed.")
    workers = workers_for("Working out every flop", threads)
    spot, notes = read_spot(players, "", dead, game, notation, tables)
    found = each_flop(spot, workers)
    if needed is None:
        return Rows(FlopEquity, _rows(found, spot.game.deck), notes)
    note = (
        f"The price is {100 * needed:g}%. priced_in is how often the first player has at "
        "least that equity on the flop, all in, and equity_priced_in is the mean equity then."
    )
    return Rows(TextureAtPrice, list(_at_price(found, needed, spot.game.deck)), (*notes, note))


def _rows(found: "FlopEquities", deck: Deck) -> list[FlopEquity]:
    columns = hand_ids_of(FULL_DECK, found.cards), found.flops, found.probability, found.equity
    flops, textures = map(spelled, found.cards.tolist()), _textures(found.cards, deck).values()
    rows = map(FlopEquity, flops, *(each.tolist() for each in columns), *textures)
    return sorted(rows, key=lambda row: -round(row.equity, DIGITS))


def _at_price(found: "FlopEquities", price: float, deck: Deck) -> Iterator[TextureAtPrice]:
    def mean_equity(flops: NDArray[np.bool_]) -> float:
        return float(np.average(found.equity[flops], weights=found.probability[flops]))

    is_priced_in = found.equity.round(DIGITS) >= round(price, DIGITS)
    for kind, name, flops in _by_texture(found.cards, deck):
        if flops.any():
            chance, priced_in = found.probability[flops].sum(), flops & is_priced_in
            yield TextureAtPrice(
                kind,
                name,
                flops=int(found.flops[flops].sum()),
                probability=float(chance / found.probability.sum()),
                equity=mean_equity(flops),
                priced_in=float(found.probability[priced_in].sum() / chance),
                equity_priced_in=mean_equity(priced_in) if priced_in.any() else None,
            )


def _textures(flops: NDArray[np.uint8], deck: Deck) -> dict[str, list[object]]:
    """A column for each kind."""
    found = [texture(flop, deck) for flop in flops.tolist()]
    return {kind: list(map(attrgetter(kind), found)) for kind in _TEXTURES}


def _by_texture(
    flops: NDArray[np.uint8], deck: Deck
) -> Iterator[tuple[str, str, NDArray[np.bool_]]]:
    """Each kind of texture splits the flops."""
    yield "all", "all", np.ones(len(flops), bool)
    for kind, column in _textures(flops, deck).items():
        values = np.array(column)
        for value, name in _TEXTURES[kind].items():
            yield kind, name, values == value
