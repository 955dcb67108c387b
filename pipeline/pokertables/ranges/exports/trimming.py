"""Takes off what stands round a range's hands. The lines keep their numbers."""

import re

from pokertables.errors import quoted
from pokertables.ranges.exports.export import several_ranges

# Not a column named #, a failed formula, or a PioSOLVER line such as #Pot#20.
_COMMENT = re.compile(r'^[ "]*#(?!"? *[,;\t|]|\w+#|ERROR|N/A|[A-Z/0]+[!?]).*', re.M)
_LAST_WORDS = re.compile(r' # [^"\n]*')
# A position or a stack, at the start of a line.
_LABEL = re.compile(
    r'^[ "#]*((?:utg|[em]p|[lh]j|hijack|co|cutoff|btn|bu|button|[sb]b|[0-9.]+ ?bb)\b(?:\+[1-3])?)',
    re.I | re.M,
)
# Two letters that no term has.
_WORD = re.compile(r"(?:[^\W\d_acdfhjkmoqrstx][^\W\d]*?){2}", re.I)
_EVERY_HAND = re.compile("all|any|random", re.I)
_HAND = re.compile(
    r'(?<![^\s,;"{\[:])(?![Aa]t )(?i:\(?(?:10|[2-9tjqka])[cdhsox*()]*){2,6}(?![^-+\s,;"}\[:@!])'
)
_QUOTED_CELL = re.compile(r'(?<![^\s,;])"((?:[^"]|"")*+)"(?![^\s,;])')
_TWO_CELLS = re.compile(r'[^\s,;|]"?[,;\t|]+"?[^\s,;|"]')
_TOP_CHARACTERS = 2_000


def without_comments(text: str, notes: list[str]) -> str:
    if "#" not in text or not (comments := _COMMENT.findall(text)):
        return text
    _refuse_labels("\n".join(comments), "its comments name")
    notes.append(f"Skipped {quoted(' '.join(comments))}, as a comment.")
    return _COMMENT.sub("", text)


def without_title(text: str, notes: list[str]) -> str:
    """A title is the first lines, if each has a word and no hand. A line's end may be a comment."""
    text = _LAST_WORDS.sub("", text)
    if "\n" not in text.strip():
        return text
    title: list[str] = []
    *lines, _ = text[:_TOP_CHARACTERS].rstrip().split("\n")
    for line in lines:
        has_word = _WORD.search(_EVERY_HAND.sub("", line)) or _LABEL.match(line)
        if line.strip('",;\t ') and (not has_word or _HAND.search(line)):
            break
        title.append(line)
    # Empty rows under the last word may be a grid's, and a row of cells there is some header.
    while title and (not title[-1].strip('",;\t ') or _TWO_CELLS.search(title[-1])):
        title.pop()
    shown = " ".join(line.strip('",;\t ') for line in title if not line.lower().startswith("sep="))
    if shown.strip():
        notes.append(f"Skipped {quoted(shown)}, as a title.")
    _refuse_labels(text[: 10 * _TOP_CHARACTERS], "its lines begin with")
    return "\n" * len(title) + text[sum(len(line) + 1 for line in title) :]


def unquoted(text: str) -> str:
    if '"' not in text:
        return text
    return _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)


def _refuse_labels(text: str, place: str) -> None:
    if len({label.upper() for label in _LABEL.findall(text)}) > 1:
        raise several_ranges(place, _LABEL.findall(text))
