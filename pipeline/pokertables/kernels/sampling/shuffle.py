"""Seeded shuffling inside kernels, by the SplitMix64 generator."""

import numpy as np

from pokertables.kernels.jit import U8, U64, Whole, inlined


def new_state(*keys: int) -> U64:
    """A generator whose stream depends on `keys` alone."""
    return np.random.SeedSequence(keys).generate_state(1, np.uint64).astype(np.uint64)


@inlined
def _random_bits(counter: Whole) -> tuple[Whole, Whole]:
    """The generator's next state, and 64 random bits."""
    counter += np.uint64(0x9E3779B97F4A7C15)
    bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return counter, bits ^ bits >> np.uint64(31)


@inlined
def random_share(counter: Whole) -> tuple[Whole, float]:
    """The generator's next state, and a number from 0 up to but not 1."""
    counter, bits = _random_bits(counter)
    return counter, float(np.int64(bits >> np.uint64(12))) * 2.0**-52


@inlined
def draw(deck: U8, taken: int, cards: U8, state: U64) -> None:
    """Fills `cards` from the top of the deck, shuffled, passing over those in the mask `taken`."""
    counter, top, drawn = state[0], np.uint64(0), 0
    while drawn < len(cards):
        counter, bits = _random_bits(counter)
        # Scaling 56 random bits favours no card by more than one part in 10 ** 15.
        chosen = top + ((bits >> np.uint64(8)) * (np.uint64(len(deck)) - top) >> np.uint64(56))
        card = deck[chosen]
        deck[chosen], deck[top], cards[np.uint64(drawn)] = deck[top], card, card
        top, drawn = top + np.uint64(1), drawn + (~taken >> card & 1)
    state[0] = counter
