"""The first of two players' equity by what is flopped, over every flop."""

from collections.abc import Iterator
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.hand_features import board_facts, feature_words, rank_rows_of
from pokertables.kernels.jit import F64, I64, U8, U16, U32, kernel
from pokertables.kernels.streets.by_flop import (
    EVERY_RENAMING,
    FLOP,
    distinct_boards,
    distinct_flops,
    pots_by_group,
    quickest,
    rivers_to_score,
)
from pokertables.kernels.streets.real_boards import renamed
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import FULL_DECK, SUITS
from pokertables.rules.combos import card_masks, cards_of_masks
from pokertables.rules.game import Game
from pokertables.rules.spot import Spot

# Each takes two bytes for every flop, 110 MB in all.
_HEROES_AT_A_TIME = 2500
# To add a hero's points on a river to its groups on ten flops.
_SECONDS_TO_GROUP = 4e-9
_PLACES, _SCATTER = 1 << 16, 0x9E3779B1


class _SeenWords(NamedTuple):
    """A hash table of the few thousand that can occur. A word has a category, so 0 is free."""

    word: U32
    number: U16


def seconds_for_features(spot: Spot, renamings: I64) -> float:
    passes = ceil(spot.combos(0) / _HEROES_AT_A_TIME)
    heroes = ceil(spot.combos(0) / passes)
    rivers = rivers_to_score(spot, renamings)
    to_group = rivers * spot.combos(0) * _SECONDS_TO_GROUP * (1 + spot.game.hi_lo)
    return passes * quickest(spot, renamings, heroes, 1).seconds + to_group


def feature_equities(spot: Spot, renamings: I64, workers: Workers) -> tuple[U32, F64, F64]:
    """`[group]`: a word of features, the weight of the deals that flop it, and that times the
    equity."""
    spot, boards = spot.listed(), distinct_boards(spot, renamings)
    heroes = spot.players[0]
    passes, found = ceil(len(heroes.masks) / _HEROES_AT_A_TIME), []
    for part, own in workers.in_turn(slices(len(heroes.masks), ceil(len(heroes.masks) / passes))):
        # A renaming may take a hero to another part, so only the sum of the parts means anything.
        some = heroes.only(np.arange(part.start, part.stop))
        words, groups = _groups_on_every_flop(spot.game, some.cards)
        found.append((words, *pots_by_group(spot, renamings, boards, some, 1, groups, own)))
    words, deals, pots = map(np.concatenate, zip(*found, strict=True))
    distinct, group = np.unique(words, return_inverse=True)
    return distinct, np.bincount(group, deals).astype(float), np.bincount(group, pots).astype(float)


def _groups_on_every_flop(game: Game, combos: U8) -> tuple[U32, U16]:
    """The words of features that occur, and `[flop, combo]`: the place of its own among them."""
    groups = np.zeros((comb(FULL_DECK.size, FLOP), len(combos)), np.uint16)
    seen = _SeenWords(np.zeros(_PLACES, np.uint32), np.zeros(_PLACES, np.uint16))
    for flops, columns, words in _words_on_every_flop(game, combos):
        _number_words(words, columns, flops, seen, groups)
    places = np.flatnonzero(seen.word)
    return seen.word[places[np.argsort(seen.number[places])]], groups


@kernel
def _number_words(words: U32, columns: I64, flops: I64, seen: _SeenWords, groups: U16) -> None:
    """`words[combo, columns[i]]` is on `flops[i]`. Each new word gets the next number."""
    count = 0
    for word in seen.word:
        count += word != 0
    for combo in range(len(words)):
        for i in range(len(flops)):
            word = words[combo, np.uint64(columns[i])]
            place = np.uint16(word * _SCATTER >> 32)
            while seen.word[place] != word:
                if seen.word[place]:
                    place = np.uint16(place + 1)
                else:
                    seen.word[place], seen.number[place], count = word, count, count + 1
            groups[np.uint64(flops[i]), combo] = seen.number[place]


def _words_on_every_flop(game: Game, combos: U8) -> Iterator[tuple[I64, I64, U32]]:
    """Some flops' numbers, their columns and `[combo, column]`, until each flop has come once.

    Only the 1,755 distinct flops are described. On a renamed one, a combo has the features that
    it has on the original with its own suits named back.
    """
    masks, every_flop = distinct_flops(EVERY_RENAMING).masks, card_masks(FULL_DECK, FLOP)
    masks, held = masks[masks & ~game.deck.mask == 0], rank_rows_of(combos)
    facts = board_facts(game, held, cards_of_masks(masks, FLOP))
    is_left = np.ones(len(every_flop), bool)
    for names in EVERY_RENAMING:
        flops = np.asarray(np.searchsorted(every_flop, renamed(masks, names)))
        new = np.flatnonzero(is_left[flops])
        is_left[flops] = False
        rows = held.rows.take([*names, len(SUITS)], axis=1)
        yield flops[new], new, feature_words(game, rows, facts)
