"""What the explorer should show for a reader's choices, worked plainly from the tables."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import permutations

import polars as pl

import oracle

_COLUMNS = {
    "equity": ("multiway", "equity", "opponents"),
    "against": ("matchups", "equity", "opponent"),
    "range": ("vs_ranges", "equity", "opponent"),
    "hit": ("flop_hits", "probability", "feature"),
    "beaten": ("showdowns", "beaten_by_probability", "category"),
}


def positions(seats):
    late = ["lj", "hj", "co", "btn", "sb", "bb"][-seats:]
    return ["utg", "utg1", "utg2"][: seats - len(late)] + late


def cards(text):
    return frozenset(re.findall("..", text))


@cache
def hands_of(folder, game):
    rows = pl.read_parquet(folder / f"{game}_hands.parquet")
    columns = rows.select("hand", "hand_id", "ranks", "suit_shape", "combos")
    return {row["hand"]: row for row in columns.to_dicts()}


@cache
def holdem_combos(folder):
    rows = pl.read_parquet(folder / "holdem_combos.parquet", columns=["combo", "hand"]).rows()
    return {cards(combo): hand for combo, hand in rows}


@cache
def column(folder, game, figure):
    kind, name = figure.split(":")
    if kind == "hilo":
        rows = pl.scan_parquet(folder / "omaha_hilo_hands.parquet")
        return dict(rows.select("hand", "win" if name == "scoop" else name).collect().rows())
    table, values, key = _COLUMNS[kind]
    rows = pl.scan_parquet(folder / f"{game}_{table}.parquet")
    rows = rows.filter(pl.col(key).cast(str) == name).select("hand", values)
    return dict(rows.drop_nulls().collect().rows())


@cache
def combos_on(folder, flop):
    """Each combo's equity, by renaming the suits until the flop is one in the table."""
    flops = pl.read_parquet(folder / "flops.parquet", columns=["card_mask", "flop_id"])
    ids = dict(flops.rows())
    for suits in map("".join, permutations("cdhs")):
        mask = oracle.mask(oracle.cards("".join(flop).translate(str.maketrans("cdhs", suits))))
        if mask in ids:
            break
    rows = pl.scan_parquet(folder / "holdem_flop_equity.parquet").filter(flop_id=ids[mask])
    back = str.maketrans(suits, "cdhs")
    return {
        cards(combo.translate(back)): Fraction(2 * wins + ties, 2 * (wins + ties + losses))
        for combo, wins, ties, losses in rows.select("combo", "wins", "ties", "losses")
        .collect()
        .rows()
    }


@dataclass(eq=False)
class Ranking:
    """`values` has the hands with a figure, best first. `live` lists Hold'em's combos."""

    values: dict
    combos: dict
    live: dict
    ranks: dict
    combos_down_to: dict


@cache
def ranking(folder, game, figure, flop=frozenset(), dead=frozenset()):
    hands, live = hands_of(folder, game), defaultdict(list)
    values = column(folder, game, figure)
    combos = {hand: row["combos"] for hand, row in hands.items()}
    if game == "holdem":
        for combo, hand in holdem_combos(folder).items():
            if not combo & (flop | dead):
                live[hand].append(combo)
        combos = {hand: len(live[hand]) for hand in hands}
        values = {hand: value for hand, value in values.items() if live[hand]}
        if len(flop) == 3:
            equities = combos_on(folder, flop)
            values = {h: float(sum(map(equities.get, live[h])) / combos[h]) for h in values}
        elif figure.startswith("against:"):
            theirs = live[figure.removeprefix("against:")]
            can_meet = {h for h in values if any(not a & b for a in live[h] for b in theirs)}
            values = {hand: values[hand] for hand in can_meet}
    sign = 1 if figure.startswith("beaten:") and len(flop) < 3 else -1
    values = dict(sorted(values.items(), key=lambda v: (sign * v[1], hands[v[0]]["hand_id"])))
    first, down_to, so_far = {}, Counter(), 0
    for place, (hand, value) in enumerate(values.items(), 1):
        first.setdefault(value, place)
        down_to[value] = so_far = so_far + combos[hand]
    ranks = {hand: first[value] for hand, value in values.items()}
    return Ranking(values, combos, live, ranks, {h: down_to[v] for h, v in values.items()})


@cache
def passing(folder, game, ranked, top=100, without="", shape="any"):
    """Best first. Those ranked first are in any top share."""
    hands, every = hands_of(folder, game), max(ranked.combos_down_to.values(), default=0)
    return [
        hand
        for hand, down_to in ranked.combos_down_to.items()
        if (100 * down_to <= top * every or ranked.ranks[hand] == 1)
        and shape in ("any", hands[hand]["suit_shape"])
        and set(without).isdisjoint(hands[hand]["ranks"])
    ]
