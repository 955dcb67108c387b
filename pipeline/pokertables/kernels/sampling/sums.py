"""Sums over weighted deals, and the means and standard errors that they give.

An array of sums is `[..., 3, 1 + figure]`. With w a deal's weight and x its figure, the three are
the sums of w * x, of w * w * x and of w * w * x * x. The first figure is always 1, so it sums the
weights and their squares. Sums of separate deals add up.
"""

import numpy as np

from pokertables.kernels.jit import F64, Array

MAX_STD_ERROR = 0.001
# A share's variance is at most 1/4, so this many equal trials are always enough.
DEFAULT_TRIALS = 300_000
# A player who has won, or lost, few pots is not known to do so that rarely.
_POTS_ALLOWED_FOR = 2


def sums_of(figures: F64, weights: Array | float = 1, squares: Array | float = 1) -> F64:
    """For deals that all have these `[..., figure]`, from their weights' sum and their squares'."""
    x = np.insert(figures, 0, 1, axis=-1)
    weights, squares = np.expand_dims(weights, -1), np.expand_dims(squares, -1)
    return np.stack([weights * x, squares * x, squares * x * x], axis=-2)


def worth_of(sums: F64) -> F64:
    """The number of equal deals that would be as precise as these."""
    worth: F64 = sums[..., 0, 0] ** 2 / np.maximum(sums[..., 1, 0], 1e-300)
    return worth


def means_and_errors(sums: F64) -> tuple[F64, F64]:
    """Each is `[..., figure]`, and NaN where there was no deal."""
    weight, squares = sums[..., 0, :1], sums[..., 1, :1]
    with np.errstate(invalid="ignore"):
        mean = (sums[..., 0, 1:] / weight).clip(0, 1)
        spread = np.maximum(sums[..., 2, 1:] - mean * (2 * sums[..., 1, 1:] - mean * squares), 0)
        doubt = _POTS_ALLOWED_FOR * (mean**2 + (1 - mean) ** 2) * (squares / weight) ** 2
        return mean, np.sqrt(spread + doubt) / weight


def frequencies(part: F64, whole: F64) -> tuple[F64, F64]:
    """The share of the `whole`'s deals that are in each `part`, and its standard error."""
    is_in = np.stack(np.broadcast_arrays(whole[..., 0], part[..., 0]), axis=-1)
    shares, errors = means_and_errors(is_in)
    return shares[..., 0], errors[..., 0]
