"""Push or fold the slow way, with none of the package's rules: what given ranges are worth."""

from fractions import Fraction
from itertools import permutations, product

import numpy as np

ORDERS = ["123", "132", "213", "231", "312", "321", "113", "131", "311", "122", "212", "221", "111"]


def icm(stacks, payouts):
    """Over every order of finishing. All stacks are above 0."""
    prizes = [0] * len(stacks)
    for order in permutations(range(len(stacks)), min(len(stacks), len(payouts))):
        chance, left = 1, sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, payout in zip(order, payouts, strict=False):
            prizes[player] += chance * payout
    return prizes


def worth(stacks, before, payouts):
    if not payouts:
        return stacks
    alive = [player for player, stack in enumerate(stacks) if stack]
    found = dict(zip(alive, icm([stacks[player] for player in alive], payouts), strict=True))
    out = sorted((before[p] for p, stack in enumerate(stacks) if not stack), reverse=True)
    last = [*payouts, *[0] * len(stacks)][len(alive) :]
    return [
        found[p] if p in found else np.mean([last[k] for k, s in enumerate(out) if s == before[p]])
        for p in range(len(stacks))
    ]


def play(stacks, ante, big_blind_ante, actions):
    """The decision that each seat faced, what it bet, its dead money, and who is still in.

    None if `actions` has a seat fold that has no decision.
    """
    blinds = [0, Fraction(1, 2), 1][-len(stacks) :]
    bets = [min(stack, ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
    dead = [*[0] * (len(stacks) - 1), min(big_blind_ante, stacks[-1] - bets[-1])]
    names = {"": "btn_push", "1": "sb_call", "0": "sb_push"}
    names |= {"10": "bb_call_btn", "11": "bb_call_both", "01": "bb_call_sb"}
    faced, history = [], "0" * (3 - len(stacks))
    for seat, action in enumerate(actions):
        most = stacks[seat] - dead[seat]
        has_choice = bets[seat] < min(most, max(bets))
        if not has_choice and not action:
            return None
        faced.append(names[history] if has_choice else None)
        bets[seat] = most if has_choice and action else bets[seat]
        history += str(action)
    return faced, bets, dead


def stacks_after(stacks, bets, dead, actions, places):
    """The best hand takes from each bet as much as its own, and then the next best."""
    after = [stack - bet - ante for stack, bet, ante in zip(stacks, bets, dead, strict=True)]
    left, extra = list(bets), sum(dead)
    while any(left):
        live = [seat for seat, action in enumerate(actions) if action and left[seat]]
        best = [seat for seat in live if places[seat] == min(places[s] for s in live)]
        taken = [min(bet, min(left[seat] for seat in live)) for bet in left]
        for seat in best:
            after[seat] += (sum(taken) + extra) / len(best)
        left, extra = [a - b for a, b in zip(left, taken, strict=True)], 0
    return after


def chances_of_two(db):
    """The hands, and `{places: [hand, hand]}`."""
    rows = db.sql("FROM holdem_matchups ORDER BY hand_id, opponent_id").fetchnumpy()
    columns = {"12": "wins", "11": "ties", "21": "losses"}
    chances = {o: rows[c].reshape(169, 169) / rows["deals"].sum() for o, c in columns.items()}
    return list(rows["opponent"][:169]), chances


def chances_of_three(db):
    """The hands, and `{places: [hand, hand, hand]}`."""
    rows = db.sql("SELECT COLUMNS('_id|places') FROM holdem_three_way").fetchnumpy()
    deals = {order: np.zeros((169,) * 3) for order in ORDERS}
    for seats, order in product(permutations(range(3)), ORDERS):
        cells = tuple(rows[f"hand{seat + 1}_id"] for seat in seats)
        deals["".join(order[seat] for seat in seats)][cells] = rows[f"places_{order}"]
    total = sum(cube.sum() for cube in deals.values())
    for cube in deals.values():
        cube /= total
    return chances_of_two(db)[0], deals


def judge(frame, table, stacks, ante=0, big_blind_ante=0, payouts=(), other_stacks=(), fixed=()):
    """For the frequencies in `frame`: each `ev`, the exploitability, and each decision's gains."""
    hands, chances = table
    given = {(decision, hand): frequency for decision, hand, frequency, _ in frame.iter_rows()}
    exact = [Fraction(str(amount)) for amount in (ante, big_blind_ante, *stacks)]
    seats, others = range(len(stacks)), list(other_stacks)
    ev, by_action, arises = np.zeros(len(stacks)), {}, {}
    for actions in product((0, 1), repeat=len(stacks)):
        if (played := play(exact[2:], *exact[:2], actions)) is None:
            continue
        faced, bets, dead = played
        all_in = [np.array([given[d, hand] if d else 1 for hand in hands]) for d in faced]
        reach = [each if action else 1 - each for each, action in zip(all_in, actions, strict=True)]
        for places, chance in chances.items():
            after = stacks_after(exact[2:], bets, dead, actions, places)
            paid = worth([*map(float, after), *others], [*stacks, *others], payouts)
            for seat, met in enumerate(_against_the_others(chance, reach)):
                ev[seat] += paid[seat] * met @ reach[seat]
                key = seat, faced[seat], actions[seat]
                by_action[key] = by_action.get(key, 0) + paid[seat] * met
                arises[key] = arises.get(key, 0) + met

    left_out, gains = [0 for _ in seats], {}
    for seat, decision, action in by_action:
        if decision and action:
            gain = by_action[seat, decision, 1] - by_action[seat, decision, 0]
            if arises[seat, decision, 1].all():
                gains[decision] = gain / arises[seat, decision, 1]
            if decision not in fixed:
                frequency = np.array([given[decision, hand] for hand in hands])
                left_out[seat] += np.sum(np.maximum(gain, 0) - frequency * gain)
    assert {key[1] for key in by_action} - {None} == set(frame["decision"])
    return ev, max(left_out), gains


def _against_the_others(chance, reach):
    if len(reach) == 2:
        return chance @ reach[1], reach[0] @ chance
    without_third = chance @ reach[2]
    without_first = np.einsum("i,ijk->jk", reach[0], chance)
    return without_third @ reach[1], reach[0] @ without_third, reach[1] @ without_first


def assert_right(found, table, stacks, **spot):
    """`found` is what `push_fold` gave for these arguments."""
    frame = found.to_frame()
    ev, exploitability, gains = judge(frame, table, stacks, **spot)
    np.testing.assert_allclose(found.ev, ev, rtol=0, atol=1e-9)
    np.testing.assert_allclose(found.exploitability, exploitability, rtol=0, atol=1e-10)
    players = len(stacks) + len(spot.get("other_stacks", ()))
    assert exploitability < (1e-6 * sum(spot["payouts"][:players]) if "payouts" in spot else 1e-4)
    assert found.converged
    for decision, expected in gains.items():
        np.testing.assert_allclose(frame.filter(decision=decision)["gain"], expected, atol=1e-8)
    # No hand that gains or loses 0.002 big blinds is mixed.
    chips = sum([*stacks, *spot.get("other_stacks", ())])
    worth_of_one = sum(spot["payouts"][:players]) / chips if "payouts" in spot else 1
    for decision, _, frequency, gain in found.rows:
        is_free = decision not in spot.get("fixed", ())
        assert not is_free or frequency == (gain > 0) or abs(gain) < 0.002 * worth_of_one
    before = [*stacks, *spot.get("other_stacks", ())]
    change = ev - worth(before, before, spot.get("payouts"))[: len(stacks)]
    np.testing.assert_allclose(found.ev_change, change, rtol=0, atol=1e-9)


def reference_spot(row):
    """The arguments of a row of `reference/push_fold.csv`."""
    lists = {
        name: [*map(float, row[name].split())] for name in ("stacks", "payouts", "other_stacks")
    }
    return {name: amounts for name, amounts in lists.items() if amounts} | {
        "ante": float(row["ante"])
    }
