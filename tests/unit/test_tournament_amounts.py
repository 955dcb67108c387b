"""Stacks and payouts as people type and paste them: the right figure, or a refusal."""

import json
import random
import shlex
from itertools import groupby

import pytest
import xlsxwriter

from pokertables import PokerTablesError, icm
from pokertables.reading.payouts import read_payouts
from released.asking import csv_rows, printed

LOBBY = (566, 470, 429, 429)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def column(command, name="prize"):
    return [float(row[name]) for row in csv_rows(f"icm {command}")]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("1.200.000 800.000 500.000 --payouts 50,30,20", [37.86, 33.35, 28.79]),
        ("1.2M 800k 0.5m --payouts 50%,30%,20%", [37.86, 33.35, 28.79]),
        ("'12 500' '8 200' '4 300' --payouts 50,30,20", [38.48, 33.80, 27.72]),
        ("'12\u00a0500' '8\u00a0200' '4\u00a0300' --payouts 50,30,20", [38.48, 33.80, 27.72]),
        ("'120 000' --payouts 50", [50]),
        ("12,500 8,200 --payouts 500,300,200", [420.77, 379.23]),
        ("5,000 3,000 2,000 --payouts 70 30", [45.18, 32.25, 22.57]),
        ("--payouts=70,30 50 30 20", [45.18, 32.25, 22.57]),
        ("50bb,30bb,20bb --payouts 70/30", [45.18, 32.25, 22.57]),
        ("30 20 10 --payouts 2 0 -1", [0.85, 0.40, -0.25]),
        ("1 1 --payouts '1st $5' '2nd $3'", [4, 4]),
    ],
)
def test_typed_lists(command, expected):
    assert column(command) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("12,500,8,200 --payouts 5", "group thousands"),
        ("1.500 900 600 --payouts 5", "thousands or a fraction"),
        ("1,5000 2,3000 3,2000 --payouts 5", "commas in '1,5000'"),
        ("'1 5000' '2 3000' --payouts 5", "a seat"),
        ("5 -3 --payouts 1", "not '-3'"),
        ("5 3 --payouts 1,000,500", "group thousands"),
        ("5 3 --payouts 70,30 20", "'70,30' could"),
        ("Ann=5 Ann=3 --payouts 1", "'Ann' is not one player's name"),
        ("Ann=5 3 --payouts 1", "'3' is not a name and one amount"),
        ("Ann,1,500 Ben,2,300 --payouts 1", "not a name and one amount"),
        ("Ann=5 Ben=3 Total=8 --payouts 1", "'Total' is not one player's name"),
        ("5 @stacks.txt --payouts 1", "not both"),
        ("5 3 --payouts @prizes.txt", "Cannot read 'prizes.txt'"),
    ],
)
def test_lists_in_doubt_are_refused(command, cause):
    with pytest.raises(PokerTablesError, match=cause):
        printed(f"icm {command}")


@pytest.mark.parametrize(
    "text",
    [
        "Ann,5000\nBen,3000\nCy,2000",
        'Ann,"5,000"\nBen,"3,000"\nCy,"2,000"',
        "Ann\t5 000\nBen\t3 000\nCy\t2 000\n\n",
        "Ann: 5k\nBen: 3k\nCy: 2k",
        "Ann 5,000\nBen 3,000\nCy 2,000",
        "Final table\nSeat;Chips;Player\n4;5000;Ann\n1;3000;Ben\n9;2000;Cy",
    ],
)
def test_stacks_with_names(tmp_path, text):
    (tmp_path / "stacks.csv").write_text(text)
    typed = [] if "Seat" in text else [shlex.join(text.strip().split("\n"))]
    for stacks in "@stacks.csv", "stacks.csv", "Ann 5000 Ben 3000 Cy 2000", *typed:
        found = csv_rows(f"icm {stacks} --payouts 50,30,20")
        shown = {row["player"]: round(float(row["prize"]), 2) for row in found}
        assert shown == {"Ann": 38.39, "Ben": 32.75, "Cy": 28.86}


