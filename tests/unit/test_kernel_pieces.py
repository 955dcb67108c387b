"""The small pieces that several kernels share."""

from itertools import combinations

import numpy as np
import pytest

from pokertables.kernels.counting_sort import new_by_key, sort_by_key
from pokertables.kernels.jit import kernel
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.shared_subsets import FIRST_SHARED_ROW, shared_subsets
from pokertables.kernels.whole_weights import whole_weights


def test_aligned_zeros_start_on_a_cache_line():
    for rows in range(1, 9):
        zeros = aligned_zeros((rows, 3), np.int16)
        assert (zeros.ctypes.data % 64, zeros.tolist()) == (0, [[0] * 3] * rows)


def test_the_counting_sort_is_a_stable_sort():
    sort, by_key = kernel(sort_by_key.py_func), new_by_key(200, 40)
    for key_count in 40, 1, 7:
        keys = np.random.default_rng(0).integers(key_count, size=200).astype(np.uint16)
        sort(keys, key_count, by_key)
        assert by_key.items.tolist() == np.argsort(keys, kind="stable").tolist()
        starts = np.searchsorted(np.sort(keys), range(key_count + 1))
        assert by_key.start[: key_count + 1].tolist() == starts.tolist()


def test_whole_weights_keep_their_proportions():
    whole, unit = whole_weights(np.array([0.25, 0, 0.5, 0.75]))
    assert (whole.tolist(), unit) == ([1, 0, 2, 3], 0.25)
    weights = np.array([*np.random.default_rng(0).random(5000), 1e-300])
    whole, unit = whole_weights(weights)
    assert whole * unit == pytest.approx(weights, abs=1e-14)
    assert whole.min() == 1
    assert 2**60 <= sum(whole.tolist()) < 2**61


@pytest.mark.parametrize("most_cards", [3, 4])
def test_signed_subsets_tell_which_combos_share_a_card(most_cards):
    first, second = (
        np.array([sum(1 << card for card in combo) for combo in combinations(cards, 4)])
        for cards in (range(40, 47), range(42, 49))
    )
    ours, theirs, rows = shared_subsets(first, second, most_cards)
    signs = (-1) ** np.arange(ours.shape[1])
    for mask, subsets in zip(second, theirs, strict=True):
        held = np.bincount(subsets[subsets >= FIRST_SHARED_ROW], minlength=rows)
        left_out = (first == mask) & (most_cards < 4)
        assert (held[ours] @ signs + left_out == (first & mask == 0)).all()
