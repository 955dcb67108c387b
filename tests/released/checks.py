"""Holds a folder of tables to the records."""

import pokertables
from released import RELEASES, surface
from released.answers import differences

_TYPES = {"BIGINT": "Int64", "DOUBLE": "Float64", "VARCHAR": "String", "BOOLEAN": "Boolean"}


def assert_table_as_released(name, folder, releases=RELEASES):
    """Its first columns, and every exact figure in them. Of omaha_matchups, the parts it has."""
    rows = pokertables.scan(name, folder)
    schema = [(column, str(dtype)) for column, dtype in rows.collect_schema().items()]
    records = [RELEASES[n] for n in releases if name in RELEASES[n]["digests"]]
    assert records, f"No release has {name}."
    for record in records:
        was = [(column, _TYPES[sql_type]) for column, sql_type in record["columns"][name].items()]
        assert schema[: len(was)] == was
        found = surface.digests(name, rows.select(list(record["columns"][name])))
        assert found and found.items() <= record["digests"][name].items(), name


def assert_answer_as_released(question, ask, releases=RELEASES):
    kept = [
        RELEASES[n]["answers"][question] for n in releases if question in RELEASES[n]["answers"]
    ]
    assert kept, f"No record answers {question}."
    broken = [difference for was in kept for difference in differences(was, ask(question))]
    assert not broken, "\n".join([question, *broken[:12]])
