"""The tables, in build order: inputs before their users, exact tables before simulated ones."""

from difflib import get_close_matches

from pokertables.cards import CATEGORIES, STREETS
from pokertables.catalog import columns as shared
from pokertables.catalog.schema import Table, flag, integer, real, text
from pokertables.errors import PokerTablesError
from pokertables.features import FLOP_FEATURES
from pokertables.games import DEALS, GAMES, HOLDEM, OMAHA, Game


def _combos(game: Game) -> Table:
    return Table(
        name=f"{game.name}_combos",
        description=f"Every {game.title} starting combo, and the hand it belongs to.",
        rows=game.combos,
        key=("combo_id",),
        columns=(
            shared.COMBO_ID,
            shared.COMBO,
            shared.CARD_MASK,
            *shared.cards(game.hole_cards),
            *shared.hand_key(game),
        ),
        stage="combos.combos",
        game=game,
    )


def _hands(game: Game) -> Table:
    shapes = "`suited` or `offsuit`. Pairs are `offsuit`."
    pairings = "`unpaired` or `one_pair`."
    own_columns = []
    if game == OMAHA:
        shapes = (
            "`double_suited` (2-2), `single_suited` (2-1-1), `rainbow`, `three_suited` (3-1) "
            "or `monotone`."
        )
        pairings = "`unpaired`, `one_pair`, `two_pair`, `trips` or `quads`."
        own_columns = [
            text(
                "label",
                "The ranks with `ds`, `ss`, `r`, `ts` or `ms`. Not a key: `AKQJds` is three hands.",
            ),
            integer("suited_aces", "Aces that share their suit with another hole card."),
            flag("rundown", "Four consecutive ranks, the ace high or low."),
        ]
    return Table(
        name=f"{game.name}_hands",
        description=f"Every {game.title} hand: its structure, and the exact result of one of its "
        "combos against one random hand.",
        rows=game.hands,
        key=("hand",),
        columns=(
            *shared.hand_key(game),
            text("combo", "One combo of the hand, as an example."),
            integer("combos", "How many combos the hand has."),
            real("probability", "Chance of being dealt the hand."),
            shared.RANKS,
            text("suit_shape", shapes),
            text("pairing", pairings),
            shared.HIGH_CARD,
            integer(
                "gaps",
                "Ranks missing between the highest and the lowest card. The ace counts as low "
                "where that gives fewer.",
            ),
            integer("broadway_cards", "Cards from ten to ace."),
            *own_columns,
            *shared.RESULTS,
            integer("deals", f"Boards times opposing combos: {game.deals():,}."),
            *shared.CHANCES,
            integer("equity_rank", "1 is best. Equal equities are ordered by `hand_id`."),
            real("top_share", "Share of all combos with this equity or more."),
        ),
        stage="hands.hands",
        game=game,
        inputs=(f"{game.name}_combos",),
        cost=11 if game == OMAHA else 3,
    )


def _categories(game: Game) -> Table:
    return Table(
        name=f"{game.name}_categories",
        description=f"How often each {game.title} hand's best five cards are in each category.",
        rows=game.hands * len(STREETS) * len(CATEGORIES),
        key=("hand", "street", "category"),
        columns=(
            *shared.hand_key(game),
            text("street", "`flop`, `turn` or `river`."),
            integer("board_cards", "3, 4 or 5: the street, to sort by."),
            *shared.CATEGORY,
            integer("boards", "Boards on which one combo of the hand makes the category."),
            real("probability", "Their share of the street's boards."),
        ),
        stage="categories.categories",
        game=game,
        inputs=(f"{game.name}_combos",),
        cost=5 if game == OMAHA else 2,
    )


def _showdowns(game: Game) -> Table:
    return Table(
        name=f"{game.name}_showdowns",
        description=f"What each {game.title} hand wins with and loses to, for one combo against "
        "one random hand.",
        rows=game.hands * len(CATEGORIES),
        key=("hand", "category"),
        columns=(
            *shared.hand_key(game),
            *shared.CATEGORY,
            integer("wins", "Deals won outright while holding the category."),
            integer("ties", "Deals tied while holding the category."),
            integer("losses", "Deals lost while holding the category."),
            integer("beaten_by", "Deals lost to an opponent who holds the category."),
            real("beaten_by_probability", "`beaten_by` as a share of all deals."),
        ),
        stage="showdowns.showdowns",
        game=game,
        inputs=(f"{game.name}_combos",),
        cost=30 if game == OMAHA else 1,
    )


def _flop_hits(game: Game) -> Table:
    features = " ".join(f"`{name}`: {meaning}" for name, meaning in FLOP_FEATURES.items())
    return Table(
        name=f"{game.name}_flop_hits",
        description=f"How often each {game.title} hand flops each made hand or draw.",
        rows=game.hands * len(FLOP_FEATURES),
        key=("hand", "feature"),
        columns=(
            *shared.hand_key(game),
            text("feature", f"What is hit. Features may overlap. {features}"),
            integer("flops", f"Flops, of {game.boards(3):,}, on which one combo has the feature."),
            real("probability", "Their share of all flops."),
        ),
        stage="flops.flop_hits",
        game=game,
        inputs=(f"{game.name}_combos", "flops"),
        cost=8 if game == OMAHA else 2,
    )


