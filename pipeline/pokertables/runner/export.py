"""Copies built tables into a data set, which appears whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from pokertables.catalog.card import Exported, card
from pokertables.catalog.costs import not_built, size
from pokertables.catalog.links import links_of
from pokertables.catalog.sql_files import QUERIES
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.store.database import new_connection, parquet_source
from pokertables.store.folder import sha256_of
from pokertables.store.manifest import Manifest, read_manifest
from pokertables.store.scratch import scratch_path
from pokertables.store.tables import files_of
from pokertables.store.workspace import flush

_README, _SUMS = "README.md", "SHA256SUMS"
_SEAL = "\n<!-- Written by `pokertables export`: "


def chosen_tables(folder: Path, names: Sequence[str] | None) -> list[Exported]:
    """Those tables, or all that are built, with the tables that name their ids."""
    manifest = read_manifest(folder)
    wanted = set(manifest.tables.keys() & TABLES if names is None else names)
    if not wanted:
        raise PokerTablesError(f"No tables are built in {folder}. Run `pokertables build`.")
    wanted |= {to.table for name in wanted for to in links_of(TABLES[name]) if to.is_needed}
    in_order = [name for name in TABLES if name in wanted]
    if unbuilt := [name for name in in_order if name not in manifest.tables]:
        raise PokerTablesError(not_built(*unbuilt))
    with new_connection(threads=1) as database:
        return [_as_built(database, folder, manifest, name) for name in in_order]


def write_export(
    target: Path, folder: Path, tables: Sequence[Exported], on_progress: Callable[[float], None]
) -> None:
    _refuse_unless_free(target, folder)
    before = _stamps(target)
    files = {
        file: (each.table.name, sha256)
        for each in tables
        for file, sha256 in each.entry.checksums(each.table.name).items()
    }
    total, done = sum((folder / file).stat().st_size for file in files), 0
    with _taking_the_place_of(target) as staged:
        if total > (free := shutil.disk_usage(staged).free):
            raise PokerTablesError(
                f"The export needs {size(total)} in {target.parent}, and only {size(free)} is "
                "free. Make room, or name fewer tables."
            )
        on_progress(0)
        for file, (name, sha256) in files.items():
            (copy := staged / "data" / file).parent.mkdir(parents=True, exist_ok=True)
            flush(shutil.copyfile(folder / file, copy))
            on_progress((done := done + copy.stat().st_size) / total)
            if sha256_of(copy) != sha256:
                raise _not_as_built(name, f"{folder / file} has changed since the build")
        flush(shutil.copyfile(QUERIES.parent / "LICENSE", staged / "LICENSE"))
        sums = {"LICENSE": str(sha256_of(staged / "LICENSE"))}
        sums |= {f"data/{file}": sha256 for file, (_, sha256) in files.items()}
        _write(staged / _README, _sealed(card(tables), sums))
        sums[_README] = str(sha256_of(staged / _README))
        _write(staged / _SUMS, _listed(sums))
        if _stamps(target) != before:
            raise PokerTablesError(f"{target} changed during the export, so it is left as it is.")


def _as_built(
    database: duckdb.DuckDBPyConnection, folder: Path, manifest: Manifest, name: str
) -> Exported:
    """A table from an earlier release may lack some of today's columns."""
    table, entry = TABLES[name], manifest.tables[name]
    files = files_of(folder, name, entry)
    if not entry.fingerprint:
        raise _not_as_built(name, "the record of its build was lost")
    for missing in (path for path in files if not path.is_file()):
        raise _not_as_built(name, f"{missing} is missing")
    try:
        present = database.sql(f"FROM {parquet_source(files[:1])}").columns
    except duckdb.Error as error:
        raise _not_as_built(name, f"{files[0]} cannot be read") from error
    declared = {column.name: column for column in table.columns}
    if not declared.keys() >= set(present):
        raise _not_as_built(name, "it has columns that this version does not know")
    as_stored = replace(table, columns=tuple(declared[column] for column in present))
    return Exported(as_stored, entry, manifest.built_by.get(name, "before 0.4.0"))


def _not_as_built(name: str, cause: str) -> PokerTablesError:
    return PokerTablesError(f"Cannot export {name}: {cause}. Run `pokertables build {name}`.")


def _refuse_unless_free(target: Path, folder: Path) -> None:
    built = folder.resolve()
    if target == built or any(target.is_relative_to(built / name) for name in TABLES):
        objection = "it is the tables' own folder"
    elif target.exists() and not target.is_dir():
        objection = "it is a file"
    elif foreign := next(_not_exported(target), None):
        objection = f"it holds {foreign}, which is not as an earlier export left it"
    elif os.path.ismount(target):
        objection = "a mount point cannot be replaced, though a folder in it can"
    elif Path.cwd().is_relative_to(target):
        objection = "it would be replaced, and you are in it"
    else:
        return
    raise PokerTablesError(f"Cannot export to {target}: {objection}. Name a new folder.")


def _listed(sums: dict[str, str]) -> str:
    return "".join(f"{sha256}  {file}\n" for file, sha256 in sums.items())


def _sealed(readme: str, sums: dict[str, str]) -> str:
    """Whoever edits an export may well renew its checksums. That does not renew this line."""
    digest = hashlib.sha256((readme + _listed(sums)).encode()).hexdigest()
    return f"{readme}{_SEAL}{digest} -->\n"


def _as_exported(target: Path) -> dict[str, str | None]:
    """The checksum of each file that an export wrote there, if its README vouches for them."""
    if not all((target / name).is_file() for name in (_README, _SUMS)):
        return {}
    readme, listed = ((target / name).read_text("utf-8", "replace") for name in (_README, _SUMS))
    sums = {line[66:]: line[:64] for line in listed.splitlines()}
    others = {file: sha256 for file, sha256 in sums.items() if file != _README}
    is_sealed = readme == _sealed(readme.partition(_SEAL)[0], others)
    return {**sums, _SUMS: sha256_of(target / _SUMS)} if is_sealed else {}


def _stamps(target: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in target.rglob("*")}


def _not_exported(target: Path) -> Iterator[str]:
    """What would be lost with the folder."""
    sums = _as_exported(target)
    folders = {parent.as_posix() for file in sums for parent in Path(file).parents}
    for path in target.rglob("*"):
        name = path.relative_to(target).as_posix()
        is_ours = (
            name in folders if path.is_dir() else name in sums and sums[name] == sha256_of(path)
        )
        if path.is_symlink() or not is_ours:
            yield name


@contextmanager
def _taking_the_place_of(target: Path) -> Iterator[Path]:
    """A folder to fill. It has a fixed name, so the next export clears what a kill has left."""
    work = target.with_name(f".{target.name}.pokertables")
    new, old, lock = work / "new", work / "old", FileLock(work / "lock")
    work.mkdir(parents=True, exist_ok=True)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise PokerTablesError(f"Another export to {target} is running. Wait for it.") from None
    with scratch_path(work.parent, work.name), held:
        for left in (new, old):
            shutil.rmtree(left, ignore_errors=True)
        new.mkdir()
        yield new
        try:
            if target.exists():
                shutil.copymode(target, new)
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
    flush(path)
