"""`manifest.json`: what was built, from what, and with which checksum."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pokertables.errors import PokerTablesError
from pokertables.store.folder import MANIFEST

FORMAT_VERSION = 1


class DamagedManifestError(PokerTablesError):
    pass


@dataclass(frozen=True)
class FileEntry:
    sha256: str
    fingerprint: str


@dataclass(frozen=True)
class TableEntry(FileEntry):
    rows: int
    method: str
    parameters: dict[str, float]


@dataclass
class Manifest:
    # The effort and seed last given, for simulated tables that have none of their own yet.
    parameters: dict[str, float] = field(default_factory=dict)
    tables: dict[str, TableEntry] = field(default_factory=dict)
    # The files made from the tables: the database and the explorer.
    files: dict[str, FileEntry] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=2) + "\n"


def read_manifest(folder: Path) -> Manifest:
    """An empty manifest if nothing is built."""
    path = folder / MANIFEST
    try:
        stored = json.loads(path.read_bytes())
        if "format_version" not in stored:
            raise PokerTablesError(
                f"{path} is not a pokertables manifest. Move it, or choose another folder."
            )
        if stored["format_version"] != FORMAT_VERSION:
            raise PokerTablesError(
                f"The tables in {folder} have format version {stored['format_version']!r}, and "
                f"this pokertables reads version {FORMAT_VERSION}. Upgrade it, or build in another "
                "folder."
            )
        return Manifest(
            parameters=dict(stored["parameters"]),
            tables={name: TableEntry(**entry) for name, entry in stored["tables"].items()},
            files={name: FileEntry(**entry) for name, entry in stored["files"].items()},
        )
    except (FileNotFoundError, NotADirectoryError):
        return Manifest()
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedManifestError(
            f"{path} is damaged. Run `pokertables build` to rebuild the tables."
        ) from error
