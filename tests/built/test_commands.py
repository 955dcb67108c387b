"""The commands that answer questions, end to end."""

import math
import os
import re
import shlex
import subprocess
import sys

import pytest
import typer.main

from pokertables.catalog.tables import TABLES as CATALOG
from pokertables.cli.app import app
from running import COMMAND, environment, ok, refused, rows, run


def test_an_omaha_profile_fits_one_screen():
    text = ok("hand", "A♠ A♥ K♠ K♥")
    for figure in ("(AK)(AK)", "6 combos", "1 in 45,121", "70.68%", "6 of 16,432", "10.04%"):
        assert figure in text
    assert re.search(r"AsAh +AA +85\.20%", text) and re.search(r"AhKs +AKo +65\.32%", text)
    assert re.search(r"\n5 +3[45]\.\d\d% +±0\.\d+% +~\d", text)
    assert "nut flush draw" in text
    assert len(text.splitlines()) <= 32 and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("typed", ["AsKs", "aks", "Kd Ad", "A♥K♥"])
def test_a_holdem_profile(typed):
    text = ok("hand", *typed.split())
    assert text.startswith("AKs ") and "67.04%" in text and "8 of 169" in text


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        ("AK", {"AKs", "AKo"}),
        ("AAKK", {"(AK)(AK)", "(AK)AK", "AAKK"}),
        ("AKQJds", {"(AK)(QJ)", "(AQ)(KJ)", "(AJ)(KQ)"}),
        ("AKQJts", {"(AKQ)J", "(AKJ)Q", "(AQJ)K", "A(KQJ)"}),
    ],
)
def test_a_name_lists_the_hands_it_covers(name, hands):
    assert {row["hand"] for row in rows("hand", name)} == hands


@pytest.mark.parametrize(
    ("arguments", "equity"),
    [
        ("QQ+ TT+", 0.65048300),
        ("QQ+ vs TT+", 0.65048300),
        ("AA", 0.85203713),
        ("random", 0.5),
        ("AKs --opponents 2", 0.50723742),
        ("'*' --game PLO", 0.5),
        ("AsKsQsJs --game omaha", (116653242507 + 4534242030 / 2) / 211_315_436_640),
    ],
)
def test_equity(arguments, equity):
    [row] = rows("equity", *shlex.split(arguments))
    assert float(row["equity"]) == pytest.approx(equity, abs=1e-8)


def test_weights_count_against_random_hands():
    [aces], [kings], [both] = (rows("equity", text) for text in ("AA", "KK", "AA,KK:0.5"))
    expected = (2 * float(aces["equity"]) + float(kings["equity"])) / 3
    assert float(both["equity"]) == pytest.approx(expected)


@pytest.mark.parametrize("command", ["equity AA", "top -n 3", "chart"])
def test_only_simulated_figures_carry_an_error(command):
    assert re.search(r"±0\.0\d+%", ok(*command.split(), "--opponents", 5))
    assert "±" not in ok(*command.split(), "--opponents", 2)


def test_combos_before_and_after_blockers():
    [row] = rows("combos", "AK", "--dead", "AhKh")
    assert (row["combos"], row["live_combos"]) == ("16", "9")
    assert (float(row["share"]), float(row["live_share"])) == (16 / 1326, 9 / 1225)
    assert [row["combo"] for row in rows("combos", "AA", "--dead", "As Ah", "--list")] == ["AdAc"]


def test_dead_cards_add_up():
    dead = "--dead", "Ah", "--dead", "Kh"
    assert rows("combos", "AK", *dead)[0]["live_combos"] == "9"
    assert ": 9 combos" in ok("chart", "AK", *dead)


def test_a_query_tells_the_defaults_it_used():
    assert "By default, dead=AhKh." in ok("query", "holdem_blockers", "range=AK")
    assert "By default" not in ok("query", "holdem_blockers", "range=AK", "dead=")


def test_a_group_profile():
    text = ok("hand", "AAxx")
    for figure in ("457 Omaha hands", "6,961 combos", "65.54%", "(AT)(AT), 71.53%", "AAAA, 51.88%"):
        assert figure in text
    assert len(text.splitlines()) <= 32 and max(map(len, text.splitlines())) <= 80


def test_a_query_reads_a_range_from_a_file(tmp_path):
    (tmp_path / "open.txt").write_text("QQ+\n")
    assert len(rows("query", "holdem_rankings", f"range=@{tmp_path / 'open.txt'}")) == 3


def test_a_list_of_hands_names_its_game():
    assert "3 Omaha hands" in ok("hand", "A", "A", "K", "K")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("76s+", "raises the kicker only"),
        ("15%", "by equity against one random hand"),
        ("AK:0.5", "Read AK:0.5 as AKs:0.5, AKo:0.5."),
        ("AAKK -g omaha", "are a pattern"),
        ("(AK)(AK),AAKK -g omaha", "list of names"),
    ],
)
def test_the_reading_of_a_range_is_told(arguments, said):
    assert said in " ".join(ok("combos", *arguments.split()).split())


