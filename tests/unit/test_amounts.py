"""The one reader of numbers: a cell, a column and a typed list."""

import random
import shlex
from decimal import Decimal

import pytest

from pokertables import PokerTablesError, equity, expected_value
from pokertables.reading.numbers import chance_of, read_count
from pokertables.sheets.amounts import (
    BIG_BLINDS,
    PERCENT,
    decimal_marks,
    figure_of,
    quantity_of,
    read_amounts,
)
from pokertables.sheets.lists import split_amounts

ANY = {"units": [BIG_BLINDS, PERCENT], "signed": True}


def typed(line, least=1):
    return read_amounts(split_amounts(shlex.split(line), lambda n: n >= least), "stacks", **ANY)


@pytest.mark.parametrize(
    ("cell", "with_commas", "with_semicolons"),
    [
        ("12.5", 12.5, 12.5),
        ("12,5 €", 12.5, 12.5),
        (" -$ 0.125", -0.125, -0.125),
        ("0,125", 0.125, 0.125),
        ("1e3", 1000, 1000),
        ("−１２．５", -12.5, -12.5),
        ("$1,500", 1500, 1500),
        ("1,234.50 USD", 1234.5, 1234.5),
        ("1.234,50\xa0€", 1234.5, 1234.5),
        ("1\u202f234,500", 1234.5, 1234.5),
        ("1'234.50", 1234.5, 1234.5),
        ("1.500.000", 1.5e6, 1.5e6),
        ("1.250M", 1.25e6, 1.25e6),
        ("1.1k", 1100, 1100),
        ("1.500", "1500 or 1.5000", "1500 or 1.5000"),
        ("1,500", 1500, "1500 or 1.5000"),
        ("1.500 €", "thousands", "thousands"),
        *((cell, "a number", "a number") for cell in ["$1 $2", "1 2", "$1€", "1_0", "nan", ""]),
        *((cell, "a number", "a number") for cell in ["1e999", "1,2,3", "5%", "-$-1", "1/2"]),
        *((cell, "a number", "a number") for cell in ["10bb", ".", "1,000 000", True, None]),
    ],
)
def test_a_lone_cell(cell, with_commas, with_semicolons):
    for commas_group, meant in (True, with_commas), (False, with_semicolons):
        marks = decimal_marks([cell], commas_group=commas_group)
        if isinstance(meant, str):
            with pytest.raises(PokerTablesError, match=f"^rake .*{meant}"):
                quantity_of(cell, "rake", marks, signed=True)
        else:
            assert quantity_of(cell, "rake", marks, signed=True).value == meant


@pytest.mark.parametrize(
    ("line", "values", "unit"),
    [
        ("1.200.000 800.000 500.000", [1_200_000, 800_000, 500_000], ""),
        ("'12 500' '8 200' '4 300'", [12_500, 8200, 4300], ""),
        ("'12\xa0500' '8\u202f200' 900", [12_500, 8200, 900], ""),
        ("'12\xa0500 8\xa0200'", [12_500, 8200], ""),
        ("'12 500, 8 200'", [12_500, 8200], ""),
        ("'120 000'", [120_000], ""),
        ("1,200,000", [1_200_000], ""),
        ("'500 300 200'", [500, 300, 200], ""),
        ("12,500 8,200", [12_500, 8200], ""),
        ("12,500, 8,200", [12_500, 8200], ""),
        ("1,500;2,500", [1500, 2500], ""),
        ("70,30", [70, 30], ""),
        ("500,300,200", [500, 300, 200], ""),
        ("20,100,100", [20, 100, 100], ""),
        ("100,200", [100, 200], ""),
        ("50/30/20", [50, 30, 20], ""),
        ("1.500 12.5", [1.5, 12.5], ""),
        ("2,0,-1", [2, 0, -1], ""),
        ("1.5M 80k 900", [1_500_000, 80_000, 900], ""),
        ("1.5M,80k,500,300", [1_500_000, 80_000, 500, 300], ""),
        ("10bb,12.5BB,0", [10, 12.5, 0], "bb"),
        ("10 bb 12 bb", [10, 12], "bb"),
        ("50%,30%,20%", [50, 30, 20], "%"),
        ("66.667% 33.333%", [66.667, 33.333], "%"),
        ("'62,5% 37,5%'", [62.5, 37.5], "%"),
        ("0,5;0,3;0,2", [0.5, 0.3, 0.2], ""),
        ("1,5M 800k", [1_500_000, 800_000], ""),
        ("$1,500,$900", [1500, 900], "$"),
        ("$1,500", [1500], "$"),
        ("$500,300,200", [500, 300, 200], "$"),
        ("'€ 500 € 300'", [500, 300], "€"),
        ("'1.500 € 566,50 €'", [1500, 566.5], "€"),
    ],
)
def test_a_typed_list(line, values, unit):
    assert typed(line) == (tuple(values), unit)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("12,500,8,200", "Write 12500,8200 or 12.0,500.0,8.0,200.0"),
        ("'12 500 8 200'", "Write 12500,8200 or"),
        ("'4 300'", "Write 4300 or 4.0,300.0"),
        ("1.500 900 600", "Write 1500 or 1.5000"),
        ("1.500,900,600", "Write 1500 or 1.5000"),
        ("1,5000 2,3000 3,2000", "commas"),
        ("12,50;12,50", "mark a fraction"),
        ("1,000,500", "group thousands"),
        ("1.250k 800k", "Write 1250k or 1.2500k"),
        ("5,000,3,000", r"Write 5000,3000\.$"),
        ("1. 5000 2. 3000", "places"),
        ("1,5k 2,3k", "commas"),
        ("1,5M", "mark a fraction"),
        ("120 000 80 000", "spaces"),
        ("'500 300' 200", "spaces"),
        ("'500 300 200' '100 50'", "spaces"),
        ("1.200.000 12,500", "commas"),
        ("1.200.000 800.00", "two ways"),
        ("10bb 2500", "one unit"),
        ("50%,30%,100", "one unit"),
        ("$50 €30", "one unit"),
    ],
)
def test_a_list_in_doubt_is_refused(line, said):
    with pytest.raises(PokerTablesError, match=said):
        typed(line)


