"""Many pots at once. Those of known hands are counted in batches of one shape."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pokertables.engines.listed_deals import equities_of_many, seconds_for_one
from pokertables.engines.side_pots import Shares, shares_among
from pokertables.engines.task import Task
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.reading.spots import Known, read_spot
from pokertables.store.folder import Folder

# For the progress line: roughly what a spot with a range takes.
_SECONDS_WITH_RANGES = 0.05


class Contest(NamedTuple):
    """One pot's showdown, as typed. Rows that ask the same share one."""

    players: tuple[str, ...]
    board: str
    dead: str
    game: str | None
    # The players who can win it.
    seats: tuple[int, ...]


@dataclass
class Settled:
    results: dict[Contest, Shares | PokerTablesError] = field(default_factory=dict)
    # On how the ranges were read.
    notes: dict[Contest, tuple[str, ...]] = field(default_factory=dict)

    def shares(self, main: Contest, seats: tuple[int, ...] = ()) -> Shares:
        """Of the main pot, or of its side pot among `seats`."""
        found = self.results[main._replace(seats=seats) if seats and seats != main.seats else main]
        if isinstance(found, PokerTablesError):
            raise found.with_traceback(None)
        return found


def settle(
    known: Mapping[Contest, Known],
    seed: int,
    notation: str | None,
    tables: Folder,
    workers: Workers,
) -> Settled:
    batches, with_ranges = defaultdict(list), []
    for contest, cards in known.items():
        if all(cards.hands):
            batches[cards.game, len(contest.seats), len(cards.board)].append(contest)
        else:
            with_ranges.append(contest)
    costs = [len(batch) * seconds_for_one(*shape) for shape, batch in batches.items()]
    ends = np.cumsum([0, *costs, len(with_ranges) * _SECONDS_WITH_RANGES]) + 1e-9
    *parts, last = (workers.part(*ends[i : i + 2] / ends[-1]) for i in range(len(ends) - 1))

    settled = Settled()
    for ((game, players, _), batch), own in zip(batches.items(), parts, strict=True):
        hole = np.array([[known[c].hands[seat] for seat in c.seats] for c in batch], np.uint8)
        board = np.array([known[contest].board for contest in batch], np.uint8)
        gone, exact = np.array([known[contest].mask for contest in batch]), [0.0] * players
        shares = equities_of_many(game, hole, board, gone, own).tolist()
        settled.results |= {c: Shares(each, exact) for c, each in zip(batch, shares, strict=True)}
    for contest, own in last.in_turn(with_ranges):
        try:
            spot, settled.notes[contest] = read_spot(*contest[:4], notation, tables)
            settled.results[contest] = shares_among(contest.seats, Task(spot, tables, seed), own)
        except PokerTablesError as error:
            settled.results[contest] = error.with_traceback(None)
    return settled
