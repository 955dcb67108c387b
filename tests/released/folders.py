"""Remakes a folder as a release wrote it, with no need of that release's code.

The manifest and the database's layout and macros come from the record. The rows are today's, less
any newer columns: other tests hold them to the released digests.
"""

import hashlib
import json
import shutil
from copy import deepcopy
from functools import cache

import duckdb
import polars as pl
import pyarrow.parquet as pq

import pokertables
from released import REFERENCE, RELEASES

FOLDER = "<folder>"
# omaha_matchups takes minutes, so a remade folder has only its first parts.
PARTS_KEPT = 2
_OMAHA_BOARDS = 1_086_008


def remake(release, folder, sources):
    """It gets the release's tables among `sources`, which gives each one's folder by name."""
    record = deepcopy(RELEASES[release])
    entries = {}
    for name, entry in record["manifest_tables"].items():
        if name == "omaha_matchups":
            entries[name] = _write_parts(folder / name, entry, sources["omaha_hands"])
        elif entry.get("parts"):
            if {"turns", "rivers", "flops"} <= sources.keys():
                entries[name] = _write_first_rows(folder / name, entry, record["first_rows"][name])
        elif name in sources:
            path = folder / f"{name}.parquet"
            _copy(sources[name] / path.name, path, list(record["columns"][name]))
            entries[name] = entry | {"sha256": _sha256(path)}
    _write_database(release, folder, entries)
    (folder / "explorer.html").write_text("<!doctype html><title>pokertables</title>")
    manifest = record["manifest"] | {"tables": entries}
    for name, entry in manifest["files"].items():
        entry["sha256"] = _sha256(folder / name)
        if "tables" in entry:
            entry["tables"] = [table for table in entry["tables"] if table in entries]
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2))
    (folder / ".pokertables.lock").touch()
    return folder


def _copy(source, path, columns):
    if pq.read_schema(source).names == columns:
        shutil.copy(source, path)
    else:
        pq.write_table(pq.read_table(source, columns=columns), path, compression="zstd")


def _write_parts(home, entry, source):
    home.mkdir()
    for file, part in entry["parts"].items():
        (first, _), (last, _) = part["keys"]
        hands = [_matchups_of(hand_id, source) for hand_id in range(first, last + 1)]
        pl.concat(hands).write_parquet(home / file)
        part.update(sha256=_sha256(home / file), bytes=(home / file).stat().st_size)
    return entry


def _write_first_rows(home, entry, rows):
    """A part of a street's table has millions of rows, so this one is cut short."""
    home.mkdir()
    file, part = next(iter(entry["parts"].items()))
    pl.DataFrame(rows).write_parquet(home / file)
    part.update(sha256=_sha256(home / file), bytes=(home / file).stat().st_size)
    return entry | {"parts": {file: part}}


@cache
def _matchups_of(hand_id, source):
    """One hand's rows of omaha_matchups, counted from the opponents' side."""
    hands = pokertables.load("omaha_hands", source)
    players = ["*", hands["combo"][hand_id]]
    opponents = pokertables.equity_by_hand(players, game="omaha", tables=source).to_frame()
    deals = pl.col("combos") * _OMAHA_BOARDS
    return (
        opponents.join(hands.select("hand", opponent_id="hand_id"), on="hand")
        .select(
            hand_id=pl.lit(hand_id),
            opponent_id="opponent_id",
            opponent_combos="combos",
            wins=((1 - pl.col("win") - pl.col("tie")) * deals).round(),
            ties=(pl.col("tie") * deals).round(),
        )
        .cast(pl.Int64)
        .sort("opponent_id")
    )


def _write_database(release, folder, entries):
    layout = (REFERENCE / f"release_{release}.sql").read_text("utf-8")
    with duckdb.connect() as database:
        database.execute(
            f"""ATTACH '{folder}/poker.duckdb' AS poker
                (STORAGE_VERSION 'v1.4.0', RECOVERY_MODE no_wal_writes); USE poker"""
        )
        for name in entries:
            if not entries[name].get("parts"):
                database.execute(f"CREATE TABLE {name} AS FROM '{folder}/{name}.parquet'")
        waiting = layout.replace(FOLDER, str(folder)).splitlines()
        # A macro waits for those that it calls. As in a build, one whose table is absent stays out.
        while len(still := [sql for sql in waiting if not _runs(database, sql)]) < len(waiting):
            waiting = still
        database.execute("CHECKPOINT")


def _runs(database, sql):
    try:
        database.execute(sql)
    except (duckdb.CatalogException, duckdb.IOException):
        return False
    return True


def _sha256(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
