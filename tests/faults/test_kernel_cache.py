"""Compiled kernels are reused, never stale, and never trusted when damaged."""

import shutil
import subprocess
import sys

import pytest

from running import ROOT, environment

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


def test_a_second_run_compiles_nothing(cache):
    assert ask(NUMBA_CACHE_DIR=cache) == (7462, False)


@pytest.mark.parametrize(
    "spoil", [lambda code: b"", lambda code: code[:2000] + bytes(64 * [7]) + code[2064:]]
)
def test_a_damaged_file_is_replaced(cache, spoil):
    [file] = cache.glob("pokertables/*/*")
    file.write_bytes(damaged := spoil(file.read_bytes()))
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
