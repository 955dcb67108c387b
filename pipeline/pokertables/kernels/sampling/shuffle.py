"""Seeded shuffling inside kernels, by the SplitMix64 generator."""

from typing import Any

import numpy as np

from pokertables.kernels.jit import U8, U64, inlined, step


def new_state(*keys: int) -> U64:
    """A generator whose stream depends on `keys` alone."""
    return np.random.SeedSequence(keys).generate_state(1, np.uint64).astype(np.uint64)


@inlined
def random_bits(counter: Any) -> tuple[Any, Any]:
    """The generator's next state, and 64 random bits."""
    counter += np.uint64(0x9E3779B97F4A7C15)
    bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return counter, bits ^ bits >> np.uint64(31)


@step
def draw(deck: U8, start: int, stop: int, state: U64) -> None:
    """Fill `deck[start:stop]` with random cards from `deck[start:]`."""
    counter = state[0]
    for i in range(start, stop):
        counter, bits = random_bits(counter)
        # Scaling 56 random bits favours no card by more than one part in 10 ** 15.
        here = np.uint64(i)
        there = here + ((bits >> np.uint64(8)) * np.uint64(len(deck) - i) >> np.uint64(56))
        deck[here], deck[there] = deck[there], deck[here]
    state[0] = counter
