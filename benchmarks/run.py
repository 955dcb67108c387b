"""Runs every benchmark, or the ones named: `make bench ONLY="matchups startup"`."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

# A child's peak memory starts from its parent's, so the builds come first.
_FILES = sorted(Path(__file__).parent.glob("*.py"), key=lambda path: "build" not in path.stem)
BENCHMARKS = {
    each.__name__: each
    for path in _FILES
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
            benchmark()
