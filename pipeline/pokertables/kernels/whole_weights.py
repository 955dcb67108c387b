"""A range's weights as whole numbers, so that signed sums of them cancel exactly."""

from math import frexp

import numpy as np

from pokertables.kernels.jit import F64, I64

_TOTAL_BITS = 61
_MOST_UNITS = 1000


def whole_weights(weights: F64) -> tuple[I64, float]:
    """Each weight in units, and the unit. The total is within 61 bits, and only 0 gives 0."""
    largest = float(weights.max())
    shares = weights / largest
    units = _fewest_units(shares) or 2.0 ** (_TOTAL_BITS - frexp(shares.sum())[1])
    return np.maximum(np.rint(shares * units), weights > 0).astype(np.int64), largest / units


def _fewest_units(shares: F64) -> int | None:
    """Typed weights are small multiples of one unit: 0.25, 0.5 and 1 are in quarters."""
    units = np.arange(1, _MOST_UNITS + 1)
    for share in np.unique(shares[(shares > 0) & (shares < 1)]):
        units = units[abs(share * units - np.rint(share * units)) < 1e-14 * share * units]
        if not len(units):
            return None
    return int(units[0])
