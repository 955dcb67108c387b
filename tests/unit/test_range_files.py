"""Solvers' and spreadsheets' files, as people really save them."""

import csv
import io
import random

import openpyxl
import pytest

from pokertables import PokerTablesError, parse_range, read_range
from pokertables.ranges.exports.trimming import may_hold_range
from pokertables.sheets.files import text_of_file

SHEET = "QQ,JJ:0.5,AQs:0.25"
RANKS = "AKQJT98765432"


def padded(*rows):
    return [row + "," * (12 - row.count(",")) for row in [*rows, *[""] * (13 - len(rows))]]


# The game, the file's lines, and the range that they mean.
FILES = {
    "percent rows": ("holdem", ["QQ,100%", "JJ,50%", "AQs,25%"], SHEET),
    "fraction rows": ("holdem", ["QQ,1", "JJ,0.5", "AQs,0.25"], SHEET),
    "header": ("holdem", ["hand,weight", "QQ,1", "JJ,0.5", "AQs,0.25"], SHEET),
    "percent header": ("holdem", ["Freq %,Hand", "100,QQ", "50,JJ", "25,AQs"], SHEET),
    "hands alone": ("holdem", ["hand", "QQ", "22", "AQs"], "QQ,22,AQs"),
    "monker": (
        "holdem",
        ["QQ", "1.0;410.0", "JJ", "0.5;-3.5", "AQs", "0.25;0", "32o", "0.0;-9"],
        SHEET,
    ),
    "monker omaha": ("omaha", ["(JA)(JA)", "0.5;12.0", "JJAA", "1.0;9.0"], "AAJJds:0.5,AAJJr"),
    "monker rainbow": ("omaha", ["JJAA", "1.0;9.0", "2345", "0.5;1.0"], "AAJJr,5432r:0.5"),
    "monker csv": (
        "omaha",
        ["combo,weight,ev", "AsKsQhJh,1.0,33.5", "8c7c6d5d,0.4,-2.0", "Kd7c3h2d,0.0,-80.0"],
        "AsKsQhJh,8c7c6d5d:0.4",
    ),
    "monker rows": (
        "omaha",
        ["5s4s3s2s,0,0", "KsQsJhTh,1.0,210.5", "9c8c7d6d,0.4,-12.0"],
        "KsQsJhTh,9c8c7d6d:0.4",
    ),
    "grid of names": (
        "holdem",
        padded("AA,AK,AQ,AJ", "AK,KK,KQ", ",,QQ", ",,,JJ"),
        "JJ+,AJs+,KQs,AKo",
    ),
    "grid of names, headed": ("holdem", [",A,K,Q", "A,AA,,AQ", "K,KA,KK,"], "KK+,AQs,AKo"),
    "grid of weights": ("holdem", padded("1,1", "0.5"), "AA,AKs,AKo:0.5"),
    "grid of weights, headed": (
        "holdem",
        ["Hand," + ",".join(RANKS), *map("{},{}".format, RANKS, padded("1,1", "0.5"))],
        "AA,AKs,AKo:0.5",
    ),
    "grid of percentages": ("holdem", [",A,K,10", "A,100%,,25%", "10,50%,,"], "AA,ATs@25,ATo@50"),
    "actions": (
        "holdem",
        ["hand,action,frequency", "AA,raise,1", "A5s,raise,0.3", "A5s,fold,0.7", "72o,fold,1"],
        "AA,A5s:0.3",
    ),
    "actions alone": ("holdem", ["hand,play", "AA,Raise", "22,call", "72o,Fold"], "AA,22"),
    "a column for each action": (
        "holdem",
        ["hand,Raise (%),Call (%),Fold (%)", "AA,100,,", "A5s,10,20,70", "72o,0,0,100"],
        "AA,A5s:0.3",
    ),
    "one position": ("holdem", ["position,hand", "CO,AA", "CO,KQs"], "AA,KQs"),
    "one stack": ("holdem", ["stack,hand,notes", "10,AA,best", "10,KQs,"], "AA,KQs"),
    "terms in cells": ("holdem", ["QQ+,AKs@50", "22,AhQh"], "QQ+,AKs:0.5,22,AhQh"),
    "pio numbers": ("holdem", [" ".join(["0.25", *["0"] * 1324, "1"])], "2d2c:0.25,AsAh"),
    "pio configuration": ("holdem", ["#Type#NoLimit", f"#Range1#{SHEET}", "#Pot#20"], SHEET),
    "json object": ("holdem", ['{"QQ":1,', '"AJs":0.5}'], "QQ,AJs:0.5"),
    "json list": ("holdem", ['["QQ+", 22, "AJs:0.5"]'], "QQ+,22,AJs:0.5"),
    "json records": (
        "holdem",
        ['[{"hand":"QQ","weight":50},{"hand":22,"weight":100}]'],
        "QQ@50,22",
    ),
    "json actions": ("holdem", ['{"QQ":{"raise":0.1,"call":0.2,"fold":0.7}}'], "QQ:0.3"),
    "json by name": ("holdem", ['{"name": "BTN", "range": "QQ+,AKs"}'], "QQ+,AKs"),
    "python": ("holdem", ["{'QQ': 1, 'AJs': 0.5}"], "QQ,AJs:0.5"),
    "braces": ("holdem", ["{TT+, AQs+}"], "TT+,AQs+"),
    "braces under a title": (
        "holdem",
        ["PokerCruncher-Advanced-iPhone V.9.5.1", "{TT+, AQs+}", "38 combos (2.9%)"],
        "TT+,AQs+",
    ),
    "comments": ("holdem", ["# button", "AsKs: 1,AhKh: 0.5 # rarely", "#22"], "AsKs,AhKh:0.5"),
    "fenced": ("holdem", ["```csv", "QQ,1E+00", "JJ,5e-1", "AQs,0.25", "```"], SHEET),
    "a word above terms": ("holdem", ["Range (CO):", "QQ,JJ:0.5", "AQs:0.25"], SHEET),
    "json of patterns": ("omaha", ['{"AA**ds": 1, "(KQ)(JT)": 0.5}'], "AA**ds,(KQ)(JT):0.5"),
    "unsplit lines": ("holdem", ['"hand,weight"', '"QQ,1"', '"JJ,0.5"', '"AQs,0.25"'], SHEET),
}
SAVED = {
    "clean": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "capitals": lambda text: text.upper().encode(),
    "small letters": lambda text: text.lower().encode(),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}
