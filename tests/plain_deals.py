"""The judge of a full table: it deals a real deck, plays given ranges, and tries each other action.

It shares no rule with the package. A decision that has no range folds.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

RANKS = "23456789TJQKA"
# By cell of the grid: the higher rank is the row if the hand is suited, and else the column.
HANDS = [
    RANKS[max(a, b)] + RANKS[min(a, b)] + "s" * (a > b) + "o" * (a < b)
    for a in range(13)
    for b in range(13)
]
_MASKS = range(1 << 13)
_BITS = np.array([mask.bit_count() for mask in _MASKS])
# `[count, mask]`: its highest so many ranks.
_TOP = np.array(
    [[sum([1 << r for r in range(12, -1, -1) if m >> r & 1][:n]) for m in _MASKS] for n in range(6)]
)
# `[mask]`: its best straight from 1 up, or 0. An ace is low too.
_STRAIGHT = np.array(
    [max((r + 1) * ((2 * m + (m >> 12)) >> r & 31 == 31) for r in range(10)) for m in _MASKS]
)
_KEPT = 100_003
# For functions that allocate nothing. Counting references to arrays would take most of their time.
_quick = njit(_nrt=False, error_model="numpy")


@_quick
def strength(cards):
    """Of seven cards, as a mask with 13 bits for each suit."""
    c, d, h, s = cards & 8191, cards >> 13 & 8191, cards >> 26 & 8191, cards >> 39
    for suit in (c, d, h, s):
        if _BITS[suit] >= 5:
            return 8 << 26 | _STRAIGHT[suit] if _STRAIGHT[suit] else 5 << 26 | _TOP[5, suit]
    held, twice = c | d | h | s, c & d | h & s | (c | d) & (h | s)
    three, four = _TOP[1, c & d & (h | s) | h & s & (c | d)], c & d & h & s
    if four:
        return 7 << 26 | four << 13 | _TOP[1, held ^ four]
    if three and twice != three:
        return 6 << 26 | three << 13 | _TOP[1, twice ^ three]
    if _STRAIGHT[held]:
        return 4 << 26 | _STRAIGHT[held]
    if three:
        return 3 << 26 | three << 13 | _TOP[2, held ^ three]
    pairs = _TOP[2, twice]
    return _BITS[pairs] << 26 | pairs << 13 | _TOP[5 - 2 * _BITS[pairs], held ^ pairs]


class Spot(NamedTuple):
    """Chips are whole numbers. `stacks` and `bounties` go on to the other tables."""

    stacks: np.ndarray
    posted: np.ndarray
    most: np.ndarray
    dead: float
    # One for each player, or none.
    payouts: np.ndarray
    bounties: np.ndarray
    progressive: float


@njit
def worths(spot, bets, live, strengths):
    """After a showdown. The best hand takes from each bet as much as its own, and then the next."""
    seats, after, left, extra = len(bets), spot.stacks.copy(), bets.copy(), spot.dead
    takers, cash = np.zeros((seats, seats)), np.zeros(len(after))
    for seat in range(seats):
        after[seat] -= bets[seat] + spot.dead * (seat == seats - 1)
    while left.max() > 0:
        best, least, winners, pot = -1, np.inf, 0, extra
        for seat in range(seats):
            if live >> seat & 1 and left[seat]:
                winners = 1 if strengths[seat] > best else winners + (strengths[seat] == best)
                best, least = max(best, strengths[seat]), min(least, left[seat])
        for seat in range(seats):
            pot += min(left[seat], least)
        for seat in range(seats):
            share = (live >> seat & 1 and left[seat] > 0 and strengths[seat] == best) / winners
            after[seat] += share * pot
            for owner in range(seats):
                takers[owner, seat] = share if left[owner] else takers[owner, seat]
        for seat in range(seats):
            left[seat] -= min(left[seat], least)
        extra = 0.0
    if not len(spot.payouts):
        return after
    for owner in range(seats):
        for seat in range(seats * (after[owner] == 0)):
            cash[seat] += takers[owner, seat] * spot.bounties[owner] * (1 - spot.progressive)
    worth, on_heads = _prizes(after, spot.stacks, spot.payouts), spot.bounties.sum() - cash.sum()
    for player in range(len(after)):
        worth[player] += cash[player] + after[player] / after.sum() * on_heads
    return worth


@njit
def _prizes(stacks, before, payouts):
    """Over the sets that can take the top places. Those who are out follow by their old stack."""
    players = len(stacks)
    chance, prizes = np.zeros(1 << players), np.zeros(players)
    chance[0] = 1
    for placed in range(len(chance) - 1):
        chips, biggest, equals = 0.0, 0.0, 0
        for player in range(players):
            if not placed >> player & 1:
                equals = 1 if before[player] > biggest else equals + (before[player] == biggest)
                chips, biggest = chips + stacks[player], max(biggest, before[player])
        for player in range(players):
            if not placed >> player & 1:
                share = stacks[player] / chips if chips else (before[player] == biggest) / equals
                chance[placed | 1 << player] += chance[placed] * share
                prizes[player] += chance[placed] * share * payouts[_BITS[placed]]
    return prizes


@_quick
def _play(posted, most, all_in, hands, whims, strengths, other, bets):
    """Who decided, who is in, and a key to the showdown. The seat `other` changes its action."""
    live, decided, to_match, key = 0, 0, 0.0, 0
    for seat in range(len(bets)):
        to_match = max(to_match, posted[seat])
    for seat in range(len(bets)):
        bets[seat], stays = posted[seat], True
        if bets[seat] < min(most[seat], to_match):
            stays = (whims[seat] < all_in[1 << seat | live, hands[seat]]) != (seat == other)
            bets[seat] = most[seat] if stays else bets[seat]
            to_match, decided = max(to_match, bets[seat]), decided | 1 << seat
        live |= stays << seat
    for seat in range(len(bets)):
        if live >> seat & 1:
            for rival in range(len(bets)):
                key += (live >> rival & 1 & (strengths[rival] >= strengths[seat])) << 4 * seat
    return decided, live, key


@njit
def _deal(spot, all_in, deals, seed, ev, gains):
    """Adds the count, the sum and the sum of squares to each of `ev` and `gains`."""
    np.random.seed(seed)
    seats, deck, posted, most = len(spot.posted), np.arange(52), spot.posted, spot.most
    hands, strengths = np.zeros(seats, np.int64), np.zeros(seats, np.int64)
    whims, bets, played = np.zeros(seats), np.zeros(seats), np.zeros(seats)
    # The worths after the latest showdowns, and their keys.
    known, keys = np.zeros((_KEPT, seats)), np.zeros(_KEPT, np.int64)
    for _ in range(deals):
        for i in range(5 + 2 * seats):
            j = i + int(np.random.random() * (52 - i))
            deck[i], deck[j] = deck[j], deck[i]
        board = 1 << deck[0] | 1 << deck[1] | 1 << deck[2] | 1 << deck[3] | 1 << deck[4]
        for seat in range(seats):
            a, b = deck[5 + 2 * seat], deck[6 + 2 * seat]
            high, low = max(a % 13, b % 13), min(a % 13, b % 13)
            hands[seat] = 13 * high + low if a // 13 == b // 13 else 13 * low + high
            strengths[seat], whims[seat] = strength(board | 1 << a | 1 << b), np.random.random()
        for other in range(-1, seats):
            decided, live, key = _play(posted, most, all_in, hands, whims, strengths, other, bets)
            row = key % _KEPT
            if keys[row] != key:
                keys[row], worth = key, worths(spot, bets, live, strengths)
                for seat in range(seats):
                    known[row, seat] = worth[seat]
            if other < 0:
                for seat in range(seats):
                    played[seat] = known[row, seat]
                    _add(ev, 0, seat, played[seat])
            elif decided >> other & 1:
                gain = (known[row, other] - played[other]) * (1 if live >> other & 1 else -1)
                _add(gains, 1 << other | live & (1 << other) - 1, hands[other], gain)


@_quick
def _add(sums, row, column, value):
    sums[row, column, 0] += 1
    sums[row, column, 1] += value
    sums[row, column, 2] += value * value


def spot_of(stacks, ante=0, big_blind_ante=0, payouts=(), other_stacks=(), **more):
    """From `push_fold`'s arguments, in thousandths of a chip."""

    def chips(amounts):
        return np.rint(1000 * np.array(amounts, float))

    held, players = chips(stacks), len(stacks) + len(other_stacks)
    blinds = chips([0] * (len(stacks) - 2) + [*more.get("blinds", (0.5, 1))])
    posted = np.minimum(held, chips(ante) + blinds)
    dead = min(held[-1] - posted[-1], chips(big_blind_ante))
    return Spot(
        chips([*stacks, *other_stacks]),
        posted,
        held - dead * (np.arange(len(held)) == len(held) - 1),
        float(dead),
        np.array([*payouts, *[0] * players][: players * bool(payouts)], float),
        np.zeros(players) + more.get("bounties", 0),
        float(more.get("progressive", 0)),
    )


