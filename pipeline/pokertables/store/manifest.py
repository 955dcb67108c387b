"""`manifest.json`: what was built, from what, and with which checksum."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec

from pokertables.errors import PokerTablesError
from pokertables.store.folder import MANIFEST, log_of, sha256_of
from pokertables.store.migrations import FORMAT_VERSION, KNOWN_VERSIONS, migrated

# A seed stays whole.
Parameters = dict[str, int | float]


class DamagedManifestError(PokerTablesError):
    pass


@dataclass(frozen=True, kw_only=True)
class Entry:
    sha256: str
    # Of all that the bytes follow from. Empty if that is not known.
    fingerprint: str
    # The checksum of our file that this one took the place of. A kill can leave that one there.
    replaces: str | None = None

    def vouches_for(self, path: Path, sha256: str | None) -> bool:
        """Whether a build wrote that file. An entry with no fingerprint proves nothing."""
        proven = (self.sha256, self.replaces) if self.fingerprint else ()
        return sha256 is not None and sha256 in proven and not log_of(path).exists()


@dataclass(frozen=True, kw_only=True)
class FileEntry(Entry):
    """A file made from the tables: the database or the explorer."""

    tables: list[str] = field(default_factory=list)
    # The checksum of the source of its macros.
    macros: str | None = None


@dataclass(frozen=True, kw_only=True)
class PartEntry:
    sha256: str
    bytes: int
    # Its first key and its last. Empty if it has no rows.
    keys: list[list[int]]

    @classmethod
    def of(cls, path: Path, keys: list[list[int]]) -> "PartEntry":
        return cls(sha256=str(sha256_of(path)), bytes=path.stat().st_size, keys=keys)


def checksum_of_parts(parts: dict[str, PartEntry]) -> str:
    return hashlib.sha256(json.dumps([part.sha256 for part in parts.values()]).encode()).hexdigest()


@dataclass(frozen=True, kw_only=True)
class TableEntry(Entry):
    rows: int
    method: str
    parameters: Parameters
    # By file name, in key order. With parts, `sha256` is a checksum of their checksums.
    parts: dict[str, PartEntry] = field(default_factory=dict)

    @property
    def method_in_full(self) -> str:
        return ", ".join([self.method, *(f"{k} {v:.16g}" for k, v in self.parameters.items())])

    def checksums(self, name: str) -> dict[str, str]:
        """By path in the folder, for each file of the table `name`."""
        parts = {f"{name}/{file}": part.sha256 for file, part in self.parts.items()}
        return parts or {f"{name}.parquet": self.sha256}


@dataclass(frozen=True, kw_only=True)
class Unfinished:
    """The parts that a build has made so far, of a table that it has not published."""

    fingerprint: str
    parts: dict[str, PartEntry]


@dataclass
class Manifest:
    # The effort and seed last given, for simulated tables that have none of their own yet.
    parameters: Parameters = field(default_factory=dict)
    tables: dict[str, TableEntry] = field(default_factory=dict)
    files: dict[str, FileEntry] = field(default_factory=dict)
    # By table: an effort and seed that were asked for, until a build has finished with them.
    requested: dict[str, Parameters] = field(default_factory=dict)
    unfinished: dict[str, Unfinished] = field(default_factory=dict)
    # By table: the version that built it. Versions before 0.4.0 would refuse this in its entry.
    built_by: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=2) + "\n"


def read_manifest(folder: Path) -> Manifest:
    """An empty manifest if nothing is built."""
    path = folder / MANIFEST
    try:
        stored = json.loads(path.read_bytes())
        version = stored.get("format_version") if isinstance(stored, dict) else None
        if version is not None and version not in KNOWN_VERSIONS:
            raise PokerTablesError(
                f"The tables in {folder} have format version {version!r}, and this pokertables "
                f"reads up to version {FORMAT_VERSION}. Upgrade it, or build in another folder."
            )
        if version is None or not {"parameters", "tables", "files"} <= stored.keys():
            raise foreign_manifest(folder)
        return msgspec.convert(migrated(stored), Manifest)
    except (FileNotFoundError, NotADirectoryError):
        return Manifest()
    except OSError as error:
        raise PokerTablesError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedManifestError(
            f"{path} is damaged. Run `pokertables build` to mend it."
        ) from error


def foreign_manifest(folder: Path) -> PokerTablesError:
    return PokerTablesError(
        f"{folder / MANIFEST} is not a pokertables manifest. Move it, or choose another folder."
    )
