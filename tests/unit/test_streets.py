"""The counts on single boards against every deal, and the functions that take arrays of boards."""

import re
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import oracle
import pokertables
from pokertables import PokerTablesError, combo_equities, equity_histograms, state_ids
from pokertables.api import streets
from pokertables.kernels.workers import Workers
from pokertables.rules.games import GAMES, HOLDEM
from pokertables.stages.boards import boards
from pokertables.stages.job import cards_of
from pokertables.stages.street_equity import categories, results
from running import reference

# In `combo_id` order.
COMBOS = np.array(sorted(combinations(range(52), 2), key=oracle.mask), np.uint8)
MASKS = np.array([oracle.mask(combo) for combo in COMBOS.tolist()])
# The combos that are set against every deal.
SOME = np.arange(0, 1326, 11)
APART = MASKS[SOME, None] & MASKS == 0
BOARDS = ["9c8c6c", "Ad5hAh", "Td9d7d2d", "Ks4hKh4s", "5s4s3s2sKs", "AcAdAhAs7d", "QhJh2c9h2d"]
WEIGHTED = ["AhKh:0.3,QQ:0.001,76s,5d4c:0.77", "random", "AcAd"]


def array(*texts):
    return np.array([oracle.cards(text) for text in texts], np.uint8)


def results_on(board):
    """`[(beaten, tied, met), hero of SOME, opponent]`."""
    live = MASKS & oracle.mask(board) == 0
    values = np.zeros(len(COMBOS), int)
    values[live] = [oracle.strength(combo, board) for combo in COMBOS[live].tolist()]
    meets, ours = live[SOME, None] & live & APART, values[SOME, None]
    return np.array([meets & (ours > values), meets & (ours == values), meets])


@cache
def enumerated(text):
    """`[runout, (wins, ties, deals), hero]` against a random hand, and the equity by range."""
    board, by_runout, by_opponent = oracle.cards(text), [], 0
    for runout in combinations(oracle.unseen(board), 5 - len(board)):
        found = results_on([*board, *runout])
        by_runout.append(np.count_nonzero(found, axis=2))
        by_opponent = by_opponent + found.view(np.uint8).astype(np.int16, copy=False)
    weights = np.array([pokertables.parse_range(each).weights for each in WEIGHTED]).T
    wins, ties, deals = by_opponent @ weights
    with np.errstate(invalid="ignore"):
        return np.array(by_runout), (wins + ties / 2) / deals


@pytest.mark.parametrize("text", BOARDS)
def test_a_board_in_any_suits(text):
    board = oracle.cards(text)
    [found] = results(HOLDEM, array(text), 1, True, Workers(1))
    live = MASKS & oracle.mask(board) == 0
    assert found["combo_id"].tolist() == np.flatnonzero(live).tolist()
    rows = {name: each[np.isin(found["combo_id"], SOME)] for name, each in found.items()}
    wins, ties, deals = np.moveaxis(enumerated(text)[0][:, :, live[SOME]], 1, 0)
    assert (rows["wins"] == wins.sum(axis=0)).all()
    assert (rows["ties"] == ties.sum(axis=0)).all()
    squares = ((2 * wins + ties) ** 2).sum(axis=0) / ((2 * deals) ** 2).sum(axis=0)
    assert (rows["mean_square_strength"] == squares).all()
    beaten, tied, met = results_on(board).sum(axis=2)[:, live[SOME]]
    assert (rows["strength"] == (2 * beaten + tied) / (2 * met)).all()


@pytest.mark.parametrize("text", BOARDS[:2])
def test_categories_on_the_flop(text):
    flop = oracle.cards(text)
    live = MASKS & oracle.mask(flop) == 0
    assert [list(oracle.CATEGORIES)[each] for each in categories(HOLDEM, array(text))[0, live]] == [
        oracle.category(oracle.strength(combo, flop)) for combo in COMBOS[live].tolist()
    ]


