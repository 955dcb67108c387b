"""Imports go one way, and the public names are the ones promised."""

import re
import subprocess
import sys

import pytest

import pokertables
from pokertables.kernels.cache import SOURCE_FOLDERS
from running import ROOT

PACKAGE = ROOT / "pipeline/pokertables"
# A folder imports only from the lines above its own, and from those beside it.
ORDER = [
    "rules",
    "kernels",
    "sheets",
    "store",
    "ranges",
    "solving",
    "stages catalog explorer runner",
    "built",
    "reading",
    "engines",
    "api",
    "cli",
]
LEVEL = {folder: level for level, line in enumerate(ORDER) for folder in line.split()}
FOLDERS = sorted({path.parent.name for path in PACKAGE.glob("*/*.py")})
FOR_ALL = {path.stem for path in PACKAGE.glob("*.py")}


def imports_of(folder):
    source = "".join(path.read_text("utf-8") for path in (PACKAGE / folder).rglob("*.py"))
    return set(re.findall(r"(?m)^ *(?:from|import) pokertables\.([\w.]+)", source))


def folders_used(folder):
    return {module.split(".")[0] for module in imports_of(folder)} - FOR_ALL


def test_every_folder_has_its_place():
    assert sorted(LEVEL) == FOLDERS


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_go_one_way(folder):
    assert [used for used in folders_used(folder) if LEVEL[used] > LEVEL[folder]] == []


def test_all_of_the_numba_is_in_the_folders_that_name_its_cache():
    assert folders_used("kernels") <= set(SOURCE_FOLDERS)
    compiled = re.compile(r"(?m)^ *(@(kernel|step|inlined)\b|(import|from) numba)")
    paths = [path for path in PACKAGE.rglob("*.py") if compiled.search(path.read_text("utf-8"))]
    assert {path.relative_to(PACKAGE).parts[0] for path in paths} == {"kernels"}


def test_the_questions_do_not_import_each_other():
    assert "api" not in folders_used("api")


@pytest.mark.parametrize("folder", ["kernels", "stages"])
def test_no_kernel_or_stage_imports_the_games(folder):
    assert "rules.games" not in imports_of(folder)


def test_every_public_name_exists_and_is_typed():
    typed = re.findall(r"(\w+) as \1\b", (PACKAGE / "__init__.pyi").read_text("utf-8"))
    assert sorted([*typed, "__version__"]) == sorted(pokertables.__all__)
    for name in typed:
        assert getattr(pokertables, name).__doc__, name


def test_importing_the_package_loads_no_library():
    script = "import sys, pokertables; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "pokertables" in loaded.split()
    assert not {"numpy", "numba", "duckdb", "polars", "pyarrow", "typer"} & set(loaded.split())
