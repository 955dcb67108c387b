"""Puts the explorer's source files and its data together."""

import json
from pathlib import Path

from pokertables.rules.games import HOLDEM, OMAHA

GAMES = {game.name: game for game in (HOLDEM, OMAHA)}

_KINDS = ("combos", "hands", "categories", "showdowns", "flop_hits", "multiway")
NEEDS = (*(f"{game}_{kind}" for game in GAMES for kind in _KINDS), "holdem_matchups")
# Each of these adds figures to the page, where it is built.
OPTIONAL = ("holdem_flop_equity", "holdem_push_fold", "omaha_vs_ranges", "omaha_hilo_hands")

_SOURCES = Path(__file__).parent
# They share one scope. While loading, each may use only the ones before it.
_SCRIPTS = (
    "cards",
    "numbers",
    "data",
    "view",
    "state",
    "figures",
    "chart",
    "finding",
    "links",
    "pickers",
    "controls",
    "legend",
    "holdem",
    "omaha",
    "push_fold",
    "summary",
    "breakdown",
    "fields",
    "calculator",
    "main",
)


def template() -> str:
    def read(*names: str) -> str:
        return "\n".join((_SOURCES / name).read_text(encoding="utf-8") for name in names)

    style, script = read("style.css", "media.css"), read(*(f"{name}.js" for name in _SCRIPTS))
    return read("page.html").replace("/*STYLE*/", style).replace("/*SCRIPT*/", script)


def render(data: dict[str, object]) -> str:
    as_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return template().replace("/*DATA*/", as_json)
