"""Private folders for unfinished files, which go when the process ends."""

import atexit
import os
import shutil
from pathlib import Path
from tempfile import mkdtemp

# With the process that made each, since a forked one must leave its parent's alone.
_made: dict[Path, int] = {}


def scratch_folder(within: Path | None = None) -> Path:
    """A new one. By default it is in the system's temporary folder."""
    folder = Path(mkdtemp(prefix=".pokertables." if within else "pokertables-", dir=within))
    _made[folder] = os.getpid()
    return folder


def remove_scratch_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _made.pop(folder, None)


@atexit.register
def remove_scratch_folders() -> None:
    for folder, process in list(_made.items()):
        if process == os.getpid():
            remove_scratch_folder(folder)