SHEETS = [n for n, (_, lines, _) in FILES.items() if "," in lines[0] and lines[0][0] not in '[{"']
SEPARATED = {
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "spaces": lambda text: text.replace(",", ", "),
    "quotes": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"')[:-1],
    "empty cells": lambda text: text.replace("\n", ",,\n") + ",,,\n",
}


def read(tmp_path, content, game="holdem"):
    (tmp_path / "range.txt").write_bytes(content)
    return read_range(tmp_path / "range.txt", game, tables=tmp_path)


@pytest.mark.parametrize("name", FILES)
def test_a_file_however_it_is_saved(tmp_path, name):
    game, lines, meant = FILES[name]
    for way, save in SAVED.items():
        assert read(tmp_path, save("\n".join(lines) + "\n"), game) == parse_range(meant, game), way


@pytest.mark.parametrize("name", [*SHEETS, "hands alone", "braces under a title", "comments"])
def test_a_workbook(tmp_path, name):
    game, lines, meant = FILES[name]
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(lines) if name in SHEETS else zip(lines, strict=True):
        book.active.append([as_stored(cell) for cell in row])
    book.save(saved)
    assert read(tmp_path, saved.getvalue(), game) == parse_range(meant, game)
    book.create_sheet("Read me", 0).append(["Made in May, for the cutoff"])
    book.save(tmp_path / "notes.xlsx")
    chosen = text_of_file(tmp_path / "notes.xlsx", may_hold_range)
    assert parse_range(chosen, game) == parse_range(meant, game)


