"""Moves in words."""

from tablee.core.text import Text, _, ngettext
from tablee.games.time_splicers.cards import NUMBER, colour_of
from tablee.games.time_splicers.moves import Move

TIMELINES = {
    "B": _("the blue timeline"),
    "G": _("the green timeline"),
    "R": _("the red timeline"),
    "Y": _("the yellow timeline"),
}


def name_of(card: str) -> Text:
    number = NUMBER[card]
    return {
        "B": _("blue {number}", number=number),
        "G": _("green {number}", number=number),
        "R": _("red {number}", number=number),
        "Y": _("yellow {number}", number=number),
    }[colour_of(card)]


def describe(move: Move) -> Text:
    card = name_of(move.card) if move.card else ""
    return {
        "move": _("Move to the {card}", card=card),
        "play": _("Play the {card}", card=card),
        "vortex": _("Take a vortex to the {card}", card=card),
        "jump": _("Jump to the {card}", card=card),
        "land": _("Land on the {card}", card=card),
        "portal": _("Enter the Portal"),
        "freeze": _("Freeze this timeline"),
        "end": _("End turn"),
    }[move.verb]


def crystals(amount: float) -> Text:
    whole, tenths = divmod(round(10 * amount), 10)
    if tenths:
        return ngettext("{n}.{tenths} crystals", "{n}.{tenths} crystals", whole, tenths=tenths)
    return ngettext("{n} crystal", "{n} crystals", whole)
