"""Records whichever pokertables is imported: `python -m released N FOLDER`."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

import pokertables
from released import REFERENCE, surface
from released.answers import kept
from released.asking import asker, questions
from released.folders import FOLDER, PARTS_KEPT


def answers(folder):
    with asker(folder) as ask:
        return {question: kept(ask(question)) for question in questions()}


def layout(folder):
    """Its database's views and macros, one a line."""
    with duckdb.connect() as database, TemporaryDirectory() as export:
        database.execute(
            f"""ATTACH '{folder}/poker.duckdb' AS poker (READ_ONLY);
                COPY FROM DATABASE poker TO memory (SCHEMA); EXPORT DATABASE '{export}'"""
        )
        text = Path(export, "schema.sql").read_text("utf-8").replace(str(folder), FOLDER)
    return "".join(f"{sql}\n" for sql in text.splitlines() if sql and "CREATE TABLE" not in sql)


def record(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    tables = manifest.pop("tables")
    for entry in tables.values():
        if entry.get("parts"):
            entry["parts"] = dict(list(entry["parts"].items())[:PARTS_KEPT])
    with pokertables.connect(folder) as database:
        macros = surface.macros(database)
    return {
        "functions": surface.functions(pokertables.__all__),
        "commands": surface.commands(),
        "macros": macros,
        "queries": surface.queries(),
        "columns": {name: surface.columns(name) for name in tables},
        "digests": {name: surface.digests(name, pokertables.scan(name, folder)) for name in tables},
        "first_rows": {
            name: pokertables.scan(name, folder).head(surface.FIRST_ROWS).collect().to_dicts()
            for name in surface.STREET_TABLES
        },
        "answers": answers(folder),
        "manifest": manifest,
        "manifest_tables": tables,
    }


def an_entry_a_line(sections):
    def text(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def lines(entries):
        return ",\n".join(f"  {text(name)}: {text(each)}" for name, each in entries.items())

    return "{" + ",\n".join(f'"{k}": {{\n{lines(each)}\n}}' for k, each in sections.items()) + "}\n"


release, tables_folder = sys.argv[1], Path(sys.argv[2]).absolute()
(REFERENCE / f"release_{release}.sql").write_text(layout(tables_folder), "utf-8")
(REFERENCE / f"release_{release}.json").write_text(an_entry_a_line(record(tables_folder)), "utf-8")
