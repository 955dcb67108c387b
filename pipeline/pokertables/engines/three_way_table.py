"""Three Hold'em ranges of whole hands, before the flop: from the table of every three hands."""

import numpy as np

from pokertables.built.three_way import stored_three_way
from pokertables.engines.task import Floats, Offer, Outcomes, Task, Wanted, by_group, exact_outcomes
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Ids
from pokertables.ranges.range import Range
from pokertables.rules.combos import hand_sizes
from pokertables.rules.finishing_orders import ORDERS, winners
from pokertables.rules.games import HOLDEM
from pokertables.solving.three_hands import ThreeHands

# Above this, every hand is read, so that one reading serves all such questions.
_FEW_HANDS = 80


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if spot.game != HOLDEM or len(spot.players) != 3 or spot.board or spot.dead:
        return None
    # Known cards are never a whole hand, and this is far the quickest way to see it.
    if any(len(player.weights) == 1 for player in spot.players):
        return None
    # The multiway table has these figures too, and is far smaller.
    against_random = spot.in_pot == 3 and spot.is_random(1) and spot.is_random(2)
    if against_random and task.wanted is not Wanted.EVERYTHING:
        return None
    task = task.listed()
    ranges = [weights_by_hand(Range(HOLDEM, p.combo_ids, p.weights)) for p in task.spot.players]
    if any(each is None for each in ranges):
        return None
    weights = np.array(ranges)
    hands = np.flatnonzero(weights.any(axis=0))
    hands = hands if len(hands) <= _FEW_HANDS else np.arange(HOLDEM.hands)
    counts = stored_three_way(tuple(hands.tolist()), task.tables)
    if counts is None:
        return None
    return Offer(0, lambda _: _answer(task, counts, hands, weights[:, hands]))


def _answer(task: Task, counts: ThreeHands, hands: Ids, weights: Floats) -> Outcomes:
    """`weights` is `[seat, place in hands]`."""
    # `[hand, order]`, for one combo of the first player's hand.
    deals = np.zeros((HOLDEM.hands, len(ORDERS[3])))
    deals[hands] = counts.against(weights[2:])[0] @ weights[1]
    deals /= hand_sizes(HOLDEM.deck, HOLDEM.hole_cards)[:, None]
    deals = by_group(task, deals[task.spot.first_players_hands])

    # `[order, seat]`.
    seats, shares = range(task.spot.in_pot), np.zeros((len(ORDERS[3]), task.spot.in_pot))
    for number, order in enumerate(ORDERS[3]):
        shares[number, winners(order, seats)] = 1 / len(winners(order, seats))
    figures = np.stack([shares == 1, (shares > 0) & (shares < 1), shares], axis=2)
    return exact_outcomes(np.einsum("go,osf->gsf", deals, figures), deals.sum(axis=1))
