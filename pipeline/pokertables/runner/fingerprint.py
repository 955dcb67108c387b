"""Fingerprints of code, taken from the source so that nothing has to be imported."""

import ast
import hashlib
import inspect
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

_SOURCE_ROOT = Path(__file__).parents[2]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def code_fingerprint(*modules: str) -> str:
    """Covers the modules, and all of ours that they import, however indirectly."""
    return fingerprint([(module, _source(module)) for module in sorted(modules_used(*modules))])


def modules_used(*modules: str) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found:
            found.add(module)
            waiting += _imports(module)
    return found


def _path(module: str) -> Path:
    return _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _source(module: str) -> str:
    return _path(module).read_text(encoding="utf-8")


@cache
def _imports(module: str) -> list[str]:
    return _imports_in(_source(module))


def imported_by(function: Callable[..., object]) -> list[str]:
    return _imports_in(inspect.getsource(function))


def _imports_in(source: str) -> list[str]:
    """Imports are absolute (ruff sees to that), and no `__init__` holds code that stages use."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [name for name in names if name.startswith("pokertables.") and _path(name).is_file()]
