"""The one rule for a solver's actions, in sheets and JSON: the range is all that does not fold.

An action of an unknown name plays only where a fold is given and each hand's shares add up, since
then nothing is left for it to be.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import WEIGHT_WORDS, Export
from pokertables.sheets.sheet import heading_key

_FOLD = re.compile(f"(f|fold(s|ed)?|muck)({WEIGHT_WORDS})?[0-9]*")
_PLAY = re.compile(
    "(min|re|over|cold|three|four|five|[3-5])?"
    "((check|call|flat|defend|limp|complete|open|rfi|raise|iso|squeeze|bet|push|jam|shove|allin)"
    f"(s|e?d)?)+(to)?([0-9]+(bb|x|pot)?)*({WEIGHT_WORDS})?|c|x|(r|b|r?ai)[0-9]*"
)
# Frequencies are rounded, so a hand's may miss 1 by this much.
_ROUNDING = 0.02

# A hand, an action, and the share of the time that the hand takes it, if that is given.
Choice = tuple[str, str, float | None]


def is_fold(name: str) -> bool:
    return bool(_FOLD.fullmatch(heading_key(name)))


def is_action(name: str) -> bool:
    return is_fold(name) or bool(_PLAY.fullmatch(heading_key(name)))


def played(choices: Iterable[Choice], reached: Mapping[str, float] | None = None) -> Export:
    """`reached` is the weight with which each hand gets to the decision."""
    by_hand: dict[str, list[tuple[str, float | None]]] = defaultdict(list)
    for hand, action, share in choices:
        by_hand[hand].append((action, share))
    names = [*{action: None for taken in by_hand.values() for action, _ in taken}]
    folds = {*filter(is_fold, names)}
    unknown = [name for name in names if not is_action(name)]
    for name in unknown:
        if not folds or "fold" in name.lower():
            raise _unclear_action(name)

    rows = []
    for hand, taken in by_hand.items():
        weight = 1.0 if reached is None else reached[hand]
        shares = [(action, share) for action, share in taken if share is not None]
        if not shares:
            rows.append((hand, _played_wholly(hand, [action for action, _ in taken], folds)))
            continue
        total = sum(share for _, share in shares)
        must_add_up = weight and (reached is not None or (unknown and total))
        if total > 1 + _ROUNDING or (must_add_up and total < 1 - _ROUNDING):
            listed = ", ".join(f"{action} {share:.0%}" for action, share in shares)
            raise PokerTablesError(
                f"The actions of {quoted(hand)} add up to {total:.0%}: {quoted(listed)}. Give each "
                "action's share, the fold's too, and keep one range and no other figures."
            )
        plays = sum(share for action, share in shares if action not in folds)
        rows.append((hand, round(weight * min(plays, 1.0), 12)))
    kept = ", ".join(name for name in names if name not in folds)
    return Export(rows, (f"The range is all that does not fold: {quoted(kept)}.",))


def _played_wholly(hand: str, actions: list[str], folds: set[str]) -> float:
    """With no shares, nothing can add up, and a hand either folds or does not."""
    for action in actions:
        if not is_action(action):
            raise _unclear_action(action)
    if len({action in folds for action in actions}) > 1:
        raise PokerTablesError(
            f"{quoted(hand)} both folds and plays. Add a column frequency, with each one's share."
        )
    return float(actions[0] not in folds)


def _unclear_action(name: str) -> PokerTablesError:
    return PokerTablesError(
        f"Cannot tell whether the action {quoted(name)} folds. Write one action in a row, such as "
        "raise or fold, with its frequency."
    )
