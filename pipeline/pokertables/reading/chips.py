"""The chips in a spot: what each seat put in, dead money and rake."""

from collections.abc import Iterable

from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rules.pot import Pot, pots
from pokertables.sheets.amounts import BIG_BLINDS, read_amount, read_amounts, shared_unit

Amount = float | str


def read_pots(
    players: int, put_in: Iterable[Amount] | None, dead_money: Amount, rake: Amount
) -> list[Pot] | None:
    """Amounts beyond the last player are those of seats that folded."""
    dead = read_amount(dead_money, "dead_money", units=[BIG_BLINDS])
    raked = read_amount(rake, "rake", units=[BIG_BLINDS])
    if put_in is None:
        if dead.value or raked.value:
            raise PokerTablesError("Dead money and rake need put_in: each player's chips.")
        return None
    if isinstance(put_in, str | bytes | dict | set) or not isinstance(put_in, Iterable):
        raise PokerTablesError("put_in is a list with each player's chips, such as [50, 100].")
    amounts, unit = read_amounts(put_in, "put_in", units=[BIG_BLINDS])
    shared_unit({"put_in": unit, "dead_money": dead.unit, "rake": raked.unit})
    if len(amounts) < players:
        raise PokerTablesError(
            f"put_in has {counted(len(amounts), 'amount')} for {players} players. Give each one's."
        )
    return pots(amounts[:players], amounts[players:], dead.value, raked.value)
