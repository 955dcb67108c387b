"""The first player's outcomes, in groups: by the hand that is held, or by the card that comes."""

from typing import NamedTuple

import numpy as np

from pokertables.engines.choice import cheapest, outcomes_by_next_card, outcomes_of
from pokertables.engines.task import CannotBeDealtError, Floats, Outcomes, Task, Wanted
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Ids, hand_names
from pokertables.ranges.range import Range
from pokertables.rules.games import OMAHA
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot

# Sums in another order can move the last digits, which must not decide an order.
DIGITS = 12
# All of Omaha's. Keeping more combos apart would slow the count of their hands.
_MOST_COMBOS_APART = 300_000


class RankedHands(NamedTuple):
    """The hands that can be dealt, best first, and in order of name where they are equal."""

    hand_ids: Ids
    combos: Ids
    # `[hand, figure]`
    figures: Floats
    errors: Floats
    # `[hand]`: the equity of its worst and its best combo. NaN if only the hand's is known.
    lowest: Floats
    highest: Floats
    notes: tuple[str, ...]

    @property
    def std_error(self) -> Floats:
        return self.errors[:, EQUITY]


def ranked_hands(task: Task, workers: Workers) -> RankedHands:
    spot, suits_matter = task.spot, _do_suits_matter(task.spot.each_board[0])
    # With two cards, listing every combo costs nothing.
    one_of_each = spot.is_random(0) and spot.game.hole_cards > 2 and not suits_matter
    spot = spot.first_listed_by_hand() if one_of_each else spot.listed(1)
    hand_of_combo = np.arange(spot.game.hands) if one_of_each else spot.first_players_hands
    sizes = np.bincount(hand_of_combo, spot.players[0].weights if one_of_each else None).astype(int)
    hands, groups = np.flatnonzero(sizes), (np.cumsum(sizes > 0) - 1)[hand_of_combo]
    if spot.game.hole_cards > OMAHA.hole_cards and len(hands) < len(groups) and not suits_matter:
        spot, groups = _with_one_combo_of_each(spot, groups)
    task = task._replace(spot=spot, grouped_by=groups, wanted=Wanted.FIRST_PLAYER)

    apart = suits_matter and not task.leaders and len(hands) < len(groups) <= _MOST_COMBOS_APART
    if apart and (offer := cheapest(task._replace(grouped_by=np.arange(len(groups))))):
        found, lowest, highest = _from_combos(offer.run(workers), groups)
    else:
        found = outcomes_of(task, workers)
        is_sure = (sizes[hands] == 1) | (not suits_matter)
        lowest = highest = np.where(is_sure, found.figures[:, 0, EQUITY], np.nan)

    order = best_first(found)
    equity = found.figures[order, 0, EQUITY].round(DIGITS)
    # Naming a million hands takes seconds, so only those that equal another are named.
    equal = np.flatnonzero(np.diff(equity) == 0)
    if task.leaders:
        lead = -equity if task.worst else equity
        equal = equal[lead[equal] >= np.sort(lead)[-task.leaders :][0]]
    equal = np.union1d(equal, equal + 1)
    names = hand_names(spot.game, hands[order[equal]])
    order[equal] = order[equal][np.lexsort([np.array(names, str), -equity[equal]])]
    columns = hands, sizes[hands], found.figures[:, 0], found.errors[:, 0], lowest, highest
    return RankedHands._make([*(column[order] for column in columns), found.notes])


def _with_one_combo_of_each(spot: Spot, groups: Ids) -> tuple[Spot, Ids]:
    """It stands for its hand. Four-card ranges stay whole, since their engines fold the suits."""
    kept = np.empty(groups.max() + 1, np.int64)
    kept[groups] = np.arange(len(groups))
    kept.sort()
    first = spot.players[0].only(kept)
    # Those that are kept may all hold some card, which is then nobody else's.
    others = [player.only(player.masks & first.certain == 0) for player in spot.players[1:]]
    if any(not len(now.masks) and not spot.is_random(seat) for seat, now in enumerate(others, 1)):
        raise CannotBeDealtError
    return spot._replace(players=(first, *others)), groups[kept]


def _do_suits_matter(spot: Spot) -> bool:
    """Whether two combos of one hand can fare differently."""
    others = (Range(spot.game, p.combo_ids, p.weights) for p in spot.players[1:] if len(p.weights))
    return not spot.is_plain_preflop or any(weights_by_hand(held) is None for held in others)


def _from_combos(by_combo: Outcomes, groups: Ids) -> tuple[Outcomes, Floats, Floats]:
    """Exact outcomes for each group, and the lowest and highest equity of its combos."""
    assert by_combo.frequency is not None
    figures, chance = by_combo.figures[:, 0], by_combo.frequency
    lowest, highest = np.full((2, groups.max() + 1), np.nan)
    np.fmin.at(lowest, groups, figures[:, EQUITY])
    np.fmax.at(highest, groups, figures[:, EQUITY])
    sums = [np.bincount(groups, np.where(chance > 0, chance * each, 0)) for each in figures.T]
    with np.errstate(invalid="ignore"):
        means = (np.array(sums) / np.bincount(groups, chance)).T[:, None]
    return Outcomes(means, 0 * means), lowest, highest


def ranked_cards(task: Task, workers: Workers) -> tuple[Ids, Floats, Floats]:
    """The cards that can come, best first, with `[card, figure]` and its errors."""
    found = outcomes_by_next_card(task, workers)
    # From the ace down, where they are equal.
    found = Outcomes(found.figures[::-1], found.errors[::-1])
    order = best_first(found)
    return len(found.figures) - 1 - order, found.figures[order, 0], found.errors[order, 0]


def best_first(found: Outcomes) -> Ids:
    """The groups that can be dealt, by the first player's equity."""
    equity = found.figures[:, 0, EQUITY].round(DIGITS)
    if not (dealt := np.count_nonzero(~np.isnan(equity))):
        raise CannotBeDealtError
    return np.argsort(-equity, kind="stable")[:dealt]