@pytest.mark.parametrize(
    "text",
    [
        "Seat,Chips\n1,5000\n2,3000\nTotal,8000",
        "Spieler,Chips\nAnn,5000\nBo,3000\nSumme,8000",
        "Name,Chips,Status\nAnn,5000,in\nBo,3000,out",
        "Ann 5000\nBo 3000\nTotal chips 8000",
        "Level 12\nAnn 5000\nBo 3000",
        "Blinds: 200\nAnn: 5000\nBo: 3000",
    ],
)
def test_a_line_that_is_no_players_is_not_seated(tmp_path, text):
    (tmp_path / "stacks.txt").write_text(text)
    with pytest.raises(PokerTablesError, match="player's"):
        printed("icm @stacks.txt --payouts 50,30,20")
    assert column("TotalDonk=5 Antero=3 --payouts 8") == pytest.approx([5, 3])


@pytest.mark.parametrize(
    "text",
    [
        "1st $566\n2nd $470\n3-4 $429",
        "1st $566 / 2nd $470 / 3-4 $429",
        "1st: $566, 2nd: $470, 3rd-4th: $429 each",
        "Place\tPrize\r\n1\t566,00 €\r\n2\t470,00 €\r\n3 – 4\t429,00 €\r\n",
        "1st place - $566\n2nd place - $470\n3rd to 4th place - $429",
        "1. Ann $566\n2. Ben $470\n3. Cy $429\n4. Di $429",
        "place,prize\n4,429\n3,429\n2,470\n1,566",
        "1,566\n2,470\n3,429\n4,429",
        "1 - 566\n2 - 470\n3 - 429\n4 - 429",
        "Prizes\n566\n470\n429\n429",
        'Saved 2026-09-27\n"Prize","Who","Rank"\n566,Ann,1\n470,Ben,2\n429,,3-4',
        "[566, 470, 429, 429]",
        '{"folders":[{"structures":[{"prizes":{"4":429,"1":566,"2":470,"3":429}}]}]}',
    ],
)
def test_payouts_as_they_are_pasted(text):
    assert read_payouts(text).prizes == LOBBY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1st $566\n2nd $470\n4th $429", "no prize for place 3"),
        ("1st $566\n2-3 $470\n3-4 $429", "place 3 twice"),
        ("1st $566 + $100 bounty\n2nd $470", "not a place and one prize"),
        ("1st 50% $500\n2nd 30% $300", "not a place and one prize"),
        ("Pool $1,036\n1st $566\n2nd $470", "'Pool .1,036' is not a place"),
        ("1st $566\n2nd $470\nand a ticket", "'and a ticket' is not a place"),
        ("1,566,100\n2,470,100\n3-4,429,100", "not a place and one prize"),
        ("Place,Prize ($000)\n1,566\n2,470", "in full"),
        ("Place,Prize\n1,566\n2,470\nTotal,1036", "'Total 1036' is not a place"),
        ("1st $566\n2nd €470", "one unit"),
        ("3,200\n2,300\n1,500", "could be one prize, or a place"),
        ("1st $5\n2-999999 $1", "from 1 to 100,000"),
        ('{"structures":[{"prizes":{"1":5}},{"prizes":{"1":6}}]}', "2 structures"),
        ('{"structures":[{"prizes":{"1":5,"1":6}}]}', "'1' twice"),
        ('{"structures":[{"prizes":{"2":5}}]}', "from the first"),
        ('{"structures":[{"prizes":{"1":5', "not whole JSON"),
        ("", "a prize above 0"),
    ],
)
def test_payouts_in_doubt_are_refused(text, cause):
    with pytest.raises(PokerTablesError, match=cause):
        read_payouts(text)


