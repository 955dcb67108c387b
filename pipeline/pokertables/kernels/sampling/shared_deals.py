"""Simulates every hand against 1 to N opponents, on deals that all hands share.

A deal is a board and a full table of opponents. Every combo that the cards left over (the stub)
allow is a hero on that deal, and for each of them the deal is a uniformly random one.
"""

from itertools import combinations
from math import lcm
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import Array, kernel, lowest_bit, step, unrolled
from pokertables.kernels.sampling.shuffle import draw
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

DEALS_PER_BATCH = 4_000
# Shares are counted in parts of this, which up to ten tied players divide.
POT = lcm(*range(1, 11))
# The sums kept for each hand and number of opponents. The last two are over batches: of the
# share squared, and of the share times the share against the control number of opponents.
TRIALS, WINS, TIES, SHARE, SHARE_SQUARED, SHARE_BY_CONTROL = range(6)

_BIT = np.uint64(1) << np.arange(52, dtype=np.uint64)


class _Tables(NamedTuple):
    # Values by board and two hole ranks. `add_rank[board, rank]` steps from the empty board 0.
    add_rank: Array
    plain: Array
    flush_row: Array
    flush: Array
    # A tree of combos, highest card first. The child of a node for a card is at
    # `first_child[node] + card`; below the last nodes, that is the combo's id.
    first_child: Array
    hand_of_combo: Array


class _Scratch(NamedTuple):
    deck: Array
    # The tree nodes that lie in the stub, and their cards, six bits each.
    nodes: Array
    node_cards: Array
    # For each card: its rank if it is in the flush suit.
    flush_rank: Array
    # Against the first k + 1 opponents: the best value, and a tying hero's share.
    to_beat: Array
    tie_share: Array
    # Working space, with a place for each two stub cards.
    by_pair: Array
    # For two stub cards: twice the opponents they beat in a row, plus 1 if they tie the next.
    outcome: Array
    # This batch's heroes by `[hand, opponents beaten]`, and ties and shares by `[hand, k]`.
    beaten: Array
    tied: Array


class SharedDeals:
    def __init__(self, game: Game, combos: Array, hand_of_combo: Array) -> None:
        """`combos` holds the cards of every combo in id order, highest first."""
        self._game, self._combos = game, combos
        self.stub_cards = 52 - BOARD_CARDS - max_opponents(game) * game.hole_cards
        first_child, self._parent_of_combo = _combo_tree(combos)
        pairs = pair_tables(game, BOARD_CARDS)
        self._tables = _Tables(
            add_rank=pairs.add_rank,
            plain=pairs.plain,
            flush_row=pairs.flush_row,
            flush=pairs.flush,
            first_child=first_child,
            hand_of_combo=hand_of_combo.astype(np.uint16),
        )

    def run(self, wanted: Array, batches: int, state: Array) -> Array:
        """Sums by `[wanted hand, opponents - 1, column]`. `wanted` is a flag for each hand."""
        game, tables = self._game, self._tables
        children = np.zeros(len(tables.first_child), np.uint64)
        _mark_paths(self._combos, self._parent_of_combo, tables.hand_of_combo, wanted, children)
        scratch = _Scratch(
            deck=np.arange(52, dtype=np.uint8),
            nodes=np.zeros(len(children), np.uint16),
            node_cards=np.zeros(len(children), np.uint32),
            flush_rank=np.zeros(52, np.uint8),
            to_beat=np.zeros(max_opponents(game), np.uint16),
            tie_share=np.zeros(max_opponents(game), np.int32),
            by_pair=np.zeros(self.stub_cards**2, np.uint16),
            outcome=np.zeros((64, 64), np.uint8),
            beaten=np.zeros((len(wanted), max_opponents(game) + 1), np.uint16),
            tied=np.zeros((len(wanted), max_opponents(game), 2), np.int32),
        )
        hands = np.flatnonzero(wanted)
        sums = np.zeros((len(hands), max_opponents(game), 6))
        hole, seats = unrolled(game.hole_cards), unrolled(max_opponents(game))
        for _ in range(batches):
            _play_batch(tables, children, hole, seats, state, scratch)
            _close_batch(scratch.beaten, scratch.tied, hands, exact_opponents(game) - 1, sums)
        return sums


