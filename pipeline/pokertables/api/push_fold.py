"""When to go all in, and when to call."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.built.three_way import THREE_WAY, stored_third_hands, stored_three_way
from pokertables.catalog.costs import not_built
from pokertables.errors import PokerTablesError, quoted
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import hand_names
from pokertables.ranges.range import Range
from pokertables.reading.chips import Amount
from pokertables.reading.game import Player
from pokertables.reading.payouts import GivenPayouts
from pokertables.reading.ranges import as_range, reading_of
from pokertables.reading.settings import read_seed, workers_for
from pokertables.reading.tournaments import GivenStacks, notes_on_places, read_decision, read_stakes
from pokertables.rows import Chance, Rows, Style
from pokertables.rules.combos import suit_classes
from pokertables.rules.games import HOLDEM
from pokertables.solving.betting import Tree, tree_of
from pokertables.solving.exact import solve_exactly
from pokertables.solving.icm import Floats
from pokertables.solving.responding import INDIFFERENT, Solution
from pokertables.solving.stakes import EXACT_SEATS, Stakes, seat_names
from pokertables.solving.worths import Worths
from pokertables.store.folder import Folder, tables_folder

if TYPE_CHECKING:
    import polars as pl

# In big blinds. Beyond it, good players seldom open all in.
_DEEP = 25
_NEVER = 1e-20


class Play(NamedTuple):
    decision: str
    hand: str
    # How often it goes all in, and what that gains over folding, in the unit of `ev`.
    frequency: Chance
    gain: Annotated[float, Style.SIGNED]


@dataclass(frozen=True)
class PushFold:
    """`ev` has an item for each seat: the stack after the hand or, with payouts, its worth."""

    ev: tuple[float, ...]
    ev_change: tuple[float, ...]
    # The most that one player gains by changing the decisions that are not fixed, in `ev`'s unit.
    # If simulated, it is what fresh deals showed, and their luck only adds to it.
    exploitability: float
    # Whether that is under 0.0001 big blinds or a millionth of the money; if simulated, 0.002.
    converged: bool
    # By decision. The weights are how often each combo goes all in.
    ranges: dict[str, Range]
    notes: tuple[str, ...]
    rows: Rows[Play] = field(repr=False)
    seats: tuple[str, ...]
    # `exact` for two or three seats, where the errors are 0, and else `simulated`.
    method: str
    ev_std_error: tuple[float, ...]
    # By decision: that of a typical hand's `gain`.
    gain_std_error: dict[str, float] = field(repr=False)
    # The amounts, as they were read.
    stakes: Stakes = field(repr=False)

    def to_frame(self) -> "pl.DataFrame":
        """A row for each decision and hand: `decision`, `hand`, `frequency` and `gain`."""
        return self.rows.to_frame()


def push_fold(
    stacks: Iterable[Amount],
    ante: Amount = 0,
    big_blind_ante: Amount = 0,
    payouts: GivenPayouts | None = None,
    other_stacks: GivenStacks = (),
    fixed: Mapping[str, Player] | None = None,
    notation: str | None = None,
    tables: Folder = None,
    *,
    blinds: Iterable[Amount] | None = None,
    bounties: Amount | Iterable[Amount] | None = None,
    progressive: Amount | None = None,
    other_tables: bool = False,
    decisions: Iterable[str] = (),
    seed: int = 0,
    threads: int | None = None,
) -> PushFold:
    """Solves Hold'em in which each of 2 to 10 seats, in turn, folds or goes all in.

    `stacks` are the whole table in order of action, ending with the two blinds, before they post.
    Amounts are in big blinds, or in chips with `blinds=(small, big)`. With `payouts` the players
    want prizes and any `bounties`, and `other_stacks` are at other tables. `fixed` maps decisions
    to ranges that are played as given, such as `{"bb_call_sb": "15%"}`. A full table's rarest
    decisions have no rows, unless they are among `decisions`.
    """
    stakes = read_stakes(
        stacks=stacks,
        ante=ante,
        big_blind_ante=big_blind_ante,
        payouts=payouts,
        other_stacks=other_stacks,
        blinds=blinds,
        bounties=bounties,
        progressive=progressive,
        other_tables=other_tables,
    )
    tree, workers, seed = tree_of(stakes), workers_for("Solving", threads), read_seed(seed)
    played, notes = _read_fixed({} if fixed is None else fixed, tree, notation, tables)
    names = [decisions] if isinstance(decisions, str) else decisions
    wanted = [read_decision(name, tree.seats, tree.decisions) for name in names]
    worths = Worths(stakes, tree)
    found = _solve(stakes, tree, worths, played, wanted, seed, tables, workers)

    notes += _notes(stakes, tree, found)
    hand_of_combo, _ = suit_classes(HOLDEM.deck, HOLDEM.hole_cards)
    hands = hand_names(HOLDEM, np.arange(HOLDEM.hands))
    shown = {tree.decisions[number]: number for number in np.flatnonzero(found.shown)}
    rows = [
        Play(name, *each)
        for name, at in shown.items()
        for each in zip(
            hands, found.frequencies[at].tolist(), found.gains[at].tolist(), strict=True
        )
    ]
    return PushFold(
        ev=tuple((worths.before + found.ev_change).tolist()),
        ev_change=tuple(found.ev_change.tolist()),
        exploitability=found.exploitability,
        converged=found.exploitability < stakes.tolerance,
        ranges={
            name: Range.from_weights(HOLDEM, found.frequencies[at, hand_of_combo])
            for name, at in shown.items()
        },
        notes=tuple(notes),
        rows=Rows(Play, rows, tuple(notes)),
        seats=seat_names(tree.seats),
        method="exact" if tree.seats <= EXACT_SEATS else "simulated",
        ev_std_error=tuple(found.ev_std_errors.tolist()),
        gain_std_error={name: float(found.gain_std_errors[at]) for name, at in shown.items()},
        stakes=stakes,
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
        if (decision := read_decision(name, tree.seats, tree.decisions)) in played:
            raise PokerTablesError(f"{decision} is fixed twice.")
        held = as_range(given, HOLDEM, notation, tables)
        if (weights := weights_by_hand(held)) is None:
            raise PokerTablesError(
                f"The range for {decision} tells suits apart within a hand. Name whole hands, with "
                "a weight for part of one, as in AKs:0.25."
            )
        played[decision] = weights
        notes += [f"{decision} is played as given.", *reading_of(held, given)]
    return played, notes


def _solve(
    stakes: Stakes,
    tree: Tree,
    worths: Worths,
    fixed: Mapping[str, Floats],
    wanted: Collection[str],
    seed: int,
    tables: Folder,
    workers: Workers,
) -> Solution:
    needed = "holdem_matchups" if tree.seats == 2 else THREE_WAY
    if tree.seats == 2:
        sql = f"SELECT wins, ties, losses FROM {needed} ORDER BY hand_id, opponent_id"
        if (two := stored_figures(sql, [needed], tables)) is not None:
            return solve_exactly(stakes, tree, worths, two, fixed)
    elif tree.seats == EXACT_SEATS:
        if three := stored_three_way(tuple(range(HOLDEM.hands)), tables):
            return solve_exactly(stakes, tree, worths, three, fixed)
    elif third_hands := stored_third_hands(tables):
        # Only a full table needs Numba.
        from pokertables.solving.full_table import FullTable

        table = FullTable(HOLDEM, stakes, tree, worths, third_hands, fixed, wanted, seed)
        return table.solve(workers)
    raise PokerTablesError(f"{not_built(needed)} The tables' folder is {tables_folder(tables)}.")


def _notes(stakes: Stakes, tree: Tree, found: Solution) -> Iterable[str]:
    unit = "in prizes" if stakes.payouts else "big blinds" if stakes.blinds[1] == 1 else "chips"
    gain, aim = f"{found.exploitability:.1e} {unit}", f"{stakes.tolerance:.1e}"
    if not tree.decisions:
        yield "Nobody has a decision: the blinds and antes leave nothing to call."
    elif found.exploitability >= stakes.tolerance:
        yield (
            f"Not solved: a best response still gains {gain}, and the aim was under {aim}. These "
            "are the closest ranges that were found."
        )
    elif tree.seats > EXACT_SEATS:
        yield f"Solved: on fresh deals, a best response gains {gain}, of which part is luck."
    else:
        gained = gain if found.exploitability > _NEVER * stakes.big_blind_worth else "nothing"
        yield f"Solved: a best response gains {gained}."
    if found.worst_mistake >= INDIFFERENT * stakes.big_blind_worth:
        yield f"A hand still takes an action that loses {found.worst_mistake:.1e} {unit}."
    never = [tree.decisions[at] for at in np.flatnonzero(found.shown & (found.chances < _NEVER))]
    if never:
        names = ", ".join(never[:4]) + f" and {len(never) - 4} more" * (len(never) > 4)
        yield f"Play never reaches {names}. It supposes a slip made with any two cards."
    if stakes.other_stacks and not stakes.payouts:
        yield "Without payouts the players want chips, so the other stacks change nothing."
    if sorted(stakes.stacks)[-2] > _DEEP * stakes.blinds[1]:
        yield f"Above {_DEEP} big blinds, push or fold is far from real play."
    yield from notes_on_places(len(stakes.stacks + stakes.other_stacks), stakes.payouts)
