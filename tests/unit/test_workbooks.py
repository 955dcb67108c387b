"""A workbook means what its owner sees, and whatever we write, we read."""

import csv
import datetime as dt
import io
import random
import re
import zipfile

import openpyxl
import polars as pl
import pytest
import xlsxwriter
from openpyxl.chart import BarChart

from pokertables import PokerTablesError, equity, parse_range, read_range
from pokertables.api.equities import price_file
from pokertables.cli.render.output import Destination
from pokertables.reading.spot_files import read_spots
from pokertables.sheets.files import text_of_file

HEADER = ["player1", "player2", "board"]


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


@pytest.fixture
def saved(tmp_path):
    def save(book):
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def priced(path):
    return price_file(read_spots(path))[0]


def test_a_grid_with_no_headings_keeps_its_empty_columns(saved):
    meant = parse_range("JJ-22,AQs-ATs,A5s,KQs,QJs,JTs")
    book, sheet = book_of()
    for at in [
        *((n, n) for n in range(3, 13)),
        (0, 2),
        (0, 3),
        (0, 4),
        (0, 9),
        (1, 2),
        (2, 3),
        (3, 4),
    ]:
        sheet.cell(at[0] + 1, at[1] + 1, 1)
    assert text_of_file(saved(book)).startswith(",,1,1,1,,,,,1,,,\n")
    with pytest.raises(PokerTablesError, match="rows and columns are unclear"):
        read_range(saved(book))
    sheet.insert_rows(1)
    sheet.insert_cols(1)
    for place, rank in enumerate("AKQJT98765432", 2):
        sheet.cell(1, place).value = sheet.cell(place, 1).value = rank
    assert read_range(saved(book)) == meant


