"""The chips in a spot: what each seat put in, dead money and rake."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from math import inf
from numbers import Real

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.rules.pot import Pot, pots
from pokertables.sheets.amounts import amount_of

Amount = float | str


def chips_of(value: object, name: str, separator: str = ",") -> float:
    """`separator` is that of the sheet that the text comes from."""
    chips = -1.0
    if isinstance(value, str):
        chips = amount_of(value, name, separator)
    elif isinstance(value, float | Real | Decimal) and not isinstance(value, bool):
        with suppress(OverflowError, ValueError):
            chips = float(value)
    if not 0 <= chips < inf:
        raise PokerTablesError(f"{name} must be a number of 0 or more, not {quoted(value)}.")
    return chips


def read_pots(
    players: int, put_in: Iterable[Amount] | None, dead_money: Amount, rake: Amount
) -> list[Pot] | None:
    """Amounts beyond the last player are those of seats that folded."""
    dead_chips, raked = chips_of(dead_money, "dead_money"), chips_of(rake, "rake")
    if put_in is None:
        if dead_chips or raked:
            raise PokerTablesError("Dead money and rake need put_in: each player's chips.")
        return None
    if isinstance(put_in, str | bytes | dict | set) or not isinstance(put_in, Iterable):
        raise PokerTablesError("put_in is a list with each player's chips, such as [50, 100].")
    amounts = [chips_of(each, "put_in") for each in put_in]
    if len(amounts) < players:
        raise PokerTablesError(
            f"put_in has {counted(len(amounts), 'amount')} for {players} players. Give each one's."
        )
    return pots(amounts[:players], amounts[players:], dead_chips, raked)
