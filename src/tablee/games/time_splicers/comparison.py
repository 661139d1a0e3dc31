"""Why one move beats another: the weightiest fact in the view that tells them apart."""

from collections.abc import Iterator

from tablee.core.game import Reason
from tablee.core.text import Text, _, ngettext
from tablee.core.view import seats_of
from tablee.games.time_splicers.board import PAYING_LENGTH, Board
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.previews import collapsing, preview
from tablee.games.time_splicers.rules import HAND_SIZE, act, card_spent
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import TimeSplicersView
from tablee.games.time_splicers.words import name_of

KINDS = {
    "missed-crystal": _("Missing a crystal"),
    "threat": _("Leaving a crystal to a rival"),
    "opening": _("Setting up a rival’s collapse"),
    "token": _("Wasting a Time Jump token"),
    "position": _("Standing in the wrong place"),
    "hand": _("Mishandling the hand"),
}
_TIMELINES = {
    "B": _("the blue timeline"),
    "G": _("the green timeline"),
    "R": _("the red timeline"),
    "Y": _("the yellow timeline"),
}


class _Sequel:
    """The position just after a move, as its player can foresee it."""

    def __init__(self, game: TimeSplicersVariant, view: TimeSplicersView, move: Move) -> None:
        self.move, self.seat, self.outcome = move, view.turn, preview(game, view, move)
        self.board, hand = Board.seen_in(view), list(view.hand)
        act(self.board, self.seat, move)
        if spent := card_spent(move):
            hand.remove(spent)
        self.overflows = any(event.kind == "overflow" for event in self.outcome.events)
        self.hand = () if self.overflows else tuple(hand)
        self.acted = view.acted or move.verb not in ("jump", "freeze", "land")

    def crystals_this_turn(self) -> int:
        """With the best next move too."""
        gains = [0]
        if self.move.verb not in ("portal", "end") and self.board.timelines:
            for then in Turn(self.board, self.seat, self.hand, self.acted).legal_moves():
                board = self.board.copy()
                act(board, self.seat, then)
                gains.append(board.crystals[self.seat] - self.board.crystals[self.seat])
        return self.outcome.crystals + max(gains)

    def about_to_pay(self) -> dict[str, int]:
        """The timelines whose only occupant earns a crystal by leaving, with that seat."""
        return {
            line.colour: standing[0]
            for line in self.board.rows()
            if len(standing := self.board.seats_on(line.cards)) == 1
            and len(line.cards) >= PAYING_LENGTH
            and not line.freezes
        }

    def plays(self) -> list[str]:
        """The cards in hand that can be played from where the player now stands."""
        turn = Turn(self.board, self.seat, self.hand, False)
        moves = turn.legal_moves() if self.board.timelines else []
        return [move.card for move in moves if move.verb == "play"]

    def ready_card(self) -> str | None:
        """One of those that sets off a collapse."""
        return next(iter(collapsing(self.board, tuple(self.plays()))), None)

    def hand_size(self) -> int:
        return max(HAND_SIZE, len(self.hand) + self.outcome.draws)


def compare(
    game: TimeSplicersVariant, view: TimeSplicersView, better: Move, worse: Move
) -> Reason | None:
    if view.turn in seats_of(view.left):
        return None
    good, bad = _Sequel(game, view, better), _Sequel(game, view, worse)
    facts = _gains(good, bad), _threats(game, view, good, bad), _prospects(good, bad)
    return next((reason for some in facts for reason in some), None)


def crystals(amount: float) -> Text:
    whole, tenths = divmod(round(10 * amount), 10)
    if tenths:
        return ngettext("{n}.{tenths} crystals", "{n}.{tenths} crystals", whole, tenths=tenths)
    return ngettext("{n} crystal", "{n} crystals", whole)


def _gains(good: _Sequel, bad: _Sequel) -> Iterator[Reason]:
    if good.outcome.wins and not bad.outcome.wins:
        yield Reason("missed-crystal", _("It wins the game."))
    if bad.overflows and not good.overflows:
        yield Reason("hand", _("It avoids an overflow, which would throw your hand away."))
    now, later = good.outcome.crystals, good.crystals_this_turn()
    if now > max(rival := bad.crystals_this_turn(), 0):
        yield Reason("missed-crystal", _("It earns {gain} right away.", gain=crystals(now)))
    if later > max(rival, 0):
        text = _("With the right move next, it earns {gain} this turn.", gain=crystals(later))
        yield Reason("missed-crystal", text)
    if good.outcome.tokens > max(bad.outcome.tokens, 0):
        yield Reason("token", _("It makes a fixed point, which gives you a Time Jump token."))
    if bad.move.verb == "jump" and good.outcome.tokens >= 0:
        yield Reason("token", _("It keeps your Time Jump token for a better moment."))


def _threats(
    game: TimeSplicersVariant, view: TimeSplicersView, good: _Sequel, bad: _Sequel
) -> Iterator[Reason]:
    if not bad.acted:  # The main action could still see to them.
        return
    no_rivals, remaining = {view.turn, *seats_of(view.left)}, good.about_to_pay()
    for colour, seat in bad.about_to_pay().items():
        if seat not in no_rivals and remaining.get(colour, view.turn) in no_rivals:
            text = _(
                "It stops a rival from earning a crystal just by leaving {timeline}.",
                timeline=_TIMELINES[colour],
            )
            yield Reason("threat", text)
    if view.turn in remaining.values() and view.turn not in bad.about_to_pay().values():
        colour = next(colour for colour, seat in remaining.items() if seat == view.turn)
        text = _(
            "It leaves you alone on {timeline}, which will give a crystal when you go.",
            timeline=_TIMELINES[colour],
        )
        yield Reason("position", text)
    unseen = tuple(game.unseen(view))
    few, many = (len(collapsing(sequel.board, unseen)) for sequel in (good, bad))
    if few < many and good.acted:
        text = _(
            "It leaves fewer unseen cards with which a rival could set off a collapse: "
            "{few} instead of {many}.",
            few=few,
            many=many,
        )
        yield Reason("opening", text)


def _prospects(good: _Sequel, bad: _Sequel) -> Iterator[Reason]:
    if (card := good.ready_card()) and not bad.ready_card() and bad.move.card != card:
        text = _("It puts you where your {card} can set off a collapse.", card=name_of(card))
        yield Reason("position", text)
    if bad.move.verb == "vortex" and "vortex" in good.hand and good.move.verb != "vortex":
        yield Reason("hand", _("It keeps your vortex for a better moment."))
    if bad.move.verb == "freeze" and "freeze" in good.hand:
        yield Reason("hand", _("It keeps your freeze for a better moment."))
    here = good.board.timeline_at(good.board.meeples[good.seat])
    if good.move.verb == "freeze" and here and len(good.board.seats_on(here.cards)) > 1:
        text = _("With your freeze there, a rival gets no crystal for leaving this timeline.")
        yield Reason("threat", text)
    more, fewer = len(good.plays()), len(bad.plays())
    if good.move.verb == "portal" and more > fewer and bad.acted:
        text = _(
            "From the Portal, more of your cards can be played: {more} instead of {fewer}.",
            more=more,
            fewer=fewer,
        )
        yield Reason("hand", text)
    if good.hand_size() > bad.hand_size() and bad.acted and not (good.overflows or bad.overflows):
        text = _(
            "It leaves you more cards to choose from: {more} instead of {fewer}.",
            more=good.hand_size(),
            fewer=bad.hand_size(),
        )
        yield Reason("hand", text)
