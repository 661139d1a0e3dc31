"""Which moves a player has, and the rule that forbids each of the others."""

from dataclasses import dataclass

from tablee.core.errors import IllegalMove
from tablee.core.text import _
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.cards import FREEZE, NUMBER, VORTEX, colour_of
from tablee.games.time_splicers.moves import END_TURN, ENTER_PORTAL, PUT_FREEZE, TO, Move
from tablee.games.time_splicers.timeline import Timeline
from tablee.games.time_splicers.view import DISPLACED


@dataclass(slots=True)
class Turn:
    """The position as the player to move faces it."""

    board: Board
    seat: int
    hand: tuple[str, ...]
    acted: bool

    @property
    def here(self) -> str:
        return self.board.meeples[self.seat]

    @property
    def timeline(self) -> Timeline:
        return self.board.timelines[colour_of(self.here)]

    def legal_moves(self) -> list[Move]:
        table = self.board.cards()
        if DISPLACED in self.board.meeples:
            return [TO["land"][card] for card in table]
        if self.board.in_portal(self.seat):
            plays = [TO["play"][card] for card in self.hand if card in NUMBER]
            return [TO["move"][card] for card in table] + plays
        table.remove(self.here)
        if self.acted:
            return [*self._free_actions(table), END_TURN]
        return self._main_actions(table) + self._free_actions(table)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` if a rule forbids the move."""
        self._check_timing(move)
        match move.verb:
            case "play":
                self._check_play(move.card)
            case "move":
                self._check_move(move.card)
            case "vortex" if VORTEX not in self.hand:
                raise IllegalMove(_("You hold no vortex card."), "no-vortex")
            case "jump" if not self.board.tokens[self.seat]:
                raise IllegalMove(_("You have no Time Jump token left."), "no-token")
            case "vortex" | "jump" | "land":
                self._check_destination(move.card)
            case "freeze":
                self._check_freeze()

    def _main_actions(self, elsewhere: list[str]) -> list[Move]:
        steps = self._steps()
        moves = [TO["move"][card] for card in elsewhere if card in steps]
        moves += [TO["play"][card] for card in self.hand if card in NUMBER and self._fits(card)]
        if VORTEX in self.hand:
            moves += [TO["vortex"][card] for card in elsewhere]
        return [*moves, ENTER_PORTAL]

    def _free_actions(self, elsewhere: list[str]) -> list[Move]:
        moves = [TO["jump"][card] for card in elsewhere] if self.board.tokens[self.seat] else []
        if (
            FREEZE in self.hand
            and self.seat not in self.timeline.freezes
            and self.board.free_markers(self.seat)
        ):
            moves.append(PUT_FREEZE)
        return moves

    def _steps(self) -> tuple[str, ...]:
        """The cards next to the meeple's, and those that have its number."""
        return self.timeline.neighbours(self.here) + self.board.cards_numbered(NUMBER[self.here])

    def _fits(self, card: str) -> bool:
        here = self.here
        if colour_of(card) == colour_of(here):
            return self.timeline.fits_beside(card, here)
        return NUMBER[card] == NUMBER[here] and colour_of(card) not in self.board.timelines

    def _check_timing(self, move: Move) -> None:
        if DISPLACED in self.board.meeples:
            if move.verb != "land":
                raise IllegalMove(
                    _("Meeples are displaced: first choose the card where they land."), "must-land"
                )
        elif move.verb == "land":
            raise IllegalMove(_("No meeple is displaced, so none can land."), "nobody-displaced")
        elif self.board.in_portal(self.seat):
            if move.verb not in ("move", "play"):
                raise IllegalMove(
                    _("First leave the Portal: move to any card, or play a numbered card."),
                    "leave-portal",
                )
        elif move.verb == "end":
            if not self.acted:
                raise IllegalMove(
                    _("Take a main action before you end your turn."), "main-action-needed"
                )
        elif self.acted and move.verb not in ("jump", "freeze"):
            raise IllegalMove(
                _("You have taken this turn's main action: only free actions are left."),
                "one-main-action",
            )

    def _check_destination(self, card: str) -> None:
        timeline = self.board.timeline_at(card)
        if timeline is None or card not in timeline.cards:
            raise IllegalMove(_("{card} is not on the table.", card=card), "not-on-table")
        if card == self.here:
            raise IllegalMove(_("You already stand on {card}.", card=card), "already-there")

    def _check_move(self, card: str) -> None:
        self._check_destination(card)
        if not self.board.in_portal(self.seat) and card not in self._steps():
            raise IllegalMove(
                _(
                    "You can move only to the card next to yours, or to another {number} in "
                    "another timeline.",
                    number=NUMBER[self.here],
                ),
                "out-of-reach",
            )

    def _check_play(self, card: str) -> None:
        if card not in self.hand:
            raise IllegalMove(_("{card} is not in your hand.", card=card), "not-in-hand")
        if self.board.in_portal(self.seat) or self._fits(card):
            return
        if colour_of(card) == colour_of(self.here):
            raise IllegalMove(
                _("A card must fall right beside yours, and another card lies in between."),
                "not-beside",
            )
        if colour_of(card) in self.board.timelines:
            raise IllegalMove(
                _("This colour already has a timeline: go there, or play it from the Portal."),
                "colour-taken",
            )
        raise IllegalMove(
            _(
                "A parallel timeline must start with the number that you stand on, {number}.",
                number=NUMBER[self.here],
            ),
            "other-number",
        )

    def _check_freeze(self) -> None:
        if FREEZE not in self.hand:
            raise IllegalMove(_("You hold no freeze card."), "no-freeze")
        if self.seat in self.timeline.freezes:
            raise IllegalMove(_("You already have a freeze on this timeline."), "already-frozen")
        if not self.board.free_markers(self.seat):
            raise IllegalMove(_("Both of your Time Freeze markers are in use."), "no-marker")
