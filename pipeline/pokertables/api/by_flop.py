"""The first of two players' equity on each flop, and how often it reaches a price."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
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

MAX_SECONDS = 3600
# Sums in another order can move the last digits, which must not decide an order or a call.
_DIGITS = 12


class FlopEquity(NamedTuple):
    """`flop` stands for so many real `flops`, in suits that make no difference to the players."""

    flop: str
    flop_id: int
    flops: int
    probability: Chance
    equity: Chance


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
    dead: str = "",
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
    dead: str = "",
    price: float | str,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[TextureAtPrice]: ...
def equity_by_flop(
    players: Iterable[Player],
    game: str | None = None,
    *,
    dead: str = "",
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
    if len(spot.players) != 2:
        raise PokerTablesError(f"Equity by flop is for two players, not {len(spot.players)}.")
    from pokertables.kernels.streets.by_flop import (
        flop_equities,
        harmless_renamings,
        seconds_for_flops,
    )

    renamings = harmless_renamings(spot)
    if (seconds := seconds_for_flops(spot, renamings)) > MAX_SECONDS:
        raise PokerTablesError(
            f"Every flop for these ranges would take about {seconds / 3600:,.1f} hours of CPU, and "
            "the limit is one. Narrow a range."
        )
    found = flop_equities(spot, renamings, workers)
    if not len(found.flops):
        raise PokerTablesError("The players cannot both be dealt: their combos all share a card.")
    if needed is None:
        return Rows(FlopEquity, _each_flop(found), notes)
    note = (
        f"The price is {100 * needed:g}%. priced_in is how often the first player has at "
        "least that equity on the flop, all in, and equity_priced_in is the mean equity then."
    )
    return Rows(TextureAtPrice, list(_at_price(found, needed, spot.game.deck)), (*notes, note))


def _each_flop(found: "FlopEquities") -> list[FlopEquity]:
    columns = hand_ids_of(FULL_DECK, found.cards), found.flops, found.probability, found.equity
    rows = map(FlopEquity, map(spelled, found.cards.tolist()), *(each.tolist() for each in columns))
    return sorted(rows, key=lambda row: -round(row.equity, _DIGITS))


def _at_price(found: "FlopEquities", price: float, deck: Deck) -> Iterator[TextureAtPrice]:
    def mean_equity(flops: NDArray[np.bool_]) -> float:
        return float(np.average(found.equity[flops], weights=found.probability[flops]))

    is_priced_in = found.equity.round(_DIGITS) >= round(price, _DIGITS)
    for kind, name, flops in _textures(found.cards, deck):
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


def _textures(flops: NDArray[np.uint8], deck: Deck) -> Iterator[tuple[str, str, NDArray[np.bool_]]]:
    """Each kind of texture splits the flops."""
    found = [texture(flop, deck) for flop in flops.tolist()]
    yield "all", "all", np.ones(len(flops), bool)
    kinds: dict[str, dict[object, str]] = {
        "suit_pattern": {name: name for name in SUIT_PATTERNS.values()},
        "pairing": {name: name for name in ("unpaired", "one_pair", "trips")},
        "straight_possible": {True: "straight", False: "no_straight"},
        "high_card": {rank: f"{rank}_high" for rank in reversed(RANKS)},
    }
    for kind, names in kinds.items():
        values = np.array([getattr(each, kind) for each in found])
        for value, name in names.items():
            yield kind, name, values == value
