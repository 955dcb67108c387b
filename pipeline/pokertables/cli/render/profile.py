"""One hand on one screen."""

from collections.abc import Callable
from itertools import combinations

from pokertables.api.database import Database, Row
from pokertables.cli.render import text
from pokertables.cli.render.text import percent, words
from pokertables.rules.cards import STREETS
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM

# A header row, then the figures.
Section = list[list[str]]

_SHORT_NAMES = {
    "thirteen_plus_outs": "13+ straight outs",
    "backdoor_flush_draw": "backdoor flush",
    "two_pair_or_better": "two pair or more",
}


def profile(database: Database, game: Game, hand: Row, markdown: bool) -> list[str]:
    built, missing = database.built_tables(), []

    def section(make: Callable[[Database, Game, Row], Section], *needs: str) -> list[str]:
        if absent := [name for name in needs if name not in built]:
            missing.extend(absent)
            return []
        header, *rows = make(database, game, hand)
        return text.text_table(header, rows, [i > 0 for i in range(len(header))], markdown)

    categories = section(_categories, f"{game.name}_categories", f"{game.name}_showdowns")
    hits = section(_flop_hits, f"{game.name}_flop_hits")
    multiway = section(_multiway, f"{game.name}_multiway")
    pairs = section(_two_card_hands, "holdem_hands") if game != HOLDEM else []

    summary = _summary(game, hand)
    if markdown:
        blocks = [
            [f"- {text.markdown_text(line)}" for line in summary],
            categories,
            hits,
            multiway,
            pairs,
        ]
    else:
        blocks = [summary, text.side_by_side(categories, hits), text.side_by_side(multiway, pairs)]
    if missing:
        blocks.append([f"For more, run `pokertables build {' '.join(missing)}`."])
    return [line for block in blocks if block for line in ["", *block]][1:]


def _summary(game: Game, hand: Row) -> list[str]:
    shape = [hand["suit_shape"], hand["pairing"]]
    if game == HOLDEM:
        shape = ["pocket_pair" if hand["pairing"] == "one_pair" else hand["suit_shape"]]
    return [
        f"{hand['hand']}  {hand['combo']}  {game.title}, {', '.join(map(words, shape))}",
        f"Dealt   {text.counted(hand['combos'], 'combo')} of {game.combos:,}: "
        f"{percent(hand['probability'])}, {text.one_in(hand['probability'])}",
        f"Equity  {percent(hand['equity'])} against one random hand, exact "
        f"(wins {percent(hand['win'])}, ties {percent(hand['tie'])})",
        f"Rank    {hand['equity_rank']:,} of {game.hands:,}, "
        f"in the top {percent(hand['top_share'])}",
    ]


def _chance(share: float) -> str:
    """Narrow, so that two tables fit side by side."""
    if share == 0:
        return "-"
    return "<0.01%" if share < 0.00005 else f"{100 * share:.2f}%"


def _categories(database: Database, game: Game, hand: Row) -> Section:
    rows = database.rows(
        f"""SELECT category, list(probability ORDER BY board_cards) AS made,
                any_value(beaten_by_probability) AS beaten
            FROM {game.name}_categories c JOIN {game.name}_showdowns USING (hand_id, category)
            WHERE hand_id = $id GROUP BY category, c.category_rank ORDER BY c.category_rank DESC""",
        id=hand["hand_id"],
    )
    figures = [[words(r["category"]), *map(_chance, [*r["made"], r["beaten"]])] for r in rows]
    return [["Category", *map(str.title, STREETS), "Beaten by"], *figures]


def _flop_hits(database: Database, game: Game, hand: Row) -> Section:
    rows = database.rows(f"FROM {game.name}_flop_hits WHERE hand_id = $id", id=hand["hand_id"])
    chances = {row["feature"]: row["probability"] for row in rows}
    figures = [
        [_SHORT_NAMES.get(f, words(f)), _chance(chances[f])] for f in FLOP_FEATURES if chances[f]
    ]
    return [["Flops", "Chance"], *figures]


def _multiway(database: Database, game: Game, hand: Row) -> Section:
    rows = database.rows(
        f"FROM {game.name}_multiway WHERE hand_id = $id ORDER BY opponents", id=hand["hand_id"]
    )
    figures = [
        [
            str(row["opponents"]),
            percent(row["equity"]),
            text.standard_error(row["std_error"]),
            f"{'~' if row['std_error'] else ''}{row['equity_rank']:,}",
        ]
        for row in rows
    ]
    return [["Opponents", "Equity", "Std error", "Rank"], *figures]


def _two_card_hands(database: Database, game: Game, hand: Row) -> Section:
    cards = [hand["combo"][i : i + 2] for i in range(0, 2 * game.hole_cards, 2)]
    rows = database.rows(
        """SELECT cards, hand, equity FROM unnest($pairs) AS pairs(cards)
           JOIN holdem_hands ON hand = holdem_hand(cards) ORDER BY equity DESC, cards DESC""",
        pairs=[a + b for a, b in combinations(cards, 2)],
    )
    figures = [[row["cards"], row["hand"], percent(row["equity"])] for row in rows]
    return [["Two cards", "Hand", "Hold'em equity"], *figures]
