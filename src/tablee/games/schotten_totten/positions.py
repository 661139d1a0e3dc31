"""A position of Schotten Totten as text. docs/analysis.md lists the fields."""

from tablee.core.errors import InvalidPosition
from tablee.core.position_fields import Fields, Written, unless
from tablee.core.position_notation import (
    PositionNotation,
    check_hand_at_least,
    check_hand_at_most,
    from_mover,
)
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _
from tablee.games.schotten_totten.cards import DECK, HAND_SIZE, PLACES, STONES, card_name, in_order
from tablee.games.schotten_totten.rules import SchottenTottenState
from tablee.games.schotten_totten.stones import ROUND_POINTS, SEATS, Stones
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import REMEMBERED, Round, SchottenTottenView

NUMBERS = range(1, STONES + 1)


class SchottenTottenNotation(PositionNotation[SchottenTottenView]):
    def __init__(self, game: SchottenTottenVariant) -> None:
        super().__init__(DECK)
        self._game = game

    def write(self, view: SchottenTottenView) -> Written:
        me, stones = view.turn, Stones.of(view)
        mine, theirs = from_mover(view.sides, me)
        totals = [sum(past.points[seat] for past in view.past_rounds) for seat in SEATS]
        later = (
            s for s in range(STONES) if len(mine[s]) == PLACES and view.complete_first[s] != me
        )
        return {
            "seat": unless([0], [me]),
            "round": unless([1], [len(view.past_rounds) + 1]),
            "totals": unless([0, 0], from_mover(totals, me)),
            "hand": [self.spelt(view.hand)],
            "mine": map(self.spelt, mine),
            "theirs": map(self.spelt, theirs),
            "second": [_digits(*later)],
            "unclaimed": [_digits(*sorted(stones.won_by(0) + stones.won_by(1)))],
            "recent": [_digits(*view.recent_stones())],
        }

    def read(self, fields: Fields) -> SchottenTottenView:
        me, hand = fields.number("seat", 0, range(2)), self.cards(fields.word("hand"))
        rows = [tuple(map(self.cards, fields.row(name, STONES))) for name in ("mine", "theirs")]
        laid = [card for row in rows for side in row for card in side]
        self.check_copies([*hand, *laid])
        check_hand_at_most(hand, HAND_SIZE)
        second = fields.digits("second", NUMBERS, STONES)
        first = (
            _complete_first(stone + 1, len(mine), len(theirs), stone + 1 in second)
            for stone, (mine, theirs) in enumerate(zip(*rows, strict=True))
        )
        stones = Stones(
            tuple(from_mover(rows, -me)),
            tuple(None if each is None else each ^ me for each in first),
            cards=frozenset(laid),
        )
        unclaimed = fields.digits("unclaimed", NUMBERS, STONES)
        for seat in SEATS:
            stones = stones.given(seat, [s for s in stones.won_by(seat) if s + 1 not in unclaimed])
        if stones.winner() is not None:
            raise InvalidPosition(_("With these stones claimed, the round would be over."))
        recent = fields.digits("recent", range(STONES + 1), REMEMBERED)
        past_rounds = self._past_rounds(fields, me)
        fields.check_all_taken()
        deck_size = max(0, len(DECK) - 2 * HAND_SIZE - len(laid))
        their_size = len(DECK) - len(laid) - deck_size - len(hand)
        _check_turns(stones, me, hand, their_size, deck_size)
        owned = ((seat, stone) for stone, seat in enumerate(stones.owners) if seat is not None)
        return SchottenTottenView(
            seat=me,
            turn=me,
            legal=(),
            moves=(),
            scores=(),
            winners=None,
            left=(),
            hand=in_order(hand),
            hand_sizes=tuple(from_mover([len(hand), their_size], -me)),
            deck_size=deck_size,
            sides=stones.sides,
            complete_first=stones.complete_first,
            owners=stones.owners,
            claims=tuple(stones.claim(seat, stone, -1) for seat, stone in owned),
            starter=me,
            past_rounds=past_rounds,
            earlier=tuple(number - 1 for number in recent),
        )

    def unseen(self, view: SchottenTottenView) -> list[str]:
        return view.unseen()

    def deal(self, view: SchottenTottenView, shuffler: Shuffler) -> SchottenTottenState:
        return SchottenTottenState.set_up(self._game, view, shuffler)

    def card_name(self, card: str) -> Text:
        return card_name(card)

    def _past_rounds(self, fields: Fields, me: int) -> tuple[Round, ...]:
        """They have no cards or moves, and share the totals between them."""
        count = fields.number("round", 1, range(1, self._game.rounds + 1)) - 1
        totals = fields.numbers("totals", [0, 0], range(ROUND_POINTS * self._game.rounds + 1))
        if max(totals) > ROUND_POINTS * count:
            raise InvalidPosition(_("Each earlier round gives a player {n} points at most.", n=5))
        rounds = []
        for later in reversed(range(count)):
            points = [max(0, min(ROUND_POINTS, total - ROUND_POINTS * later)) for total in totals]
            rounds.append(Round(me, 0, me, tuple(from_mover(points, -me)), ((), ()), ()))
        return tuple(rounds)


def _digits(*stones: int) -> str:
    return "".join(str(stone + 1) for stone in stones)


def _complete_first(number: int, mine: int, theirs: int, am_second: bool) -> int | None:
    """From the sizes of a stone's sides: 0 for the mover, and 1 for the opponent."""
    if max(mine, theirs) > PLACES:
        raise InvalidPosition(_("A side of stone {stone} has more than three cards.", stone=number))
    if PLACES not in (mine, theirs):
        return None
    return int(mine < PLACES or (am_second and theirs == PLACES))


def _check_turns(stones: Stones, me: int, hand: tuple[str, ...], theirs: int, deck: int) -> None:
    """Players take turns, and only one with nowhere to play falls behind."""
    laid = [sum(map(len, row)) for row in from_mover(stones.sides, me)]
    can_play = [bool(stones.open_to(seat)) for seat in (me, 1 - me)]
    ahead = laid[0] - laid[1]
    if deck:
        check_hand_at_least(hand, HAND_SIZE)
    if (ahead < -1 and can_play[0]) or (ahead > 0 and can_play[1]):
        raise InvalidPosition(
            _(
                "You have played {mine} and your opponent {theirs}. On your turn, they have "
                "played as many cards as you, or one more.",
                mine=laid[0],
                theirs=laid[1],
            )
        )
    if not any(can_play) and not stones.won_by(0) + stones.won_by(1):
        raise InvalidPosition(_("With these stones claimed, the round would be over."))
    # Whoever can still play has never passed, so has a card to come for each of their places.
    places = [
        sum(PLACES - len(stones.sides[seat][stone]) for stone in stones.open_to(seat))
        for seat in (me, 1 - me)
    ]
    check_hand_at_least(hand, max(places[0] - deck, len(hand) + theirs - HAND_SIZE))
    check_hand_at_most(hand, len(hand) + theirs - max(0, places[1] - deck))
    if not deck and all(can_play):
        check_hand_at_least(hand, (len(hand) + theirs + 1) // 2)
        check_hand_at_most(hand, (len(hand) + theirs + 1) // 2)
