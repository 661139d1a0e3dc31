"""The set that gathers changed keys and flushes them together."""

from tablee.runtime.dirty_set import DirtySet
from tablee.runtime.tasks import Background
from tablee.storage.errors import StorageUnavailable
from tests.support.waiting import eventually


async def test_each_key_is_handled_once_in_batches_and_a_failed_batch_is_kept():
    batches, failures = [], [StorageUnavailable("down")]

    async def handle(keys):
        if failures:
            raise failures.pop()
        batches.append(keys)

    dirty = DirtySet(handle, 2, Background())
    dirty.flush_soon([1, 2, 3])
    await eventually(lambda: not failures)
    assert batches == []
    dirty.flush_soon([3, 4, 5])
    await eventually(lambda: len(batches) == 3)
    assert [len(keys) for keys in batches] == [2, 2, 1]
    assert sorted(key for keys in batches for key in keys) == [1, 2, 3, 4, 5]
