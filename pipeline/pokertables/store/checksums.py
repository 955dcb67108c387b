"""The checksums of large files, each worked out once and remembered until the file changes.

They are kept in the user's cache folder, since the tables' own may be read-only.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from pokertables.store.folder import sha256_of
from pokertables.user_cache import cache_subfolder

# File times are coarse, so a second write within this many nanoseconds may leave them unchanged.
_CLOCK_TICK = 50_000_000
# By the name of its record. It also serves where the cache folder cannot be written.
_known: dict[str, str] = {}


def remembered_sha256(path: Path, afresh: bool = False) -> str:
    record = _record_of(path)
    if record and not afresh:
        with suppress(OSError, ValueError):
            _known[record] = (cache_subfolder("checksums") / record).read_text(encoding="ascii")
        # A record that was cut short is not believed.
        if len(known := _known.get(record, "")) == 64:
            return known
    _keep(record, sha256 := str(sha256_of(path)))
    return sha256


def remember_sha256(path: Path, sha256: str) -> None:
    """For a build, which knows what it has just published."""
    _keep(_record_of(path), sha256)


def _record_of(path: Path) -> str | None:
    """A name that changes with the file. None while it is so new that it could change unseen."""
    status = path.stat()
    # A copy or a restore can keep the modification time, but not the time of the last change.
    stamp = repr((os.fsencode(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    is_settled = abs(time.time_ns() - status.st_mtime_ns) > _CLOCK_TICK
    return hashlib.sha256(stamp.encode()).hexdigest()[:32] if is_settled else None


def _keep(record: str | None, sha256: str) -> None:
    if record:
        _known[record] = sha256
        with suppress(OSError):
            (cache_subfolder("checksums") / record).write_text(sha256, encoding="ascii")