def test_a_reading_is_told_only_where_it_can_be_checked():
    assert "Read" not in ok("equity", "qq", "AKs,TT+")
    assert "Read *!AA as 263,764 combos." in ok("combos", "*!AA", "-g", "plo")


def test_top():
    def hands(*arguments):
        return [row["hand"] for row in rows("top", *arguments)]

    assert hands("--game", "omaha", "-n", 2) == ["(AT)(AT)", "(AJ)(AJ)"]
    assert hands("--worst", "-n", 2) == ["32o", "42o"]
    assert hands("52") == ["52s", "52o"]
    assert hands("AK,22") == ["AKs", "AKo", "22"]
    assert len(hands("-n", 0, "--opponents", 9)) == 169
    assert rows("top", "AKs")[0]["equity_rank"] == rows("hand", "AKs")[0]["equity_rank"] == "8"
    assert max(map(len, ok("top", "-g", "omaha", "--opponents", 5, "--worst").splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("combinations 52 5", ["2,598,960"]),
        ("combinations 1,326 2", ["878,475"]),
        ("permutations 47 2", ["2,162"]),
        ("factorial 52", [f"{math.factorial(52):,}"]),
        ("draw 47 9 2", ["34.97%", "1 in 2.86", "1.86 to 1 against"]),
        ("odds 3:1", ["75.00%", "25.00%", "3 to 1 in favour"]),
        ("odds 3-1", ["75.00%", "25.00%"]),
        ("odds 3 to 1 against", ["25.00%", "1 in 4"]),
        ("odds 3 to 1 on", ["75.00%"]),
        ("odds 1e-2", ["1 in 100"]),
        ("odds 1 in 221", ["0.45%", "220 to 1 against"]),
        ("repeat 1/6 2", ["30.56%"]),
        ("repeat 1/221 10,000", [">99.99%", "4.965e+19 to 1 in favour"]),
        ("repeat 1/2 10,000", ["almost certain"]),
        ("ev 50% 0.90 1", ["-0.05", "52.63%"]),
    ],
)
def test_calc_needs_no_tables(tmp_path, arguments, shown):
    text = ok("calc", *arguments.split(), tables=tmp_path)
    assert [figure for figure in shown if figure not in text] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_range_from_a_file_or_standard_input(tmp_path, encoding):
    content = "QQ+,\r\n\r\nA♠K♠\r\n".encode(encoding)
    (tmp_path / "my range.txt").write_bytes(content)
    assert rows("combos", f"@{tmp_path / 'my range.txt'}")[0]["combos"] == "19"
    assert rows("combos", "-", stdin=content)[0]["combos"] == "19"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("hand AsAs", ["As twice"]),
        ("hand AsKsQs", ["'AsKsQs'", "AsKsQhJh"]),
        ("hand '[bold]x'", ["'[bold]'"]),
        ("hand A,A,K,K -g plo", ["one hand or several"]),
        ("hand AAKKz -g plo", ["'AAKKz'", "an Omaha range"]),
        ("top --against AA --opponents 2", ["--opponents or --against"]),
        ("calc repeat 1/221 1.000", ["'1.000'", "1000"]),
        ("query omaha_flop_odds hand=AKQJds", ["'AKQJds'", "3 hands"]),
        *[(f"top {count} --game omaha", [f"-n {count}"]) for count in (5, 10, 25, 100)],
        ("combos AK --dead Ah Kh Qd", ["Kh Qd", "Quote"]),
        ("top --format csv --output -", ["'-'", "Leave out"]),
        ("calc odds 3/1", ["'3/1'", "3:1"]),
        ("query holdem_matchup hand=AsKs against=AsQd", ["both hold As"]),
        ("query holdem_blockers dead=Ah dead=Kh", ["'dead=Kh'"]),
        ("query holdem_calling_hands equity=40", ["'40'", "0 to 1"]),
        ("query omaha_multiway_gainers opponents=2.5", ["'2.5'", "1 to 8"]),
        ("sql 'FROM range_equity(1, 2, 3)'", ["range_equity(hero, opponent)"]),
        ("equity AsKs AsQd", ["both hold As"]),
        ("equity AAKKds -g holdem", ["'AAKKds'", "--game omaha"]),
        ("equity AA --opponents 10", ["'10'", "1 to 9"]),
        ('combos "x\'); DROP TABLE flops; --"', ["'x')'", "QQ+"]),
        ("combos AK --dead 1s", ["'1s'", "AsTh"]),
        ("combos @missing.txt", ["missing.txt"]),
        ("top --game stud", ["'stud'", "--game omaha"]),
        ("top --limit ten", ["'ten'", "--help"]),
        ("calc combinations -5 2", ["'-5'"]),
        ("calc draw 47 50 2", ["'50'"]),
        ("calc odds 150%", ["'150%'", "25%"]),
        ("sql 'SELEC 1'", ["SELEC"]),
        ("sql 'SELECT nope FROM flops'", ["nope", "pokertables tables"]),
        ("sql 'DROP TABLE flops'", ["read-only"]),
        ("query holdem_ranking", ["Did you mean holdem_rankings?"]),
        ("query holdem_matchup hero=AA", ["'hero=AA'", "hand=A8o"]),
        ("query holdem_multiway_gainers opponents=12", ["'12'"]),
        ("tables nope", ["'nope'"]),
    ],
)
def test_bad_input_gets_one_line(arguments, said):
    message = refused(*shlex.split(arguments))
    assert [words for words in said if words not in message] == []


