"""What tables cost to build, in words."""

from collections.abc import Mapping

from pokertables.catalog.schema import Cost
from pokertables.catalog.tables import TABLES

# For a table whose counts are ready.
_WRITING_SECONDS = 0.5


def built_together(costs: Mapping[str, Cost]) -> dict[str, Cost]:
    """Of tables that one count serves, the first to be built bears its cost."""
    shared, firsts = dict(costs), dict[str, str]()
    for name, cost in costs.items():
        first = firsts.setdefault(TABLES[name].counted_with or name, name)
        if first != name:
            longer = max(shared[first].cpu_seconds, cost.cpu_seconds)
            shared[first] = shared[first]._replace(cpu_seconds=longer)
            shared[name] = cost._replace(cpu_seconds=_WRITING_SECONDS)
    return shared


def not_built(*names: str) -> str:
    """The message for tables that a question needs and the folder lacks."""
    costs = built_together({name: TABLES[name].cost for name in names}).values()
    seconds = sum(cost.cpu_seconds for cost in costs)
    megabytes = sum(cost.megabytes for cost in costs)
    return (
        f"{', '.join(names)} {'is' if len(names) == 1 else 'are'} not built: run `pokertables "
        f"build {' '.join(names)}`, which takes about {duration(seconds)} of CPU and "
        f"{size(megabytes * 1e6)} of disk."
    )


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"


def size(count: float) -> str:
    """Of a number of bytes."""
    if round(count, -3) < 1e6:
        return f"{count / 1e3:.0f} kB"
    return f"{count / 1e6:.1f} MB" if count < 1e9 else f"{count / 1e9:.1f} GB"