def test_a_dollar_sign_holds_beside_a_decimal_comma():
    marks = decimal_marks(["$1,500", "2,50"], commas_group=False)
    assert quantity_of("$1,500", "put_in1", marks) == (1500, "$")


def test_thousands_that_would_not_do_are_no_doubt():
    assert typed("1,500,2,500", least=3).values == (1, 500, 2, 500)
    assert read_amounts(["10.125", 8], "stacks", at_most=1000).values == (10.125, 8)


def test_amounts_that_are_added_up_have_one_unit():
    spot = ["AsAh", "KsKh"], "Ad7c2h3s9d"
    assert equity(*spot, put_in=["10bb", "10 BB"], dead_money="1bb").ev == (21, 0)
    with pytest.raises(PokerTablesError, match=r"put_in is in bb and rake is in \$"):
        equity(*spot, put_in=["10bb", "10bb"], rake="$1")
    with pytest.raises(PokerTablesError, match="units differ"):
        expected_value(0.5, "10bb", "$5")


def test_counts_chances_and_weights():
    assert [read_count("n", n) for n in ("1,326", "1.000.000", "10k", 7.0)] == [1326, 1e6, 1e4, 7]
    chances = ["0,25", "25 %", "1/4", "1 in 4", "25.000%", "250 in 1,000", 0.25]
    assert {*map(chance_of, chances)} == {0.25} and chance_of("1.000") == 1
    for text in "1 in 1.000", "$0.25", "1%/4", "1/0", "-0.1":
        with pytest.raises(PokerTablesError):
            chance_of(text)
    assert [*map(figure_of, ["1,000", "0.5", "50 %", "1e-05"])] == [1, 0.5, 50, 1e-5]
    assert {*map(figure_of, ["5K", "2 500", "5bb", "$5", "AA", ""])} == {None}


def test_a_list_in_any_locale_is_read_right_or_refused():
    rng, read, lists = random.Random(0), 0, 4000
    for _ in range(lists):
        point, group = rng.choice([".,", ",.", ", ", ",\xa0", ". ", ".'", (".", ""), (",", "")])
        places, form = rng.choice([0, 0, 1, 2]), rng.choice(["{}", "{}", "${}", "{} €", "{}bb"])
        size = rng.randint(2, 7)
        values = [rng.randrange(1, 10 ** rng.randint(size - 1, size)) for _ in range(3)]
        values = [Decimal(value * rng.choice([1, 100])).scaleb(-places) for value in values]
        marks = str.maketrans({".": point, ",": group})
        items = [form.format(f"{value:,f}".translate(marks)) for value in values]
        # Nobody parts amounts by a mark that is also inside them.
        parting = rng.choice([p for p in ("\n", ";", ", ", " ", ",") if p not in "".join(items)])
        if (group, parting) == (" ", ","):
            # Beside spaces, commas group thousands.
            continue
        try:
            found = read_amounts(split_amounts(parting.join(items).split("\n")), "stacks", **ANY)
        except PokerTablesError:
            continue
        assert found.values == tuple(map(float, values)), parting.join(items)
        read += 1
    assert read > 0.7 * lists
