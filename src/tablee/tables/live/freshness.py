"""Whether a table in memory still matches its log: the state of its cache invalidation."""

from typing import Literal

CacheState = Literal["fresh", "stale", "reloading"]
CacheSignal = Literal["invalidate", "start", "succeed", "fail", "give_up"]
"""A read from the database starts, then succeeds, fails (to be retried) or is given up."""

TRANSITIONS: dict[tuple[CacheState, CacheSignal], CacheState] = {
    ("fresh", "invalidate"): "stale",
    ("stale", "start"): "reloading",
    ("reloading", "succeed"): "fresh",
    ("reloading", "fail"): "stale",
    ("reloading", "give_up"): "fresh",
    # The read that is under way may have missed the change, so another must follow it.
    ("reloading", "invalidate"): "stale",
}
"""Any other signal leaves the state as it is."""


class Freshness:
    """A `stale` table's log or players may have changed in some way that no notice has told."""

    __slots__ = ("announced", "state")

    def __init__(self) -> None:
        self.state: CacheState = "stale"
        self.announced = 0
        """The highest version that a notice has told of. Reaching it needs only the new events."""

    def signal(self, signal: CacheSignal) -> None:
        self.state = TRANSITIONS.get((self.state, signal), self.state)

    def announce(self, version: int) -> None:
        self.announced = max(self.announced, version)
