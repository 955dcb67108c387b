"""What programs and folders of earlier releases rely on. Anything may be added after it.

Each release has a record in tests/reference: `release_N.json`, and its database's layout in
`release_N.sql`. To record one, add what its manual adds to `release_questions.txt`, build all of
its tables, and run this in tests/ with that release's Python:

    python -m released N FOLDER
"""

import json
from pathlib import Path

REFERENCE = Path(__file__).parents[1] / "reference"
RELEASES = {
    int(path.stem.removeprefix("release_")): json.loads(path.read_text("utf-8"))
    for path in sorted(REFERENCE.glob("release_*.json"))
}


def recorded(kind):
    """(release, name) for all that the records hold of one kind."""
    return [(release, name) for release, record in RELEASES.items() for name in record[kind]]
