"""What tournament chips are worth, and when to go all in with them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.built.three_way import THREE_WAY, stored_three_way
from pokertables.catalog.costs import not_built
from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.combo_sets import hand_names
from pokertables.ranges.range import Range
from pokertables.reading.chips import Amount
from pokertables.reading.game import Player
from pokertables.reading.ranges import as_range, reading_of
from pokertables.reading.tournaments import (
    frequencies_of,
    read_decision,
    read_payouts,
    read_stacks,
    read_stakes,
)
from pokertables.rows import Chance, Rows, Style
from pokertables.rules.combos import hand_sizes, suit_classes
from pokertables.rules.games import HOLDEM
from pokertables.rules.prizes import prizes
from pokertables.solving.betting import Floats, Stakes, Tree, tree_of
from pokertables.solving.equilibrium import Solution, solve, tolerance
from pokertables.solving.showdowns import HeadsUp, Showdowns, ThreeHanded
from pokertables.store.folder import Folder, tables_folder

if TYPE_CHECKING:
    import polars as pl

# In big blinds. Beyond it, good players seldom open all in.
_DEEP = 25
_NEVER = 1e-20


class Prize(NamedTuple):
    # From 1, in the order of the stacks.
    player: int
    stack: float
    prize: float
    share_of_chips: Chance
    share_of_prizes: Chance


class Play(NamedTuple):
    decision: str
    hand: str
    # How often it goes all in, and what that gains over folding, in the unit of `ev`.
    frequency: Chance
    gain: Annotated[float, Style.SIGNED]


@dataclass(frozen=True)
class PushFold:
    """`ev` has an item for each player: the stack after the hand or, with payouts, the prize."""

    ev: tuple[float, ...]
    ev_change: tuple[float, ...]
    # The most that one player gains by changing the decisions that are not fixed, in `ev`'s unit.
    exploitability: float
    # Whether that is under 0.0001 big blinds, or a millionth of the prize pool.
    converged: bool
    # By decision. The weights are how often each combo goes all in.
    ranges: dict[str, Range]
    notes: tuple[str, ...]
    rows: Rows[Play] = field(repr=False)

    def to_frame(self) -> "pl.DataFrame":
        """A row for each decision and hand: `decision`, `hand`, `frequency` and `gain`."""
        return self.rows.to_frame()


def icm(stacks: Iterable[Amount], payouts: Iterable[Amount]) -> Rows[Prize]:
    """Each player's expected prize by the independent chip model. Exact, for up to 20 players.

    `payouts` are from first place down. A player with a stack of 0 has just gone out.
    """
    held, paid = read_stacks(stacks), read_payouts(payouts)
    pool = sum(paid[: len(held)])
    rows = [
        Prize(player, stack, prize, stack / sum(held), prize / pool)
        for player, (stack, prize) in enumerate(
            zip(held, prizes(held, paid).tolist(), strict=True), 1
        )
    ]
    return Rows(Prize, rows, tuple(_note_on_places_taken(len(held), paid)))


def push_fold(
    stacks: Iterable[Amount],
    ante: Amount = 0,
    big_blind_ante: Amount = 0,
    payouts: Iterable[Amount] | None = None,
    other_stacks: Iterable[Amount] = (),
    fixed: Mapping[str, Player] | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> PushFold:
    """Solves Hold'em in which each of two or three players, in turn, folds or goes all in.

    `stacks` are in big blinds, before blinds and antes: button, small blind and big blind, or the
    last two. With `payouts` the players want prizes, and `other_stacks` are not in the hand.
    `fixed` maps decisions to ranges that are played as given, such as `{"bb_call_sb": "15%"}`.
    """
    stakes = read_stakes(stacks, ante, big_blind_ante, payouts, other_stacks)
    tree = tree_of(stakes)
    played, notes = _read_fixed({} if fixed is None else fixed, tree, notation, tables)
    found = solve(tree, _showdowns(tree, tables), played, tolerance(stakes))

    notes += _notes(stakes, tree, found)
    hand_of_combo, _ = suit_classes(HOLDEM.deck, HOLDEM.hole_cards)
    hands, by_decision = hand_names(HOLDEM, np.arange(HOLDEM.hands)), tree.decisions
    rows = [
        Play(decision, *each)
        for decision, frequencies, gains in zip(
            by_decision, found.frequencies, found.gains, strict=True
        )
        for each in zip(hands, frequencies.tolist(), gains.tolist(), strict=True)
    ]
    return PushFold(
        ev=tuple((tree.worth + found.ev_change).tolist()),
        ev_change=tuple(found.ev_change.tolist()),
        exploitability=found.exploitability,
        converged=found.exploitability < tolerance(stakes),
        ranges={
            decision: Range.from_weights(HOLDEM, frequencies[hand_of_combo])
            for decision, frequencies in zip(by_decision, found.frequencies, strict=True)
        },
        notes=tuple(notes),
        rows=Rows(Play, rows, tuple(notes)),
    )


def _read_fixed(
    fixed: Mapping[str, Player], tree: Tree, notation: str | None, tables: Folder
) -> tuple[dict[str, Floats], list[str]]:
    if not isinstance(fixed, Mapping):
        raise PokerTablesError(
            f"fixed is a dict such as {{'sb_push': '50%'}}, not {quoted(fixed, repr)}."
        )
    played, notes = {}, []
    for name, given in fixed.items():
        if (decision := read_decision(name, tree.decisions)) in played:
            raise PokerTablesError(f"{decision} is fixed twice.")
        held = as_range(given, HOLDEM, notation, tables)
        played[decision] = frequencies_of(decision, held)
        notes += [f"{decision} is played as given.", *reading_of(held, given)]
    return played, notes


def _showdowns(tree: Tree, tables: Folder) -> Showdowns:
    if len(tree.worth) == 3:
        needed = THREE_WAY
        if three := stored_three_way(tuple(range(HOLDEM.hands)), tables):
            combos = hand_sizes(HOLDEM.deck, HOLDEM.hole_cards)
            return ThreeHanded(three, combos.astype(float), tree.payoffs)
    else:
        needed = "holdem_matchups"
        sql = f"SELECT wins, ties, losses FROM {needed} ORDER BY hand_id, opponent_id"
        if (two := stored_figures(sql, [needed], tables)) is not None:
            return HeadsUp(two, tree.payoffs)
    raise PokerTablesError(f"{not_built(needed)} The tables' folder is {tables_folder(tables)}.")


def _notes(stakes: Stakes, tree: Tree, found: Solution) -> Iterable[str]:
    unit = " in prizes" if stakes.payouts else " big blinds"
    gain = f"{found.exploitability:.1e}{unit}"
    if found.exploitability >= tolerance(stakes):
        yield (
            f"Not solved: a player can still gain {gain} by a best response, and the aim was under "
            f"{tolerance(stakes):.1e}. These are the closest ranges that were found."
        )
    elif tree.decisions:
        gained = gain if found.exploitability > _NEVER else "nothing"
        yield f"Solved: a best response gains {gained}."
    else:
        yield "Nobody has a decision: the blinds and antes leave nothing to call."
    for decision, chance in zip(tree.decisions, found.chances, strict=True):
        if chance < _NEVER:
            yield f"Play never reaches {decision}. It supposes a slip made with any two cards."
    if stakes.other_stacks and not stakes.payouts:
        yield "Without payouts the players want chips, so the other stacks change nothing."
    if sorted(stakes.stacks)[-2] > _DEEP:
        yield f"Stacks are in big blinds. Above {_DEEP}, push or fold is far from real play."
    yield from _note_on_places_taken(len(stakes.stacks + stakes.other_stacks), stakes.payouts)


def _note_on_places_taken(players: int, payouts: tuple[float, ...]) -> Iterable[str]:
    if any(payouts[players:]):
        yield f"With {counted(players, 'player')} left, the lower places are paid already."