def test_the_folder_comes_from_the_option_then_the_environment_then_here(small, tmp_path):
    count = "sql", "SELECT count(*) AS n FROM duckdb_tables()"
    assert rows(*count, "--tables", small) == rows(*count, tables=small) == [{"n": "3"}]
    assert rows(*count, tables="", cwd=tmp_path) == [{"n": "3"}]


def test_tables_lists_and_describes():
    listed = rows("tables")
    assert {row["status"] for row in listed if row["build"] == "default"} == {"up to date"}
    assert [row["table"] for row in listed] == list(CATALOG)
    assert re.search(r"top_share +DOUBLE +Share of all combos", ok("tables", "omaha_hands"))
    assert "holdem_matchup hand=A8o" in ok("query")


@pytest.mark.parametrize(
    "arguments", ["hand AsKsQhJh", "equity AA KK", "combos AK", "top", "calc factorial 5", "chart"]
)
def test_questions_import_neither_numba_nor_polars(arguments):
    imports = run(*arguments.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.split("|")[-1].strip().split(".")[0] for line in imports.splitlines()}
    assert "duckdb" in modules and not modules & {"numba", "polars"}


def every_command(group, path=()):
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from every_command(command, (*path, name))


@pytest.mark.parametrize("path", list(every_command(typer.main.get_command(app))), ids=" ".join)
def test_each_help_has_an_example_that_works(path, tmp_path):
    (tmp_path / "allins.csv").write_text("player1,player2\nAsKs,QdQc\n")
    examples = re.findall(r"^ +pokertables (.*)", ok(*path, "--help"), re.MULTILINE)
    assert examples and all(example.startswith(" ".join(path)) for example in examples)
    for example in map(shlex.split, examples):
        if example[0] not in ("build", "clean", "verify", "simulate", "explore"):
            assert ok(*example, cwd=tmp_path) or "--output" in example


def test_explore_opens_the_page(tmp_path):
    browser = f"{sys.executable} -c \"import sys; print('browser', sys.argv[1])\" %s"
    assert re.search(r"browser file://.*/explorer\.html", ok("explore", env={"BROWSER": browser}))
    assert "pokertables build" in refused("explore", tables=tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="It closes descriptors between fork and exec")
def test_a_command_runs_with_its_standard_streams_closed(tmp_path):
    ok("equity", "AKs", "QQ", "-o", tmp_path / "a.csv", preexec_fn=lambda: os.closerange(0, 3))
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith("AKs,QQ,0.458")


def test_piping_into_head_is_quiet():
    command = shlex.join([*COMMAND, "sql", "FROM omaha_combos", "--format", "csv"])
    result = subprocess.run(
        f"{command} | head -n 1", shell=True, capture_output=True, text=True, env=environment()
    )
    assert result.stdout.startswith("combo_id,") and result.stderr == ""


def test_range_writes_what_it_can_read_back(tmp_path):
    assert ok("range", "KQo,33-AA,A7s+") == "33+,A7s+,KQo\n"
    typed = "15%,AK:0.25,7h6h"
    expected = rows("range", typed)
    assert list(expected[0]) == ["combo_id", "combo", "hand", "weight"]
    for file, *flags in (["a.txt"], ["b.txt", "--pio"], ["c.csv"]):
        ok("range", typed, "--output", tmp_path / file, *flags)
        assert rows("range", f"@{tmp_path / file}") == expected
    assert len((tmp_path / "b.txt").read_text().split()) == 1326


@pytest.mark.parametrize("command", ["range", "combos", "chart", "top", "equity", "hand"])
def test_every_command_passes_on_a_ranges_notes(command):
    result = run(command, "AA 50%")
    assert "For a weight, write AA@50" in " ".join((result.stdout + result.stderr).split())
