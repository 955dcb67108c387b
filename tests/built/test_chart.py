import re
from xml.etree import ElementTree

import pytest

from running import ok, refused

RANKS = "AKQJT98765432"


def grid(*arguments):
    """Each cell's name and figure, row by row."""
    text = ok("chart", *arguments)
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text and "Legend" in text
    lines = [[line[x : x + 6].strip() for x in range(0, 78, 6)] for line in text.splitlines()[2:28]]
    return [list(zip(*pair, strict=True)) for pair in zip(lines[::2], lines[1::2], strict=True)]


def figures(*arguments):
    return {hand: figure for row in grid(*arguments) for hand, figure in row if figure}


def test_pairs_are_on_the_diagonal_and_suited_hands_above():
    for y, row in enumerate(grid()):
        for x, (hand, _) in enumerate(row):
            assert hand == RANKS[min(x, y)] + RANKS[max(x, y)] + "s" * (x > y) + "o" * (x < y)


@pytest.mark.parametrize(
    ("arguments", "source"),
    [
        (["--opponents", 5], "holdem_multiway WHERE opponents = 5"),
        (["--against", "KK"], "holdem_matchups WHERE opponent = 'KK'"),
    ],
)
def test_equities_are_the_tables(ask, arguments, source):
    expected = ask(f"SELECT hand, printf('%.1f', 100 * equity) FROM {source}")
    assert figures(*arguments) == dict(expected)


def test_a_range_shows_its_live_combos():
    assert figures("KK+,AK", "--dead", "AhKh") == {
        "AA": "3/6",
        "KK": "3/6",
        "AKs": "3/4",
        "AKo": "6/12",
    }


def test_colour_unless_it_is_turned_off():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    assert len(set(re.findall(r"48;2;[\d;]+m", ok("chart", env=terminal)))) == 7
    plain = ok("chart", env=terminal | {"NO_COLOR": "1"})
    assert "48;" not in plain and "85.2" in plain


def test_the_scales_steps_differ_in_256_colours():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLORTERM": ""}
    [legend] = [line for line in ok("chart", env=terminal).splitlines() if "Legend" in line]
    backgrounds = re.findall(r";48;([\d;]+)m", legend)
    assert len(set(backgrounds)) == len(backgrounds) == 7


def test_a_flop_colours_the_grid_as_the_flop_table_does(ask):
    expected = ask(
        """SELECT hand, printf('%.1f', 100 * avg(equity)) FROM holdem_flop_equity
           WHERE flop = 'Ks7h2d' GROUP BY hand"""
    )
    assert figures("--board", "2c7sKd") == dict(expected)


def test_the_short_deck_has_its_own_grid():
    lines = ok("chart", "66+", "--game", "6+", "--dead", "6s").splitlines()
    assert [len(line.split()) for line in lines[2:20:2]] == [9] * 9
    assert (lines[18].split()[-1], lines[19].split(), lines[20]) == ("66", ["3/6"], "")


def test_partial_weights_are_percentages():
    shown = figures("AA,AKs:0.5,KK:0.001,QQ:0.999,AQo:0.5", "--dead", "Qh")
    assert shown == {"AA": "6/6", "AKs": "50%", "KK": "<1%", "QQ": "50%", "AQo": "38%"}


def test_a_picture_has_the_grid_and_keeps_a_title_as_text(tmp_path):
    (tmp_path / "<b>&.txt").write_text("AA,AKs:0.25")
    ok("chart", "@<b>&.txt", "--output", "range.svg", cwd=tmp_path)
    svg = ElementTree.parse(tmp_path / "range.svg")
    words = [text.text for text in svg.iterfind(".//{*}text")]
    assert words[0] == svg.findtext("{*}title") == "@<b>&.txt: 10 combos"
    assert words[1:9] == ["In the range", "Not in it", "Mixed", "AA", "6/6", "AKs", "25%", "AQs"]
    assert ".svg" in refused("chart", "--output", tmp_path / "range.csv")


def test_a_picture_of_equities_has_the_terminals_figures(tmp_path):
    ok("chart", "--output", tmp_path / "equity.svg")
    words = [
        text.text for text in ElementTree.parse(tmp_path / "equity.svg").iterfind(".//{*}text")
    ]
    cells = words[words.index("AA") :][: 2 * 169]
    assert dict(zip(cells[::2], cells[1::2], strict=True)) == figures()
    assert sum(word.endswith("%+") for word in words) == 7