def _combo_tree(combos: Array) -> tuple[Array, Array]:
    """Each node's first child, and each combo's node at every depth."""
    hole_cards = combos.shape[1]
    first_child, paths = [], np.zeros(combos.shape, np.uint16)
    nodes = 0
    for depth in range(hole_cards):
        # A node's children are all the cards below its last one, and nodes are in id order.
        prefixes = sorted(cards[::-1] for cards in combinations(range(52), depth))
        sizes = np.array([cards[-1] if cards else 52 for cards in prefixes])
        nodes += len(prefixes)
        first_child.append(np.cumsum(sizes) - sizes + (nodes if depth < hole_cards - 1 else 0))
        if depth < hole_cards - 1:
            paths[:, depth + 1] = np.concatenate(first_child)[paths[:, depth]] + combos[:, depth]
    return np.concatenate(first_child).astype(np.uint32), paths


@kernel
def _mark_paths(
    combos: Array, paths: Array, hand_of_combo: Array, wanted: Array, children: Array
) -> None:
    """Set in each node's mask the cards that lead to a combo of a wanted hand."""
    for combo in range(len(combos)):
        if wanted[hand_of_combo[combo]]:
            for depth in range(combos.shape[1]):
                children[paths[combo, depth]] |= _BIT[combos[combo, depth]]


@kernel
def _play_batch(
    tables: _Tables,
    children: Array,
    hole: tuple[int, ...],
    seats: tuple[int, ...],
    state: Array,
    scratch: _Scratch,
) -> None:
    deck, nodes, node_cards, _, to_beat, tie_share, _, outcome, beaten, tied = scratch
    first_child, hand_of_combo = tables.first_child, tables.hand_of_combo
    stub_cards = 52 - BOARD_CARDS - len(seats) * len(hole)
    one = np.uint64(1)
    for _deal in range(DEALS_PER_BATCH):
        draw(deck, 0, stub_cards, state)
        stub = np.uint64(0)
        for i in range(stub_cards):
            stub |= _BIT[deck[i]]

        # Walk down the tree to the heroes that lack only their last card.
        start, end = np.uint64(0), one
        for _depth in range(len(hole) - 1):
            parents = end
            for i in range(start, parents):
                cards = children[nodes[i]] & stub
                while cards:
                    card = lowest_bit(cards)
                    cards &= cards - one
                    node = first_child[nodes[i]] + card
                    nodes[end], node_cards[end] = node, node_cards[i] << np.uint64(6) | card
                    end += np.uint64(children[node] & stub != 0)
            start = parents
        if start == end:
            continue

        draw(deck, stub_cards, 51, state)
        _settle_table(tables, hole, seats, scratch)

        # A hero's outcome is that of its best two cards.
        for i in range(start, end):
            held, first_combo = node_cards[i], first_child[nodes[i]]
            best_held = np.uint8(0)
            for j in range(len(hole) - 1):
                for k in range(j):
                    best_held = max(best_held, outcome[_card(held, j), _card(held, k)])
            cards = children[nodes[i]] & stub
            while cards:
                card = lowest_bit(cards)
                cards &= cards - one
                best = best_held
                for j in range(len(hole) - 1):
                    best = max(best, outcome[_card(held, j), card])
                hand, row = hand_of_combo[first_combo + card], np.uint64(best >> 1)
                beaten[hand, row] += 1
                if best & 1:
                    for k in range(row, np.uint64(len(seats))):
                        if to_beat[k] != to_beat[row]:
                            break
                        tied[hand, k, 0] += 1
                        tied[hand, k, 1] += tie_share[k]


@step
def _card(packed: int, place: int) -> np.uint64:
    return np.uint64(packed >> 6 * place & 63)


