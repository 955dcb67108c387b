"""The manual's examples run, and print what the manual says."""

import re
import shlex
import subprocess
import sys

import pytest

from running import ROOT, TABLES, environment, ok

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return sorted(block for text in PAGES.values() for block in pattern.findall(text))


def first_line(text):
    return text.partition("\n")[0][:50]


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "tables").symlink_to(TABLES)
    [mine] = blocks("csv")
    (tmp_path / "mine.csv").write_text(mine, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    "example",
    [example for block in blocks("console") for example in re.split(r"(?m)^\$ ", block)[1:]],
    ids=first_line,
)
def test_commands_print_what_is_shown(checkout, example):
    command, shown = re.fullmatch(r'((?:"[^"]*"|[^"\n])*)\n(.*)', example, re.DOTALL).groups()
    assert ok(*shlex.split(command)[1:], cwd=checkout) == shown


def test_the_readmes_other_commands_run():
    lines = re.findall(r"(?m)^pokertables (?!explore)(.*)", "".join(blocks("sh")))
    assert len(lines) >= 5
    for line in lines:
        assert ok(*shlex.split(line, comments=True))


@pytest.mark.parametrize("block", blocks("sql"), ids=first_line)
def test_sql_gives_rows(ask, block):
    assert all(ask(statement) for statement in block.split(";\n")[:-1])


@pytest.mark.parametrize("block", blocks("python"), ids=first_line)
def test_python_runs(checkout, block):
    result = subprocess.run([sys.executable, "-c", block], cwd=checkout, env=environment(""))
    assert result.returncode == 0


@pytest.mark.parametrize(("game", "title"), [("holdem", "Hold'em"), ("omaha", "Omaha")])
def test_the_notation_tables_count_right(value, game, title):
    table = PAGES[ROOT / "docs/sql.md"].split(f"| {title} | Combos |")[1].split("\n\n")[0]
    terms = re.findall(r"(?m)^\| `(.+?)` \| ([\d,]+) \|", table)
    assert len(terms) == len(table.splitlines()) - 2
    for term, combos in terms:
        assert f"{value(f'SELECT count(*) FROM {game}_range(?)', term):,}" == combos


def test_every_public_macro_is_in_the_manual(ask):
    macros = ask("SELECT function_name FROM duckdb_functions() WHERE database_name = 'poker'")
    public = {name for (name,) in macros if not name.startswith("_")}
    assert public and public <= set(re.findall(r"`(\w+)[(`]", PAGES[ROOT / "docs/sql.md"]))


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([\w./-]+)[#)]", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
