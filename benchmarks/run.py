"""Runs every benchmark, or the ones named: `make bench ONLY="matchups startup"`."""

import os
import platform
import sys

import builds
import page
import questions

# A child's peak memory starts from its parent's, so the builds come before anything large.
BENCHMARKS = {
    each.__name__: each
    for each in (
        builds.omaha_hands,
        builds.matchups,
        builds.omaha_multiway,
        builds.everything,
        questions.startup,
        questions.range_equity,
        questions.omaha_ranges,
        questions.naming,
        page.explorer,
        builds.threads,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark '{unknown.pop()}'. Choose from {', '.join(BENCHMARKS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name, benchmark in BENCHMARKS.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{name}: {benchmark.__doc__}", flush=True)
            benchmark()
