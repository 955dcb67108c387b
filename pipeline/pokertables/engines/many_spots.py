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
    board2: str = ""
    runs: int = 1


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
            batches[cards.game, len(contest.seats), len(cards.board)].append((contest, cards))
            if cards.board2 not in (None, cards.board):
                second = cards._replace(board=cards.board2 or [])
                batches[cards.game, len(contest.seats), len(second.board)].append((contest, second))
        else:
            with_ranges.append(contest)
    costs = [len(batch) * seconds_for_one(*shape) for shape, batch in batches.items()]
    ends = np.cumsum([0, *costs, len(with_ranges) * _SECONDS_WITH_RANGES]) + 1e-9
    *parts, last = (workers.part(*ends[i : i + 2] / ends[-1]) for i in range(len(ends) - 1))

    settled = Settled()
    for ((game, players, _), batch), own in zip(batches.items(), parts, strict=True):
        hole = np.array([[cards.hands[seat] for seat in c.seats] for c, cards in batch], np.uint8)
        board = np.array([cards.board for _, cards in batch], np.uint8)
        gone, exact = np.array([cards.mask for _, cards in batch]), [0.0] * players
        shares = equities_of_many(game, hole, board, gone, own).tolist()
        for (contest, cards), each in zip(batch, shares, strict=True):
            if cards.board2 and isinstance(other := settled.results.get(contest), Shares):
                each = [(a + b) / 2 for a, b in zip(each, other.mean, strict=True)]
            settled.results[contest] = Shares(each, exact)
    for contest, own in last.in_turn(with_ranges):
        try:
            spot, settled.notes[contest] = read_spot(
                *contest[:4], notation, tables, board2=contest.board2, runs=contest.runs
            )
            settled.results[contest] = shares_among(contest.seats, Task(spot, tables, seed), own)
        except PokerTablesError as error:
            settled.results[contest] = error.with_traceback(None)
    return settled
