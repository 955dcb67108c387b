"""How much more memory this process can take."""

import sys
from pathlib import Path


def free_memory() -> int:
    """In bytes."""
    from pokertables.store.database import new_connection

    # DuckDB allows itself 80% of the machine's or the container's memory, on every platform.
    with new_connection(threads=1) as database:
        sql = "SELECT parse_formatted_bytes(current_setting('memory_limit'))"
        limits: list[int] = [*database.sql(sql).fetchall()[0]]
    if sys.platform == "linux":
        import resource

        limits.append(_kernel_figure("/proc/meminfo", "MemAvailable"))
        if (allowed := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            limits.append(allowed - _kernel_figure("/proc/self/status", "VmSize"))
    return max(min(limits), 0)


def _kernel_figure(file: str, name: str) -> int:
    kilobytes = Path(file).read_bytes().partition(f"{name}:".encode())[2].split()[0]
    return 1024 * int(kilobytes)
