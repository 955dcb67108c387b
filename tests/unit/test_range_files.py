"""Solvers' and spreadsheets' files, as people really save them."""

import pytest

from pokertables import PokerTablesError, parse_range, read_range

SHEET = "QQ,JJ:0.5,AQs:0.25"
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
    "pio numbers": ("holdem", [" ".join(["0.25", *["0"] * 1324, "1"])], "2d2c:0.25,AsAh"),
    "pio configuration": ("holdem", ["#Type#NoLimit", f"#Range1#{SHEET}", "#Pot#20"], SHEET),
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
SHEETS = [name for name, (_, lines, _) in FILES.items() if "," in lines[0]]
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


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_file_however_it_is_saved(tmp_path, name, saved):
    game, lines, meant = FILES[name]
    assert read(tmp_path, SAVED[saved]("\n".join(lines) + "\n"), game) == parse_range(meant, game)


@pytest.mark.parametrize("separated", SEPARATED)
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_however_it_is_separated(name, separated):
    game, lines, meant = FILES[name]
    text = SEPARATED[separated]("\n".join(lines) + "\n")
    assert parse_range(text, game) == parse_range(meant, game)


@pytest.mark.parametrize("title", ["Cutoff opens", "sep=,", "My range,,\n\nExported 2026-01-05"])
@pytest.mark.parametrize("name", ["header", "hands alone", "monker csv"])
def test_a_title_above_the_header(name, title):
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
        (b"Cutoff opens\nAA,50%\nKK,25%\n", "'Cutoff'"),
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
        ("Cutoff\nAA,100%\nKK,50%", "need the header"),
        ("hand,combos\nAA,6\nAKo,12", "which column"),
    ],
)
def test_unclear_rows_are_never_read_as_percentages_of_hands(text, cause):
    with pytest.raises(PokerTablesError, match=cause):
        parse_range(text)
