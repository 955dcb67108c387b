"""How a hand ended, as one number that is enough to settle every pot.

Take the seats that are in, biggest stack first. Each `LEADS` all those before it, `TIES` the best
of them, or `TRAILS`. A pot is among the first so many, and goes to the last of them that leads and
to those that then tie. An *outcome* has two bits for each seat, from the lowest.
"""

import numpy as np

from pokertables.kernels.jit import I64, Array, inlined

FOLDS, TRAILS, TIES, LEADS = range(4)


@inlined
def standing(strength: int, best: int) -> int:
    """Of a seat that is in, against the `best` of the bigger stacks, or against -1 if none."""
    return TRAILS + (strength >= best) + (strength > best)


def outcomes_of(standings: Array) -> I64:
    """`standings` is `[..., seat]`."""
    outcomes: I64 = np.sum(standings << 2 * np.arange(standings.shape[-1]), axis=-1)
    return outcomes


def strengths_for(outcomes: I64, biggest_first: Array) -> I64:
    """`[outcome, seat]`: strengths of 0 or more that give it, and -1 for a seat that folded."""
    standings = outcomes[:, None] >> 2 * biggest_first & 3
    best = np.cumsum(standings == LEADS, axis=1)
    strengths: I64 = np.where(standings > TRAILS, best, standings - TRAILS)
    return strengths[:, np.argsort(biggest_first)]