def test_a_formula_that_was_never_calculated_is_refused_where_it_is_read(saved, tmp_path):
    with pytest.raises(PokerTablesError, match=r"Cell C2 .* never calculated"):
        priced(saved(book_of(HEADER, ["AsAd", "QsQd", '="Qh"&"7c2d"'])[0]))
    with pytest.raises(PokerTablesError, match=r"Cell B3 .* never calculated"):
        read_range(saved(book_of(["hand", "weight"], ["AA", 1], ["KK", "=1/2"])[0]))
    beside = book_of([*HEADER, "won"], ["AsAd", "QsQd", "Qh7c2d", "=1+1"])[0]
    assert priced(saved(beside))["equity1"][0] == pytest.approx(85 / 990)

    with xlsxwriter.Workbook(path := tmp_path / "written.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["hand", "weight"])
        sheet.write_row(1, 0, ["AA", "=1/2"])
        other = book.add_worksheet("valued")
        other.write_formula(0, 0, '="KK"', None, "KK")
    with pytest.raises(PokerTablesError, match="Cell B2"):
        read_range(f"{path}#Sheet1")
    assert read_range(f"{path}#valued") == parse_range("KK")


def test_a_merged_cell_is_in_each_place_that_it_covers(saved):
    rows = [["AsAh", "KsKh", "Kd7c2h", 5], ["QsQh", "JsJh", None, 9], ["AsAh", "QsQh", None, 1, 2]]
    book, sheet = book_of(["May"], [*HEADER, "put_in1", "put_in2"], [], *rows)
    for cells in "A1:E1", "A2:A3", "B2:B3", "C4:C5", "D4:E4", "D5:E5":
        sheet.merge_cells(cells)
    found = priced(saved(book))
    assert found["board"].to_list() == ["Kd7c2h", "Kd7c2h", None]
    assert found["put_in2"].to_list() == ["5", "9", "2"]
    assert found["equity1"][1] == equity(["QsQh", "JsJh"], "Kd7c2h").equity[0]
    assert text_of_file(saved(book)).startswith("May,,,,\n")


@pytest.mark.parametrize(
    ("value", "shown_as", "read"),
    [
        (0.05, "0%", "5%"),
        (0.07, "0.0%;[Red]-0.0%", "7%"),
        (5, '0"%"', "5%"),
        (0.05, "0.00_%", "0.05"),
        (1500, "$#,##0.00", "1500"),
        (1 / 3, "0.0", repr(1 / 3)),
        (dt.time(21, 30), "h:mm", "21:30"),
        (dt.date(2026, 5, 1), "d mmm", "2026-05-01"),
        (dt.datetime(2026, 5, 1, 9, 5), "d mmm", "2026-05-01 09:05:00"),
        (dt.timedelta(hours=30), "[h]:mm", "30:00:00"),
        ("a_x000D_b", "@", "a\nb"),
        ("#N/A", "0%", "#N/A in cell C2"),
    ],
)
def test_a_format_says_only_what_kind_a_cell_is(saved, value, shown_as, read):
    book, sheet = book_of(["player1", "player2", "note"], ["AA", "KK", value])
    sheet["C2"].number_format = shown_as
    assert read_spots(saved(book)).frame["note"].to_list() == [read]


def test_a_rake_in_percent_is_that_rows_error(saved):
    book, sheet = book_of([*HEADER, "put_in1", "put_in2", "rake"], ["AA", "KK", None, 9, 9, 0.05])
    sheet["F2"].number_format = "0%"
    assert "'5%'" in priced(saved(book))["error"][0]


def test_hidden_rows_are_read_and_hidden_sheets_are_not(saved, capfd):
    book, sheet = book_of(HEADER, ["AsAh", "KsKh", "Kd7c2h"], ["AsAh", "KsKh", "#N/A"])
    sheet.row_dimensions[2].hidden = True
    hidden = book.create_sheet("working")
    hidden.sheet_state, hidden["XFD1048576"] = "hidden", 1
    for cell in hidden["A1"], sheet["C3"]:
        cell.value, cell.data_type = "#SPILL!", "e"
    book.create_chartsheet("chart").add_chart(BarChart())
    good, bad = priced(saved(book))["error"]
    assert good is None and "#SPILL! in cell C3" in bad and capfd.readouterr() == ("", "")
    with pytest.raises(PokerTablesError, match="#REF! in cell A1"):
        read_range(saved(book_of(["#REF!"], ["KK"], ["QQ"])[0]))


@pytest.mark.parametrize("stray", ["XFD1048576", "Z1048576", "XFD9000"])
def test_a_stray_cell_is_refused_at_once(saved, stray):
    book, sheet = book_of(HEADER, ["AA", "KK"])
    sheet[stray] = "x"
    with pytest.raises(PokerTablesError, match=f"reaches cell {stray}"):
        read_spots(saved(book))


def test_a_workbook_whose_tags_have_a_prefix(saved, tmp_path):
    book, sheet = book_of(["AA", 0.5])
    sheet["B1"].number_format = "0%"
    with zipfile.ZipFile(saved(book)) as old, zipfile.ZipFile(tmp_path / "x.xlsx", "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            if "sheet1.xml" in name:
                xml = re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")
            new.writestr(name, xml)
    assert text_of_file(tmp_path / "x.xlsx") == "AA,50%\n"


def test_a_damaged_workbook_is_refused_or_read_whole(saved):
    path, rng = saved(book_of(HEADER, ["AsAh", "KsKh", "Kd7c2h"])[0]), random.Random(0)
    good, meant = path.read_bytes(), text_of_file(path)
    for _ in range(300):
        damaged = bytearray(good)
        damaged[rng.randrange(4, len(good))] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            assert text_of_file(path) == meant
        except PokerTablesError as error:
            assert "book.xlsx" in str(error)


def test_what_we_write_we_read_to_the_last_digit(tmp_path):
    rng = random.Random(0)
    hands = ["AA", "KK", "22", "AKs", "72o"]
    weights = [1.0, 1e-12, *(rng.random() for _ in hands[2:])]
    frame = pl.DataFrame({"hand": hands, "weight": weights})
    Destination(None, tmp_path / "r.xlsx").send_frame(frame, ["AA,KK:0.5 was asked"])
    meant = parse_range(",".join(f"{h}:{w:.30f}" for h, w in zip(hands, weights, strict=True)))
    assert read_range(tmp_path / "r.xlsx") == meant
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Answer"]
    assert [cell.value for cell in sheet["B"][1:]] == weights


def test_a_signed_amount_is_no_formula(capsys):
    cells = ["-$35.00", "+12,50 €", "-5%", "-1.5 bb", "=1+1", "-2+3", "@home"]
    Destination("csv", None).send_frame(pl.DataFrame({"won": cells}))
    out, err = capsys.readouterr()
    guarded = [f"'{cell}" for cell in cells[4:]]
    assert [cell for [cell] in csv.reader(io.StringIO(out))] == ["won", *cells[:4], *guarded]
    assert "3 cells" in err
