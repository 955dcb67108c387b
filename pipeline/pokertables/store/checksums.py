"""The checksums of large files, each worked out once and remembered until the file changes.

They are kept in the user's cache folder, since the tables' own may be read-only.
"""

import hashlib
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from pokertables.store.folder import sha256_of
from pokertables.user_cache import cache_home, remove_unused

# File times are coarse, so a second write within this many nanoseconds may leave them unchanged.
_CLOCK_TICK = 50_000_000
# By path: the stamp and the checksum. It also serves where the cache folder cannot be written.
_known: dict[Path, str] = {}


def remembered_sha256(path: Path, afresh: bool = False) -> str:
    stamp = _stamp(path)
    if not afresh:
        if not _known.get(path, "").startswith(stamp):
            with suppress(OSError, ValueError):
                _known[path] = _record_of(path).read_text(encoding="ascii")
        if _known.get(path, "").startswith(stamp) and _known[path].endswith("\n"):
            return _known[path].split()[-1]
    settled = _is_settled(path)
    sha256 = str(sha256_of(path))
    if settled:
        _keep(path, stamp, sha256)
    return sha256


def remember_sha256(path: Path, sha256: str) -> None:
    """For a build, which knows what it has just published."""
    if _is_settled(path):
        _keep(path, _stamp(path), sha256)


def _stamp(path: Path) -> str:
    """A copy or a restore can keep the modification time, but not the time of the last change."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} "


def _is_settled(path: Path) -> bool:
    return abs(time.time_ns() - path.stat().st_mtime_ns) > _CLOCK_TICK


def _keep(path: Path, stamp: str, sha256: str) -> None:
    # A record that was cut short lacks its line end, and is not believed.
    _known[path] = f"{stamp}{sha256}\n"
    with suppress(OSError):
        _make_room()
        _record_of(path).write_text(_known[path], encoding="ascii")


def _record_of(path: Path) -> Path:
    return cache_home() / "checksums" / hashlib.sha256(os.fsencode(path)).hexdigest()[:32]


@cache
def _make_room() -> None:
    (cache_home() / "checksums").mkdir(parents=True, exist_ok=True)
    remove_unused(cache_home() / "checksums")
