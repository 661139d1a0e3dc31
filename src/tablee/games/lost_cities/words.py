"""Moves in words."""

from tablee.core.text import Text, _
from tablee.games.lost_cities.cards import CONTINENTS, card_name
from tablee.games.lost_cities.moves import DECK, Move


def describe(move: Move) -> Text:
    source = (
        _("the deck")
        if move.source == DECK
        else _("the {continent} pile", continent=CONTINENTS[move.source])
    )
    card = card_name(move.card)
    if move.action == "play":
        return _("Play {card}, then draw from {source}", card=card, source=source)
    return _("Discard {card}, then draw from {source}", card=card, source=source)