def as_stored(cell):
    try:
        return float(cell[:-1]) / 100 if cell.endswith("%") else float(cell)
    except ValueError:
        return cell or None


@pytest.mark.parametrize(("game", "size"), [("holdem", 13), ("short_deck", 9)])
def test_random_grids(game, size):
    rng, ranks = random.Random(size), RANKS[:size]
    for _ in range(20):
        weights = [[rng.choice(["", "", "1", "0.5", "0"]) for _ in ranks] for _ in ranks]
        names, terms = [[""] * size for _ in ranks], []
        for row, a in enumerate(ranks):
            for column, b in enumerate(ranks):
                if weight := weights[row][column]:
                    names[row][column] = f"{a}{b}:{weight}"
                    terms.append(f"{a}{b}{'s' * (row < column)}{'o' * (row > column)}:{weight}")
        for rows in names, weights:
            beside = [[rank, *row] for rank, row in zip(ranks, rows, strict=True)]
            for grid in rows, beside, [ranks, *rows], [["", *ranks], *beside]:
                text = "\n".join(map(rng.choice(",;\t").join, grid))
                assert parse_range(text, game) == parse_range(",".join(terms), game), text


@pytest.mark.parametrize(
    "text",
    [
        "AA\nAK\nAQ",
        "AA,AK,AQ\nKK,KQ",
        "AA,AK\nAQ",
        ",AA,AK\n,AQ,",
        "22,33,44\n55,66,77",
        "AK,,\nAQ,,",
    ],
)
def test_lines_of_terms_are_not_a_grid(text):
    assert parse_range(text) == parse_range(text.replace("\n", ","))


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("actions", "all that does not fold: 'raise'"),
        ("grid of names", "above the diagonal is suited"),
        ("monker rows", "its weight and its EV"),
        ("comments", "Skipped '# button #22'"),
        ("braces under a title", "Skipped 'PokerCruncher"),
    ],
)
def test_a_note_says_how_a_file_was_read(name, note):
    game, lines, _ = FILES[name]
    assert note in " ".join(parse_range("\n".join(lines), game).notes)


def test_fractions_under_a_heading_in_percent():
    held = parse_range("hand,Freq %\nQQ,1\nJJ,0.5\nAQs,0.25")
    assert held == parse_range(SHEET) and "fractions" in held.notes[0]


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_however_it_is_separated(name):
    game, lines, meant = FILES[name]
    for way, separate in SEPARATED.items():
        assert parse_range(separate("\n".join(lines) + "\n"), game) == parse_range(meant, game), way


