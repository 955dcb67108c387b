"""Changes a tables folder so that, whenever it is stopped, every visible file is whole.

A file is removed or replaced only if its checksum shows that we wrote it. Any other is set aside.
"""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from pokertables.errors import PokerTablesError
from pokertables.store.checksums import remember_sha256
from pokertables.store.folder import DATABASE, MANIFEST, log_of, sha256_of
from pokertables.store.manifest import Entry, Manifest, TableEntry
from pokertables.store.scratch import scratch_path

# It is never removed: one process could then hold the old file, and another a new one.
_LOCK = ".pokertables.lock"
_SCRATCH = ".pokertables.tmp"
# Finished parts wait here, from one build to the next, until their table is whole.
_UNFINISHED = ".pokertables.parts"

_log = logging.getLogger("pokertables")
AnyEntry = TypeVar("AnyEntry", bound=Entry)


@dataclass(frozen=True)
class Workspace:
    """A folder that `locked` holds."""

    folder: Path
    manifest: Manifest

    def staged(self, file: str) -> Path:
        """Where to write a file before it is published."""
        return self.folder / _SCRATCH / file

    def waiting_parts(self, table: str) -> Path:
        return self.folder / _UNFINISHED / table

    def save_manifest(self) -> None:
        self.staged(MANIFEST).write_text(self.manifest.to_json(), encoding="utf-8")
        flush(self.staged(MANIFEST))
        self.staged(MANIFEST).replace(self.folder / MANIFEST)

    def publish(self, file: str, entries: dict[str, AnyEntry], name: str, entry: AnyEntry) -> None:
        """Move a staged file into view, and record it as `entries[name]` of the manifest.

        The manifest goes first, since only it can fail on a full disk. A kill between the two
        leaves the old file whole, and known by `replaces`, for the next build to replace.
        """
        path = self.folder / file
        flush(self.staged(file))
        found = sha256_of(path)
        ours = any(each.vouches_for(path, found) for each in (entry, entries.get(name, entry)))
        before = dict(entries)
        entries[name] = replace(entry, replaces=found if ours else None)
        self.save_manifest()
        try:
            if not ours and os.path.lexists(path):
                set_aside(path)
            elif log_of(path).exists():
                # The log of a database that has gone must not meet the new one.
                set_aside(log_of(path))
            self.staged(file).replace(path)
        except OSError:
            # Windows will not move or replace a file that a program has open.
            del entries[name]
            entries.update(before)
            self.save_manifest()
            raise
        if file == DATABASE:
            remember_sha256(path, entry.sha256)

    def publish_parts(self, name: str, entry: TableEntry) -> None:
        """Move the waiting parts into view, beside those of `entry` that are there already."""
        home, waiting = self.folder / name, self.waiting_parts(name)
        before = self.manifest.tables.get(name)
        old = before.parts if before else {}
        ours = [*entry.parts.values(), *(old.values() if before and before.fingerprint else ())]
        arriving = {path.name for path in waiting.iterdir()} & entry.parts.keys()
        for file in arriving | old.keys() - entry.parts.keys():
            if sha256_of(home / file) in {part.sha256 for part in ours}:
                (home / file).unlink()
            elif os.path.lexists(home / file):
                set_aside(home / file)
        self.manifest.tables[name] = entry
        self.save_manifest()
        if home.exists():
            for file in arriving:
                (waiting / file).replace(home / file)
        else:
            waiting.replace(home)
        for file in arriving:
            remember_sha256(home / file, entry.parts[file].sha256)

    def drop_waiting_parts(self, name: str) -> None:
        shutil.rmtree(self.waiting_parts(name), ignore_errors=True)
        with suppress(OSError):
            (self.folder / _UNFINISHED).rmdir()
        if self.manifest.unfinished.pop(name, None):
            self.save_manifest()

    def remove_built_files(self) -> list[str]:
        """Returns their paths in the folder. The database goes first: a client may prevent that."""
        manifest, removed = self.manifest, []
        recorded: dict[str, Entry] = dict(
            sorted(manifest.files.items(), key=lambda item: item[0] != DATABASE)
        )
        for name, table in manifest.tables.items():
            recorded |= {f: replace(table, sha256=s) for f, s in table.checksums(name).items()}
        for file, entry in recorded.items():
            path = self.folder / file
            if entry.vouches_for(path, sha256_of(path)):
                path.unlink()
                removed.append(file)
            elif path.exists():
                _log.warning(f"Kept {path}: nothing shows that it is as a build left it.")
        for name, table in manifest.tables.items():
            if table.parts:
                with suppress(OSError):
                    (self.folder / name).rmdir()
        shutil.rmtree(self.folder / _UNFINISHED, ignore_errors=True)
        if (self.folder / MANIFEST).exists():
            (self.folder / MANIFEST).unlink()
            removed.append(MANIFEST)
        return removed


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock the folder, and clear the files that an earlier build left half written."""
    lock, scratch = FileLock(folder / _LOCK), folder / _SCRATCH
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            _log.warning(f"Another build is running in {folder}. Waiting for it to end.")
            lock.acquire()
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
    except OSError as error:
        lock.release()
        cause = "it is a file" if os.path.isfile(folder) else error.strerror  # noqa: PTH113
        raise PokerTablesError(
            f"Cannot write to the folder {folder}: {cause}. Choose another with --tables."
        ) from error
    try:
        with scratch_path(folder, _SCRATCH):
            yield
    finally:
        lock.release()


def set_aside(path: Path) -> None:
    """Free a name that we need, without losing what has it."""
    names = (f"{path.name}.saved{number if number > 1 else ''}" for number in count(1))
    saved = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    path.rename(saved)
    if log_of(path).exists():
        log_of(path).rename(log_of(saved))
    _log.warning(f"{path.name} is not as a build left it, so it is kept as {saved}.")


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
