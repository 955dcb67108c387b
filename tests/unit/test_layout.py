"""Imports go one way, and the public names are the ones promised."""

import re
import subprocess
import sys

import pytest

import pokertables
from pokertables.kernels.cache import SOURCE_FOLDERS
from running import ROOT

PACKAGE = ROOT / "pipeline/pokertables"
MAY_IMPORT = {
    "rules": "",
    "ranges": "rules",
    # The cache of compiled code is keyed by these folders alone.
    "kernels": " ".join(SOURCE_FOLDERS),
    "stages": "rules kernels ranges",
    "catalog": "rules stages",
    "store": "catalog",
    "explorer": "rules catalog store",
    "runner": "rules kernels catalog stages store explorer",
    "api": "rules ranges kernels catalog store runner",
}


def imports_of(folder):
    source = "".join(path.read_text("utf-8") for path in (PACKAGE / folder).rglob("*.py"))
    return set(re.findall(r"(?m)^ *(?:from|import) pokertables\.([\w.]+)", source))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_go_one_way(folder):
    used = {module.split(".")[0] for module in imports_of(folder)}
    assert used <= {folder, "errors", "phrases", *MAY_IMPORT[folder].split()}


@pytest.mark.parametrize("folder", ["kernels", "stages"])
def test_no_kernel_or_stage_names_a_game(folder):
    assert "rules.games" not in imports_of(folder)


def test_every_public_name_exists_and_is_typed():
    typed = re.findall(r"(\w+) as \1\b", (PACKAGE / "__init__.py").read_text("utf-8"))
    assert sorted([*typed, "__version__"]) == sorted(pokertables.__all__)
    for name in typed:
        assert getattr(pokertables, name).__doc__, name


def test_importing_the_package_loads_no_library():
    script = "import sys, pokertables; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "pokertables" in loaded.split()
    assert not {"numpy", "numba", "duckdb", "polars", "pyarrow", "typer"} & set(loaded.split())
