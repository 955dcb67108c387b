"""The manual's examples run, and print what the manual says."""

import doctest
import re
import shlex
import subprocess
import sys

import duckdb
import pytest

import pokertables
from pokertables.cli.reference import reference
from pokertables.rules.games import GAMES
from running import ROOT, TABLES, ok

PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return sorted(block for text in PAGES.values() for block in pattern.findall(text))


def first_line(text):
    return text.partition("\n")[0][:50]


@pytest.fixture
def checkout(tmp_path):
    """With the tables, and each file that the manual shows under its name."""
    (tmp_path / "tables").symlink_to(TABLES)
    for name, content in re.findall(r"(?ms)^```\w+ (\S+)\n(.*?)^```", "".join(PAGES.values())):
        (tmp_path / name).write_text(content, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("block", blocks("console"), ids=first_line)
def test_commands_print_what_is_shown(checkout, block):
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, shown = re.fullmatch(r'((?:"[^"]*"|[^"\n])*)\n(.*)', example, re.DOTALL).groups()
        assert ok(*shlex.split(command)[1:], cwd=checkout) == shown


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block.splitlines()[1][:50])
def test_python_gives_what_is_shown(block, monkeypatch):
    monkeypatch.setenv("POKERTABLES_DIR", str(TABLES))
    examples = doctest.DocTestParser().get_doctest(block, {}, "example", None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_readmes_other_commands_run():
    lines = re.findall(r"(?m)^pokertables (?!explore)(.*)", "".join(blocks("sh")))
    assert len(lines) >= 5
    for line in lines:
        assert ok(*shlex.split(line, comments=True))


@pytest.mark.parametrize("block", blocks("sql"), ids=first_line)
def test_sql_gives_rows(ask, block):
    assert all(ask(statement) for statement in block.split(";\n")[:-1])


def test_other_tools_load_the_tables(checkout):
    [block] = blocks("python")
    script = f"{block}print(len(in_polars), in_pandas['combos'].sum(), len(aces))"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=checkout)
    assert printed.split() == [b"169", b"1326", b"6961"]


@pytest.mark.parametrize(("game", "title"), [("holdem", "Hold'em"), ("omaha", "Omaha")])
def test_the_notation_tables_count_right(game, title):
    table = PAGES[ROOT / "docs/ranges.md"].split(f"| {title} | Combos |")[1].split("\n\n")[0]
    terms = re.findall(r"(?m)^\| `(.+?)` \| ([\d,]+) \|", table)
    assert len(terms) == len(table.splitlines()) - 2
    for term, combos in terms:
        assert f"{len(pokertables.parse_range(term, game)):,}" == combos


def test_every_public_macro_is_in_the_manual(ask):
    macros = ask("SELECT function_name FROM duckdb_functions() WHERE database_name = 'poker'")
    public = {name for (name,) in macros if not name.startswith("_")}
    named = {*re.findall(r"`(\w+)[(`]", PAGES[ROOT / "docs/sql.md"]), *(f"{g}_hand" for g in GAMES)}
    assert public and {name.removeprefix("try_") for name in public} <= named


def test_every_public_function_is_in_the_manual():
    named = re.findall(r"`(\w+)[(`]", PAGES[ROOT / "docs/python.md"])
    assert set(pokertables.__all__) - set(named) == {"__version__"}


def test_the_flag_reference_is_up_to_date():
    assert PAGES[ROOT / "docs/flags.md"] == reference() + "\n", "Run `make dictionary`."


def test_the_manual_is_right_about_what_sql_refuses(ask):
    for text in ("SA HK", "Kx+", "QJh", "JT-76s", "KhQh-Kh9h", "60:AK", "40%(AK)"):
        with pytest.raises(duckdb.InvalidInputException):
            ask("FROM holdem_range(?)", text)
        held = pokertables.parse_range(text)
        assert len(ask("FROM holdem_range(?)", held.to_text())) == len(held)


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", (path.parent / target).read_text("utf-8"))
                assert anchor in [
                    re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
                ]
