"""Numba, set up once for every kernel: typed, free of the GIL, and cached on disk.

Compiled code here cannot allocate. Callers pass in the arrays that it works on, and in return
no time goes on counting references, which otherwise dominates small functions.
"""

import hashlib
import inspect
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import infer_global
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: F) -> F:
    """Compile a function that Python calls."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba tries the package's folder, then the user's cache. With neither, each run compiles.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def helper(function: F) -> F:
    """Compile a function that kernels call. Called from Python, it runs as plain Python."""
    return _register(function, forceinline=False)


def inline(function: F) -> F:
    """A small `helper`, copied into each of its callers."""
    return _register(function, forceinline=True)


def instruction(generate: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM's own terms, which only compiled code can call."""
    return cast(Callable[..., Any], intrinsic(generate))


class _Helper(CPUDispatcher):  # type: ignore[misc]
    """Compiled once. Numba would do it again for each kind of caller and each constant argument."""

    def get_call_template(self, args: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), keywords)


def _register(function: F, *, forceinline: bool) -> F:
    options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": forceinline}
    # Numba holds only a weak reference, so the function keeps its compiled twin alive.
    twin = vars(function)["compiled"] = _Helper(function, targetoptions=_OPTIONS | options)
    infer_global(function, numba.types.Dispatcher(twin))
    return function


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Each file starts with a digest. One that fails it counts as missing, and is written again.

    Numba would raise on an emptied file at every run, and would execute damaged machine code.
    """

    def __init__(self, folder: str, name: str, fingerprint: str) -> None:
        # Under Numba's own names, these files would break an earlier release that found them.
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
    """Numba's own cache misses edits to the other files that a kernel was compiled from."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(
            self.cache_path, self._impl.filename_base, _fingerprint(function.__module__)
        )

    def save_overload(self, signature: object, compiled: object) -> None:
        # A full disk should cost the next run its head start, not this run its answer.
        with suppress(OSError):
            super().save_overload(signature, compiled)


@cache
def _fingerprint(module: str) -> str:
    """A digest of a module and of all that it imports from `ai` packages, at any depth."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name in sources or name not in sys.modules:
            continue
        sources[name] = Path(inspect.getfile(sys.modules[name])).read_text(encoding="utf-8")
        for origin, names in _IMPORT.findall(sources[name]):
            if "ai" in origin.split("."):
                waiting += [origin, *(f"{origin}.{each}" for each in re.findall(r"\w+", names))]
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()
