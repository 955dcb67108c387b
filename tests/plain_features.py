"""Made hands and draws, from their definitions, for one hand on one board in any game.

It shares no code with the pipeline. A game is its name; a value is a category's place, then ranks.
"""

from collections import Counter
from functools import cache
from itertools import combinations

import oracle

_BY_GROUPS = {
    (4, 1): "four_of_a_kind",
    (3, 2): "full_house",
    (3, 1, 1): "three_of_a_kind",
    (2, 2, 1): "two_pair",
    (2, 1, 1, 1): "one_pair",
}
NO_HAND = (-1, ())


@cache
def deck(game):
    return range(16 if game.startswith("short") else 0, 52)


@cache
def order(game):
    names = list(oracle.CATEGORIES)
    if game.startswith("short"):
        names[5:7] = "full_house", "flush"
    if game == "short_deck_trips":
        names[3:5] = "straight", "three_of_a_kind"
    return names


@cache
def _straight_top(game, ranks):
    """The top of the straight that five ranks make, or -1."""
    ladder = [12, *range(deck(game)[0] // 4, 13)]
    runs = [ladder[at : at + 5] for at in range(len(ladder) - 4)]
    return max((run[-1] for run in runs if set(run) == set(ranks)), default=-1)


@cache
def _value(game, ranks, suited):
    groups = sorted(((n, rank) for rank, n in Counter(ranks).items()), reverse=True)
    sizes, tie_break = zip(*groups, strict=True)
    name = _BY_GROUPS.get(sizes, "flush" if suited else "high_card")
    if (top := _straight_top(game, ranks)) >= 0:
        tie_break = (top,)
        name = "straight" if not suited else "royal_flush" if top == 12 else "straight_flush"
    return order(game).index(name), tie_break


def value(game, five):
    a, b, c, d, e = five
    suited = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return _value(game, tuple(sorted((a // 4, b // 4, c // 4, d // 4, e // 4))), suited)


def _fives(game, two, board):
    if game.startswith("omaha"):
        return [(*two, *three) for three in combinations(board, 3)]
    return combinations((*two, *board), 5)


def best(game, two, board):
    return max([value(game, five) for five in _fives(game, two, board)])


@cache
def holdings_from_best(game, board):
    left = [card for card in deck(game) if card not in board]
    return sorted([(best(game, two, board), two) for two in combinations(left, 2)], reverse=True)


@cache
def _top_straight(game, held, shown):
    fives = [five for two in combinations(held, 2) for five in _fives(game, two, shown)]
    return max(_straight_top(game, tuple(sorted(five))) for five in fives)


@cache
def _by_ranks(game, held, shown):
    pairs = {rank for rank in held if held.count(rank) > 1}
    matched = {rank for rank in held if held.count(rank) == shown.count(rank) == 1}
    outs = {}
    if len(shown) < 5 and _top_straight(game, held, shown) < 0:
        for rank in range(deck(game)[0] // 4, 13):
            after, unseen = (*shown, rank), 4 - held.count(rank) - shown.count(rank)
            everyones = -1 if game.startswith("omaha") else _straight_top(game, after)
            if unseen and _top_straight(game, held, after) > everyones:
                outs[rank] = unseen
    return _true(
        set=pairs & set(shown),
        overpair=max(pairs, default=-1) > max(shown),
        top_pair=max(shown) in matched,
        middle_pair=matched - {max(shown), min(shown)},
        bottom_pair=min(shown) in matched,
        lower_pocket_pair=any(rank < max(shown) and rank not in shown for rank in pairs),
        overcards=len(shown) < 5
        and sum(rank > max(shown) for rank in held) > 1
        and not (pairs or set(held) & set(shown)),
        gutshot=len(outs) == 1,
        open_ended=len(outs) == 2,
        wrap=len(outs) >= 3,
        thirteen_plus_outs=sum(outs.values()) >= 13,
    )


def _flush_draws(game, hole, board):
    found, to_come = set(), 5 - len(board)
    in_hand, on_board = [card % 4 for card in hole], [card % 4 for card in board]
    for suit in set(on_board):
        if in_hand.count(suit) >= (2 if game.startswith("omaha") else 1):
            missing = 5 - min(in_hand.count(suit), 2) - on_board.count(suit)
            if missing == 1 <= to_come:
                found.add("flush_draw")
                if max(set(range(suit, 52, 4)) - set(board)) in hole:
                    found.add("nut_flush_draw")
            if missing == 2 == to_come:
                found.add("backdoor_flush_draw")
    return found


@cache
def _is_own_two_pair_or_better(game, made, shown):
    place, ranks = made
    match order(game)[place]:
        case "high_card" | "one_pair":
            return False
        case "two_pair":
            return shown.count(ranks[0]) < 2 and shown.count(ranks[1]) < 2
        case "three_of_a_kind":
            return shown.count(ranks[0]) < 3
        case "four_of_a_kind":
            return shown.count(ranks[0]) < 4
    return True


def _true(**features):
    return {name for name, has in features.items() if has}


@cache
def _low(held, shown):
    """From ranks. Larger is better, and () is none."""
    return oracle.low("omaha_hilo", *([4 * rank for rank in ranks] for ranks in (held, shown)))


def lows(hole, board):
    held, shown = (tuple(sorted(card // 4 for card in cards)) for cards in (hole, board))
    left = Counter(card // 4 for card in oracle.unseen(hole, board))
    low = _low(held, shown)
    draw = not low and len(board) < 5 and any(_low(held, (*shown, rank)) for rank in left)
    return _true(
        low=low,
        nut_low=low and all(low >= _low(two, shown) for two in combinations(left, 2)),
        low_draw=draw,
        nut_low_draw=draw and {*[r for r in (12, *range(7)) if r not in shown][:2]} <= {*held},
    )


def features(game, hole, board, holdings=None):
    """The names of the hand's category and features. `holdings` may be ranked already."""
    held, shown = tuple([card // 4 for card in hole]), tuple([card // 4 for card in board])
    made = [best(game, two, board) for two in combinations(hole, 2)]
    everyones = value(game, board) if len(board) == 5 and len(hole) == 2 else NO_HAND
    holdings = holdings or holdings_from_best(game, board)
    rival = next(each for each, (a, b) in holdings if a not in hole and b not in hole)
    found = _by_ranks(game, held, shown) | _flush_draws(game, hole, board)
    found |= lows(hole, board) if game.endswith("hilo") else set()
    return {order(game)[max(made)[0]], *found} | _true(
        nuts=max(made) >= rival,
        combo_draw="flush_draw" in found and found & {"gutshot", "open_ended", "wrap"},
        two_pair_or_better=any(
            each > everyones and _is_own_two_pair_or_better(game, each, shown) for each in made
        ),
    )