def _multiway(game: Game) -> Table:
    return Table(
        name=f"{game.name}_multiway",
        description=f"Each {game.title} hand against 1 to {game.max_opponents} random hands: "
        f"exact up to {game.exact_opponents}, simulated beyond.",
        rows=game.hands * game.max_opponents,
        key=("hand", "opponents"),
        columns=(
            *shared.hand_key(game),
            integer("opponents", "Opponents, each with random cards, all at showdown."),
            *shared.CHANCES,
            integer(
                "equity_rank",
                "1 is best, for this number of opponents. Approximate in simulated rows. Equal "
                "equities are ordered by `hand_id`.",
            ),
            text("method", "`exact` or `simulated`."),
            real(
                "std_error",
                f"Standard error of `equity`: at most {game.max_std_error} at the default effort, "
                "and 0 in exact rows. `win` has about the same error, and `tie` less.",
            ),
            integer(
                "trials",
                "Times the hand was dealt in; 0 in exact rows. Trials share deals, so take the "
                "error from `std_error`, not from this count.",
            ),
        ),
        stage="multiway.multiway",
        game=game,
        inputs=(f"{game.name}_combos", f"{game.name}_hands"),
        simulated=True,
        cost=30,
    )


_COMBO_MATCHUPS = Table(
    name="holdem_combo_matchups",
    description="Every Hold'em combo against every other that shares no card with it, over all "
    "1,712,304 boards. Each pair is listed both ways round.",
    rows=1326 * 1225,
    key=("combo_id", "opponent_combo_id"),
    columns=(
        shared.COMBO_ID,
        integer("opponent_combo_id", "The opponent's `combo_id`."),
        shared.COMBO,
        text("opponent_combo", "The opponent's combo."),
        *shared.RESULTS,
        shared.EQUITY,
    ),
    stage="matchups.combo_matchups",
    game=HOLDEM,
    inputs=("holdem_combos",),
    cost=4,
)

_MATCHUPS = Table(
    name="holdem_matchups",
    description="Every Hold'em hand against every hand, summed over their pairs of combos.",
    rows=HOLDEM.hands**2,
    key=("hand", "opponent"),
    columns=(
        *shared.hand_key(HOLDEM),
        integer("opponent_id", "The opponent's `hand_id`."),
        text("opponent", "The opponent's hand."),
        integer("combo_pairs", "Pairs of combos, one of each hand, that share no card."),
        *shared.RESULTS,
        integer("deals", "`combo_pairs` times 1,712,304 boards."),
        *shared.CHANCES,
    ),
    stage="matchups.matchups",
    game=HOLDEM,
    inputs=("holdem_combos", "holdem_combo_matchups"),
)

_CATEGORY_FREQUENCIES = Table(
    name="category_frequencies",
    description="How often the best five cards are in each category, over all deals.",
    rows=len(DEALS) * len(CATEGORIES),
    key=("deal", "category"),
    columns=(
        text(
            "deal",
            "`five_card`, `six_card` or `seven_card`: every set of that many cards. `omaha`: "
            "every combo with every five-card board.",
        ),
        *shared.CATEGORY,
        integer("count", "Deals in the category."),
        real("probability", "Their share of all deals."),
        real("odds_against", "Other deals for each one in the category: x in 'x to 1'."),
        integer("distinct_values", "Different hand strengths that occur in the category."),
    ),
    stage="categories.category_frequencies",
    inputs=("holdem_combos", "omaha_combos"),
    cost=4,
)

_FLOPS = Table(
    name="flops",
    description="The flops that differ by more than suit names, with weights and textures.",
    rows=1755,
    key=("flop",),
    columns=(
        integer("flop_id", "The flop's number, from 0."),
        text("flop", "One example, written like a combo."),
        shared.CARD_MASK,
        *shared.cards(STREETS["flop"]),
        integer("combos", "How many of the 22,100 flops it stands for."),
        real("probability", "Their share of all flops."),
        shared.RANKS,
        text("suit_pattern", "`rainbow`, `two_tone` or `monotone`."),
        text("pairing", "`unpaired`, `one_pair` or `trips`."),
        shared.HIGH_CARD,
        flag("straight_possible", "Some two hole cards make a straight."),
        flag("flush_possible", "Some two hole cards make a flush."),
    ),
    stage="flops.flops",
)

TABLES = {
    table.name: table
    for table in (
        *map(_combos, GAMES.values()),
        *map(_hands, GAMES.values()),
        *map(_categories, GAMES.values()),
        *map(_showdowns, GAMES.values()),
        _COMBO_MATCHUPS,
        _MATCHUPS,
        _CATEGORY_FREQUENCIES,
        _FLOPS,
        *map(_flop_hits, GAMES.values()),
        *map(_multiway, GAMES.values()),
    )
}


def find_table(name: str) -> Table:
    spelled = name.strip().lower().removesuffix(".parquet").replace("-", "_")
    if spelled in TABLES:
        return TABLES[spelled]
    close = get_close_matches(spelled, TABLES, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise PokerTablesError(f"There is no table '{name}'.{hint} `pokertables tables` lists them.")
