"""`having`: the names of features, and the first player's combos that have them all."""

import re
from collections.abc import Iterable

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.cards import spelled
from pokertables.rules.features import FEATURE_BITS, FEATURES, features_of
from pokertables.rules.spot import Spot


def first_player_having(spot: Spot, having: str | Iterable[str]) -> tuple[Spot, tuple[str, ...]]:
    """The spot without that player's other combos, and a note that says how many are left."""
    if not (names := _feature_names(having)):
        return spot, ()
    if not spot.board:
        raise PokerTablesError(
            "having says what the first player holds on a board. Give the board."
        )
    refuse_different_boards(spot, "having")
    on_board = features_of(spot.game, len(spot.board))
    for name in names:
        if name not in FEATURE_BITS:
            raise PokerTablesError(
                f"There is no feature {quoted(name)}. On this board they are {', '.join(on_board)}."
            )
        if name not in on_board:
            is_for_hi_lo = FEATURES[name].is_low and not spot.game.hi_lo
            cause = f"{spot.game.title} has no low" if is_for_hi_lo else "too few cards are to come"
            raise PokerTablesError(f"No hand has {name}: {cause}.")

    from pokertables.kernels.evaluating.hand_features import features_on

    held, wanted = spot.listed(1).players[0], sum(FEATURE_BITS[name] for name in names)
    kept = held.only(features_on(spot.game, held.cards, spot.board) & wanted == wanted)
    described = f"{' and '.join(names)} on {spelled(spot.board)}"
    if not len(kept.masks):
        raise PokerTablesError(
            f"No combo of the first player has {described}. `hits` shows what the range has."
        )
    note = f"The first player has {described}: {len(kept.masks):,} of {len(held.masks):,} combos."
    return spot._replace(players=(kept, *spot.players[1:])).without_blocked_combos(), (note,)


def refuse_different_boards(spot: Spot, asked: str) -> None:
    if spot.board2 not in (None, spot.board):
        raise PokerTablesError(
            f"A hand has other features on each of two boards, so {asked} is for one board, which "
            "may be run twice. Ask by hand, or for each board with the other's cards dead."
        )


def _feature_names(having: str | Iterable[str]) -> list[str]:
    """`Top pair, flush-draw` is `top_pair` and `flush_draw`."""
    texts = (
        list(having) if isinstance(having, Iterable) and not isinstance(having, str) else [having]
    )
    if not all(isinstance(text, str) for text in texts):
        raise PokerTablesError(
            f"having is text, such as 'top_pair,flush_draw', not {quoted(having, repr)}."
        )
    names: list[str] = []
    for part in ",".join(texts).lower().replace("-", "_").split(","):
        words = re.findall(r"\S+", part)
        is_a_list = "_".join(words) not in FEATURE_BITS and set(words) <= FEATURE_BITS.keys()
        names += words if is_a_list else ["_".join(words)]
    return list(dict.fromkeys(names))
