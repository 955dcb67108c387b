"""Takes off what stands round a range's hands. The lines keep their numbers."""

import re
from typing import NamedTuple

from pokertables.ranges.exports.actions import is_fold
from pokertables.ranges.exports.export import several_ranges

# Not a column named #, a failed formula, or a PioSOLVER line such as #Pot#20.
_COMMENT = re.compile(r'^[ "]*(?:#(?!"? *[,;\t|]|\w+#|ERROR|N/A|[A-Z/0]+[!?])|//|```).*', re.M)
_LAST_WORDS = re.compile(r' # [^"\n]*')
# A position or a stack.
SITUATION_LABEL = re.compile(
    r"(?:utg|[em]p|[lh]j|hijack|co|cutoff|btn|bu|button|[sb]b|[0-9.]+ ?bb)\b(?:\+[1-3])?", re.I
)
_LABEL = re.compile(f'^[ "#]*({SITUATION_LABEL.pattern})', re.I | re.M)
# A word with two letters that no term has.
_WORD = re.compile(r"(?:[^\W\d_acdfhjkmoqrstx][^\W\d]*?){2}|hand|cards", re.I)
# These may be meant as part of the range.
_HANDS_IN_WORDS = re.compile(r"(?i)\b(?:any|random|pairs|broadways?|suited|offsuit|aces)\b|^all\b")
_HAND = re.compile(
    r"""(?<![^\s,;"{\[:]) (?![Aa]t\ )  # at a term's start, and not the word
    (?i:(?:\(?(?:10|[2-9tjqkax*])[cdhso()]*){2,7} (?:[mf]s|r)?) (?![^-+\s,;"}\[:@!/])""",
    re.VERBOSE,
)
_QUOTED_CELL = re.compile(r'(?<![^\s,;])"((?:[^"]|"")*+)"(?![^\s,;])')
_TWO_CELLS = re.compile(r'[^\s,;|]"?[,;\t|]+"?[^\s,;|"]')
_TOP_CHARACTERS = 2_000


class Skipped(NamedTuple):
    kind: str
    text: str


def looks_like_hands(text: str) -> bool:
    return bool(_HAND.search(text) or _HANDS_IN_WORDS.search(text) or "*" in text.split())


def may_hold_range(text: str) -> bool:
    """False for a worksheet of notes: one with no hand, and no cell that is only a figure."""
    return looks_like_hands(text) or bool(re.search(r"(?m)(?:^|,)[0-9.%]+(?:,|$)", text))


def without_comments(text: str) -> tuple[str, list[Skipped]]:
    if not any(mark in text for mark in "#/`") or not (comments := _COMMENT.findall(text)):
        return text, []
    _refuse_labels("\n".join(comments), "its comments name")
    if len(comments) > 1 and any(map(is_fold, comments)):
        raise several_ranges("its comments are", comments)
    return _COMMENT.sub("", text), [Skipped("comment", " ".join(comments))]


def without_title(text: str) -> tuple[str, list[Skipped]]:
    """A title is the first lines, if each has a word and no hand. A line's end may be a comment."""
    skipped = []
    if comments := _LAST_WORDS.findall(text):
        skipped.append(Skipped("comment", " ".join(comments)))
        text = _LAST_WORDS.sub("", text)
    if "\n" not in text.strip():
        return text, skipped
    title: list[str] = []
    *lines, _ = text[:_TOP_CHARACTERS].rstrip().split("\n")
    for line in lines:
        has_word = _WORD.search(line) or _LABEL.match(line)
        if line.strip('",;\t ') and (not has_word or looks_like_hands(line)):
            break
        title.append(line)
    # Empty rows under the last word may be a grid's, and a row of cells there is some header.
    while title and (not title[-1].strip('",;\t ') or _TWO_CELLS.search(title[-1])):
        title.pop()
    shown = " ".join(line.strip('",;\t ') for line in title if not line.lower().startswith("sep="))
    if shown.strip():
        skipped.append(Skipped("title", shown))
    _refuse_labels(text[: 10 * _TOP_CHARACTERS], "its lines begin with")
    return "\n" * len(title) + text[sum(len(line) + 1 for line in title) :], skipped


def unquoted(text: str) -> str:
    if '"' not in text:
        return text
    return _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)


def _refuse_labels(text: str, place: str) -> None:
    if len({label.upper() for label in _LABEL.findall(text)}) > 1:
        raise several_ranges(place, _LABEL.findall(text))
