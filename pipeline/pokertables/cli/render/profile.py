"""One hand, or a group of hands, on one screen."""

from pokertables.api.hands import RangeProfile
from pokertables.built.profiles import HandProfile
from pokertables.catalog.costs import not_built
from pokertables.cli.render import text
from pokertables.cli.render.text import percent
from pokertables.phrases import counted, words

# A header row, then the figures.
Section = list[list[str]]

_SHORT_NAMES = {
    "thirteen_plus_outs": "13+ straight outs",
    "backdoor_flush_draw": "backdoor flush",
    "two_pair_or_better": "two pair or more",
}


def hand_lines(hand: HandProfile, markdown: bool) -> list[str]:
    categories, hits, multiway, pairs = (
        text.text_table(header, rows, [at > 0 for at in range(len(header))], markdown)
        if rows
        else []
        for header, *rows in (_categories(hand), _hits(hand), _multiway(hand), _two_cards(hand))
    )
    blocks = [_listed(_summary(hand), markdown)]
    if markdown:
        blocks += [categories, hits, multiway, pairs]
    else:
        blocks += [text.side_by_side(categories, hits), text.side_by_side(multiway, pairs)]
    if hand.unbuilt:
        blocks.append(text.wrapped(f"There is more to show, but {not_built(*hand.unbuilt)}"))
    return [line for block in blocks if block for line in ["", *block]][1:]


def group_lines(label: str, group: RangeProfile, markdown: bool) -> list[str]:
    game, (low, median, high) = group.game, map(percent, group.quartiles)
    weight = "" if group.weight == group.combos else f", of weight {text.number(group.weight)}"
    lines = [
        f"{text.printable(label)}  {counted(len(group.hands), f'{game.title} hand')}",
        f"Dealt   {counted(group.combos, 'combo')} of {game.combos:,}{weight}: "
        f"{percent(group.probability)}, {text.one_in(group.probability)}",
        f"Equity  {percent(group.equity)} on average against one random hand, exact",
        f"Spread  median {median}, middle half {low} to {high}, deviation {percent(group.std_dev)}",
        f"Best    {group.best.hand}, {percent(group.best.equity)}",
        f"Worst   {group.worst.hand}, {percent(group.worst.equity)}",
    ]
    return _listed(lines, markdown)


def _listed(lines: list[str], markdown: bool) -> list[str]:
    return [f"- {text.markdown_text(line)}" for line in lines] if markdown else lines


def _summary(hand: HandProfile) -> list[str]:
    game, shape = hand.game, [hand.suit_shape, hand.pairing]
    if game.hole_cards == 2:
        shape = ["pocket_pair" if hand.pairing == "one_pair" else hand.suit_shape]
    win, tie = ("scoops", "splits") if game.hi_lo else ("wins", "ties")
    lines = [
        f"{hand.hand}  {hand.combo}  {game.title}, {', '.join(map(words, shape))}",
        f"Dealt   {counted(hand.combos, 'combo')} of {game.combos:,}: "
        f"{percent(hand.probability)}, {text.one_in(hand.probability)}",
        f"Equity  {percent(hand.equity)} against one random hand, exact "
        f"({win} {percent(hand.win)}, {tie} {percent(hand.tie)})",
        f"Rank    {hand.equity_rank:,} of {game.hands:,}, in the top {percent(hand.top_share)}",
    ]
    if hand.low:
        made, won, shared, quartered = map(percent, hand.low)
        lines.append(f"Low     made {made}, won {won}, shared {shared}; quartered {quartered}")
    if against := [
        f"{percent(row.equity)} against {row.opponent} (rank {row.equity_rank:,})"
        for row in hand.against
        if row.equity is not None
    ]:
        lines.append(f"All in  {', '.join(against)}")
    return lines


def _chance(share: float) -> str:
    """Narrow, so that two tables fit side by side."""
    if share == 0:
        return "-"
    return "<0.01%" if share < 0.00005 else f"{100 * share:.2f}%"


def _categories(hand: HandProfile) -> Section:
    figures = [
        [words(category), *(_chance(share) for share in shares if share is not None)]
        for category, *shares in hand.categories
    ]
    header = ["Category", "Flop", "Turn", "River", "Beaten by"]
    return [header[: max(map(len, figures), default=0)], *figures]


def _hits(hand: HandProfile) -> Section:
    figures = [
        [_SHORT_NAMES.get(feature, words(feature)), _chance(share)]
        for feature, share in hand.flop_hits
        if share
    ]
    return [["Flops", "Chance"], *figures]


def _multiway(hand: HandProfile) -> Section:
    figures = [
        [
            str(row.opponents),
            percent(row.equity),
            text.standard_error(row.std_error),
            f"{'~' if row.std_error else ''}{row.equity_rank:,}",
        ]
        for row in hand.multiway
    ]
    return [["Opponents", "Equity", "Std error", "Rank"], *figures]


def _two_cards(hand: HandProfile) -> Section:
    figures = [[row.cards, row.hand, percent(row.equity)] for row in hand.two_card_hands]
    return [["Two cards", "Hand", "Hold'em equity"], *figures]
