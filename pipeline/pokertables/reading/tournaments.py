"""A tournament's stacks and stakes, and the decisions of push or fold."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.reading.amount_lists import amounts_of
from pokertables.reading.chips import Amount
from pokertables.reading.payouts import GivenPayouts, Payouts, read_payouts
from pokertables.reading.settings import flag
from pokertables.sheets.amounts import BIG_BLINDS, PERCENT, read_amount, shared_unit
from pokertables.solving.icm import MAX_TOURNAMENT_PLAYERS
from pokertables.solving.stakes import (
    EXACT_SEATS,
    MAX_SEATS,
    SHORT_NAMES,
    Stakes,
    decision_name,
    seat_names,
)

GivenStacks = Iterable[Amount] | Mapping[Any, Amount]

# In big blinds. A deeper stack is taken to be chips, typed without the blinds.
_DEEPEST = 1_000


class Entrants(NamedTuple):
    # Numbers from 1, unless they were given names.
    names: tuple[int, ...] | tuple[str, ...]
    # One of 0 has just gone out.
    stacks: tuple[float, ...]
    other_stacks: tuple[float, ...]


def read_players(stacks: GivenStacks, other_stacks: GivenStacks | None = None) -> Entrants:
    (held, unit), (others, other_unit) = (
        amounts_of(name, _without_names(given), "[50, 30, 20]", [BIG_BLINDS])
        for name, given in (("stacks", stacks), ("other_stacks", _or_none(other_stacks)))
    )
    if others and BIG_BLINDS in (unit, other_unit):
        shared_unit({"stacks": unit or "chips", "other_stacks": other_unit or "chips"})
    _refuse_too_many(len(held + others))
    if not any(held):
        raise PokerTablesError("stacks must hold a stack above 0, as in [50, 30, 20].")
    if isinstance(stacks, Mapping):
        return Entrants(tuple(map(str, stacks)), held, others)
    return Entrants(tuple(range(1, len(held) + 1)), held, others)


def read_prizes(payouts: GivenPayouts, players: int) -> Payouts:
    found = read_payouts(payouts)
    if found.prizes[-1] < 0 and len(found.prizes) < players:
        raise PokerTablesError(
            f"The payouts end below 0 at place {len(found.prizes)}, and would then rise to 0. Give "
            f"one for each of the {players:,} players."
        )
    return found


def read_play_for(play_for: Amount, payouts: Payouts, players: int) -> float:
    kept, unit = read_amount(play_for, "play_for", units=[PERCENT])
    if kept and unit == PERCENT != payouts.unit:
        raise PokerTablesError("play_for is in percent, and the payouts are not. Give an amount.")
    shared_unit({"payouts": payouts.unit, "play_for": unit})
    first, second = [*payouts.prizes[:players], 0][:2]
    if kept > (first - second) * (1 + 1e-12):
        raise PokerTablesError(
            f"play_for comes out of first prize, which must not fall below second. It can be at "
            f"most {first - second:.10g}, not {kept:.10g}."
        )
    return kept


def read_stakes(
    *,
    stacks: Iterable[Amount],
    ante: Amount,
    big_blind_ante: Amount,
    payouts: GivenPayouts | None,
    other_stacks: GivenStacks | None,
    blinds: Iterable[Amount] | None,
    bounties: Amount | Iterable[Amount] | None,
    progressive: Amount | None,
    other_tables: bool,
) -> Stakes:
    small, big = (0.5, 1.0) if blinds is None else _read_blinds(blinds)

    def chips(name: str, given: Any, example: str = "") -> tuple[float, ...]:
        at_most = _DEEPEST if blinds is None else inf
        values, unit = amounts_of(name, given, example, [BIG_BLINDS], at_most=at_most)
        return tuple(value * big for value in values) if unit == BIG_BLINDS else values

    stakes = Stakes(
        stacks=chips("stacks", stacks, "[10, 8, 12]"),
        ante=chips("ante", [ante])[0],
        big_blind_ante=chips("big_blind_ante", [big_blind_ante])[0],
        other_stacks=chips("other_stacks", _without_names(_or_none(other_stacks)), "[4, 15]"),
        blinds=(small, big),
    )
    _check_table(stakes, blinds is not None, flag("other_tables", other_tables))
    players = len(stakes.stacks + stakes.other_stacks)
    paid = Payouts((), "") if payouts is None else read_prizes(payouts, players)
    on_heads = _read_bounties(bounties, paid, players)
    return stakes._replace(
        payouts=paid.prizes,
        bounties=on_heads,
        progressive=_read_progressive(progressive, paid, bool(on_heads)),
    )


def read_decision(name: object, seats: int, arising: tuple[str, ...]) -> str:
    spelled = name.strip().lower().replace("-", "_") if isinstance(name, str) else ""
    if (known := SHORT_NAMES.get(spelled, spelled) if seats <= EXACT_SEATS else spelled) in arising:
        return known
    if seats <= EXACT_SEATS:
        only = f"Here there is only {', '.join(arising)}" if arising else "Nobody has a decision"
        raise PokerTablesError(f"This table has no decision {quoted(name)}. {only}.")
    names, words = seat_names(seats), spelled.split("_")
    *all_in, seat = [each for each in names if each in words] or [""]
    if seat and spelled == decision_name(seat, all_in):
        raise PokerTablesError(
            f"{spelled} does not arise: the blinds and antes leave no such choice."
        )
    raise PokerTablesError(
        f"This table has no decision {quoted(name)}. Its seats are {', '.join(names)}. Name the "
        "one that decides, then those that are all in, in order: co_push, or bb_call_co_btn."
    )


def notes_on_places(players: int, payouts: tuple[float, ...]) -> list[str]:
    left = counted(players, "player")
    return [f"With {left} left, the lower places are paid already."] * any(payouts[players:])


def _read_blinds(blinds: Iterable[Amount]) -> tuple[float, float]:
    amounts = amounts_of("blinds", blinds, "(100, 200)").values
    if len(amounts) != 2 or amounts[0] > amounts[1] or not amounts[1]:
        raise PokerTablesError(
            "blinds are the small blind and then the big one, as in --blinds 100,200. An ante goes "
            "in --ante or --big-blind-ante."
        )
    return amounts[0], amounts[1]


def _check_table(stakes: Stakes, is_in_chips: bool, other_tables: bool) -> None:
    seats, others, big = len(stakes.stacks), len(stakes.other_stacks), stakes.blinds[1]
    if not 2 <= seats <= MAX_SEATS:
        raise PokerTablesError(
            f"Push or fold is for 2 to {MAX_SEATS} seats, but stacks has {seats:,}. Give this "
            "table's, in order of action. Players at other tables are other_stacks."
        )
    if not all(stakes.stacks):
        raise PokerTablesError("stacks holds a 0, but a player with no chips is not in the hand.")
    _refuse_too_many(seats + others)
    deepest = max(stakes.stacks)
    if not is_in_chips and deepest > _DEEPEST:
        raise PokerTablesError(
            f"Stacks are in big blinds, and {deepest:,.10g} is over {_DEEPEST:,}. If they are "
            "chips, add the blinds, as in --blinds 100,200."
        )
    if is_in_chips and big > deepest:
        raise PokerTablesError(
            f"The big blind of {big:,.10g} is larger than every stack. With --blinds, the stacks "
            "are in chips too."
        )
    if stakes.ante and others and seats + others <= MAX_SEATS and not other_tables:
        raise PokerTablesError(
            "other_stacks pay no ante. Seats at this table belong in stacks, even those that have "
            "folded. If these players are at other tables, add --other-tables (other_tables=True)."
        )


def _read_bounties(given: Any, paid: Payouts, players: int) -> tuple[float, ...]:
    if given is None:
        if paid.has_bounties:
            raise PokerTablesError(
                "The payouts are a bounty tournament's. Give the money on each head: --bounties."
            )
        return ()
    if not paid.prizes or paid.unit == PERCENT:
        raise PokerTablesError("bounties are money, so they need payouts in the same money.")
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    amounts, unit = amounts_of("bounties", [given] if is_one else given, "[10, 25, 10]")
    shared_unit({"payouts": paid.unit, "bounties": unit})
    if not is_one and len(amounts) != players:
        raise PokerTablesError(
            f"bounties has {counted(len(amounts), 'amount')} for {players:,} players. Give one for "
            "each of stacks and then other_stacks, or one amount for all."
        )
    return amounts * players if is_one else amounts


def _read_progressive(given: Amount | None, paid: Payouts, has_bounties: bool) -> float:
    if given is None:
        if paid.has_bounties and paid.progressive is None:
            raise PokerTablesError(
                "The payouts do not say if bounties are progressive. Add --progressive 0.5, or 0."
            )
        return paid.progressive or 0.0
    value, unit = read_amount(given, "progressive", units=[PERCENT], at_most=1)
    if (share := value / 100 if unit == PERCENT else value) > 1:
        raise PokerTablesError(f"progressive is a share, such as 0.5 or 50%, not {quoted(given)}.")
    if share and not has_bounties:
        raise PokerTablesError("progressive is a share of each bounty, so it needs bounties.")
    if paid.has_bounties and paid.progressive not in (None, share):
        raise PokerTablesError(
            f"progressive is {share:g}, but the payouts' file says {paid.progressive:g}. Drop one."
        )
    return share


def _or_none(stacks: GivenStacks | None) -> GivenStacks:
    return () if stacks is None else stacks


def _without_names(stacks: GivenStacks) -> Iterable[Amount]:
    return stacks.values() if isinstance(stacks, Mapping) else stacks


def _refuse_too_many(players: int) -> None:
    if players > MAX_TOURNAMENT_PLAYERS:
        raise PokerTablesError(
            f"Prizes are worked out for up to {MAX_TOURNAMENT_PLAYERS:,} players, not {players:,}."
        )
