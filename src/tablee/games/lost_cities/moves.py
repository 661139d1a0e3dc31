"""A move, and its notation: `play R5 draw deck`, `discard Rx draw B`."""

from dataclasses import dataclass, field
from typing import Literal

from tablee.core.errors import IllegalMove
from tablee.core.notation import Phrasebook
from tablee.core.text import _, excerpt
from tablee.games.lost_cities.cards import COLOURS, NUMBER

Action = Literal["play", "discard"]
ACTIONS: tuple[Action, ...] = ("play", "discard")
DECK = "deck"


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    card: str
    source: str
    """Where the new card comes from: `deck`, or the letter of a pile's colour."""
    text: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", f"{self.action} {self.card} draw {self.source}")

    def __str__(self) -> str:
        return self.text


# Every move is made once, here: listing and reading moves are on the server's hot path.
MOVES = {
    (action, card): {source: Move(action, card, source) for source in (DECK, *COLOURS)}
    for card in NUMBER
    for action in ACTIONS
}
_BY_TEXT = {
    spelling: move
    for moves in MOVES.values()
    for move in moves.values()
    for spelling in (move.text, move.text.lower())
}
_FRENCH = Phrasebook(
    {
        "discard": "defausser defausse defaussez jeter jette jetez",
        "deck": "pioche paquet talon",
        "x": "pari",
        "y": "afrique",
        "b": "oceanie",
        "w": "europe",
        "g": "amerique ameriques",
        "r": "asie",
        "p": "antarctique",
    },
    fillers="draw piocher piochez prendre prends prenez tirer tire tirez pile",
)


def parse_move(text: str) -> Move:
    if move := _BY_TEXT.get(text):
        return move
    words = _words_of(text)
    move = _BY_TEXT.get(" ".join(words))
    if move is None:
        raise _misread(text, words)
    return move


def _words_of(text: str) -> list[str]:
    match _FRENCH.read(text):
        # “Pioche” is both the deck and the verb, and “défausse” both a pile and the verb.
        case [action, card, *between, source] if set(between) <= {DECK, "discard"}:
            return [action, card, "draw", source]
        case words:
            return words


def _misread(text: str, words: list[str]) -> IllegalMove:
    shown = excerpt(text.strip())
    match words:
        case ["play" | "discard", card, *_rest] if card.capitalize() not in NUMBER:
            reason = _(
                "“{card}” is not a card. Write a colour (Y, B, W, G, R or P), then a number, "
                "or x for a wager: R5, Bx.",
                card=excerpt(card),
            )
        case ["play" | "discard", _card]:
            reason = _(
                "A move also says where you draw: add “draw deck”, or a pile such as “draw B”."
            )
        case ["play" | "discard", _card, "draw", source]:
            reason = _(
                "You cannot draw from “{source}”. Write deck, or the colour of a pile "
                "(Y, B, W, G, R or P).",
                source=excerpt(source),
            )
        case _:
            reason = _(
                "“{text}” is not a move. A move reads “play R5 draw deck” or “discard Rx draw B”.",
                text=shown,
            )
    return IllegalMove(reason, "notation")
