"""A tournament's prizes: a list, the lines of a lobby, or HoldemResources' JSON."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.amount_lists import MAX_AMOUNTS, Pasted, amounts_of, pasted, plain_list
from pokertables.reading.chips import Amount
from pokertables.sheets.amounts import PERCENT, is_amount
from pokertables.sheets.sheet import find_sheet, heading_key

GivenPayouts = Iterable[Amount] | str | os.PathLike[str]

_ORDINAL = r"(?:st|nd|rd|th|º|°|\.(?!\d))"
_PLACED = re.compile(
    rf"""(?P<word>place\ ?|\#)?(?P<first>\d{{1,6}})(?P<ordinal>{_ORDINAL})?
    (?:\ ?(?:[-–—~]|to)\ ?(?P<last>\d{{1,6}}){_ORDINAL}?(?=[\s,;|:)]+(?![\s,;|:)])\D*\d))?
    (?P<parting>[\s,;|:=)]+(?:[-–—]\s+)?)(?P<rest>.+?)(?:\ each)?""",
    re.IGNORECASE | re.VERBOSE,
)
# Such as `place:`, or a winner's name.
_WORDS = re.compile(r"[^\W\d][^\d$€£%+]*?[\s,;|:=]+(?:[-–—]\s+)?")
_LINE_END = re.compile(r"[\r\n]|(?<!\S)/(?!\S)|[,;] *(?=\d+(?:st|nd|rd|th)\b)")

_PLACE = ("place", "position", "rank", "finish")
_PRIZE = ("prize", "payout", "prizemoney", "amount", "winning", "pay")


class Payouts(NamedTuple):
    # From first place down.
    prizes: tuple[float, ...]
    unit: str
    # What a file says of bounties.
    has_bounties: bool = False
    progressive: float | None = None


def read_payouts(given: GivenPayouts) -> Payouts:
    if not isinstance(given, str | os.PathLike):
        return _listed(given)
    source = pasted(given)
    if re.search(r"(?m)^\s*(\{|\[\s*[-\d{])", source.text):
        return _from_json(source.text)
    if found := _under_headings(source):
        return found
    lines = [line for each in _LINE_END.split(source.text) if (line := each.strip(" \t,;|"))]
    # The lines above the first number are a title and headings.
    start = next((at for at, line in enumerate(lines) if re.search(r"\d", line)), 0)
    found = _from_lines(lines[start:], " ".join(lines[:start]), source)
    return found._replace(unit=found.unit or PERCENT * any("%" in line for line in lines[:start]))


def _listed(items: Iterable[object]) -> Payouts:
    prizes, unit = amounts_of("payouts", items, "[50, 30, 20]", units=[PERCENT], signed=True)
    for place, (higher, lower) in enumerate(pairwise(prizes), 1):
        if lower > higher:
            raise PokerTablesError(
                f"The payouts rise, from {higher:g} for place {place} to {lower:g} for place "
                f"{place + 1}. List them from first place down."
            )
    if max(prizes, default=0) <= 0:
        raise PokerTablesError("payouts must hold a prize above 0, as in [50, 30, 20].")
    return Payouts(prizes, unit)


def _under_headings(source: Pasted) -> Payouts | None:
    """From one column of places and one of prizes, whatever else is beside them."""

    def headed(cells: list[str], headings: tuple[str, ...]) -> list[int]:
        return [
            at for at, cell in enumerate(cells) if heading_key(cell).removesuffix("s") in headings
        ]

    sheet = find_sheet(
        source.text, lambda cells: len(headed(cells, _PLACE)) == len(headed(cells, _PRIZE)) == 1
    )
    if sheet is None or sheet.too_long or not sheet.lines:
        return None
    [place], [prize] = headed(sheet.names, _PLACE), headed(sheet.names, _PRIZE)
    if re.search(r"\d|\b[km]\b", sheet.names[prize].lower()):
        raise PokerTablesError(f"Write the prizes under {quoted(sheet.names[prize])} in full.")
    lines = list(map("\t".join, zip(sheet.columns[place], sheet.columns[prize], strict=True)))
    found = _listed(source.numbers(_prizes_by_place(lines, [*map(_PLACED.fullmatch, lines)])))
    return found._replace(
        unit=found.unit or PERCENT * ("%" in sheet.names[prize]),
        has_bounties=any("bount" in name.lower() for name in sheet.names),
    )


def _from_lines(lines: list[str], title: str, source: Pasted) -> Payouts:
    """With no `1st` and no heading, `2 500` could be second place, or a prize of 2500."""
    # Where every line has one before its prize, a dash does not join two places.
    halves = [re.split(r" [-–—] (?!.* [-–—] )", line) for line in lines]
    has_dashes = all(len(each) == 2 and is_amount(each[1]) for each in halves)
    matches = list(map(_PLACED.fullmatch, map(": ".join, halves) if has_dashes else lines))
    placed = [match for match in matches if match]
    has_places = re.search(r"(?i)\b(place|pos|rank|finish)", title) or any(
        match["word"] or match["ordinal"] or match["last"] for match in placed
    )

    def by_place() -> Payouts:
        return _listed(source.numbers(_prizes_by_place(lines, matches)))

    def as_list() -> Payouts:
        return _listed(source.numbers(plain_list(lines, "payouts")))

    if has_places and placed:
        return by_place()
    if len(placed) < max(len(lines), 2):
        return as_list()
    readings = []
    for read in by_place, as_list:
        with suppress(PokerTablesError):
            readings.append(read())
    if len(readings) > 1:
        raise PokerTablesError(
            f"In the payouts, {quoted(lines[0])} could be one prize, or a place and its prize. "
            "Write each line as in 2500, or as in '2nd 500'."
        )
    return readings[0] if readings else by_place() if placed[0]["first"] == "1" else as_list()


def _prizes_by_place(lines: list[str], matches: list[re.Match[str] | None]) -> list[str]:
    prizes: dict[int, str] = {}
    for line, match in zip(lines, matches, strict=True):
        if not match or not (prize := _prize_in(match)):
            raise PokerTablesError(
                f"In the payouts, {quoted(line)} is not a place and one prize. Write each line as "
                "in '1st $566' or '4-6 $210', and take out any other."
            )
        first, last = int(match["first"]), int(match["last"] or match["first"])
        if not 1 <= first <= last <= MAX_AMOUNTS:
            raise PokerTablesError(
                f"In the payouts, {quoted(line)} needs places that rise, from 1 to {MAX_AMOUNTS:,}."
            )
        if twice := prizes.keys() & range(first, last + 1):
            raise PokerTablesError(f"The payouts give place {min(twice)} twice. Give it once.")
        prizes |= dict.fromkeys(range(first, last + 1), prize)
    if missing := set(range(1, max(prizes))) - prizes.keys():
        raise PokerTablesError(
            f"The payouts have no prize for place {min(missing)}. Give every place from the first, "
            "or a run of them, as in '4-6 $210'."
        )
    return [prizes[place] for place in sorted(prizes)]


def _prize_in(match: re.Match[str]) -> str | None:
    rest = match["rest"]
    if not is_amount(rest.strip('"')) and (words := _WORDS.match(rest)):
        rest = rest[words.end() :]
    # In `1,500,250` and `1;500<tab>250`, the mark may part a third column.
    is_a_column = "\t" in rest or (match["parting"] == "," and re.fullmatch(r"\d+,[1-9].*", rest))
    return rest.strip('"') if is_amount(rest.strip('"')) and not is_a_column else None


def _from_json(text: str) -> Payouts:
    try:
        content = json.loads(text, object_pairs_hook=_with_no_key_twice)
        structures = list(_structures(content))
    except (ValueError, RecursionError) as error:
        raise PokerTablesError(f"The payouts are not whole JSON: {quoted(error)}.") from None
    if isinstance(content, list) and not structures:
        return _listed(content)
    if len(structures) != 1:
        raise PokerTablesError(
            f'The payouts have {len(structures)} structures with "prizes". Keep one, as in '
            '{"structures": [{"prizes": {"1": 566, "2": 470}}]}.'
        )
    [structure] = structures
    factor = structure.get("progressiveFactor")
    if factor is not None and not (type(factor) in (int, float) and 0 <= factor <= 1):
        raise PokerTablesError(f"progressiveFactor must be from 0 to 1, not {quoted(factor)}.")
    kind = str(structure.get("bountyType") or "none").lower()
    return _listed(_every_place(structure["prizes"]))._replace(
        has_bounties=kind != "none" or bool(factor),
        progressive=0.0 if kind == "ko" and factor is None else factor,
    )


def _structures(content: object) -> Iterator[dict[str, Any]]:
    """They may be filed in folders."""
    if isinstance(content, dict) and "prizes" in content:
        yield content
    elif isinstance(content, dict | list):
        for each in content.values() if isinstance(content, dict) else content:
            yield from _structures(each)


def _every_place(prizes: Any) -> list[object]:
    """A place that is skipped has the prize of the one above."""
    if isinstance(prizes, list):
        return prizes
    is_by_place = isinstance(prizes, dict) and all(
        re.fullmatch(r"[1-9][0-9]{0,4}", p) for p in prizes
    )
    if not is_by_place or "1" not in prizes:
        raise PokerTablesError('"prizes" must be by place, from the first: {"1": 566, "2": 470}.')
    found = [prizes["1"]]
    for place in range(2, max(map(int, prizes)) + 1):
        found.append(prizes.get(str(place), found[-1]))
    return found


def _with_no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise PokerTablesError(f"The payouts give {quoted(key)} twice. Give it once.")
    return found
