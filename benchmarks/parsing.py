"""The range parser, once warm."""

import duckdb

import pokertables
from measure import median_seconds, release_1, report

# Release 1's parser, in the order in which its files call each other.
_MACROS = ("arguments", "cards", "hand_names", "range_terms", "range_patterns", "range_combos")


def typed_ranges() -> None:
    """parse_range on a typed Hold'em range, and on 500 Omaha percentages"""
    typed = "22+,A2s+,K9s+,QTs+,JTs-54s,ATo+,KJo+:0.5,AhKh"
    slices = ",".join(f"{n / 10:g}%-{n / 10 + 20:g}%:0.{n + 1}" for n in range(500))
    for game, text, target in ("holdem", typed, "1 ms"), ("omaha", slices, "1,000 ms"):
        pokertables.parse_range(text, game)
        [seconds] = median_seconds(lambda text=text, game=game: pokertables.parse_range(text, game))
        report(game, f"{1000 * seconds:,.2f} ms", target)


def pasted_combos() -> None:
    """All 270,725 Omaha combos pasted, beside release 1's macro"""
    text = ",".join(pokertables.load("omaha_combos")["combo"].shuffle(0))
    with release_1() as checkout:
        if not checkout:
            report("times", "not measured: git cannot find release 1")
            return
        before = duckdb.connect()
        for table in ("omaha_combos", "omaha_hands"):
            before.from_arrow(pokertables.load(table)).create(table)
        for name in (*_MACROS, "omaha_range"):
            before.execute((checkout / f"queries/macros/{name}.sql").read_text("utf-8"))
    then, now = median_seconds(
        lambda: before.execute("SELECT count(*) FROM omaha_range(?)", [text]).fetchall(),
        lambda: pokertables.parse_range(text, "omaha"),
    )
    report("release 1, parse_range", f"{then:.2f} s, {now:.2f} s")
    report("share of release 1's time", f"{now / then:.2f}", "0.33")


BENCHMARKS = (typed_ranges, pasted_combos)