@pytest.mark.parametrize("title", ["Cutoff opens", "sep=,", "My range,,\n\nExported 2026-01-05"])
@pytest.mark.parametrize("name", SHEETS)
def test_a_title_above_a_sheet(name, title):
    game, lines, meant = FILES[name]
    assert parse_range("\n".join([title, *lines]), game) == parse_range(meant, game)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#Range0#KK\n#Range1#TT\n", "2 ranges.*Choose one"),
        (b"0 1 " * 600, "1,200 numbers"),
        (b"hand,ev,equity\nAA,3,0.8\n", "which column"),
        (b"hand,weight\nAA,1\nKK,2\n", "Line 3"),
        (b"hand,weight\nAA,0,5\n", "more cells"),
        (b"AA\n1.0;3\nKK\n", "Line 3"),
        (b"Karten,Anzahl\nAA,6\nAKo,12\n", "counts.*header"),
        (b"Open: aa, kk\nQQ", "'Open:aa'"),
        (b"AKz\nQQ", "'AKz'"),
        (b"position,hand\nCO,AA\nBTN,KQs", "several ranges: the column 'position' has 'CO, BTN'"),
        (b'stack,range\n10,"22+,Ax"\n15,55+', "several ranges: the column 'stack'"),
        (b"Stack (bb),UTG,CO\n10,55+,22+\n15,77+,33+", "several ranges: the column 'Stack"),
        (b"Lage,hand,weight\nA,AA,1\nB,AA,0.5", "several ranges: the column 'Lage'"),
        (b"hand,UTG,CO\nAA,1,1", "several ranges"),
        (b"UTG: 77+\nCO: 22+", "several ranges"),
        (b"# UTG\n77+\n# CO\n22+", "several ranges"),
        (b'{"UTG": "77+", "CO": ["22+"]}', "several ranges: its keys are 'UTG, CO'"),
        (b"Player 1: 60% {TT+}\nPlayer 2: 40% {AK}", "several ranges"),
        (b"hand,action,freq\nAA,raise,1\nAA,call,1", "add up to 200%"),
        (b"hand,action\nAA,raise\nA5s,raise/fold", "whether the action 'raise/fold' folds"),
        (b"hand,fold\nAA,0\n72o,1", "which column"),
        (b"hand,play\nAA,yes\n72o,no", "what to make of 'play'"),
        (b"hand,weight\nAA,\nKK,", "the weight ''"),
        (b"hand\nAA\n#N/A", "'#N/A'"),
        (b'{"QQ":1,"AJs":NaN}', "'AJs' has the weight 'nan'"),
        (b'{"QQ":1,"AJz":1}', "'AJz' is not a hand"),
        (b"hand,action\nAA,raise\n72o,passen", "whether the action 'passen' folds"),
        (b"1,1\n,\n0.5,", "grid of weights, but"),
        (b",,,,,,,,,,,AK,AA\n,,,,,,,,,,,KK,AK", "out of place"),
        (b",,\n1,1\n0.5,", "grid of weights, but"),
        (b"AK,AA\nKK,AK\n,AQ", "out of place"),
        (b",A,K,oops\nA,AA,AK", "'K' is not"),
        (b"suited aces\n22+", "'suited'"),
        (b'{"QQ":1,}', "not valid JSON"),
        (b"AA,0,5\nKK,0,25", "Line 1"),
        (b"AA,0.5,0.5\nKK,0.25,0.75", "Line 1"),
        (b"AA,AK,AQ\nAK,KK,KQ\nAQ,KQ,JJ", "Line 3: 'JJ' is out of place"),
        (b"QQ,KQ,AQ\nKQ,KK,AK\nAQ,AK,AA", "out of place"),
        (b",K,A\nK,1,1\nA,0,1", "grid of weights, but"),
        (b",1,1\n,0.5,", "grid of weights, but"),
        (b",A,K\nA,1,1,1", "outside the grid"),
        ("Caf\xe9\nhand\nAA\n".encode("cp1252"), "not UTF-8"),
        (b"", "empty"),
    ],
)
def test_an_unclear_file_names_the_cause(tmp_path, content, cause):
    with pytest.raises(PokerTablesError, match=cause):
        read(tmp_path, content)


def test_a_missing_file(tmp_path):
    with pytest.raises(PokerTablesError, match="No such file"):
        read_range(tmp_path / "missing.txt")


@pytest.mark.parametrize(
    "text",
    [
        ",QQ,100%\n,JJ,50%\n,TT,50%",
        "QQ;;100%\nJJ;;50%\nTT;;50%",
        "QQ,\t100%\nJJ,\t50%\nTT,\t50%",
        "QQ\t100%\nJJ,TT\t50%",
        "sep=,\nQQ,100%\nJJ,50%\nTT,50%",
    ],
)
def test_rows_with_no_header_in_other_layouts(text):
    assert parse_range(text) == parse_range("QQ,JJ-TT:0.5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("100%,AA\n50%,KK", "Line 1"),
        ("AA,KK,60%\nQQ,JJ,50%", "Line 1"),
        ("AA,60%\nQQ,JJ,50%\nTT,25%", "Line 2"),
        ("AA,100%\nKK,75\nQQ,25", "Line 1"),
        ("Karten,Teil\nAA,100%\nKK,50%", "as hand,weight"),
        ("hand,combos\nAA,6\nAKo,12", "which column"),
    ],
)
def test_unclear_rows_are_never_read_as_percentages_of_hands(text, cause):
    with pytest.raises(PokerTablesError, match=cause):
        parse_range(text)
