"""numba's dispatcher, changed to compile in half the time.

numba optimises each function and makes its machine code, and does both again in every function that calls it.
Here only the kernel that Python calls is optimised, once, with all that it calls linked in.
"""

import logging
from collections.abc import Callable
from typing import Any

from numba.core import codegen, compiler, registry, types

log = logging.getLogger("shotline.kernels")
_Dispatcher: Any = registry.CPUDispatcher
_Compiler: Any = compiler.Compiler
_Library: Any = codegen.JITCodeLibrary
_types: Any = types
_WRAPPERS = "_ZN7cpython", "cfunc."
"""How the names begin of the functions through which machine code is entered."""


class Kernel(_Dispatcher):  # type: ignore[misc]
    """A function as Python calls it. Compiled code sees its `_Callee` instead."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._callee = _Callee(function, {}, options | {"no_cpython_wrapper": True})
        super().__init__(function, {}, options, _KernelCompiler)

    @property
    def _numba_type_(self) -> Any:
        return _types.Dispatcher(self._callee)


class _Callee(_Dispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile it afresh for each constant that it is given."""
        return super().get_call_template([_types.unliteral(each) for each in args], kws)


class _KernelCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """It runs under numba's lock, so no other program's function is given our `_Code`."""
        log.info("compiling", extra={"kernel": function.__name__.lstrip("_")})
        generator = self.state.targetctx.codegen()
        usual, generator._library_class = generator._library_class, _Code
        try:
            return super().compile_extra(function)
        finally:
            generator._library_class = usual


class _Code(_Library):  # type: ignore[misc]
    """The LLVM code of one function: a kernel, a callee, or one of numba's own such as `np.empty`."""

    def _optimize_functions(self, module: Any) -> None:
        """numba would also build its passes for each function that is only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        functions = [each for each in self._final_module.functions if not each.is_declaration]
        if any(each.name.startswith(_WRAPPERS) for each in functions):
            super()._optimize_final_module()
            return
        self._finalized = True
        self._get_module_for_linking()  # which keeps a copy for the callers
        for function in functions:
            function.linkage = "available_externally"  # so it gets no machine code of its own
