"""Moves and formations in words."""

from tablee.core.text import Text, _
from tablee.games.schotten_totten.cards import card_name
from tablee.games.schotten_totten.formations import Formation, FormationKind
from tablee.games.schotten_totten.moves import Move


def describe(move: Move) -> Text:
    if not move.card:
        return _("Pass")
    return _("Play {card} at stone {stone}", card=card_name(move.card), stone=move.stone + 1)


def formation_name(made: Formation) -> Text:
    return {
        FormationKind.SUM: _("a sum of {total}", total=made.total),
        FormationKind.RUN: _("a run worth {total}", total=made.total),
        FormationKind.COLOUR: _("a colour worth {total}", total=made.total),
        FormationKind.THREE_OF_A_KIND: _("three of a kind worth {total}", total=made.total),
        FormationKind.COLOUR_RUN: _("a colour run worth {total}", total=made.total),
    }[made.kind]


def kind_name(kind: FormationKind) -> Text:
    return {
        FormationKind.SUM: _("a sum"),
        FormationKind.RUN: _("a run"),
        FormationKind.COLOUR: _("a colour"),
        FormationKind.THREE_OF_A_KIND: _("three of a kind"),
        FormationKind.COLOUR_RUN: _("a colour run"),
    }[kind]
