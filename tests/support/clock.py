"""A clock that moves only when a test advances it."""

import asyncio
import heapq
import itertools
import math

from tablee.runtime.clock import Clock


class FakeTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock(Clock):
    """Moves only when told to. A jump is time that the site spent running, unless it is stopped."""

    longest_stall = math.inf

    def __init__(self):
        self._now = 1_800_000_000.0
        self._steps = 0.0
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self._now + self._steps

    def monotonic(self):
        return self._now - 1_799_000_000

    def step(self, seconds):
        """Set the date forwards or back. No time passes."""
        self._steps += seconds

    def call_later(self, delay, callback):
        if delay <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        timer = FakeTimer(callback)
        heapq.heappush(self._timers, (self._now + delay, next(self._order), timer))
        return timer

    async def sleep(self, delay):
        woken = asyncio.Event()
        timer = self.call_later(delay, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()

    def advance(self, seconds):
        """Jump ahead and fire the timers that are due. Await their effects with `eventually`."""
        self._now += seconds
        while self._timers and self._timers[0][0] <= self._now:
            *_when, timer = heapq.heappop(self._timers)
            if timer.callback:
                timer.callback()
