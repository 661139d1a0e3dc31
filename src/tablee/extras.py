"""A clear error when an optional dependency is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ImportError):
    pass


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that only the named extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'From a checkout of Tablée, run: pip install ".[{extra}]"'
        ) from error