def test_payouts_from_each_kind_of_file(tmp_path):
    prizes = {"1": 566, "2": 470, "3": 429, "5": 300}
    (tmp_path / "p.json").write_text(json.dumps({"structures": [{"chips": 9, "prizes": prizes}]}))
    with xlsxwriter.Workbook(tmp_path / "p.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("Place", "Prize"), (1, 566.125), ("2-3", 470)]):
            sheet.write_row(row, 1, cells)
    for given in tmp_path / "p.json", "p.json", "@p.json":
        assert read_payouts(given).prizes == (*LOBBY, 300)
    assert read_payouts("p.xlsx").prizes == (566.125, 470, 470)
    assert sum(column("--payouts @p.json 5 4 3 2 1")) == pytest.approx(2194)


def written(rng):
    """One way of writing amounts."""
    group, point = rng.choice(
        [("", "."), (",", "."), (".", ","), (" ", ","), ("\u00a0", "."), ("", ",")]
    )
    form, decimals = rng.choice(["{}", "{}", "${}", "{} €", "€{}"]), rng.choice([0, 0, 2])
    marks = str.maketrans({",": group, ".": point})
    return lambda amount: form.format(f"{amount:,.{decimals}f}".translate(marks))


def amounts(rng):
    scale = rng.choice([1, 10, 100, 1000, 50_000])
    return [scale * rng.randint(1, 99) for _ in range(rng.randint(2, 6))]


def test_stacks_however_written_are_read_right_or_refused(tmp_path):
    rng, read = random.Random(0), 0
    for _ in range(300):
        stacks, mark = amounts(rng), rng.choice([",", ";", "\t", " ", "=", ": "])
        labels = rng.choice(
            [None, None, "Ann Ben Cy Di Ed Flo", "p1 p2 p3 p4 p5 p6", "1 2 3 4 5 6"]
        )
        lines = list(map(written(rng), stacks))
        if labels:
            lines = [
                f"{label}{mark}{each}" for label, each in zip(labels.split(), lines, strict=False)
            ]
        (tmp_path / "stacks.txt").write_text("\n".join(lines))
        # Typed, 1,500 2,300 are thousands.
        given = "@stacks.txt" if "1 2" in str(labels) or rng.random() < 0.5 else shlex.join(lines)
        try:
            assert column(f"{given} --payouts 9", "stack") == stacks, lines
            read += 1
        except PokerTablesError:
            pass
    assert read > 170


def test_payouts_however_written_are_read_right_or_refused():
    rng, read = random.Random(0), 0
    for _ in range(2000):
        prizes = sorted(
            (each for each in amounts(rng) for _ in range(rng.choice([1, 1, 3]))), reverse=True
        )
        form, write = rng.choice([None, "{}", "{}.", "#{}", "{}th"]), written(rng)
        lines, mark = list(map(write, prizes)), rng.choice([",", ";", "\t", " ", " - ", ": "])
        if form:
            runs = [[*run] for _, run in groupby(enumerate(lines, 1), lambda each: each[1])]
            runs = rng.choice([runs, [[each] for run in runs for each in run]])
            places = [dict.fromkeys(form.format(run[end][0]) for end in (0, -1)) for run in runs]
            lines = ["-".join(p) + mark + run[0][1] for p, run in zip(places, runs, strict=True)]
            lines = [f"Place{mark}Prize"] * rng.randrange(2) + lines[:: rng.choice([1, 1, -1])]
        try:
            assert read_payouts("\n".join(lines)).prizes == tuple(prizes), lines
            read += 1
        except PokerTablesError:
            pass
    assert read > 1500


def test_the_printed_table_keeps_the_cents():
    assert icm([1, 1], "58,000.70\n134")[0].prize == pytest.approx(29067.35)
    assert printed("icm 1 1 --payouts 58,000.70 134").count(" 29,067.35") == 4
    assert " 278.12 " in printed("icm 1 --payouts 278.12")
