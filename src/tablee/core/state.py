"""A game in progress: the part that is the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from tablee.core.errors import IllegalMove, InvalidRecord, InvalidShuffle, TableeError
from tablee.core.printing import as_text
from tablee.core.result import Ending, rank, winners_of
from tablee.core.shuffles import Shuffler
from tablee.core.text import _, excerpt, ngettext
from tablee.core.view import CommonFields, Departure, LeaveReason, View, seats_of

if TYPE_CHECKING:
    from tablee.core.game import Game

RECORD_FORMAT, FROM_A_POSITION = 1, 2
"""Only a game that starts from a position has the second, so older releases read all others."""

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound=View)
_T = TypeVar("_T")


def _shallow_copy(original: _T) -> _T:
    """As `copy.copy`, which is several times slower. The site copies a state at every move."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin


class State(ABC, Generic[MoveT, ViewT]):
    """A subclass holds the cards and implements the abstract methods, which are its rules."""

    start: str | None = None
    """The position that the game was set up in, if it was not dealt afresh."""

    def __init__(self, game: "Game[MoveT, ViewT]", shuffler: Shuffler) -> None:
        self.game = game
        self.turn = 0
        self._shuffler = shuffler
        self._moves: list[str] = []
        self._left: tuple[Departure, ...] = ()

    @property
    def ply(self) -> int:
        """The number of moves played."""
        return len(self._moves)

    @property
    def shuffles(self) -> tuple[tuple[str, ...], ...]:
        """The result of every shuffle so far, top card first."""
        return self._shuffler.done

    @property
    def winners(self) -> list[int] | None:
        """The seats in first place, or None while the game goes on."""
        if not self._is_over():
            return None
        return winners_of(self.places() or ())

    @property
    def ending(self) -> Ending | None:
        """Why the game ended, or None while it goes on."""
        if not self._is_over():
            return None
        if self._finished():
            return self._why_finished()
        text = ngettext(
            "The other player has left the game.",
            "All the other players have left the game.",
            len(self._left),
        )
        return Ending("left", text)

    def places(self) -> list[int] | None:
        """For each seat, how many finished ahead of it; None while the game goes on.

        Those who left tie for last. To rank the others by something else than their score,
        override `_ranking_keys`, which leaves both of these rules in force.
        """
        return self._places_so_far() if self._is_over() else None

    def legal_moves(self) -> list[MoveT]:
        return [] if self._is_over() else self._legal_moves()

    def play(self, move: MoveT | str) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        self._refuse_if_over()
        parsed = self.game.parse_move(str(move))
        self._check(parsed)
        try:
            self._apply(parsed)
        except InvalidShuffle:
            self._undo_half_move()
            raise
        self._moves.append(str(parsed))

    def leave(self, seat: int, reason: LeaveReason = "resign") -> None:
        """Take a seat out of the running. If two others remain, it must still be moved for."""
        self._refuse_if_over()
        self._check_seat(seat)
        if reason not in ("resign", "time"):
            raise TableeError(_("The reason for leaving must be “resign” or “time”."))
        if seat in seats_of(self._left):
            raise IllegalMove(_("This player has already left the game."), "already-left")
        self._left += (Departure(seat, self.ply, reason),)

    def view(self, seat: int | None) -> ViewT:
        """All that this seat may know; `None` is a spectator."""
        if seat is not None:
            self._check_seat(seat)
        winners = self.winners
        to_move = winners is None and seat == self.turn
        return self._view(
            seat,
            {
                "seat": seat,
                "turn": self.turn,
                "legal": self._legal_texts() if to_move else (),
                "moves": tuple(self._moves),
                "scores": tuple(self.scores()),
                "winners": None if winners is None else tuple(winners),
                "left": self._left,
            },
        )

    def copy(self) -> Self:
        twin = _shallow_copy(self)
        twin._shuffler = _shallow_copy(self._shuffler)
        twin._moves = self._moves.copy()
        twin._unshare()
        return twin

    def with_shuffles(self, orders: Iterable[Sequence[str]]) -> Self:
        """A copy whose next shuffles are fixed."""
        twin = self.copy()
        twin._shuffler.fixed = (*self.shuffles, *map(tuple, orders))
        return twin

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def __str__(self) -> str:
        seats = [self.view(seat) for seat in range(self.game.players)]
        return as_text(self.game.title, self.view(None), seats)

    def __repr__(self) -> str:
        return f"<{self.game!r} at move {self.ply}>"

    def record(self) -> dict[str, Any]:
        """The game so far as plain data, which `tablee.replay` reads back."""
        record = {
            "format": RECORD_FORMAT,
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "options": self.game.stated_options,
            "shuffles": [list(order) for order in self.shuffles],
            "moves": self._moves.copy(),
            "scores": self.scores(),
            "winners": self.winners,
        }
        if self.start:
            record |= {"format": FROM_A_POSITION, "position": self.start}
        if self._left:
            record["left"] = [
                {"seat": gone.seat, "ply": gone.ply, "reason": gone.reason} for gone in self._left
            ]
        return record

    @abstractmethod
    def scores(self) -> list[int]:
        """One score a seat, as things stand."""

    @abstractmethod
    def cards(self) -> Iterable[str]:
        """Every card, wherever it lies now: together they are always `game.deck()`."""

    @abstractmethod
    def _finished(self) -> bool:
        """Whether the rules have ended the game."""

    @abstractmethod
    def _legal_moves(self) -> list[MoveT]:
        """The moves of an unfinished game, in a stable order and without repeats."""

    @abstractmethod
    def _check(self, move: MoveT) -> None:
        """Raise `IllegalMove` if a rule forbids the move."""

    @abstractmethod
    def _apply(self, move: MoveT) -> None:
        """Make a move that `_check` has accepted."""

    @abstractmethod
    def _view(self, seat: int | None, common: CommonFields) -> ViewT:
        """Build the view, field by field."""

    @abstractmethod
    def _unshare(self) -> None:
        """Replace each mutable attribute by a copy: this state is a shallow copy of another."""

    def _ranking_keys(self) -> Sequence[Any]:
        """A number or a tuple for each seat, as things stand: the higher, the better its place."""
        return self.scores()

    def _why_finished(self) -> Ending:
        """Which rule has ended the game."""
        return Ending("finished", _("The game was played to its end."))

    def _places_so_far(self) -> list[int]:
        return rank(self._ranking_keys(), seats_of(self._left))

    def _legal_texts(self) -> tuple[str, ...]:
        return tuple(map(str, self._legal_moves()))

    def _resume(self, view: View) -> None:
        """Take the common fields from a view, for `Game.sample_state`."""
        self.turn = view.turn
        self._moves = list(view.moves)
        self._left = view.left

    def _is_over(self) -> bool:
        return self._finished() or 0 < len(self._left) >= self.game.players - 1

    def _refuse_if_over(self) -> None:
        if self._is_over():
            raise IllegalMove(_("The game is over."), "game-over")

    def _check_seat(self, seat: int) -> None:
        if seat not in range(self.game.players):
            raise TableeError(
                _(
                    "There is no seat {seat}: the seats are 0 to {last}.",
                    seat=excerpt(repr(seat)),
                    last=self.game.players - 1,
                )
            )

    def _undo_half_move(self) -> None:
        """Rebuild the position after a move failed midway. A copy before each move costs more."""
        start = self.game.new(self._shuffler.seed, self._shuffler.fixed, self.start)
        *_earlier, rebuilt = replay_moves(start, self._moves, self._left)
        vars(self).update(vars(rebuilt))


