"""Keys whose database work is pending, handled in batches."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar

from tablee.runtime.tasks import Background

K = TypeVar("K")


class DirtySet(Generic[K]):
    """A key that is added many times is handled once. A batch that fails stays in the set."""

    def __init__(
        self, handle: Callable[[list[K]], Awaitable[None]], batch: int, background: Background
    ) -> None:
        self._handle = handle
        self._batch = batch
        self._background = background
        self._keys: set[K] = set()
        self._flushing = False

    def add(self, key: K) -> None:
        self._keys.add(key)

    async def flush_batch(self) -> None:
        if keys := [self._keys.pop() for _key in range(min(len(self._keys), self._batch))]:
            try:
                await self._handle(keys)
            except BaseException:
                self._keys.update(keys)
                raise

    def flush_soon(self, keys: Iterable[K] = ()) -> None:
        """Add these keys, and empty the set in the background. After a failure, call it again."""
        self._keys.update(keys)
        if self._keys and not self._flushing:
            self._flushing = True
            self._background.run(self._flush())

    async def _flush(self) -> None:
        try:
            while self._keys:
                await self.flush_batch()
        finally:
            self._flushing = False
