"""Keeps compiled kernels on disk, in place of Numba's own cache.

Numba's serves stale code after a callee in another file changes, and trusts a damaged file. Here
the folder is named for all the source that a kernel can import, and each file has a checksum.
Numba has no public way to change its cache, so one minor version of it is pinned.
"""

import hashlib
import logging
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime.nrt import rtsys

from pokertables.errors import PokerTablesError
from pokertables.user_cache import cache_home, mark_used, remove_unused

# Kernels import nothing else of ours that holds code or constants. A test sees to that.
SOURCE_FOLDERS = ("kernels", "rules")
_CHECKSUM_BYTES = hashlib.sha256().digest_size

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise PokerTablesError("This needs compiled code. Unset NUMBA_DISABLE_JIT, or set it to 0.")


@cache
def cache_folder() -> Path:
    package = Path(__file__).parents[1]
    settings = [
        (name, value)
        for name, value in sorted(os.environ.items())
        if name.startswith("NUMBA_") and name not in ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
    ]
    digest = hashlib.sha256(
        repr([sys.version, numba.__version__, np.__version__, settings]).encode()
    )
    for name in SOURCE_FOLDERS:
        for path in sorted((package / name).rglob("*.py")):
            digest.update(path.read_bytes())
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    home = Path(chosen, "pokertables") if chosen else cache_home()
    mark_used(folder := home / digest.hexdigest()[:16])
    return folder


@cache
def _start_compiling() -> None:
    remove_unused(cache_folder().parent)
    logging.getLogger("pokertables").warning(
        "Compiling for this machine, which takes some seconds. Later runs reuse it."
    )


def cached(compiled: Any) -> Any:
    function = compiled.py_func
    compiled._cache = _KernelCache(f"{function.__module__}.{function.__qualname__}")
    return compiled


def named_apart(function: Any) -> Any:
    """Closures of one function are different code, so each is named for what it closes over."""
    for cell in function.__closure__ or ():
        held = cell.cell_contents
        if hasattr(held, "py_func"):
            function.__qualname__ += f"_{held.py_func.__module__}.{held.py_func.__qualname__}"
        elif isinstance(held, int | float | str | tuple):
            function.__qualname__ += f"_{held!r}"
        else:
            raise TypeError(f"{function.__qualname__} may close over steps and constants only.")
    return function


class _KernelCache(NullCache):
    def __init__(self, name: str) -> None:
        # The folder is fixed now, as the source is imported, and not at the first call.
        self._name, self._folder = name, cache_folder()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(OSError):
            stored = self._path(sig, target_context.codegen()).read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() == checksum:
                # Compiled code needs only the runtime, not all that the compiler loads.
                rtsys.initialize(target_context)
                return CompileResult._rebuild(target_context, *pickle.loads(payload))
        _start_compiling()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            raise TypeError(f"{self._name} reads a large global array. Pass it in, to be cached.")
        payload = numba.core.serialize.dumps(cres._reduce())
        path = self._path(sig, cres.codegen)
        staged = path.with_name(f"{path.name}.{os.getpid()}")
        # A cache that cannot be written costs only time.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                staged.write_bytes(hashlib.sha256(payload).digest() + payload)
                staged.replace(path)
            finally:
                staged.unlink(missing_ok=True)

    def _path(self, sig: Any, codegen: Any) -> Path:
        key = repr([self._name, [_spelled(argument) for argument in sig], codegen.magic_tuple()])
        return self._folder / hashlib.sha256(key.encode()).hexdigest()[:32]


def _spelled(numba_type: Any) -> str:
    if isinstance(numba_type, numba.types.Dispatcher):
        raise TypeError("A kernel that takes a function cannot be cached. Close over it instead.")
    return str(numba_type)
