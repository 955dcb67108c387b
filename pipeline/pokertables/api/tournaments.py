"""What tournament chips are worth in prizes."""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from pokertables.errors import PokerTablesError
from pokertables.reading.chips import Amount
from pokertables.reading.payouts import GivenPayouts
from pokertables.reading.tournaments import (
    Entrants,
    GivenStacks,
    notes_on_places,
    read_play_for,
    read_players,
    read_prizes,
)
from pokertables.rows import Chance, Money, Rows, fields_of, row_type_of
from pokertables.solving.icm import chip_chop, places_paid, prizes, prizes_after_all_ins

Row = TypeVar("Row", bound=tuple[Any, ...])

# There is a row for each pair.
_MOST_COMPARED = 200
# As a share of first prize, a change that is lost in rounding.
_NOTHING = 1e-11


class Prize(NamedTuple):
    # From 1, in the order of the stacks, or else the player's name.
    player: int
    stack: float
    prize: Money
    share_of_chips: Chance
    # None if the prizes add up to nothing, as points may.
    share_of_prizes: Chance | None
    chip_chop: Money


class BubbleFactor(NamedTuple):
    player: int
    opponent: int
    # Both are None where winning adds nothing to the prize.
    bubble_factor: float | None
    risk_premium: Chance | None


def icm(stacks: GivenStacks, payouts: GivenPayouts, play_for: Amount = 0) -> Rows[Prize]:
    """Each player's expected prize by the independent chip model, for up to 10,000 players.

    `stacks` may map names to stacks, and one of 0 has just gone out. `payouts` are from first place
    down: a list, pasted lines or a file. `play_for` is kept back from first prize.
    """
    players = read_players(stacks)
    held, given = players.stacks, read_prizes(payouts, len(players.stacks))
    kept = read_play_for(play_for, given, len(held))
    paid = [given.prizes[0] - kept, *given.prizes[1 : len(held)]]
    chips, pool = sum(held), sum(paid)
    found = zip(
        players.names,
        held,
        prizes(held, paid).tolist(),
        chip_chop(held, paid).tolist(),
        strict=True,
    )
    rows = [
        (name, stack, prize, stack / chips, prize / pool if pool > 0 else None, chop)
        for name, stack, prize, chop in found
    ]
    notes = notes_on_places(len(held), given.prizes)
    notes += [f"The winner also gets the {kept:,.2f} that is played for."] * bool(kept)
    notes += ["These are the prizes for places. Bounties are not in them."] * given.has_bounties
    return _rows(Prize, players, rows, notes)


def bubble_factors(
    stacks: GivenStacks, payouts: GivenPayouts, *, other_stacks: GivenStacks | None = None
) -> Rows[BubbleFactor]:
    """For each player and opponent: the prize lost over the prize won, in an all-in between them.

    `risk_premium` is the equity over a half that the player needs. `other_stacks` have no rows.
    """
    players = read_players(stacks, other_stacks)
    given = read_prizes(payouts, len(players.stacks + players.other_stacks))
    playing = {n: stack for n, stack in zip(players.names, players.stacks, strict=True) if stack}
    held, others = list(playing.values()), [stack for stack in players.other_stacks if stack]
    if not 2 <= len(held) <= _MOST_COMPARED:
        raise PokerTablesError(
            f"Bubble factors compare 2 to {_MOST_COMPARED} stacks with chips, not {len(held):,}. "
            "Those of a larger field go in other_stacks."
        )
    if given.has_bounties:
        raise PokerTablesError(
            "The payouts are a bounty tournament's, and bubble factors count no bounties. Use "
            "push-fold, or list the prizes alone."
        )
    now = prizes(held + others, given.prizes)[: len(held), None]
    after_winning, after_losing = prizes_after_all_ins(held, others, given.prizes)
    least = (
        _NOTHING * np.ptp(places_paid(given.prizes, len(held + others))) + 1e-15 * abs(now).max()
    )
    rows = [
        (
            player,
            opponent,
            *((lost / won, lost / (lost + won) - 0.5) if won > least else (None,) * 2),
        )
        for player, wins, losses in zip(
            playing, (after_winning - now).tolist(), (now - after_losing).tolist(), strict=True
        )
        for opponent, won, lost in zip(playing, wins, losses, strict=True)
        if opponent != player
    ]
    return _rows(BubbleFactor, players, rows, notes_on_places(len(held + others), given.prizes))


def _rows(kind: type[Row], players: Entrants, rows: list[Any], notes: list[str]) -> Rows[Row]:
    """With names, the columns of players hold text."""
    made: Any = kind
    if isinstance(players.names[0], str):
        named = (f._replace(type=str) if f.type is int else f for f in fields_of(kind))
        made = row_type_of(tuple(named))
    return Rows(made, [made(*row) for row in rows], tuple(notes))
