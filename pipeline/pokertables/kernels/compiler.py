"""Numba's compiler, less the work that our kernels never use. A kernel's own code is the same.

It leans on Numba's internals, as `cache` does, which is why one minor version is pinned.
"""

from types import SimpleNamespace
from typing import Any

import numba.core.codegen
import numba.core.compiler

_JITCodeLibrary: Any = numba.core.codegen.JITCodeLibrary
_Compiler: Any = numba.core.compiler.Compiler


class _KernelLibrary(_JITCodeLibrary):  # type: ignore[misc]
    def add_ir_module(self, module: Any) -> None:
        """The wrapper that unpacks Python's arguments is long, and not worth optimising."""
        if module.name == "wrapper":
            for function in module.functions:
                if not function.is_declaration:
                    function.attributes.add("noinline")
                    function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """Numba would set up its passes afresh for each mere declaration too."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class _StepLibrary(_KernelLibrary):
    """A step is linked into each kernel that calls it, so it needs no machine code of its own."""

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda _name, _environment: None)

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        self._ensure_finalized()
        return 0


class LeanCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        kind = _StepLibrary if self.state.flags.no_cpython_wrapper else _KernelLibrary
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
