"""The range parser, once warm."""

import pokertables
from measure import median_seconds, process, report


def typed_ranges() -> None:
    """parse_range on a typed Hold'em range, and on 500 Omaha percentages"""
    typed = "22+,A2s+,K9s+,QTs+,JTs-54s,ATo+,KJo+:0.5,AhKh"
    slices = ",".join(f"{n / 10:g}%-{n / 10 + 20:g}%:0.{n + 1}" for n in range(500))
    for game, text, target in ("holdem", typed, "1 ms"), ("omaha", slices, "1,000 ms"):
        pokertables.parse_range(text, game)
        [seconds] = median_seconds(lambda text=text, game=game: pokertables.parse_range(text, game))
        report(game, f"{1000 * seconds:,.2f} ms", target)


def pasted_combos() -> None:
    """All 270,725 Omaha combos pasted"""
    text = ",".join(pokertables.load("omaha_combos")["combo"].shuffle(0))
    [seconds] = median_seconds(lambda: pokertables.parse_range(text, "omaha"))
    report("parse_range", f"{seconds:.2f} s")


def six_card_ranges() -> None:
    """Six-card ranges, each in a new process. A percentage needs omaha6_hands"""
    for text in "AA", "*", "*!AA", "AA****ds", "10%":
        script = f"import pokertables; pokertables.parse_range({text!r}, 'omaha6')"
        report(text, process("-c", script), "3 s, 1,000 MB")


BENCHMARKS = (typed_ranges, pasted_combos, six_card_ranges)