@step
def _settle_table(
    tables: _Tables, hole: tuple[int, ...], seats: tuple[int, ...], scratch: _Scratch
) -> None:
    """The deck is the stub, the opponents, then the board. Score each two cards of the stub."""
    deck, _, _, flush_rank, to_beat, tie_share, by_pair, outcome, _, _ = scratch
    stub_cards = 52 - BOARD_CARDS - len(seats) * len(hole)

    ranks, suit_counts, flush_suit, in_suit = np.uint16(0), 0, -1, 0
    for i in range(52 - BOARD_CARDS, 52):
        ranks = tables.add_rank[ranks, deck[i] >> 2]
        suit_counts += 1 << 4 * (deck[i] & 3)
    for suit in range(4):
        flush_suit = suit if suit_counts >> 4 * suit & 15 >= 3 else flush_suit
    for i in range(52 - BOARD_CARDS, 52):
        in_suit |= (deck[i] & 3 == flush_suit) << (deck[i] >> 2)
    for card in range(52):
        flush_rank[card] = card >> 2 if card & 3 == flush_suit else OFF_SUIT
    plain, flush = tables.plain[ranks], tables.flush[tables.flush_row[in_suit]]

    best, holders = np.uint16(0), np.int64(0)
    for seat in range(len(seats)):
        first, value = stub_cards + seat * len(hole), np.uint16(0)
        for i in range(len(hole)):
            for j in range(i):
                a, b = deck[first + i], deck[first + j]
                value = max(value, _pair_value(plain, flush, flush_rank, a, b))
        holders = holders * (value <= best) + (value >= best)
        best = max(best, value)
        to_beat[seat], tie_share[seat] = best, POT / (holders + 1)

    # Three passes over the stub's pairs, so that the middle one compares many at a time.
    pair = np.uint64(0)
    for i in range(stub_cards):
        for j in range(i):
            by_pair[pair] = _pair_value(plain, flush, flush_rank, deck[i], deck[j])
            pair += np.uint64(1)
    for p in range(pair):
        beats, ties = np.uint16(0), False
        for seat in range(len(seats)):
            beats = np.uint16(beats + (by_pair[p] > to_beat[seat]))
            ties |= by_pair[p] == to_beat[seat]
        by_pair[p] = 2 * beats + ties
    pair = np.uint64(0)
    for i in range(stub_cards):
        for j in range(i):
            outcome[deck[i], deck[j]] = outcome[deck[j], deck[i]] = by_pair[pair]
            pair += np.uint64(1)


@step
def _pair_value(plain: Array, flush: Array, flush_rank: Array, a: int, b: int) -> np.uint16:
    by_rank = plain[np.uint8(a >> 2), np.uint8(b >> 2)]
    return np.uint16(max(by_rank, flush[flush_rank[a], flush_rank[b]]))


@kernel
def _close_batch(beaten: Array, tied: Array, hands: Array, control: int, sums: Array) -> None:
    """Move a batch's counts into the sums. Heroes of a deal are correlated; batches are not."""
    seats = tied.shape[1]
    for i in range(len(hands)):
        hand = hands[i]
        control_share = float(tied[hand, control, 1])
        for row in range(control + 1, seats + 1):
            control_share += POT * beaten[hand, row]
        wins = 0
        for k in range(seats - 1, -1, -1):
            wins += beaten[hand, k + 1]
            share = float(POT * wins + tied[hand, k, 1])
            sums[i, k, WINS] += wins
            sums[i, k, TIES] += tied[hand, k, 0]
            sums[i, k, SHARE] += share
            sums[i, k, SHARE_SQUARED] += share * share
            sums[i, k, SHARE_BY_CONTROL] += share * control_share
            beaten[hand, k + 1] = tied[hand, k, 0] = tied[hand, k, 1] = 0
        for k in range(seats):
            sums[i, k, TRIALS] += wins + beaten[hand, 0]
        beaten[hand, 0] = 0
