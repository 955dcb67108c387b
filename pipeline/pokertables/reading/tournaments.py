"""Stacks, payouts and the ranges that are fixed at a decision."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice, pairwise

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Weights
from pokertables.ranges.range import Range
from pokertables.reading.chips import Amount, chips_of
from pokertables.rules.prizes import MAX_TOURNAMENT_PLAYERS
from pokertables.solving.betting import DECISIONS, Stakes

# Sums of chips then keep every digit that matters.
_SMALLEST, _LARGEST = 1e-9, 1e15
_MAX_AMOUNTS = 100_000


def read_stacks(stacks: Iterable[Amount]) -> tuple[float, ...]:
    """Of all who are in the tournament. One of 0 has just gone out."""
    found = _amounts("stacks", stacks, "[50, 30, 20]")
    _refuse_too_many(len(found))
    if not any(found):
        raise PokerTablesError("stacks must hold a stack above 0, as in [50, 30, 20].")
    return found


def read_payouts(payouts: Iterable[Amount]) -> tuple[float, ...]:
    found = _amounts("payouts", payouts, "[50, 30, 20]")
    for place, (higher, lower) in enumerate(pairwise(found), 1):
        if lower > higher:
            raise PokerTablesError(
                f"The payouts rise, from {higher:g} for place {place} to {lower:g} for place "
                f"{place + 1}. List them from first place down."
            )
    if not any(found):
        raise PokerTablesError("payouts must hold a prize above 0, as in [50, 30, 20].")
    return found


def read_stakes(
    stacks: Iterable[Amount],
    ante: Amount,
    big_blind_ante: Amount,
    payouts: Iterable[Amount] | None,
    other_stacks: Iterable[Amount] | None,
) -> Stakes:
    in_hand = _amounts("stacks", stacks, "[10, 8, 12]")
    others = () if other_stacks is None else _amounts("other_stacks", other_stacks, "[4, 15]")
    if len(in_hand) not in (2, 3):
        raise PokerTablesError(
            f"Push or fold is for two or three players, but stacks has {len(in_hand)}. Give the "
            "button's if it has yet to act, then the blinds'. Any others are other_stacks."
        )
    if not all(in_hand):
        raise PokerTablesError("stacks holds a 0, but a player with no chips is not in the hand.")
    _refuse_too_many(len(in_hand) + len(others))
    prizes = () if payouts is None else read_payouts(payouts)
    antes = _amount("ante", ante), _amount("big_blind_ante", big_blind_ante)
    return Stakes(in_hand, *antes, prizes, others)


def read_decision(name: object, arising: Sequence[str]) -> str:
    spelled = name.strip().lower().replace("-", "_") if isinstance(name, str) else ""
    if spelled not in DECISIONS.values():
        raise PokerTablesError(
            f"There is no decision {quoted(name)}. They are {', '.join(DECISIONS.values())}."
        )
    if spelled not in arising:
        left = f"Here there is only {', '.join(arising)}" if arising else "Nobody has a decision"
        raise PokerTablesError(f"{spelled} does not arise with these stacks. {left}.")
    return spelled


def frequencies_of(decision: str, held: Range) -> Weights:
    """By `hand_id`."""
    weights = weights_by_hand(held)
    if weights is None:
        raise PokerTablesError(
            f"The range for {decision} tells suits apart within a hand. Name whole hands, with a "
            "weight for part of one, as in AKs:0.25."
        )
    return weights


def _amounts(name: str, given: Iterable[Amount], example: str) -> tuple[float, ...]:
    try:
        if isinstance(given, str | bytes | Mapping | Set):
            raise TypeError
        items = list(islice(given, _MAX_AMOUNTS + 1))
    except TypeError:
        raise PokerTablesError(
            f"{name} is a list of numbers, such as {example}, not {quoted(given, repr)}."
        ) from None
    if len(items) > _MAX_AMOUNTS:
        raise PokerTablesError(f"{name} has over {counted(_MAX_AMOUNTS, 'number')}.")
    return tuple(_amount(f"Each of {name}", item) for item in items)


def _amount(name: str, value: Amount) -> float:
    chips = chips_of(value, name)
    if chips and not _SMALLEST <= chips <= _LARGEST:
        raise PokerTablesError(f"{name} must be 0, or from 10^-9 to 10^15, not {quoted(value)}.")
    return chips


def _refuse_too_many(players: int) -> None:
    if players > MAX_TOURNAMENT_PLAYERS:
        raise PokerTablesError(
            f"Prizes are worked out for up to {MAX_TOURNAMENT_PLAYERS} players, not {players:,}."
        )
