"""Saves a command's file, and never at the cost of one that matters."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pokertables.catalog.tables import TABLES
from pokertables.cli.render import text
from pokertables.cli.render.progress import stop_the_bar
from pokertables.errors import PokerTablesError
from pokertables.sheets.files import input_listener
from pokertables.store.folder import DATABASE, EXPLORER, MANIFEST, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.scratch import scratch_path

_BUILT = {MANIFEST, DATABASE, f"{DATABASE}.wal", EXPLORER, *(t.file_name for t in TABLES.values())}
_STANDARD_INPUT, _STANDARD_OUTPUTS = 0, (1, 2)

# The running command's.
_inputs: list[Path] = []
_outputs: set[Path] = set()


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within it, a file cannot be both read and saved. Whichever comes second is refused."""
    token = input_listener.set(_add_input)
    try:
        yield
    finally:
        input_listener.reset(token)
        _inputs.clear()
        _outputs.clear()


def checked_path(file: Path) -> Path:
    """Where `file` really is, once it is known that it may be written."""
    if str(file) == "-":
        raise PokerTablesError("Cannot write '-'. Leave out --output to print the rows.")
    named = _expanded(file)
    path = Path(os.path.realpath(named))
    if stream_at(named) is not None and not named.is_file():
        return path
    if objection := _objection(named, path):
        raise PokerTablesError(f"Cannot write '{file}': {objection}.")
    _outputs.add(file)
    _refuse_if_read(file, [_STANDARD_INPUT, *_inputs])
    return path


@contextmanager
def saving(file: Path) -> Iterator[Path | int]:
    """What to append to: a stream, or else an empty file that takes the place of `file` once it
    is whole. So a failure leaves an earlier file as it was.
    """
    path = checked_path(file)
    try:
        if (stream := stream_at(file)) is not None:
            stop_the_bar()
            yield stream
            return
        with scratch_path(path.parent) as staged:
            # Nobody may open it who could not read the file that it replaces.
            staged.touch(0o600 if path.exists() else 0o666, exist_ok=False)
            yield staged
            if path.exists():
                _copy_access(path, staged)
            staged.replace(path)
    except OSError as error:
        raise PokerTablesError(f"Cannot write '{file}': {error.strerror or error}.") from error
    text.say(f"Wrote {file}.")


def stream_at(file: Path) -> int | Path | None:
    """What must be written in place: a descriptor that the shell opened, a pipe or a device."""
    path = _expanded(file)
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", str(path))
    for descriptor in [int(numbered[1])] if numbered else _STANDARD_OUTPUTS:
        if _are_one_file(path, descriptor):
            return descriptor
    return path if path.is_fifo() or path.is_char_device() else None


def _expanded(file: Path) -> Path:
    return Path(os.path.expanduser(file))  # noqa: PTH111 (~name may be a file)


def _add_input(path: Path) -> None:
    _inputs.append(path)
    for file in _outputs:
        _refuse_if_read(file, [path])


def _refuse_if_read(file: Path, inputs: list[Path | int]) -> None:
    if any(_are_one_file(_expanded(file), each) for each in inputs):
        raise PokerTablesError(
            f"Cannot write '{file}': this command reads it. Choose another name."
        )


def _are_one_file(path: Path, other: Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116 (or a descriptor)
    except (OSError, ValueError):
        return False


def _objection(named: Path, path: Path) -> str | None:
    if not path.parent.is_dir():
        return "its folder does not exist"
    if _is_built(named) or _is_built(path) or _is_linked_to_the_tables(path):
        return "that is a file of the built tables. Choose another name"
    if path.exists():
        if not path.is_file():
            return "it is not a file"
        # The mode counts even for root, whom the system lets write anything.
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            return "it is read-only"
    is_writable = os.access(path.parent, os.W_OK) or stream_at(named) is not None
    return None if is_writable else "its folder is read-only"


def _is_built(path: Path) -> bool:
    """By name, so that a stray file cannot pass for a part. Some disks ignore letter case."""
    return any(
        (each.name.lower() in _BUILT or each.name.startswith(".pokertables."))
        and _holds_tables(each.parent)
        for each in (path, *path.parents)
    )


def _holds_tables(folder: Path) -> bool:
    with suppress(PokerTablesError):  # The manifest is another program's, or damaged.
        if (folder / MANIFEST).exists():
            return bool(read_manifest(folder))
    return (folder / DATABASE).exists()


def _is_linked_to_the_tables(path: Path) -> bool:
    built = (tables_folder() / name for name in _BUILT)
    return path.exists() and any(_are_one_file(path, each) for each in built)


def _copy_access(old: Path, new: Path) -> None:
    """Those who could read the old file, and no others, can read the new."""
    if hasattr(os, "chown"):
        # Only root can give a file away, but any member can give it to a group. In a
        # container, the owner may have no number at all.
        for owner, group in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    # This copies access lists as well as the mode, but the old times too.
    shutil.copystat(old, new)
    new.touch()
