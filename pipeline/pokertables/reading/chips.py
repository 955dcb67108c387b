"""The chips in a spot: what each seat put in, dead money and rake."""

from collections.abc import Iterable

from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rules.pot import Pot, pots
from pokertables.sheets.amounts import (
    BIG_BLINDS,
    decimal_marks,
    quantity_of,
    read_amounts,
    shared_unit,
)

Amount = float | str


def read_pots(
    players: int, put_in: Iterable[Amount] | None, dead_money: Amount, rake: Amount
) -> list[Pot] | None:
    """Amounts beyond the last player are those of seats that folded."""
    if isinstance(put_in, str | bytes | dict | set) or not isinstance(put_in, Iterable | None):
        raise PokerTablesError("put_in is a list with each player's chips, such as [50, 100].")
    listed = [] if put_in is None else [*put_in]
    # A rake of 0.25 shows that 12.125 is a fraction.
    marks = decimal_marks([*listed, dead_money, rake])
    dead = quantity_of(dead_money, "dead_money", marks, [BIG_BLINDS])
    raked = quantity_of(rake, "rake", marks, [BIG_BLINDS])
    if put_in is None:
        if dead.value or raked.value:
            raise PokerTablesError("Dead money and rake need put_in: each player's chips.")
        return None
    amounts, unit = read_amounts(listed, "put_in", units=[BIG_BLINDS], beside=[dead_money, rake])
    shared_unit({"put_in": unit, "dead_money": dead.unit, "rake": raked.unit})
    if len(amounts) < players:
        raise PokerTablesError(
            f"put_in has {counted(len(amounts), 'amount')} for {players} players. Give each one's."
        )
    return pots(amounts[:players], amounts[players:], dead.value, raked.value)