def replay_moves(
    state: State[MoveT, ViewT], moves: Sequence[str], left: Sequence[Departure]
) -> Iterator[State[MoveT, ViewT]]:
    """Play a game on from `state`, yielding that same object before each move and after the last.

    `moves` and `left` are the whole game's. A ply's departures come before its move.
    """
    to_leave = left[len(state._left) :]
    for ply in range(state.ply, len(moves) + 1):
        for gone in to_leave:
            if gone.ply == ply:
                _replay_departure(state, gone)
        yield state
        if ply < len(moves):
            try:
                state.play(moves[ply])
            except TableeError as error:
                text = _(
                    "Move {number} (“{move}”): {cause}",
                    number=ply + 1,
                    move=excerpt(moves[ply]),
                    cause=error.text,
                )
                raise InvalidRecord(text) from error


def _replay_departure(state: State[Any, Any], gone: Departure) -> None:
    try:
        state.leave(gone.seat, gone.reason)
    except TableeError as error:
        text = _(
            "Seat {seat} cannot leave at ply {ply}: {cause}",
            seat=excerpt(gone.seat),
            ply=gone.ply,
            cause=error.text,
        )
        raise InvalidRecord(text) from error


def ranks_by_score(state: State[Any, Any]) -> bool:
    """Whether a game keeps the default places, which its scores are enough to tell."""
    kind = type(state)
    return kind.places is State.places and kind._ranking_keys is State._ranking_keys


def places_so_far(state: State[Any, Any]) -> list[int] | None:
    """The places if the game stopped here. A game with its own `places` tells only at the end."""
    return state._places_so_far() if type(state).places is State.places else state.places()
