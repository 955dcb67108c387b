"""Sorts items by small whole keys, in time that follows the items plus the keys."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import U32, Array, step


class ByKey(NamedTuple):
    """The items with key k are `items[start[k] : start[k + 1]]`, in the order that they came."""

    items: U32
    start: U32


def new_by_key(items: int, key_count: int) -> ByKey:
    """Room for so many items and keys at most."""
    return ByKey(np.zeros(items, np.uint32), np.zeros(key_count + 2, np.uint32))


@step
def sort_by_key(keys: Array, key_count: int, by_key: ByKey) -> None:
    """Item i has `keys[i]`, which is below `key_count`."""
    items, start = by_key
    for key in range(key_count + 2):
        start[key] = 0
    for key in keys:
        start[np.uint64(key + 2)] += 1
    for key in range(2, key_count + 1):
        start[key + 1] += start[key]
    # `start[k + 1]` is now where key k starts. Placing its items moves that to where it ends.
    for item in range(len(keys)):
        following = np.uint64(keys[item] + 1)
        items[start[following]] = item
        start[following] += 1
