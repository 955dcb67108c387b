"""Installs into new environments outside the checkout. It needs a package index, and is slow.

One has the lowest versions that pyproject.toml allows.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import openpyxl
import pytest

import pokertables
from running import ALL_TESTS, ROOT

pytestmark = pytest.mark.skipif(not ALL_TESTS, reason="set POKERTABLES_ALL_TESTS=1 to install")


def call(*command, cwd):
    clean = {k: v for k, v in os.environ.items() if k not in ("POKERTABLES_DIR", "PYTHONPATH")}
    result = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    # A library may complain without failing, as it loads or as the process ends.
    if str(command[0]).endswith("pokertables"):
        assert not re.search("(?i)warning|leak|traceback", result.stderr), result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, as a git repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in call("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        call("git", *arguments, cwd=copy)
    return copy


def lower_bounds():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return ["==".join(re.match(r"([\w-]+)>=([\d.]+)", each).groups()) for each in needed]


@pytest.mark.parametrize(("source", "versions"), [("wheel", "lowest"), ("git", "pinned")])
def test_an_installed_copy_builds_and_answers(repository, tmp_path, source, versions):
    call(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/pokertables"
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(python, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        [package] = tmp_path.glob("pokertables-*.whl")
    chosen = lower_bounds() if versions == "lowest" else ["-c", ROOT / "constraints.txt"]
    call(python, "-m", "pip", "install", *chosen, package, cwd=tmp_path)

    assert pokertables.__version__ in call(python, "-m", "pokertables", "--version", cwd=tmp_path)
    call(command, "build", "holdem_hands", cwd=tmp_path)
    sql = "SELECT count(*) AS n FROM holdem_range('QQ+')"
    assert call(command, "sql", sql, "--format", "csv", cwd=tmp_path) == "n\n18\n"
    assert "85.20%" in call(command, "query", "holdem_rankings", cwd=tmp_path)
    assert "Example" in call(command, "equity", "--help", cwd=tmp_path)

    # A workbook is written, read as a file of spots, and written again.
    sql = "SELECT 'AsAh' AS player1, 'KsKh' AS player2, 'Qd7c2h' AS board, '<r>a & b</r>' AS memo"
    call(command, "sql", sql, "--output", "spots.xlsx", cwd=tmp_path)
    call(command, "equities", "spots.xlsx", "--output", "priced.xlsx", cwd=tmp_path)
    row = dict(zip(*openpyxl.load_workbook(tmp_path / "priced.xlsx").active.values, strict=True))
    assert (row["memo"], row["equity2"]) == ("<r>a & b</r>", pytest.approx(83 / 990))
    call(command, "sql", "FROM holdem_hands", "--output", "hands.parquet", cwd=tmp_path)
    assert "169" in call(command, "sql", "SELECT count(*) FROM 'hands.parquet'", cwd=tmp_path)
    call(command, "export", "shared", cwd=tmp_path)
    assert (tmp_path / "shared/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    [installed] = tmp_path.glob("env/lib/*/site-packages/pokertables")
    assert (installed / "py.typed").is_file()
    assert (installed / "explorer/page.html").is_file()
