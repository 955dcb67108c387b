"""Puts the explorer's source files and its data together."""

import json
from pathlib import Path
from urllib.parse import quote

from pokertables.rules.games import HOLDEM, OMAHA

GAMES = {game.name: game for game in (HOLDEM, OMAHA)}

_KINDS = ("combos", "hands", "categories", "showdowns", "flop_hits", "multiway")
NEEDS = (*(f"{game}_{kind}" for game in GAMES for kind in _KINDS), "holdem_matchups")
# Each of these adds figures to the page, where it is built.
OPTIONAL = (
    "holdem_flop_equity",
    "holdem_push_fold",
    "holdem_push_fold_seats",
    "omaha_vs_ranges",
    "omaha_hilo_hands",
)

_SOURCES = Path(__file__).parent


def template() -> str:
    style = "".join(map(_read, ("style.css", "media.css", "print.css")))
    modules = {path.name: _as_address(path.name) for path in sorted(_SOURCES.glob("*.js"))}
    import_map = json.dumps({"imports": modules}, indent=0)
    return _read("page.html").replace("/*STYLE*/", style).replace("/*MODULES*/", import_map)


def render(data: dict[str, object]) -> str:
    as_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return template().replace("/*DATA*/", as_json)


def _read(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")


def _as_address(module: str) -> str:
    """A module that is its own address has no folder, so it finds the others by bare names."""
    source = _read(module).replace(' from "./', ' from "') + f"//# sourceURL={module}"
    return "data:text/javascript;charset=utf-8," + quote(source, safe=" /:,;=()[]{}'")
