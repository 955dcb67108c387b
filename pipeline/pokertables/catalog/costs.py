"""What tables cost to build, in words."""

from pokertables.catalog.tables import TABLES


def not_built(*names: str) -> str:
    """The message for tables that a question needs and the folder lacks."""
    costs = [TABLES[name].cost for name in names]
    seconds = sum(cost.cpu_seconds for cost in costs if cost.counted_by not in names)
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
