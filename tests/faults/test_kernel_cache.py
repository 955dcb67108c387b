"""Compiled kernels are reused, never stale, and never trusted when damaged."""

import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

from pokertables.kernels.jit import kernel
from running import ROOT, environment, refused

ROYAL_FLUSH = """import logging, pokertables
logging.basicConfig()
print(*pokertables.strengths([[51, 47]], [[43, 39, 35]]))"""


def ask(**settings):
    """The answer, and whether it had to compile."""
    result = subprocess.run(
        [sys.executable, "-c", ROYAL_FLUSH],
        env=environment(**{name: str(value) for name, value in settings.items()}),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return int(result.stdout), "Compiling" in result.stderr


@pytest.fixture(scope="module")
def _first_run(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    assert ask(XDG_CACHE_HOME=home, NUMBA_CACHE_DIR="") == (7462, True)
    return home


@pytest.fixture
def cache(_first_run, tmp_path):
    """What a first run left in the user's cache folder."""
    return shutil.copytree(_first_run, tmp_path / "cache")


def test_with_bounds_checks_a_step_that_reads_past_an_array_raises(tmp_path):
    """CI runs the kernels' tests so. The kernels have no runtime, and must raise without it."""
    code = """if True:
        import numpy as np
        from pokertables.kernels.jit import inlined, kernel, step

        read = inlined(lambda cells, place: cells[place])
        fetch = step(lambda cells, place: read(cells, place))
        run = kernel(lambda cells, place: fetch(cells, place))
        print(run(np.arange(9)[:4], 3), flush=True)
        run(np.arange(9)[:4], 4)"""
    env = environment(NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(tmp_path))
    result = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert result.stdout == "3\n" and "IndexError" in result.stderr.splitlines()[-1]


def test_numba_still_leaves_its_runtime_out():
    with pytest.raises(Exception, match="NRT required but not enabled"):
        kernel(lambda count: np.zeros(count).sum())(3)


def test_a_second_run_compiles_nothing_and_marks_its_folder_as_used(cache):
    """This fails if Numba changes the internals that our cache leans on."""
    [folder] = cache.glob("pokertables/" + "?" * 16)
    age(folder, days=100)
    assert ask(NUMBA_CACHE_DIR=cache) == (7462, False)
    assert time.time() - folder.stat().st_mtime < 3600


def test_without_the_compiler_a_question_gets_one_line():
    question = "equity", "AsKs", "QdQc", "7h6h", "2d2c"
    assert "Unset NUMBA_DISABLE_JIT" in refused(*question, env={"NUMBA_DISABLE_JIT": "1"})


def age(folder, days):
    for path in (folder, *folder.iterdir()):
        os.utime(path, (time.time() - days * 86400,) * 2)


def test_compiling_removes_only_the_kernels_that_no_version_has_used_for_weeks(tmp_path):
    home = tmp_path / "pokertables"
    for name, days in {"a" * 16: 40, "b" * 16: 20, "c" * 16: 40, "mine": 40}.items():
        (home / name).mkdir(parents=True)
        (home / name / "kernel").touch()
        age(home / name, days)
    (home / "checksums").mkdir()
    (home / "checksums/kernel").touch()
    age(home / "checksums", days=40)
    # Earlier releases leave no mark but the time of reading.
    os.utime(home / ("c" * 16) / "kernel", (time.time(), 0))
    assert ask(NUMBA_CACHE_DIR=tmp_path) == (7462, True)
    assert {path.parent.name for path in home.glob("*/kernel")} == {"b" * 16, "c" * 16, "mine"}


def test_a_damaged_file_is_replaced(cache):
    [file] = cache.glob("pokertables/*/*")
    code = file.read_bytes()
    file.write_bytes(damaged := code[:2000] + bytes(64 * [7]) + code[2064:])
    assert ask(NUMBA_CACHE_DIR=cache) == (7462, True)
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert ask(NUMBA_CACHE_DIR=tmp_path / "file") == (7462, True)


def test_a_changed_callee_in_another_file_is_seen(cache, tmp_path):
    source = shutil.copytree(ROOT / "pipeline", tmp_path / "source")
    callee = source / "pokertables/kernels/evaluating/pair_tables.py"
    callee.write_text(callee.read_text().replace("best = np.uint16(0)", "best = np.uint16(9999)"))
    assert ask(NUMBA_CACHE_DIR=cache, PYTHONPATH=source) == (9999, True)
