"""Rate limits, by the generic cell rate algorithm (GCRA) on monotonic time.

Each node decides from memory, and tells the others what it has let through.
"""

import asyncio
import hashlib
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tablee.core.text import ngettext
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database

CHANNEL = "rates"
SHARE_SECONDS = 0.25


@dataclass(frozen=True)
class Rate:
    """`burst` uses at once, then `per_minute`."""

    name: str
    burst: int
    per_minute: float

    @property
    def interval(self) -> float:
        return 60 / self.per_minute

    def spend(self, full_at: float, now: float) -> float:
        """Count one use. A bucket is stored as the time when it is full again: returns that."""
        full_at = max(full_at, now)
        wait = full_at - now - (self.burst - 1) * self.interval
        if wait > 1e-3:
            seconds = math.ceil(wait - 1e-3)
            text = ngettext(
                "Too many requests. Try again in {n} second.",
                "Too many requests. Try again in {n} seconds.",
                seconds,
            )
            raise Refusal(Kind.TOO_MANY, "rate-limited", text, retry_after=seconds)
        return full_at + self.interval


@dataclass(frozen=True)
class SharedRate:
    """A rate for each caller, plus a rate for their address that is `callers` times as high.

    An address needs a limit too, since it can make many guests.
    """

    each: Rate
    callers: int

    @cached_property
    def together(self) -> Rate:
        rate, callers = self.each, self.callers
        return Rate(f"{rate.name}-together", callers * rate.burst, callers * rate.per_minute)


class Limiter:
    def __init__(self, db: Database, clock: Clock, enabled: bool = True) -> None:
        self.enabled = enabled
        self._db = db
        self._clock = clock
        self._full_at: dict[str, float] = {}
        self._sweep_at_size = 1024
        self._unshared: defaultdict[str, float] = defaultdict(float)
        self._sharing: asyncio.Task[None] | None = None

    async def start(self) -> None:
        if self.enabled and self._db.shared:
            self._db.listen(CHANNEL, self._count_remote_use)
            self._sharing = asyncio.create_task(self._keep_sharing())

    async def stop(self) -> None:
        if self._sharing:
            self._sharing.cancel()
            await asyncio.wait([self._sharing])

    def spend(self, rate: Rate | SharedRate, address: str, key: str | None = None) -> None:
        """Count one use against `key`, or else against `address`. Raises the 429 refusal."""
        if not self.enabled:
            return
        if isinstance(rate, SharedRate):
            # The caller's own limit comes first, so their refused requests cost the others nothing.
            self._spend(rate.each, key or address)
            self._spend(rate.together, address)
        else:
            self._spend(rate, address if key is None else key)

    def _spend(self, rate: Rate, key: str) -> None:
        # A digest is short, and keeps addresses and names out of the notices.
        name = f"{rate.name}:{key}".encode(errors="replace")
        bucket = hashlib.blake2b(name, digest_size=8).hexdigest()
        now = self._clock.monotonic()
        self._set(bucket, rate.spend(self._full_at.get(bucket, now), now), now)
        if self._sharing:
            self._unshared[bucket] += rate.interval

    def _set(self, bucket: str, full_at: float, now: float) -> None:
        self._full_at[bucket] = full_at
        if len(self._full_at) >= self._sweep_at_size:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._sweep_at_size = 1024 + 2 * len(self._full_at)

    async def _keep_sharing(self) -> None:
        while True:
            await asyncio.sleep(SHARE_SECONDS)
            for bucket, seconds in self._unshared.items():
                self._db.broadcast(CHANNEL, f"{bucket} {seconds}")
            self._unshared.clear()

    def _count_remote_use(self, payload: str) -> None:
        bucket, seconds = payload.split()
        now = self._clock.monotonic()
        self._set(bucket, max(self._full_at.get(bucket, now), now) + float(seconds), now)
