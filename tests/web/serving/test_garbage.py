"""The server's own schedule of garbage collection."""

import asyncio
import gc
import weakref

from tablee.web.serving import garbage
from tests.support.waiting import eventually


class Cycle:
    def __init__(self):
        self.itself = self


async def test_cycles_are_freed_even_once_they_are_old(monkeypatch):
    monkeypatch.setattr(garbage, "LONGEST_INTERVAL", 0.01)
    monkeypatch.setattr(garbage, "FULL_SECONDS", 0.05)
    collecting = asyncio.create_task(garbage.keep_collecting())
    try:
        await eventually(lambda: not gc.isenabled())
        old = Cycle()
        gc.collect()
        references = weakref.ref(old), weakref.ref(Cycle())
        del old
        await eventually(lambda: not any(reference() for reference in references))
    finally:
        collecting.cancel()
        gc.unfreeze()
        gc.enable()


def test_collections_come_sooner_when_they_grow_long():
    long, short = 2 * garbage.PAUSE_SECONDS, 0
    assert [garbage.next_interval(0.4, pause) for pause in (long, short)] == [0.2, 0.8]
    assert garbage.next_interval(0.1, long) == garbage.SHORTEST_INTERVAL
    assert garbage.next_interval(0.9, short) == garbage.LONGEST_INTERVAL
