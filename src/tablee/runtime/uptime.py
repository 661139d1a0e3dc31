"""The time that tables' clocks use. It stops while the site is down, so nobody loses on time.

Changing a machine's date does not move it. Each node counts it on its monotonic clock, and jumps to
any later time that another node reports, as in Lamport's clocks.
"""

from tablee.runtime.clock import Clock

SILENCE = 3.0
"""After a start or a failure, this many seconds without a heartbeat were downtime."""
TOLERANCE = 0.01
"""A smaller lag is ignored, or rounding would let nodes keep pushing each other ahead."""


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._beaten_at = clock.monotonic() - 2 * SILENCE
        self._offset = -self._beaten_at
        self._interrupted = True

    @property
    def in_doubt(self) -> bool:
        """Whether there may be downtime that `now` does not know of until the next heartbeat."""
        return self._clock.monotonic() - self._beaten_at > self._allowed_silence

    @property
    def _allowed_silence(self) -> float:
        return SILENCE if self._interrupted else self._clock.longest_stall

    def now(self) -> float:
        counted = min(self._clock.monotonic(), self._beaten_at + self._allowed_silence)
        return round(1000 * (counted + self._offset)) / 1000

    def at_beat(self, began: float) -> float:
        """The uptime of a heartbeat that began at this monotonic time. Downtime is left out."""
        was_down = began - self._beaten_at > self._allowed_silence
        return (self._beaten_at if was_down else began) + self._offset

    def note_beat(self, began: float) -> None:
        self._offset = self.at_beat(began) - began
        self._beaten_at, self._interrupted = began, False

    def note_failure(self) -> None:
        self._interrupted = True

    def catch_up(self, time: float) -> None:
        if (lag := time - self.now()) > TOLERANCE:
            self._offset += lag
