"""Playing aids: what each move and each side can come to, from one seat's view alone."""

from functools import partial
from itertools import islice, takewhile
from typing import Any

import msgspec

from tablee.games.schotten_totten.cards import PLACES, STONES, Cards, in_order
from tablee.games.schotten_totten.formations import Formation, fillings, formation
from tablee.games.schotten_totten.moves import Move, parse_move
from tablee.games.schotten_totten.stones import SEATS, Stones
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import SchottenTottenView

WAYS_LISTED = (1, 4, 12, 1)
"""By the number of cards on the side."""


class Prospect(msgspec.Struct, frozen=True):
    """What a side can still make, as far as this seat can tell."""

    best: Formation
    ways: tuple[Cards, ...]
    """The first few fillings that make a formation of that kind, the best first."""
    in_hand: Formation | None
    """The best that the hand alone makes of this seat's own side."""


class Play(msgspec.Struct, frozen=True):
    prospect: Prospect
    """That of the side, with the card on it."""
    is_complete: bool
    wins: tuple[int, ...]
    """The stones that the move wins. If claims wait, they are taken at the next turn."""
    loses: tuple[int, ...]
    """Those that the other player has won after it, and had not before."""
    wins_round: bool
    loses_round: bool


class Contest(msgspec.Struct, frozen=True):
    """An unclaimed stone."""

    prospects: tuple[Prospect | None, ...]
    """By seat. None if no cards are left for a side."""
    outs: Cards | None
    """Where two cards face three: those within reach that would beat the three."""
    won_by: int | None
    """The seat that will claim it, when its time comes."""


class Tracker(msgspec.Struct, frozen=True):
    unseen: Cards
    stones: tuple[Contest | None, ...]


def previews(game: SchottenTottenVariant, view: SchottenTottenView) -> dict[str, Any]:
    outlook = Outlook(game, view)
    moves = {move: outlook.play(parse_move(move)) for move in view.legal if move != "pass"}
    tracker = Tracker(outlook.unseen, tuple(map(outlook.contest, range(STONES))))
    data: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode({"moves": moves, "tracker": tracker})
    )
    return data


class Outlook:
    """Works out the previews and the tracker for one seat."""

    def __init__(self, game: SchottenTottenVariant, view: SchottenTottenView) -> None:
        self._claims_wait = game.claims_wait
        self.view, self.stones, self.unseen = view, Stones.of(view), in_order(view.unseen())
        self._won = [self.stones.won_by(seat) for seat in SEATS]
        self._draws = (view.deck_size + (view.seat == view.turn)) // 2

    def _can_get(self, seat: int, cards: Cards) -> bool:
        return seat != self.view.seat or len({*cards} - {*self.view.hand}) <= self._draws

    def prospect(self, seat: int, side: Cards, spent: str = "") -> Prospect | None:
        """`spent` is a card of the hand that goes elsewhere."""
        if len(side) == PLACES:
            return Prospect(formation(side), (), None)
        is_mine, gone = seat == self.view.seat, self.stones.cards | {spent}
        held = next(fillings(side, gone.union(self.unseen)), None) if is_mine else None
        # Neither can get at the other's hand, and this seat has only so many draws left.
        beyond = self.view.hand if not is_mine else () if self._draws else self.unseen
        within = filter(partial(self._can_get, seat), fillings(side, gone.union(beyond)))
        ways = list(islice(within, WAYS_LISTED[len(side)]))
        if not ways:
            return None
        best = formation(side + ways[0])
        alike = takewhile(lambda way: formation(side + way).kind == best.kind, ways)
        return Prospect(best, tuple(alike), formation(side + held) if held else None)

    def play(self, move: Move) -> Play:
        seat = self.view.turn
        after = self.stones.after(seat, move)
        side, wins = after.sides[seat][move.stone], after.won_by(seat)
        prospect = self.prospect(seat, side)
        assert prospect, "a player has a card for every place"
        lost = after.won_by(1 - seat)
        is_doomed = after.given(1 - seat, lost).winner() is not None
        # If claims wait, the other player's come first.
        wins = [] if self._claims_wait and is_doomed else wins
        wins_round = after.given(seat, wins).winner() == seat
        return Play(
            prospect,
            is_complete=len(side) == PLACES,
            wins=tuple(wins),
            loses=tuple(stone for stone in lost if stone not in self._won[1 - seat]),
            wins_round=wins_round,
            loses_round=is_doomed and not wins_round,
        )

    def contest(self, stone: int) -> Contest | None:
        if self.stones.owners[stone] is not None:
            return None
        sides = [self.stones.sides[seat][stone] for seat in SEATS]
        short, long = sorted(sides, key=len)
        outs = None
        if (len(short), len(long)) == (PLACES - 1, PLACES):
            ways = filter(
                partial(self._can_get, sides.index(short)), fillings(short, self.stones.cards)
            )
            outs = in_order(way[0] for way in ways if formation(short + way) > formation(long))
        won_by = next((seat for seat in SEATS if stone in self._won[seat]), None)
        return Contest(tuple(map(self.prospect, SEATS, sides)), outs, won_by)
