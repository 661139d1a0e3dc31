"""A move, and its notation: `play G7 at 4`, or `pass`."""

from dataclasses import dataclass

from tablee.core.errors import IllegalMove
from tablee.core.notation import Phrasebook
from tablee.core.text import _, excerpt
from tablee.games.schotten_totten.cards import DECK, NUMBER, STONES


@dataclass(frozen=True, slots=True)
class Move:
    card: str
    """Empty for a pass."""
    stone: int
    """From 0, where the notation counts from 1."""

    def __str__(self) -> str:
        return f"play {self.card} at {self.stone + 1}" if self.card else "pass"


PASS = Move("", -1)
PLAYS = {card: [Move(card, stone) for stone in range(STONES)] for card in DECK}
ALL_MOVES = (*(move for moves in PLAYS.values() for move in moves), PASS)
_BY_TEXT = {str(move).lower(): move for move in ALL_MOVES}
_FRENCH = Phrasebook({"pass": "passer passe passez", "at": "a sur en devant borne pierre"})


def parse_move(text: str) -> Move:
    if move := _BY_TEXT.get(text.lower()):
        return move
    words = _FRENCH.read(text)
    # “À la borne 4” says “at” twice, and “7 vert 4” not at all.
    stones = [word for word in words[2:] if word != "at"]
    words[2:] = ["at", *stones] if stones else []
    if move := _BY_TEXT.get(" ".join(words)):
        return move
    match words:
        case ["play", card, *_rest] if card.upper() not in NUMBER:
            reason = _(
                "“{card}” is not a card. Write a colour (B, G, O, P, R or Y), "
                "then a number from 1 to 9: G7.",
                card=excerpt(card),
            )
        case ["play", _card]:
            reason = _("A move also names a stone: add one such as “at 4”.")
        case ["play", _card, "at", stone]:
            reason = _(
                "There is no stone “{stone}”: they are numbered 1 to 9.", stone=excerpt(stone)
            )
        case _:
            reason = _(
                "“{text}” is not a move. A move reads “play G7 at 4” or “pass”.",
                text=excerpt(text.strip()),
            )
    raise IllegalMove(reason, "notation")
