"""The one reader of headers, cells, workbooks and amounts."""

import io

import openpyxl
import pytest

from pokertables import PokerTablesError
from pokertables.sheets.files import text_of_file, text_of_stream
from pokertables.sheets.sheet import find_sheet, heading_key, read_sheet


def has_player(cells):
    return "player1" in map(heading_key, cells)


def workbook(path, **worksheets):
    book = openpyxl.Workbook()
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_sheet_under_a_title(separator, end):
    text = 'sep=,\nMy "all-ins",,\n\nid, Player #1 ,"two\nlines",,\n007, "AA KK" ,x\n,,\n8\n9,b,c,d'
    sheet = find_sheet(text.replace(",", separator).replace("\n", end), has_player)
    assert sheet.names == ["id", "Player #1", "two\nlines"]
    assert sheet.columns == [["007", "8", "9"], ["AA KK", "", "b"], ["x", "", "c"]]
    assert sheet.lines == [6, 8, 9] and sheet.too_long == {2: separator.join("9bcd")}
    assert (sheet.title, sheet.separator) == ('My "all-ins"', separator)


def test_no_header_a_long_cell_and_an_open_quotation_mark():
    assert find_sheet("AA,KK\n", has_player) is None and find_sheet("", has_player) is None
    combos = "AsAhKsKh," * 50_000
    assert find_sheet(f'player1\n"{combos}"', has_player).columns == [[combos]]
    with pytest.raises(PokerTablesError, match=r"Line 3.*quotation marks"):
        find_sheet('player1,b\nAA,KK\n"AA,KK\nQQ,JJ\n', has_player)


def test_a_quoted_cell_is_not_changed():
    sheet = find_sheet('player1,note\nAA,"say ""hi"" , ok"\nKK,say "hi" \n', has_player)
    assert sheet.columns[1] == ['say "hi" , ok', 'say "hi"']


def test_headings_are_their_letters_and_digits():
    names = ["Dead money ($)", "Player #3", "PLAYER (3)", "put_in1 [bb]", "\ufeffStraße"]
    assert [*map(heading_key, names)] == ["deadmoney", "player3", "player3", "putin1", "strasse"]


def test_a_workbook_is_read_as_text(tmp_path):
    rows = [[], [None, "May"], [None, "player1", "x"], [None, 22, 1.125], [None, "A,B", "#N/A"]]
    path = workbook(tmp_path / "a.xlsx", notes=[["Read me"]], hidden=rows, May=rows)
    sheet = read_sheet(path, has_player)
    assert sheet.columns == [["22", "A,B"], ["1.125", "#N/A in cell C5"]]
    assert (sheet.lines, sheet.title) == ([4, 5], "May")
    assert text_of_file(f"{path}#NOTES") == "Read me\n"
    for name in path, f"{path}#June":
        with pytest.raises(PokerTablesError, match=r"worksheets .*notes.*May.*book\.xlsx#"):
            text_of_file(name)
    with pytest.raises(PokerTablesError, match="cannot be read as a workbook"):
        text_of_stream(io.BytesIO(path.read_bytes()[:500]), "It")
