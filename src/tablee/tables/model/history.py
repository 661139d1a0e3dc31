"""A game's earlier positions, without playing it again from the deal for each."""

from collections.abc import Iterator
from typing import Any

from tablee.core.game import AnyState

BOOKMARKS = 64
"""A fixed number, since each holds all the moves before it."""


class PastPositions:
    def __init__(self, last: AnyState) -> None:
        self.last = last
        self.films: dict[int, Any] = {}
        """By seat, the whole replay as it was sent."""
        self._spacing = max(16, last.ply // BOOKMARKS)
        self._bookmarks: dict[int, AnyState] = {}

    def positions(self, first: int = 0) -> Iterator[AnyState]:
        """The state at each ply from `first` to the last. It is one object, changed in place."""
        if first > self.last.ply:
            return
        past = self.last.view(None)
        state = self._bookmark_before(first)
        for ply in range(state.ply, len(past.moves) + 1):
            if ply % self._spacing == 0 and ply not in self._bookmarks:
                self._bookmarks[ply] = state.copy()
            for gone in past.left:
                if gone.ply == ply:
                    state.leave(gone.seat, gone.reason)
            if ply >= first:
                yield state
            if ply < len(past.moves):
                state.play(past.moves[ply])

    def _bookmark_before(self, first: int) -> AnyState:
        for ply in range(first - first % self._spacing, -1, -self._spacing):
            if ply in self._bookmarks:
                return self._bookmarks[ply].copy()
        return self.last.game.new(shuffles=self.last.shuffles)
