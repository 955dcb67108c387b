"""Files of spots, beside the last release."""

import random
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from measure import LAST_RELEASE, median_seconds, on_last_release, process, report
from pokertables.rules.cards import CARDS

_ROWS = 20_000


def files_of_spots() -> None:
    """A tracker's 20,000 all-ins: reading the file, then pricing a row, on one thread"""
    with TemporaryDirectory() as name:
        folder, export = Path(name), _export()
        export.write_csv(folder / "export.csv")
        export.write_excel(folder / "export.xlsx")
        export.select("Player 1", "Player 2", pl.col("Board").str.head(8)).write_csv(
            folder / "flops.csv"
        )
        ours = _seconds(folder)
        with on_last_release():
            theirs = _seconds(folder)
    targets = {"read the CSV file": 1.1, "read the workbook": 2}
    targets |= {"price two hands on a flop": 0.85, "price with ev and luck": 0.85}
    for (what, target), new, old in zip(targets.items(), ours, theirs, strict=True):
        figure = f"{1e6 * new / _ROWS:.1f} µs a row, {new / old:.2f} of {LAST_RELEASE}'s"
        report(what, figure, f"at most {target}")


def _export() -> pl.DataFrame:
    rng, rows = random.Random(0), []
    for number in range(_ROWS):
        cards = rng.sample(CARDS, 9)
        hands = " ".join(cards[:2]), " ".join(cards[2:4])
        rows.append(
            {
                "Hand #": 250_000_000 + number,
                "Date": datetime(2026, 1, 1) + timedelta(minutes=17 * number),
                "Stakes": rng.choice(["$0.50/$1", "NL200"]),
                "Position": rng.choice(["BTN", "SB", "BB", "CO"]),
                **{f"Player {n}": hand for n, hand in enumerate(hands, 1)},
                "Board": " ".join(cards[4:]),
                "Street": rng.choice(["Flop", "Turn"]),
                **{f"Put in {n}": rng.randint(100, 20_000) / 100 for n in (1, 2)},
                "Winning hand": rng.choice(hands),
                "Notes": rng.choice(["", "cooler", "tilt, again"]),
            }
        )
    return pl.DataFrame(rows)


def _seconds(folder: Path) -> list[float]:
    process(__file__, folder)
    return [*map(float, (folder / "seconds").read_text().split())]


def _time_in_this_process(folder: Path) -> None:
    from pokertables import equities
    from pokertables.reading.spot_files import read_spots

    flops, export = (read_spots(folder / name).frame for name in ("flops.csv", "export.csv"))
    works = [
        lambda: read_spots(folder / "export.csv"),
        lambda: read_spots(folder / "export.xlsx"),
        lambda: equities(flops, threads=1),
        lambda: equities(export, threads=1),
    ]
    seconds = median_seconds(*works, clock=time.process_time)
    (folder / "seconds").write_text(" ".join(map(str, seconds)))


BENCHMARKS = (files_of_spots,)

if __name__ == "__main__":
    _time_in_this_process(Path(sys.argv[1]))
