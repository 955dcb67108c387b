"""How often someone at the table holds a range."""

from typing import NamedTuple

from pokertables.engines.held import count_held, simulate_held
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted, method_of
from pokertables.reading.game import Player, note_on_game
from pokertables.reading.ranges import read_ranges, reading_of
from pokertables.reading.settings import read_seed, read_trials, whole_number, workers_for
from pokertables.rows import Chance, StdError
from pokertables.rules.card_text import parse_cards
from pokertables.rules.cards import mask_of
from pokertables.rules.game import MAX_PLAYERS, Game
from pokertables.store.folder import Folder


class ChanceHeld(NamedTuple):
    probability: Chance
    # 0 if `method` is `exact`, and never 0 if it is `simulated`.
    std_error: StdError
    method: str
    notes: tuple[str, ...]


def chance_held(
    held: Player,
    opponents: int = 1,
    dead: str | None = "",
    game: str | Game | None = None,
    *,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> ChanceHeld:
    """The chance that at least one of that many random hands is in the range.

    `dead` has the cards that they cannot hold: your own, and any board. A combo's weight is the
    chance that it counts. It is exact for a narrow range, and `trials` simulates.
    """
    opponents = whole_number("opponents", opponents, 1, MAX_PLAYERS)
    seed, trials = read_seed(seed), None if trials is None else read_trials(trials)
    workers = workers_for("Dealing", threads)
    [whole] = read_ranges([held], game, notation, tables)
    rules = whole.game
    gone = mask_of(parse_cards("" if dead is None else dead, rules.deck))
    live, left = whole.without_cards(gone), rules.deck.size - gone.bit_count()
    if opponents * rules.hole_cards > left:
        raise PokerTablesError(
            f"{counted(left, 'card')} cannot deal {counted(opponents, 'hand')} of {rules.title}. "
            "Take a player out, or give fewer dead cards."
        )

    chance, error = None if trials else count_held(live, left, opponents), 0.0
    if chance is None:
        chance, error = simulate_held(live, gone, opponents, trials, seed, workers)
    notes = (
        *note_on_game(rules, game, [held]),
        *reading_of(whole, held),
        f"At least one of {counted(opponents, 'random hand')} holds one of "
        f"{counted(len(live), 'live combo')}.",
    )
    return ChanceHeld(chance, error, method_of(error), tuple(dict.fromkeys(notes)))
