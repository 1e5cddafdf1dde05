"""numba's dispatcher, changed to compile sooner.

numba optimises each function and makes its machine code, and does both again in every function that calls it.
Here only the kernel that Python calls is optimised, once, with all that it calls linked in. Reference
counts would then stand in the optimiser's way, so a function that only borrows its arrays keeps none.
"""

import gc
from collections.abc import Callable
from typing import Any

from numba.core import codegen, compiler, compiler_machinery, ir, registry, typed_passes, types

from shotline.progress import announce_compiling

_Dispatcher: Any = registry.CPUDispatcher
_Compiler: Any = compiler.Compiler
_Library: Any = codegen.JITCodeLibrary
_types: Any = types
_passes: Any = compiler_machinery
_builder: Any = compiler.DefaultPassBuilder
_WRAPPERS = "_ZN7cpython", "cfunc."
"""How the names begin of the functions through which machine code is entered."""
_BORROWING = {"getitem", "static_getitem", "getattr", "build_tuple", "exhaust_iter", "phi"}
_BORROWING |= {"getiter", "iternext", "pair_first"}
"""The expressions whose arrays are views of those that they are given."""


class Kernel(_Dispatcher):  # type: ignore[misc]
    """A function as Python calls it. Compiled code sees its `_Callee` instead."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._callee = _Callee(function, {}, options | {"no_cpython_wrapper": True}, _CalleeCompiler)
        super().__init__(function, {}, options, _KernelCompiler)

    @property
    def _numba_type_(self) -> Any:
        return _types.Dispatcher(self._callee)


class _Callee(_Dispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile it afresh for each constant that it is given."""
        return super().get_call_template([_types.unliteral(each) for each in args], kws)


@_passes.register_pass(mutates_CFG=False, analysis_only=True)
class _DropReferenceCounts(_passes.FunctionPass):  # type: ignore[misc]
    _name = "drop_reference_counts"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        def is_counted(kind: Any) -> bool:
            return bool(state.targetctx.data_model_manager[kind].contains_nrt_meminfo())

        def may_allocate(statement: Any) -> bool:
            if isinstance(statement, ir.SetItem | ir.StaticSetItem):
                return is_counted(state.typemap[statement.value.name])
            if not (isinstance(statement, ir.Assign) and isinstance(made := statement.value, ir.Expr)):
                return False
            is_fancy = made.op == "getitem" and is_counted(state.typemap[made.index.name])
            return is_counted(state.typemap[statement.target.name]) and (
                is_fancy or made.op not in _BORROWING
            )

        statements = (each for block in state.func_ir.blocks.values() for each in block.body)
        if not is_counted(state.return_type):  # so no argument outlives the call, and Python lends them
            uncounted = state.targetctx.subtarget(enable_nrt=False)
            lent = state.targetctx.subtarget(create_cpython_wrapper=uncounted.create_cpython_wrapper)
            state.targetctx = lent if any(map(may_allocate, statements)) else uncounted
        return False


class _CalleeCompiler(_Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = _builder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_DropReferenceCounts, typed_passes.InlineOverloads)
        pipeline.finalize()
        return [pipeline]


class _KernelCompiler(_CalleeCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """It runs under numba's lock, so no other program's function is given our `_Code`."""
        announce_compiling(function.__name__.lstrip("_"))
        generator = self.state.targetctx.codegen()
        usual, generator._library_class = generator._library_class, _Code
        was_collecting = gc.isenabled()
        gc.disable()  # compiling makes millions of objects, and nearly all live to its end
        try:
            return super().compile_extra(function)
        finally:
            generator._library_class = usual
            if was_collecting:
                gc.enable()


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
