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


def cache_subfolder(name: str) -> Path:
    """A private one, if the cache can be written at all."""
    with suppress(OSError):
        (cache_home() / name).mkdir(mode=0o700, parents=True, exist_ok=True)
    return cache_home() / name


def remove_unused(home: Path) -> None:
    """The kernels, checksums and spilled rows that nothing has lately read or written."""
    kinds = "[0-9a-f]" * 16, "checksums/*", "spill/*"
    for path in (each for kind in kinds for each in home.glob(kind)):
        with suppress(OSError):
            # Listing a folder is no use of it.
            read = [each.stat().st_atime for each in (path, *path.glob("*")) if each.is_file()]
            if time.time() - max(path.stat().st_mtime, 0, *read) > _UNUSED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def mark_used(path: Path) -> None:
    """Some disks do not record reading."""
    with suppress(OSError):
        os.utime(path)
