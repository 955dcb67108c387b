"""How far the model's gains are from those of real deals, and how well that is known."""

import numpy as np

from pokertables.solving.icm import Floats

# The model counts for this many trials, so a decision that seldom arises stays near it.
_MODEL_TRIALS = 100


class Corrections:
    """`[decision, hand]`, in big blinds. As ranges change, they move far less than gains do."""

    def __init__(self, shape: tuple[int, ...], stack: float) -> None:
        """One trial is unsure by about the `stack` that is at stake."""
        self._stack = stack
        self._trials, self._missed = np.zeros((2, *shape))
        # Summed over the batches: missed squared, missed times trials, and trials squared.
        self._products = np.zeros((3, *shape))

    def add(self, trials: Floats, missed: Floats) -> None:
        """One batch: its trials, and by how much their gains add up to more than the model's."""
        self._trials += trials
        self._missed += missed
        self._products += missed * missed, missed * trials, trials * trials

    def fade(self) -> None:
        """The ranges have moved, so what was dealt for the last ones counts half."""
        self._trials /= 2
        self._missed /= 2
        self._products /= 4

    def mean(self) -> Floats:
        mean: Floats = self._missed / (self._trials + _MODEL_TRIALS)
        return mean

    def std_errors(self) -> Floats:
        """`[decision]`: the root of the mean square over its hands."""
        mean, (squares, products, trial_squares) = self.mean(), self._products
        spread = np.maximum(squares - 2 * mean * products + mean**2 * trial_squares, 0)
        variances = (spread + _MODEL_TRIALS * self._stack**2) / (self._trials + _MODEL_TRIALS) ** 2
        errors: Floats = np.sqrt(variances.mean(axis=1))
        return errors
