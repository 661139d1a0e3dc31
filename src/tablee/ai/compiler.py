"""Numba, set up once for every kernel: typed, free of the GIL, and cached on disk.

Compiled code here cannot allocate. Callers pass in the arrays that it works on, and in return
no time goes on counting references, which otherwise dominates small functions.
"""

import ast
import hashlib
import pickle
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin

from tablee.ai.frozen import frozen_values, is_library
from tablee.core.registry import IMPORTED_AT

F = TypeVar("F", bound=Callable[..., Any])

LONGEST_WAIT = 120

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_values_met: defaultdict[Callable[..., Any], set[str]] = defaultdict(set)
"""For each function, the digests that its frozen values have had in this process."""


def kernel(function: F, closes_over: Sequence[str] = ()) -> F:
    """Compile a function that Python calls. `closes_over` names the modules that a closure uses."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba tries the package's folder, then the user's cache. With neither, each run compiles.
    with suppress(RuntimeError):
        compiled._cache = stored = _Cache(function, closes_over)
        compiled.compile = partial(_compile_in_turn, compiled.compile, stored.lock_path)
    return cast(F, compiled)


def _compile_in_turn(
    compile_or_load: Callable[[object], Any], lock: Path, signature: object
) -> Any:
    """While one process compiles a kernel, the others wait, and then find it in the cache."""
    # Numba's lock comes first, or two threads could each hold what the other needs.
    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(lock, timeout=LONGEST_WAIT))
        return compile_or_load(signature)


def helper(function: F) -> F:
    """Compile a function that kernels call. Called from Python, it runs as plain Python."""
    return _register(function, forceinline=False)


def inline(function: F) -> F:
    """A small `helper`, copied into each of its callers."""
    return _register(function, forceinline=True)


def instruction(generate: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM's own terms, which only compiled code can call."""
    return cast(Callable[..., Any], intrinsic(generate))


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, left as it is until a kernel links it.

    With `register_jitable`, Numba would optimise and assemble it alone, and again in each caller
    up the chain, so that a first game waits longer for its bot (docs/measurements.md).
    """

    def _optimize_functions(self, module: Any) -> None:
        """A quick first pass, which Numba would also run on each function that is only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _register(function: F, *, forceinline: bool) -> F:
    # Take the source's digest now. A kernel may be compiled much later, after the file has changed.
    _read(function.__module__)

    @cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        flags, typing, target = Flags(), cpu_target.typing_context, cpu_target.target_context
        cpu_target.options.parse_as_flags(flags, _OPTIONS | {"forceinline": forceinline})
        flags.no_compile = flags.no_cpython_wrapper = True
        library = _Unoptimised(target.codegen(), function.__qualname__)
        return compile_extra(typing, target, function, arguments, None, flags, {}, library)

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], _keywords: object) -> Any:
            # Constants count as plain numbers, or each would be compiled apart.
            return compiled(tuple(map(numba.types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = compiled(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    infer_global(function, numba.types.Function(Call))
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(call)
    return function


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Each file starts with a digest. One that fails it counts as missing, and is written again.

    Numba would raise on an emptied file at every run, and would execute damaged machine code.
    """

    def __init__(self, folder: str, name: str, fingerprint: str) -> None:
        # A suffix keeps these files apart from those that plain Numba would try to unpickle.
        super().__init__(folder, f"{name}.checked", fingerprint)
        self._salt = f"{numba.__version__} {fingerprint}".encode()

    def _load_index(self) -> Any:
        return self._read(self._index_path) or {}

    def _save_index(self, overloads: object) -> None:
        self._write(self._index_path, overloads)

    def _load_data(self, name: str) -> Any:
        return self._read(self._data_path(name))

    def _save_data(self, name: str, data: object) -> None:
        self._write(self._data_path(name), data)

    def _read(self, path: str) -> Any:
        try:
            digest, _newline, body = Path(path).read_bytes().partition(b"\n")
        except OSError:
            return None
        return pickle.loads(body) if digest == self._digest(body) else None

    def _write(self, path: str, value: object) -> None:
        body = self._dump(value)
        with self._open_for_write(path) as file:
            file.write(self._digest(body) + b"\n" + body)

    def _digest(self, body: bytes) -> bytes:
        return hashlib.sha256(self._salt + body).hexdigest().encode()


class _Cache(FunctionCache):  # type: ignore[misc]
    """Holds a kernel for as long as its sources, and the values that it froze, stay the same.

    Numba's own cache looks only at the kernel's own file.
    """

    def __init__(self, function: Callable[..., Any], closes_over: Sequence[str]) -> None:
        super().__init__(function)
        self._file_name = self._impl.filename_base + (".bounds" if numba.config.BOUNDSCHECK else "")
        self._sources = _fingerprint(function.__module__, *closes_over)
        self._may_save = False
        self.lock_path = Path(self.cache_path, f"{self._file_name}.lock")

    def load_overload(self, signature: object, context: object) -> Any:
        """Numba asks this just before it compiles, so the values are those that it would freeze."""
        values = frozen_values(self._py_func)
        for function, digest in values.items():
            _values_met[function].add(digest)
        # A process compiles a helper once, so it may still hold a value that has since changed.
        self._may_save = all(len(_values_met[function]) == 1 for function in values)
        fingerprint = " ".join([self._sources, *values.values()])
        self._cache_file = _CheckedFiles(self.cache_path, self._file_name, fingerprint)
        return super().load_overload(signature, context)

    def _index_key(self, signature: object, codegen: Any) -> object:
        """The fingerprint covers the code. Numba's pickle of a closure differs in each process."""
        return signature, codegen.magic_tuple()

    def save_overload(self, signature: object, compiled: object) -> None:
        # On a full disk, this run goes on, and the next one compiles again.
        with suppress(OSError):
            if self._may_save:
                super().save_overload(signature, compiled)


@cache
def _fingerprint(*modules: str) -> str:
    """A digest of modules and of all that they import, but for the libraries."""
    digests: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in digests and name in sys.modules and not is_library(name):
            digests[name], imports = _read(name)
            waiting += imports
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()


@cache
def _read(name: str) -> tuple[str, list[str]]:
    """A module's digest, and the names that it imports at its top level, which may be modules."""
    module = sys.modules[name]
    source = Path(file).read_bytes() if (file := getattr(module, "__file__", None)) else b""
    imports = []
    for node in ast.parse(source).body if str(file).endswith(".py") else ():
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.__package__)
            imports += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
    # A file edited since this process began may differ from what was imported, so never match it.
    edited = file and IMPORTED_AT < Path(file).stat().st_mtime <= time.time()
    if edited and not getattr(module.__spec__, "_initializing", False):
        return uuid.uuid4().hex, imports
    return hashlib.sha256(source).hexdigest(), imports
