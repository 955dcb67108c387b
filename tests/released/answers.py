"""How an answer is kept in a record, and when a later answer is the same."""

import hashlib
import json
import math
import re

# An exact list is kept as a digest if its text is longer than this.
_LONG = 60
_ERRORS = ("std_error", "lead_std_error")
_LABELS = ("player", "hand", "opponents", "card", "figure")
# How many standard errors of `equity` a simulated figure may move. A chance of a win or a tie can
# have a larger error than the share, and `gain` counts in up to ten shares.
_ERRORS_ALLOWED = {
    r"equity\d*|other_equity|simulated": 5,
    r"(high_|low_)?(win|tie)|quartered|tabled": 8,
    r"gain": 50,
}
# What follows from simulated figures, as the relative and absolute change that is allowed.
_ROUGHLY = {
    "equity_rank": (0.25, 20),
    "top_share": (0.25, 0.01),
    "z": (0, 7),
    "lead_in_errors": (0.35, 7),
}


def kept(answer):
    if isinstance(answer, list):
        rounded = [kept(each) for each in answer[:_LONG]]
        return rounded if len(json.dumps(rounded)) <= _LONG else _digest(answer)
    if not isinstance(answer, dict):
        return float(f"{answer:.12g}") if isinstance(answer, float) else answer
    [(kind, parts)] = answer.items()
    if kind == "near":
        return {kind: [round(each, 6) for each in parts]}
    if kind != "fields" and _is_simulated(parts):
        return {kind: {name: [kept(each) for each in cells] for name, cells in parts.items()}}
    return {kind: {name: kept(each) for name, each in parts.items()}}


def differences(was, now, place="answer"):
    """Each way in which `now` breaks what was kept. Columns and fields may be added."""
    if isinstance(was, dict) and "near" in was:
        (within, *old), (_, *new) = was["near"], now["near"]
        if len(old) != len(new) or any(abs(a - b) > within for a, b in zip(old, new, strict=True)):
            yield f"{place} was {old}, and is {new}"
    elif isinstance(was, dict):
        yield from _in_parts(was, now, place)
    elif isinstance(now, list) and isinstance(was, str):
        if _digest(now) != was:
            yield f"{place} was {was}, and is {_digest(now)}: {now[:5]}.."
    elif not _same(was, now):
        yield f"{place} was {was!r}, and is {now!r:.300}"


def _in_parts(was, now, place):
    [(kind, old)] = was.items()
    new = now.get(kind, {}) if isinstance(now, dict) else {}
    # Programs unpack rows by position, so columns are added only at the end.
    if list(old) != (list(new)[: len(old)] if kind == "rows" else [n for n in old if n in new]):
        yield f"{place} had the {kind} {list(old)}, and has {list(new)}"
    elif kind != "fields" and (_is_simulated(old) or any(new.get("tie_std_error") or ())):
        yield from _beyond_errors(_rows(old), _rows(new), place)
    else:
        for name in old:
            yield from differences(old[name], new[name], f"{place}.{name}")


def _beyond_errors(old, new, place):
    if len(old) != len(new):
        yield f"{place} had {len(old)} rows, and has {len(new)}"
        return
    labels = [name for name in _LABELS if name in old[0]]
    for number, (was, in_its_place) in enumerate(zip(old, new, strict=True)):
        namesakes = [row for row in [in_its_place, *new] if all(row[n] == was[n] for n in labels)]
        compared = [(name, now) for now in namesakes[:1] for name in was]
        if in_its_place not in namesakes:
            # Close hands may change places in a ranking, or drop off its end.
            ranked_by = next((n for n in ("gain", "equity") if n in was and "hand" in was), None)
            compared += [(name, in_its_place) for name in ([ranked_by] if ranked_by else labels)]
        for name, now in compared:
            if not _within_errors(name, was, now):
                yield f"{place}.{name}[{number}] was {was[name]!r}, and is {now[name]!r}"


def _within_errors(name, was, now):
    old, new = was[name], now[name]
    if _same(old, new):
        return True
    if not _error(was) and (own := now.get(f"{name}_std_error")):
        # Releases 1 to 3 gave no error for a simulated tie beside an exact equity.
        return abs(new - old) <= 5 * math.hypot(own, own)
    if not _error(was) or None in (old, new):
        return False
    if name in ("method", "trials"):
        # It may be counted now, or sampled otherwise.
        return True
    if name in _ERRORS:
        return new <= max(1.5 * old, 0.001)
    if name in _ROUGHLY:
        return math.isclose(old, new, rel_tol=_ROUGHLY[name][0], abs_tol=_ROUGHLY[name][1])
    allowed = sum(n for pattern, n in _ERRORS_ALLOWED.items() if re.fullmatch(pattern, name))
    return allowed > 0 and abs(new - old) <= allowed * math.hypot(_error(was), _error(now))


def _rows(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _error(row):
    return next((row[name] for name in _ERRORS if name in row), 0) or 0


def _is_simulated(columns):
    return any(isinstance(columns.get(name), list) and any(columns[name]) for name in _ERRORS)


def _same(was, now):
    if isinstance(was, list) and isinstance(now, list):
        return len(was) == len(now) and all(map(_same, was, now))
    if {type(was), type(now)} in ({float}, {int, float}):
        return math.isclose(was, now, rel_tol=1e-10, abs_tol=1e-13)
    return was == now


def _digest(values):
    text = "\n".join(map(_rounded, values))
    return f"{len(values)}#{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def _rounded(value):
    """To seven digits. Times pi, no simple fraction lies where its last bit would decide them."""
    if isinstance(value, list):
        return str([_rounded(each) for each in value])
    if isinstance(value, float) or (type(value) is int and abs(value) < 10**6):
        return f"{(value + 1e-4) * math.pi:.7g}"
    return repr(value)
