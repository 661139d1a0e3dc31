"""The values that Numba freezes into a kernel's machine code.

It takes globals, closure cells and modules' attributes as they are when it compiles. They need not
be what the source says: a program may have set them, or imported one that was set.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = {*sys.stdlib_module_names, "filelock", "llvmlite", "msgspec", "numba", "numpy"}


def is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def frozen_values(kernel: Callable[..., Any]) -> dict[Callable[..., Any], str]:
    """For a kernel and each function that it can reach, a digest of the values that it names."""
    digests: dict[Callable[..., Any], str] = {}
    waiting = [kernel]
    while waiting:
        if (function := waiting.pop()) not in digests:
            names = sorted(set(_names_in(function.__code__)))
            cells = [cell.cell_contents for cell in function.__closure__ or ()]
            used = [function.__globals__[name] for name in names if name in function.__globals__]
            text = _describe((function.__defaults__, *cells, *used), names, waiting.append)
            digests[function] = hashlib.sha256(text.encode()).hexdigest()
    return digests


def _names_in(code: CodeType) -> Iterator[str]:
    """The globals and the attributes that it uses. Python lists the two together."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _describe(
    value: object,
    names: list[str],
    visit: Callable[[FunctionType], None],
    inside: tuple[ModuleType, ...] = (),
) -> str:
    """Text that is the same in every process. Of a module, only the attributes in `names` count."""
    if isinstance(value, int | float | complex | str | bytes | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    if isinstance(value, tuple):
        return f"({', '.join(_describe(item, names, visit, inside) for item in value)})"
    if isinstance(value, ModuleType):
        if is_library(value.__name__) or value in inside:
            return value.__name__
        attributes = tuple(vars(value).get(name) for name in names)
        return _describe(attributes, names, visit, (*inside, value))
    # Numba wraps the functions of other kernels, and of instructions.
    function = getattr(value, "__wrapped__", value)
    if isinstance(function, FunctionType) and not is_library(function.__module__):
        visit(function)
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{getattr(named, '__module__', '')}.{named.__qualname__}"
