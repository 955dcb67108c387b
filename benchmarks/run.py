"""Runs every benchmark, or the ones named: `make bench ONLY="matchups startup"`."""

import multiprocessing
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

BENCHMARKS = {
    each.__name__: each
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if path.stem != "run"
    for each in getattr(import_module(path.stem), "BENCHMARKS", ())
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark '{unknown.pop()}'. Choose from {', '.join(BENCHMARKS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name, benchmark in BENCHMARKS.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{name}: {benchmark.__doc__}", flush=True)
            # A child's peak memory starts from its parent's, so each needs a small parent.
            alone = multiprocessing.get_context("spawn").Process(target=benchmark)
            alone.start()
            alone.join()
            if alone.exitcode:
                sys.exit(f"The benchmark {name} failed.")
