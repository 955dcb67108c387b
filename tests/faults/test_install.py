"""Installs into new environments outside the checkout. It needs a package index, and is slow."""

import os
import shutil
import subprocess
import sys

import pytest

import pokertables
from running import ALL_TESTS, ROOT

pytestmark = pytest.mark.skipif(not ALL_TESTS, reason="set POKERTABLES_ALL_TESTS=1 to install")


def call(*command, cwd):
    clean = {k: v for k, v in os.environ.items() if k not in ("POKERTABLES_DIR", "PYTHONPATH")}
    result = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_and_answers(repository, tmp_path, source):
    call(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/pokertables"
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(python, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        [package] = tmp_path.glob("pokertables-*.whl")
    call(python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", package, cwd=tmp_path)

    assert pokertables.__version__ in call(python, "-m", "pokertables", "--version", cwd=tmp_path)
    call(command, "build", "holdem_hands", cwd=tmp_path)
    sql = "SELECT count(*) AS n FROM holdem_range('QQ+')"
    assert call(command, "sql", sql, "--format", "csv", cwd=tmp_path) == "n\n18\n"
    assert "85.20%" in call(command, "query", "holdem_rankings", cwd=tmp_path)
    [installed] = tmp_path.glob("env/lib/*/site-packages/pokertables")
    assert (installed / "py.typed").is_file()
    assert (installed / "explorer/page.html").is_file()
