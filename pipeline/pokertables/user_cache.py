"""Our folder in the user's cache. Losing anything in it costs only time."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

# Several versions may be in use at once, so only what none has touched for weeks is removed.
_UNUSED_SECONDS = 30 * 24 * 3600


def cache_home() -> Path:
    return user_cache_path() / "pokertables"


def remove_unused(folder: Path, pattern: str = "*") -> None:
    """The files and folders of that pattern in which nothing was lately read or written."""
    for path in folder.glob(pattern):
        with suppress(OSError):
            # Listing a folder is no use of it.
            read = [each.stat().st_atime for each in (path, *path.glob("*")) if each.is_file()]
            if time.time() - max(path.stat().st_mtime, 0, *read) > _UNUSED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def mark_used(path: Path) -> None:
    """Some disks do not record reading."""
    with suppress(OSError):
        os.utime(path)
