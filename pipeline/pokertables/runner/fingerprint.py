"""Fingerprints of code, taken from the source so that nothing has to be imported.

They follow the syntax tree, so comments, docstrings and layout do not count.
"""

import ast
import hashlib
import inspect
import json
import textwrap
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

_SOURCE_ROOT = Path(__file__).parents[2]
# Modules that keep, schedule or word things. Only the functions named here can change a count.
_PLUMBING = {
    "pokertables.errors": (),
    "pokertables.phrases": (),
    "pokertables.kernels.cache": (),
    "pokertables.kernels.workers": ("slices",),
}


class _Code(NamedTuple):
    digest: str
    # Our modules that it imports. No `__init__` holds code that stages use.
    imports: list[str]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def module_fingerprint(module: str) -> str:
    return _module(module).digest


def code_fingerprint(*modules: str) -> str:
    """Covers the modules, and all of ours that they import, however indirectly."""
    digests, waiting = {}, list(modules)
    while waiting:
        if (module := waiting.pop()) not in digests:
            digests[module], imports = _module(module)
            waiting += imports
    return fingerprint(digests)


@cache
def function_fingerprint(function: Callable[..., object]) -> str:
    """Covers the function, and the modules that it imports when called."""
    digest, imports = _read(ast.parse(textwrap.dedent(inspect.getsource(function))))
    return fingerprint(digest, code_fingerprint(*imports))


def _path(module: str) -> Path:
    return _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _module(module: str) -> _Code:
    tree = ast.parse(_path(module).read_text(encoding="utf-8"))
    if module in _PLUMBING:
        tree.body = [node for node in tree.body if getattr(node, "name", "") in _PLUMBING[module]]
    return _read(tree)


def _read(tree: ast.Module) -> _Code:
    """Imports are absolute: ruff sees to that."""
    names: list[str] = []

    def outline(node: object) -> object:
        if isinstance(node, list):
            return [outline(each) for each in node if not _is_docstring(each)]
        if isinstance(node, ast.Constant):
            return repr(node.value)
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Import):
            names.extend(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.extend([f"{node.module}", *(f"{node.module}.{each.name}" for each in node.names)])
        # Empty fields are left out, as each version of Python adds some.
        fields = {}
        for name in node._fields:
            if (value := getattr(node, name)) and (outlined := outline(value)):
                fields[name] = outlined
        return [type(node).__name__, fields]

    digest = fingerprint(outline(tree))
    return _Code(digest, [n for n in names if n.startswith("pokertables.") and _path(n).is_file()])


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
