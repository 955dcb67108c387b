"""The ways in which a showdown can rank its players. An order is each player's place, from 1.

Players who tie share the higher place, and the next place is skipped.
"""

from collections.abc import Sequence

Order = tuple[int, ...]

# By the number of players. With two, they are the first player's wins, ties and losses.
ORDERS: dict[int, tuple[Order, ...]] = {
    2: ((1, 2), (1, 1), (2, 1)),
    3: (
        *((1, 2, 3), (1, 3, 2), (2, 1, 3), (2, 3, 1), (3, 1, 2), (3, 2, 1)),
        *((1, 1, 3), (1, 3, 1), (3, 1, 1), (1, 2, 2), (2, 1, 2), (2, 2, 1), (1, 1, 1)),
    ),
}
# The columns that count the orders of three.
PLACES = tuple("places_" + "".join(map(str, order)) for order in ORDERS[3])


def reseated(seats: Sequence[int]) -> list[int]:
    """For each order, its number in `ORDERS` once the players are listed as in `seats`."""
    orders = ORDERS[len(seats)]
    return [orders.index(tuple(order[seat] for seat in seats)) for order in orders]


def winners(order: Order, seats: Sequence[int]) -> list[int]:
    """Those of `seats` who share a pot that only they contest."""
    best = min(order[seat] for seat in seats)
    return [seat for seat in seats if order[seat] == best]
