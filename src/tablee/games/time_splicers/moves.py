"""Moves and their notation."""

from dataclasses import dataclass
from typing import Literal

from tablee.core.errors import IllegalMove
from tablee.core.notation import Phrasebook
from tablee.core.text import _, excerpt
from tablee.games.time_splicers.cards import NUMBER

Verb = Literal["move", "play", "vortex", "jump", "land", "portal", "freeze", "end"]

_WITH_CARD: tuple[Verb, ...] = ("move", "play", "vortex", "jump", "land")
_ALONE: tuple[Verb, ...] = ("portal", "freeze", "end")


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    card: str = ""
    """The card gone to. Empty for `portal`, `freeze` and `end`."""

    def __str__(self) -> str:
        return f"{self.verb} {self.card}" if self.card else self.verb


TO = {verb: {card: Move(verb, card) for card in NUMBER} for verb in _WITH_CARD}
"""`TO["jump"]["G7"]` is the move `jump G7`. Each move is made once and shared."""
ENTER_PORTAL, PUT_FREEZE, END_TURN = (Move(verb) for verb in _ALONE)

ALL_MOVES = {
    str(move): move
    for moves in (*(row.values() for row in TO.values()), (ENTER_PORTAL, PUT_FREEZE, END_TURN))
    for move in moves
}
_FRENCH = Phrasebook(
    {
        "move": "aller va allez deplacer deplace deplacez",
        "jump": "sauter saute sautez saut",
        "land": "atterrir atterris atterrissez",
        "portal": "portail",
        "freeze": "geler gele gelez gel",
        "end": "finir finis finissez fin terminer termine terminez",
        "g": "v",
    },
    fillers="se en entrer entre entrez cette ligne temporelle temporel tour",
)


def parse_move(text: str) -> Move:
    if move := ALL_MOVES.get(text):
        return move
    verb, *rest = _FRENCH.read(text) or [""]
    card = "".join(rest).upper()
    if move := ALL_MOVES.get(f"{verb} {card}".strip()):
        return move
    if verb in _WITH_CARD:
        problem = _(
            "“{verb}” needs a numbered card: a colour (B, G, R or Y) and a number from 1 to 13, "
            "as in “{verb} G7”.",
            verb=verb,
        )
    elif verb in _ALONE:
        problem = _("“{verb}” is a whole move: write nothing after it.", verb=verb)
    else:
        problem = _(
            "“{text}” is not a move. Write move, play, vortex, jump or land with a card "
            "(“move G7”), or portal, freeze or end.",
            text=excerpt(text),
        )
    raise IllegalMove(problem, "notation")
