"""How folders that earlier releases wrote are read. Each step takes one format to the next.

Nothing on disk changes until a build, which writes today's format. Their tables count as out of
date by their fingerprints, and may lack newer columns.
"""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]


def _from_format_1(stored: Stored) -> Stored:
    """It had no tables in parts, and kept nothing of a stopped build."""
    tables = {name: {"parts": {}} | entry for name, entry in stored["tables"].items()}
    return {"requested": {}, "unfinished": {}} | stored | {"tables": tables}


_STEPS: tuple[Callable[[Stored], Stored], ...] = (_from_format_1,)
FORMAT_VERSION = len(_STEPS) + 1
KNOWN_VERSIONS = range(1, FORMAT_VERSION + 1)


def migrated(stored: Stored) -> Stored:
    """A manifest of any known version, in today's format."""
    for step in _STEPS[stored["format_version"] - 1 :]:
        stored = step(stored)
    return stored
