"""Describes the functions, commands, macros and tables of whichever pokertables is imported."""

import hashlib
import inspect

import polars as pl

import pokertables
from released.asking import command_line, csv_rows

# omaha_matchups is compared up to each of these hands that a folder has: they end its 2nd part,
# its 10th and its last.
LAST_HANDS = (2, 132, 16431)
STREET_TABLES = ("holdem_turn_equity", "holdem_river_equity", "omaha_flop_equity")
# Of a street's table, a remade folder has these rows alone, which the record holds.
FIRST_ROWS = 3


def functions(names):
    """Each function's parameters in order, as name, kind and any default."""
    public = {name: getattr(pokertables, name) for name in names}
    return {
        name: [_parameter(each) for each in inspect.signature(function).parameters.values()]
        for name, function in public.items()
        if inspect.isfunction(function)
    }


def _parameter(parameter):
    if parameter.kind is parameter.VAR_KEYWORD:
        return ["**", "keyword", "{}"]
    kind = {"POSITIONAL_OR_KEYWORD": "either", "KEYWORD_ONLY": "keyword"}.get(parameter.kind.name)
    default = [] if parameter.default is parameter.empty else [repr(parameter.default)]
    return [parameter.name, kind, *default]


def commands(group=None, path=""):
    """Each command's arguments, as the least and most words, and its flags with their defaults."""
    command = group or command_line()
    flags = [each for each in command.params if each.param_type_name == "option"]
    found = {
        path: {
            "arguments": [
                [int(each.required), "many" if each.nargs < 0 else each.nargs]
                for each in command.params
                if each not in flags
            ],
            "flags": {
                name: "required" if each.required else str(each.default)
                for each in flags
                for name in each.opts
            },
        }
    }
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}".strip())
    return found


def macros(database):
    found = database.execute(
        """SELECT function_name, function_type, parameters FROM duckdb_functions()
           WHERE database_name IN ('poker', 'temp') AND function_name[1] != '_'
           ORDER BY function_name, database_name"""
    )
    return {name: [kind, *parameters] for name, kind, parameters in found.fetchall()}


def queries():
    """Each named query's `parameter=default` settings."""
    return {row["query"]: row["parameters"].split() for row in csv_rows("query")}


def columns(table):
    """As declared, so it needs no build."""
    return {row["column"]: row["type"] for row in csv_rows(f"tables {table}")}


def digests(name, rows):
    """Of a lazy frame's exact figures and their order, whatever wrote the files."""
    if name == "holdem_push_fold":
        # A better solve may move these, so questions hold them within a tolerance.
        rows = rows.drop("frequency", "gain")
    if name in STREET_TABLES:
        whole = rows.with_columns((pl.col(pl.Float64) * 2**24).cast(pl.Int64))
        is_whole = len(rows.head(FIRST_ROWS + 1).collect()) > FIRST_ROWS
        first = {"first rows": _digest(rows.head(FIRST_ROWS).collect())}
        return first | ({"all": _weighted_sums(whole)} if is_whole else {})
    if name != "omaha_matchups":
        return {"all": _digest(rows.collect())}
    held = rows.select(pl.max("hand_id")).collect(engine="streaming").item()
    return {
        f"hands to {last}": _weighted_sums(rows.filter(pl.col("hand_id") <= last))
        for last in LAST_HANDS
        if last <= held
    }


def _weighted_sums(rows):
    """For a table that is too long to hash: each count is weighted by its key."""
    first, second = rows.collect_schema().names()[:2]
    weight = (pl.col(first) * 16432 + pl.col(second)) % 251 + 1
    return _digest(rows.select((pl.all() * weight).sum()).collect(engine="streaming"))


def _digest(frame):
    if "method" in frame.columns:
        frame = frame.filter(method="exact")
    checksum = hashlib.sha256()
    for column in frame:
        if column.dtype.to_python() is str:
            checksum.update(column.str.join("\n").item().encode())
        else:
            checksum.update(column.to_numpy().tobytes())
    return checksum.hexdigest()[:16]
