"""A position of Time Splicers as text. docs/analysis.md lists the fields."""

from collections.abc import Sequence
from typing import get_args

from tablee.core.errors import InvalidPosition
from tablee.core.position_fields import Fields, Written, unless, wrong_value
from tablee.core.position_notation import (
    PositionNotation,
    check_hand_at_least,
    check_hand_at_most,
    from_mover,
)
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _
from tablee.core.view import Departure, seats_of
from tablee.games.time_splicers.board import FREEZE_MARKERS, STARTING_TOKENS
from tablee.games.time_splicers.cards import COLOURS, FREEZE, NUMBER, colour_of, in_order
from tablee.games.time_splicers.moves import Verb
from tablee.games.time_splicers.rules import HAND_LIMIT, HAND_SIZE, TimeSplicersState
from tablee.games.time_splicers.timeline import SHORTEST_RUN, Timeline
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import DISPLACED, PORTAL, Earnings, Start, TimeSplicersView
from tablee.games.time_splicers.words import TIMELINES, name_of

MOST_TOKENS = 999


class TimeSplicersNotation(PositionNotation[TimeSplicersView]):
    def __init__(self, game: TimeSplicersVariant) -> None:
        super().__init__(game.deck())
        self._game, self._seats = game, range(game.players)

    def code(self, card: str) -> str:
        return card if card in NUMBER else card[0].upper()

    def write(self, view: TimeSplicersView) -> Written:
        me, count = view.turn, len(self._seats)
        seats = from_mover(self._seats, me)
        frozen = ([line for line in view.timelines if seat in line.freezes] for seat in seats)
        gone = [at + 1 for at, seat in enumerate(seats) if seat in seats_of(view.left)]
        return {
            "seat": unless([0], [me]),
            "round": unless([1], [view.turns_finished // count + 1]),
            "hand": [self.spelt(view.hand)],
            "table": [self.spelt(card for line in view.timelines for card in line.cards)],
            "meeples": from_mover(view.meeples, me),
            "freezes": ["".join(line.colour for line in lines) for lines in frozen],
            "crystals": unless([0] * count, from_mover(view.scores, me)),
            "tokens": unless([STARTING_TOKENS] * count, from_mover(view.tokens, me)),
            "hands": unless([HAND_SIZE] * (count - 1), from_mover(view.hand_sizes, me)[1:]),
            "discards": [self.spelt(view.discards)],
            "acted": ["yes"] * view.acted,
            "left": ["".join(map(str, gone))],
            "kept": [self.spelt(view.kept)],
            "last": unless([_usual_verb(view.acted)], [view.last_verb()]),
        }

    def read(self, fields: Fields) -> TimeSplicersView:
        game, count = self._game, len(self._seats)
        me = fields.number("seat", 0, self._seats)
        hand, table, discards, kept = (
            in_order(self.cards(fields.word(name)))
            for name in ("hand", "table", "discards", "kept")
        )
        freezes = from_mover([item.upper() for item in fields.row("freezes", count)], -me)
        placed = [*hand, *table, *discards, *[FREEZE] * len("".join(freezes))]
        self.check_copies(placed)
        check_hand_at_most(hand, HAND_LIMIT)
        others = fields.numbers("hands", [HAND_SIZE] * (count - 1), range(HAND_LIMIT + 1))
        deck_size = len(game.deck()) - len(placed) - sum(others)
        if deck_size < 0:
            raise InvalidPosition(_("Too few cards are left for the other players’ hands."))
        is_numbered = {*kept} <= NUMBER.keys() and len({*kept}) == len(kept)
        if not is_numbered or len({*kept} - {*placed}) > sum(others):
            raise wrong_value("kept", self.spelt(kept))
        if (acted := fields.word("acted")) not in ("", "no", "yes"):
            raise wrong_value("acted", acted)
        if (verb := fields.word("last") or _usual_verb(acted == "yes")) not in get_args(Verb):
            raise wrong_value("last", verb)
        gone = {(me + at - 1) % count for at in fields.digits("left", range(1, count + 1), count)}
        if len(gone) >= count - 1:
            raise InvalidPosition(_("With so few players left, the game would be over."))
        rounds = fields.number("round", 1, range(1, game.max_turns // count + 1)) - 1
        tokens = fields.numbers("tokens", [STARTING_TOKENS] * count, range(MOST_TOKENS + 1))
        crystals = fields.numbers("crystals", [0] * count, range(100))
        if max(crystals) >= game.goal:
            raise InvalidPosition(_("With {n} crystals, the game would be over.", n=max(crystals)))
        timelines, spots = _timelines(table, freezes), fields.row("meeples", count)
        fields.check_all_taken()
        view = TimeSplicersView(
            seat=me,
            turn=me,
            legal=(),
            moves=(),
            scores=tuple(from_mover(crystals, -me)),
            winners=None,
            left=tuple(Departure(seat, 0, "resign") for seat in sorted(gone)),
            hand=hand,
            hand_sizes=tuple(from_mover([len(hand), *others], -me)),
            timelines=timelines,
            meeples=tuple(from_mover(self._meeples(spots, table, acted == "yes"), -me)),
            tokens=tuple(from_mover(tokens, -me)),
            earnings=(Earnings(),) * count,
            discards=discards,
            deck_size=deck_size,
            acted=acted == "yes",
            turns_finished=rounds * count + me,
            kept=kept,
            events=(),
            start=Start(me, verb),
        )
        if verb in ("end", "portal") and (deck_size or discards):
            check_hand_at_least(hand, HAND_SIZE - len(freezes[me]))
        for seat in {*self._seats} - gone - {me} if deck_size or discards else ():
            if view.hand_sizes[seat] < HAND_SIZE - len(freezes[seat]):
                text = _(
                    "Each other player has at least {n} cards, counting their freezes in play.",
                    n=HAND_SIZE,
                )
                raise InvalidPosition(text)
        return view

    def unseen(self, view: TimeSplicersView) -> list[str]:
        return self._game.unseen(view)

    def deal(self, view: TimeSplicersView, shuffler: Shuffler) -> TimeSplicersState:
        return TimeSplicersState.set_up(self._game, view, shuffler)

    def card_name(self, card: str) -> Text:
        if card in NUMBER:
            return name_of(card)
        return _("freeze card") if card == FREEZE else _("vortex card")

    def _meeples(self, spots: Sequence[str], table: Sequence[str], acted: bool) -> list[str]:
        if not table:
            raise InvalidPosition(_("The table needs at least one timeline."))
        meeples = [spot if spot in (PORTAL, DISPLACED) else spot.upper() for spot in spots]
        for spot in filter(None, meeples):
            if spot in NUMBER and spot not in table:
                text = _(
                    "A meeple is on the {card}, which is not on the table.", card=name_of(spot)
                )
                raise InvalidPosition(text)
            if spot not in (*table, PORTAL, DISPLACED):
                raise wrong_value("meeples", spot)
        if not all(meeples):
            raise InvalidPosition(_("Each meeple needs a place: a card, or the Portal."))
        if acted and meeples[0] == PORTAL:
            raise InvalidPosition(_("In the Portal, your main action is still to come."))
        if DISPLACED in meeples and not (acted and meeples[0] == DISPLACED):
            raise InvalidPosition(
                _("Meeples are displaced only by your main action, and yours is one of them.")
            )
        return meeples


def _usual_verb(acted: bool) -> str:
    return "play" if acted else "end"


def _timelines(table: Sequence[str], freezes: Sequence[str]) -> tuple[Timeline, ...]:
    """`freezes` has the colours that each seat has frozen."""
    if not {*table} <= NUMBER.keys():
        raise InvalidPosition(_("Only numbered cards can lie in a timeline."))
    for own in freezes:
        if len(own) > FREEZE_MARKERS:
            raise InvalidPosition(_("A player has only two Time Freeze markers."))
        if not {*own} <= {*COLOURS} or len({*own}) < len(own):
            raise wrong_value("freezes", own)
    lines = []
    for colour in COLOURS:
        cards, name = tuple(c for c in table if colour_of(c) == colour), TIMELINES[colour]
        line = Timeline(colour, cards, tuple(s for s, own in enumerate(freezes) if colour in own))
        if line.freezes and not cards:
            raise InvalidPosition(_("A freeze is on {timeline}, which has no card.", timeline=name))
        if any(len(line.run_through(card)) >= SHORTEST_RUN for card in cards):
            text = _("Three numbers in a row would have collapsed in {timeline}.", timeline=name)
            raise InvalidPosition(text)
        if line.is_complete():
            text = _("With a 13 and five cards, {timeline} would have collapsed.", timeline=name)
            raise InvalidPosition(text)
        lines += [line] * bool(cards)
    return tuple(lines)
