"""Sorts items by small whole keys, in time that follows the items plus the keys."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import U32, Array, Whole, inlined, step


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
    make_room(keys, key_count, by_key.start)
    for item in range(len(keys)):
        by_key.items[take_place(by_key.start, keys[item])] = item


@inlined
def make_room(keys: Array, key_count: int, start: U32) -> None:
    """The first half of a sort. `start` is as in `ByKey` once each item has taken its place."""
    for key in range(key_count + 2):
        start[key] = 0
    for key in keys:
        start[np.uint64(key + 2)] += 1
    for key in range(2, key_count + 1):
        start[key + 1] += start[key]


@inlined
def take_place(start: U32, key: Whole) -> Whole:
    """`start[key + 1]` is the key's first free place, so it ends as the next key's start."""
    following = np.uint64(key + 1)
    place = start[following]
    start[following] = place + 1
    return place
