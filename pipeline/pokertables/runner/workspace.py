"""Changes a tables folder so that, whenever it is stopped, every visible file is whole."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.store.folder import DATABASE, EXPLORER, MANIFEST
from pokertables.store.manifest import DamagedManifestError, Manifest, read_manifest

_LOCK = ".pokertables.lock"
_SCRATCH = ".pokertables.tmp"
# Every file we write holds this word, in its metadata or comments.
_OUR_MARK = b"pokertables"
OUTPUTS = (*(table.file_name for table in TABLES.values()), DATABASE, EXPLORER)


@dataclass(frozen=True)
class Workspace:
    folder: Path
    manifest: Manifest

    def staged(self, name: str) -> Path:
        """Where to write the file `name` before it is published."""
        return self.folder / _SCRATCH / name

    def save_manifest(self) -> None:
        self.staged(MANIFEST).write_text(self.manifest.to_json(), encoding="utf-8")
        _flush(self.staged(MANIFEST))
        self.staged(MANIFEST).replace(self.folder / MANIFEST)

    def publish(self, name: str) -> None:
        """Move a staged file into view, along with the manifest, which must describe it.

        The manifest goes first, since only it can fail on a full disk. A kill between the two
        leaves a whole old file whose checksum no longer matches, so it is rebuilt.
        """
        _flush(self.staged(name))
        self.save_manifest()
        # A log left by a client that wrote to the old database must not meet the new one.
        (self.folder / f"{name}.wal").unlink(missing_ok=True)
        self.staged(name).replace(self.folder / name)

    def is_foreign(self, name: str) -> bool:
        """Whether a file that we did not write has this name."""
        path = self.folder / name
        recorded = name in self.manifest.files or path.stem in self.manifest.tables
        return not recorded and path.exists() and _OUR_MARK not in path.read_bytes()


@contextmanager
def open_workspace(folder: Path, say: Callable[[str], None]) -> Iterator[Workspace]:
    """Lock the folder, and clear what an earlier build left half done."""
    lock, scratch = FileLock(folder / _LOCK), folder / _SCRATCH
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say(f"Another build is running in {folder}. Waiting for it to end.")
            lock.acquire()
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
    except OSError as error:
        lock.release()
        cause = "it is a file" if folder.is_file() else error.strerror
        raise PokerTablesError(
            f"Cannot write to the folder {folder}: {cause}. Choose another with --tables."
        ) from error
    try:
        try:
            manifest = read_manifest(folder)
        except DamagedManifestError:
            say(f"{MANIFEST} is damaged, so no table in the folder counts as built.")
            manifest = Manifest()
        yield Workspace(folder, manifest)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()


def clean(folder: Path, say: Callable[[str], None]) -> list[str]:
    """Remove our own files, and nothing else. Returns their names."""
    if not folder.is_dir():
        return []
    with open_workspace(folder, say) as workspace:
        ours = [name for name in OUTPUTS if not workspace.is_foreign(name)] + [MANIFEST]
        removed = [name for name in ours if (folder / name).exists()]
        for name in removed:
            (folder / name).unlink()
        # Windows will not remove a lock that is held.
        with suppress(OSError):
            (folder / _LOCK).unlink()
    return removed


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