@pytest.mark.parametrize("row", reference("streets"), ids=lambda row: row["board"])
def test_rows_equal_the_reference(row):
    game, board, [combo_id] = (
        GAMES[row["game"]],
        array(row["board"]),
        pokertables.combo_ids([row["combo"]]),
    )
    [found] = results(game, board, 1, game == HOLDEM, Workers(1))
    [at] = np.flatnonzero(found["combo_id"] == combo_id)
    assert (found["wins"][at], found["ties"][at]) == (int(row["wins"]), int(row["ties"]))
    if game == HOLDEM:
        expected = float(row["mean_square_strength"])
        assert found["mean_square_strength"][at] == pytest.approx(expected, abs=1e-11)
    if expected := row["histogram_of_10"].split():
        assert equity_histograms(board, 10)[0, combo_id].tolist() == list(map(int, expected))


@pytest.mark.parametrize("bins", [1, 7, 50, 1981])
@pytest.mark.parametrize("texts", [BOARDS[:2], BOARDS[2:4]])
def test_histograms_count_every_runout(texts, bins):
    found = equity_histograms(array(*texts), bins)
    assert (found.shape, found.dtype) == ((2, 1326, bins), np.uint16)
    for text, counts in zip(texts, found[:, SOME], strict=True):
        for (wins, ties, deals), hero in zip(enumerated(text)[0].T, counts, strict=True):
            places = np.minimum((2 * wins + ties)[deals > 0] * bins // 1980, bins - 1)
            assert hero.tolist() == np.bincount(places, minlength=bins).tolist()


@pytest.mark.parametrize("text", BOARDS)
def test_equities_against_weighted_ranges(text):
    ranges = [pokertables.parse_range(WEIGHTED[0]), *WEIGHTED[1:]]
    [found], expected = combo_equities(array(text), ranges), enumerated(text)[1]
    assert found.shape == (1326, 3) and np.isnan(expected).any()
    np.testing.assert_allclose(found[SOME], expected, rtol=0, atol=1e-12)


def test_a_batch_is_its_boards_on_any_threads():
    turns = np.random.default_rng(0).random((450, 52)).argsort()[:, :4]
    for ask, some in [
        (lambda cards, threads: equity_histograms(cards, 5, threads), turns),
        (lambda cards, threads: combo_equities(cards, ["AKs"], threads), turns[:20]),
    ]:
        together = ask(np.asfortranarray(some), 2)
        for row in 0, len(some) // 2, -1:
            np.testing.assert_array_equal(together[row], ask([some[row, ::-1].tolist()], 1)[0])
        assert ask(some[:0], 2).shape == (0, *together.shape[1:])


@pytest.mark.parametrize(
    ("ask", "board", "fits"),
    [
        (equity_histograms, BOARDS[2], 150),
        (lambda cards: combo_equities(cards, ["AA"] * 10), BOARDS[4], 188),
    ],
)
def test_a_batch_too_large_is_refused_with_a_size_that_fits(ask, board, fits, monkeypatch):
    monkeypatch.setattr(streets, "free_memory", lambda: 80_000_000)
    with pytest.raises(PokerTablesError, match=rf"400 boards would take .* Give {fits} boards"):
        ask(array(board).repeat(400, axis=0))
    assert len(ask(array(board).repeat(fits, axis=0))) == fits


def test_no_machine_has_room_for_every_real_turn_in_every_bin():
    with pytest.raises(PokerTablesError, match=r"1,422\.3 GB.* Give \d"):
        equity_histograms(array(BOARDS[2]).repeat(comb(52, 4), axis=0), 1981)


@pytest.mark.parametrize(("hole", "board"), [(2, 3), (2, 4), (2, 5), (4, 3)])
def test_state_ids_ignore_suit_names_and_card_order(hole, board):
    chance = np.random.default_rng(hole + board)
    # A narrow deck pairs the board often, which is where suits tie.
    deals = [52 - deck + chance.random((2000, deck)).argsort()[:, :7] for deck in (52, 12)]
    cards = np.vstack(deals).astype(np.uint8)
    held, shown = cards[:, :hole], cards[:, hole : hole + board]
    ids = state_ids(held.copy(), shown.copy())
    for names in np.array(list(permutations(range(4))), np.uint8):
        renamed = (chance.permuted(each & 60 | names[each & 3], axis=1) for each in (held, shown))
        assert (state_ids(*map(np.ascontiguousarray, renamed)) == ids).all()


@pytest.mark.parametrize(
    ("street", "published"), [("flop", 1_286_792), ("turn", 13_960_050), ("river", 123_156_254)]
)
def test_state_ids_give_the_published_numbers_of_states(street, published):
    table, distinct = boards(street), 0
    cards, masks = cards_of(table), table["card_mask"].to_numpy()
    rows = comb(52 - cards.shape[1], 2)
    for start in range(0, len(table), 256):
        live = masks[start : start + 256, None] & MASKS == 0
        hole = np.broadcast_to(COMBOS.view(np.uint16)[:, 0], live.shape)[live]
        shown = cards[start : start + 256].repeat(rows, axis=0)
        ids = state_ids(hole.view(np.uint8).reshape(-1, 2), shown) - start * rows
        # Each number that comes is that of a row which has it itself.
        assert (ids[ids] == ids).all()
        distinct += np.count_nonzero(ids == np.arange(len(ids)))
    assert distinct == published


def test_state_ids_take_lists_and_no_rows():
    # On 2s2h2d, the first combos are 3c2c, 3d2c, 3d3c, 3h2c, 3h3c, 3h3d and 3s2c.
    assert state_ids([[0, 4], [5, 0]], [[3, 2, 1]] * 2).tolist() == [0, 6]
    assert state_ids(np.empty((0, 2), int), np.empty((0, 3), int)).shape == (0,)


@pytest.mark.parametrize(
    ("ask", "arguments", "message"),
    [
        (state_ids, ([[0, 1]] * 2, [[2, 3, 4], [2, 3, 1]]), "Row 1 holds 2d (card 1) twice"),
        (state_ids, ([[0, 52]], [[2, 3, 4]]), "Row 0 holds 52"),
        (state_ids, ([[0, 1]], [[2, 3, -1]]), "Row 0 holds -1"),
        (state_ids, ([[0, 1]], [[2, 3, 260]]), "Row 0 holds 260"),
        (state_ids, ([[0, 1]], [[2, 3]]), "shape (1, 3 to 5)"),
        (state_ids, ([[0, 1]], [[2, 3, 4]] * 2), "shape (1, 3 to 5)"),
        (state_ids, ([[[0, 1]]], [2, 3, 4]), "shape (1, 1, 2)"),
        (state_ids, ([[0, 1, 5]], [[2, 3, 4]]), "hole has 3 cards"),
        (state_ids, ([[0, 1.5]], [[2, 3, 4]]), "whole number"),
        (state_ids, ([[0, 1, 5, 6]], [[2, 3, 4, 7]]), "no table of turns for Omaha"),
        (state_ids, ([[0, 1, 5, 6]], [[2, 3, 4]], "plo8"), "no table of flops for Omaha hi-lo"),
        (state_ids, ([[20, 21]], [[22, 23, 24]], "6+"), "no table of flops for short deck"),
        (equity_histograms, ([[0, 1, 2, 3, 4]],), "shape (n, 3 to 4), not (1, 5)"),
        (equity_histograms, ([[[0, 1, 2]]],), "shape (1, 1, 3)"),
        (equity_histograms, ([[0, 1, 2], [0, 1, 1]],), "Row 1 holds 2d (card 1) twice"),
        (equity_histograms, ([[0, 1, 258]],), "Row 0 holds 258"),
        (equity_histograms, ([[0, 1, 2]], 0), "bins must be a whole number from 1 to 1,981"),
        (equity_histograms, ([[0, 1, 2]], 2.5), "bins must be"),
        (combo_equities, ([[0, 1]], ["AA"]), "shape (n, 3 to 5)"),
        (combo_equities, ([[0, 1, -3]], ["AA"]), "Row 0 holds -3"),
        (combo_equities, ([[0, 1, 2, 0]], ["AA"]), "twice"),
        (combo_equities, ([[0, 1, 2]], "AA"), "ranges is a list"),
        (combo_equities, ([[0, 1, 2]], []), "ranges is a list"),
        (combo_equities, ([[0, 1, 2]], ["AA", "KK:0"]), "ranges[1] holds no combos"),
        (combo_equities, ([[0, 1, 2]], [pokertables.parse_range("AA", "omaha")]), "Omaha"),
    ],
)
def test_bad_arguments_are_refused(ask, arguments, message):
    with pytest.raises(PokerTablesError, match=re.escape(message)):
        ask(*arguments)
