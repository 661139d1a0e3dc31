"""Whose next crystals two moves may change, and the facts on the table that bear on each."""

from collections.abc import Iterator
from itertools import chain

from tablee.ai.review.comparison import Cause, Comparison, Difference, Part
from tablee.core.text import Text, _, ngettext
from tablee.games.time_splicers import advice
from tablee.games.time_splicers.cards import FREEZE, VORTEX, colour_of
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.previews import collapsing
from tablee.games.time_splicers.sequel import Sequel, pays
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import TimeSplicersView
from tablee.games.time_splicers.words import TIMELINES, crystals, describe, name_of

KINDS = {
    "missed-crystal": _("Missing a crystal"),
    "threat": _("Leaving a crystal to a rival"),
    "opening": _("Setting up a rival’s collapse"),
    "token": _("Wasting a Time Jump token"),
    "position": _("Standing in the wrong place"),
    "hand": _("Mishandling the hand"),
}
TOKENS, OWN_CRYSTALS = 0, 1
"""The first parts, as `ai/parts.py` writes them. Each rival's crystals follow, in turn order."""
TOKEN_WORTH = 0.5
"""In crystals."""


class CrystalComparison(Comparison):
    least_loss = 0.025

    def __init__(
        self, game: TimeSplicersVariant, view: TimeSplicersView, better: Move, worse: Move
    ) -> None:
        self.game, self.view, self.seat = game, view, view.turn
        self.good, self.bad = Sequel(game, view, better), Sequel(game, view, worse)
        # A rival's crystal counts for less among several, since only one of them has to be beaten.
        self.rivals = rivals = [
            (self.seat + later) % game.players for later in range(1, game.players)
        ]
        self.parts = [
            Part(f"token-{self.seat}", TOKEN_WORTH),
            Part(f"crystal-{self.seat}", 1.0),
            *(Part(f"crystal-{seat}", -1 / len(rivals)) for seat in rivals),
        ]

    def effect(self, found: Difference) -> Text:
        gap = found.size_and_error(1)
        if found.part == TOKENS:
            return _("you have {gap} fewer tokens four turns later", gap=gap)
        if found.part == OWN_CRYSTALS:
            return _("you earn {gap} fewer crystals in four turns", gap=gap)
        return _(
            "{rival} earns {gap} more crystals in four turns",
            rival=self._name(self.rivals[found.part - OWN_CRYSTALS - 1]),
            gap=gap,
        )

    def mark(self, found: Difference) -> Text:
        return found.signed(1)

    def decisive_cause(self) -> Cause | None:
        if self.good.outcome.wins and not self.bad.outcome.wins:
            fact = _("“{move}” wins the game.", move=describe(self.good.move))
            return Cause("missed-crystal", fact, advice.LOOK_FOR_A_COLLAPSE, tells_better=True)
        return None

    def causes(self, found: Difference) -> Iterator[Cause]:
        if found.part > OWN_CRYSTALS:
            yield from self._helping(self.rivals[found.part - OWN_CRYSTALS - 1])
            return
        if self.bad.overflows and not self.good.overflows:
            fact = _("An eighth card makes your hand overflow, and you lose it all.")
            yield Cause("hand", fact, advice.MIND_THE_LIMIT)
        if found.part == TOKENS:
            yield from self._tokens()
            return
        yield from self._earning()
        yield from self._tokens()
        yield from self._preparing()

    def indirect_cause(self) -> Cause | None:
        """A threat to answer costs tokens and turns, and a crystal to one is lost to another."""
        threats = (cause for rival in self.rivals for cause in self._helping(rival))
        return next(chain(threats, self._earning(), self._preparing(), self._placing()), None)

    def _earning(self) -> Iterator[Cause]:
        good, move = self.good, describe(self.good.move)
        if (gain := good.crystals_this_turn()) > max(self.bad.crystals_this_turn(), 0):
            if good.outcome.crystals == gain:
                fact = _("“{move}” earns {gain} at once.", move=move, gain=crystals(gain))
            else:
                fact = _("“{move}” leads to {gain} this turn.", move=move, gain=crystals(gain))
            yield Cause("missed-crystal", fact, advice.LOOK_FOR_A_COLLAPSE, tells_better=True)

    def _tokens(self) -> Iterator[Cause]:
        good, bad = self.good, self.bad
        if good.outcome.tokens > max(bad.outcome.tokens, 0):
            fact = _("The {card} would make a fixed point.", card=name_of(good.move.card))
            yield Cause("token", fact, advice.LINE_UP, tells_better=True)
        if bad.move.verb == "jump" != good.move.verb:
            if not bad.crystals_this_turn():
                yield Cause(
                    "token", _("The jump costs a token, and earns nothing."), advice.SAVE_TOKENS
                )
            elif bad.outcome.crystals and not self.view.acted:
                fact = _("The jump spends a token on a crystal that you could earn by walking off.")
                yield Cause("token", fact, advice.WALK_OFF)
            elif good.crystals_this_turn() >= bad.crystals_this_turn():
                fact = _(
                    "The jump costs a token, and earns no more this turn than “{move}”.",
                    move=describe(good.move),
                )
                yield Cause("token", fact, advice.WALK_OFF, tells_better=True)
            else:
                yield Cause(
                    "token", _("The jump pays a token to take a crystal now."), advice.WALK_OFF
                )

    def _preparing(self) -> Iterator[Cause]:
        """What leaves the mover better placed for the next crystal."""
        good, bad, move = self.good, self.bad, describe(self.good.move)
        own, other = good.alone_on(self.seat), bad.alone_on(self.seat)
        if own and pays(own) and not (other and pays(other)) and not bad.outcome.crystals:
            fact = _(
                "“{move}” leaves you alone on {timeline}, which pays when you go.",
                move=move,
                timeline=TIMELINES[own.colour],
            )
            yield Cause("position", fact, advice.STAND_ALONE, tells_better=True)
        if (card := good.ready_card()) and not bad.ready_card() and bad.move.card != card:
            fact = _(
                "After “{move}”, your {card} can set off a collapse.", move=move, card=name_of(card)
            )
            yield Cause("position", fact, advice.GET_READY, tells_better=True)
        is_special = bad.move.verb in (VORTEX, FREEZE) and bad.move.verb != good.move.verb
        if is_special and not bad.outcome.crystals:
            yield Cause(
                "hand", _("It spends a special card, and earns nothing."), advice.SAVE_SPECIALS
            )
        if bad.acted and good.acted and (more := len(good.plays())) > len(bad.plays()):
            fact = _(
                "Cards that you can play next: {fewer}, against {more} after “{move}”.",
                fewer=len(bad.plays()),
                more=more,
                move=move,
            )
            tip = advice.USE_THE_PORTAL if good.move.verb == "portal" else advice.GO_TO_YOUR_CARDS
            yield Cause("hand", fact, tip, tells_better=True)

    def _helping(self, rival: int) -> Iterator[Cause]:
        good, bad = self.good, self.bad
        is_stopped = not good.alone_on(rival) or not good.acted
        line = bad.alone_on(rival) if bad.acted and is_stopped else None
        values = {"rival": self._name(rival), "timeline": line and TIMELINES[line.colour]}
        if line and pays(line):
            fact = _("It leaves {rival} alone on {timeline}, which pays when they go.", **values)
            yield Cause("threat", fact, advice.BLOCK)
        unseen = tuple(self.game.unseen(self.view))
        few, many = (collapsing(sequel.board, unseen) for sequel in (good, bad))
        if opened := [card for card in many if many[card] > few.get(card, 0)]:
            fact = ngettext(
                "It leaves a collapse to whoever holds the {card}.",
                "It leaves a collapse to {n} unseen cards, such as the {card}.",
                len(opened),
                card=name_of(opened[0]),
            )
            is_complete = bad.completes(opened[0])
            yield Cause("opening", fact, advice.MIND_THE_13 if is_complete else advice.LEAVE_NO_RUN)
        if line:
            fact = _("It leaves {rival} alone on {timeline}, to build it up and leave.", **values)
            yield Cause("threat", fact, advice.SHADOW)

    def _placing(self) -> Iterator[Cause]:
        """Where each move leaves the mover, when no collapse is in sight."""
        good, bad, move = self.good, self.bad, describe(self.good.move)
        here, there = good.timeline_of(self.seat), bad.timeline_of(self.seat)
        if good.move.verb == FREEZE and here:
            fact = _(
                "It puts no freeze on {timeline}, so a rival can cash it in.",
                timeline=TIMELINES[here.colour],
            )
            yield Cause("threat", fact, advice.FREEZE_FIRST, tells_better=True)
        elif good.move.verb == "portal":
            fact = _("From the Portal you would draw two cards, and come back anywhere.")
            yield Cause("hand", fact, advice.WAIT_IN_THE_PORTAL, tells_better=True)
        elif here and here.colour != (there and there.colour):
            values = {"move": move, "timeline": TIMELINES[here.colour]}
            if held := sum(colour_of(card) == here.colour for card in good.hand):
                fact = ngettext(
                    "“{move}” puts you on {timeline}, with {n} more card of that colour in hand.",
                    "“{move}” puts you on {timeline}, with {n} more cards of that colour in hand.",
                    held,
                    **values,
                )
                yield Cause("position", fact, advice.GO_TO_YOUR_CARDS, tells_better=True)
            elif len(good.board.seats_on(here.cards)) > 1:
                fact = _("“{move}” puts you on {timeline}, where a rival is.", **values)
                yield Cause("threat", fact, advice.SHADOW, tells_better=True)
        if bad.move.verb == "play":
            fact = _(
                "It gives up the {card}, and earns nothing for it.", card=name_of(bad.move.card)
            )
            if not bad.outcome.crystals and not bad.outcome.tokens:
                yield Cause("hand", fact, advice.KEEP_NEIGHBOURS)

    def _name(self, rival: int) -> Text:
        if len(self.rivals) == 1:
            return _("your rival")
        later = self.rivals.index(rival) + 1
        return _("the next player") if later == 1 else _("the player {n} seats after you", n=later)