def history_of(decision, seats):
    """A bit for the seat that decides, and one for each that is in."""
    late = ["lj", "hj", "co", "btn", "sb", "bb"][-seats:]
    names = ["utg", "utg1", "utg2", "utg3"][: seats - len(late)] + late
    short = {"sb_call": "sb_call_btn", "bb_call_both": "bb_call_btn_sb"}
    return sum(1 << names.index(w) for w in short.get(decision, decision).split("_") if w in names)


class Verdict(NamedTuple):
    """In the unit of `ev`."""

    ev: np.ndarray
    ev_error: np.ndarray
    # `[history, hand]`, and `[history]`.
    gain: np.ndarray
    gain_error: np.ndarray
    chance: np.ndarray
    # `[seat]`: what a response gains that changes the hands which half the deals show to be wrong,
    # scored on the other half. And what the best one gains with hindsight, to which luck adds.
    response: np.ndarray
    response_error: np.ndarray
    hindsight: np.ndarray


def judge(rows, deals, fixed=(), **arguments):
    """`rows` have a decision, a hand and a frequency first."""
    spot, seats = spot_of(**arguments), len(arguments["stacks"])
    all_in, free = np.zeros((1 << seats, len(HANDS))), np.ones((1 << seats, 1))
    histories = {name: history_of(name, seats) for name in {row[0] for row in rows}}
    for decision, hand, frequency, *_ in rows:
        all_in[histories[decision], HANDS.index(hand)] = frequency
    free[[history_of(name, seats) for name in fixed]] = 0
    ev, halves = np.zeros((1, seats, 3)), np.zeros((2, *all_in.shape, 3))
    for seed, half in enumerate(halves):
        _deal(spot, all_in, deals // 2, seed, ev, half)
    unit, both = 1 if len(spot.payouts) else 0.001, halves.sum(axis=0)

    def by_seat(figures):
        return np.array([np.sum((free * figures)[1 << s : 2 << s]) for s in range(seats)])

    response, variance = np.zeros((2, seats))
    for chosen_on, scored_on in halves, halves[::-1]:
        gain, error = _mean_and_error(chosen_on)
        change = ((gain > 0) - all_in) * (abs(gain) > 2 * error) * (chosen_on[..., 0] >= 20)
        response += by_seat(change * scored_on[..., 1])
        variance += by_seat(change**2 * scored_on[..., 2])
    hindsight = by_seat(((both[..., 1] > 0) - all_in) * both[..., 1])
    return Verdict(
        *(unit * each for each in (*_mean_and_error(ev[0]), *_mean_and_error(both))),
        both[..., 0].sum(axis=1) / deals,
        *(unit * each / deals for each in (response, np.sqrt(variance), hindsight)),
    )


def _mean_and_error(sums):
    count = np.maximum(sums[..., 0], 1)
    mean = sums[..., 1] / count
    return mean, np.sqrt(np.maximum(sums[..., 2] / count - mean**2, 0) / count)
