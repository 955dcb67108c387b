"""The formats in which rows are printed or saved. Each is a file of this folder, listed here."""

from enum import StrEnum

from pokertables.cli.render.formats import csv, json, parquet, table, xlsx


class Format(StrEnum):
    """Those that can be printed."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


TO_STREAM = {
    Format.TABLE: table.write,
    Format.CSV: csv.write,
    Format.JSON: json.write,
    Format.MARKDOWN: table.write_markdown,
}
TO_FILE = {"parquet": parquet.write, "xlsx": xlsx.write}
BY_SUFFIX = {".csv": Format.CSV, ".json": Format.JSON, ".md": Format.MARKDOWN} | {
    f".{name}": name for name in TO_FILE
}
