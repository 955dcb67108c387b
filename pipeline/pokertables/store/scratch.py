"""Unfinished files and folders, which go when their use ends, or the command is stopped."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

_in_use: set[Path] = set()


@contextmanager
def scratch_path(within: Path, name: str = "") -> Iterator[Path]:
    """By default a free name. What is made there has the folder's ordinary access."""
    path = within / (name or f".pokertables.{os.urandom(8).hex()}")
    _in_use.add(path)
    try:
        yield path
    finally:
        _remove(path)
        _in_use.discard(path)


@contextmanager
def private_folder() -> Iterator[Path]:
    """In the system's temporary folder."""
    with scratch_path(Path(gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def remove_all_scratch() -> None:
    for path in list(_in_use):
        _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
