"""A game's earlier positions, replayed from the nearest saved state and not from the deal."""

from collections.abc import Iterator
from typing import Any

from tablee.core.game import AnyState
from tablee.core.state import replay_moves

BOOKMARKS = 64
"""States kept to replay from. The number is fixed, since each holds all the moves before it."""


class PastPositions:
    def __init__(self, last: AnyState) -> None:
        self.last = last
        self.films: dict[int, Any] = {}
        """By seat, the replay page's encoded answer, kept for the next reader."""
        self._spacing = max(16, last.ply // BOOKMARKS)
        self._bookmarks: dict[int, AnyState] = {}

    def positions(self, first: int = 0) -> Iterator[AnyState]:
        """The state at each ply from `first` to the last. It is one object, changed in place."""
        if first > self.last.ply:
            return
        past = self.last.view(None)
        for state in replay_moves(self._bookmark_before(first), past.moves, past.left):
            if state.ply % self._spacing == 0 and state.ply not in self._bookmarks:
                self._bookmarks[state.ply] = state.copy()
            if state.ply >= first:
                yield state

    def _bookmark_before(self, first: int) -> AnyState:
        for ply in range(first - first % self._spacing, -1, -self._spacing):
            if ply in self._bookmarks:
                return self._bookmarks[ply].copy()
        return self.last.game.new(shuffles=self.last.shuffles, position=self.last.start)
