"""Known spots, saved in many ways. Each row gets its right figures or is refused."""

import csv
import random

import openpyxl
import pytest

import oracle
from pokertables import PokerTablesError, equity
from pokertables.api.equities import price_file
from pokertables.reading.spot_files import read_spots

GAMES = {
    "holdem": (2, ["holdem", "NLHE", "Hold'em No Limit", "NT"]),
    "omaha_hilo": (4, ["plo8", "PLO H/L", "FO/8", "Omaha Hi-Lo Split"]),
    "short_deck": (2, ["6+", "Hold'em Short Deck", "NS", "6_holdem"]),
}
HEADINGS = {
    "board": ["Board", "Board cards", "Community Cards"],
    "board2": ["Board 2", "Second board"],
    "street": ["Street", "All-in street"],
    "game": ["Game type", "variant"],
    "dead": ["Dead cards"],
    "rake": ["Rake", "Rake (total)"],
}
CHIPS = ("put_in1", "put_in2", "put_in3", "rake")


def known_hand(rng, game):
    """A row by our own headings, and the first player's equity, ev and luck."""
    size, names = GAMES[game]
    deck = rng.sample(oracle.deck_of(game), 30)
    hands = [oracle.spelled(deck[size * seat :][:size]) for seat in range(rng.choice([2, 3]))]
    out, dead = rng.choice([3, 4]), oracle.spelled(deck[29:][: rng.randint(0, 1)])
    first, second = (
        deck[12:17],
        rng.choice([[], deck[17:22], deck[12:][:out] + deck[17:][: 5 - out]]),
    )
    stack, rake = rng.randint(1, 4000) * rng.choice([0.25, 1, 250]), rng.choice([0, 0.25])
    boards = [oracle.spelled(cards) for cards in (first[:out], second[:out], first, second)]
    chips = {"put_in": [stack] * len(hands), "rake": rake}
    found = equity(hands, boards[0], dead, game, board2=boards[1] or None, **chips)
    won = equity(hands, boards[2], dead, game, board2=boards[3] or None, **chips).ev[0]
    row = {f"player{n}": hand for n, hand in enumerate([*hands, ""][:3], 1)}
    row |= {f"put_in{n}": stack if n <= len(hands) else "" for n in (1, 2, 3)}
    row |= {"board": boards[2], "board2": boards[3], "dead": dead, "rake": rake}
    row |= {"street": ["Flop", "turn"][out - 3], "game": rng.choice(names)}
    return row, (found.equity[0], found.ev[0], won - found.ev[0])


def remarks(rng, row):
    return {
        "Hand #": str(rng.randrange(10**9)),
        "Date": f"2026-05-{rng.randint(10, 28)} 21:30",
        "Stakes": rng.choice(["$0.50/$1", "1/2"]),
        "Position": rng.choice(["BTN", "SB", "BB"]),
        "Winning hand": row["player1"],
        "Notes": rng.choice(["", "cooler", 'said "gg", left']),
    }


def save(rng, folder, rows, headings):
    """In some locale and order, under a title or not, as CSV or as a workbook."""
    names = rng.sample(list(headings), len(headings))
    point, group = rng.choice([".,", ",.", ", ", (".", ""), (",", "")])
    form, is_workbook = rng.choice(["{}", "${}", "{} €"]), rng.random() < 0.25
    is_typed = not is_workbook or rng.random() < 0.5

    def cell(name, value):
        if name not in CHIPS or value == "" or not is_typed:
            return value
        digits = f"{value:,.2f}".removesuffix(".00")
        return form.format(digits.translate(str.maketrans({".": point, ",": group})))

    title = rng.choice([[], [["My all-ins"], []]])
    lines = [*title, [headings[n] for n in names], *([cell(n, r[n]) for n in names] for r in rows)]
    if not is_workbook:
        with (folder / "spots.csv").open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, delimiter=rng.choice(",;\t")).writerows(lines)
        return folder / "spots.csv"
    book, margin = openpyxl.Workbook(), [None] * rng.randint(0, 2)
    for line in lines:
        book.active.append(margin + line)
    book.active.row_dimensions[len(lines)].hidden = True
    for x in range(1, len(names) + len(margin) + 1):
        above, below = (book.active.cell(len(lines) - up, x) for up in (1, 0))
        if above.value and above.value == below.value:
            book.active.merge_cells(f"{above.coordinate}:{below.coordinate}")
    book.save(folder / "spots.xlsx")
    return folder / "spots.xlsx"


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_spot_has_its_right_figures_or_is_refused(tmp_path, is_renamed):
    rng, right, asked = random.Random(is_renamed), 0, 0
    hands = {game: [known_hand(rng, game) for _ in range(12)] for game in GAMES}
    for _ in range(150):
        rows, figures = zip(*rng.sample(hands[rng.choice([*GAMES])], 3), strict=True)
        extra = rng.sample([*remarks(rng, rows[0])], rng.randint(0, 6))
        headings = {
            name: rng.choice([name, *HEADINGS.get(name, [])]) for name in [*rows[0], *extra]
        }
        if is_renamed:
            # Nothing tells a rake from other amounts, but the word.
            renamed = rng.choice([*rows[0]])
            headings[renamed] = "Rake paid" if renamed == "rake" else rng.choice(["Spalte", "x"])
        path = save(rng, tmp_path, [row | remarks(rng, row) for row in rows], headings)
        asked += len(rows)
        try:
            priced = price_file(read_spots(path), threads=1).frame
        except PokerTablesError as error:
            assert is_renamed and "--column" in str(error)
            continue
        for found, meant in zip(priced.iter_rows(named=True), figures, strict=True):
            if found["error"] is None:
                assert (found["equity1"], found["ev1"], found["luck1"]) == pytest.approx(meant)
                right += 1
    assert right > (0 if is_renamed else 0.95 * asked)
