"""The levels of bot, from the weakest up. Every list of them, on any page or route, is this one.

A new level needs a line here, and its settings in each game's `Policy.levels`. A brain that lacks
a level alternates between the two beside it.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple

from tablee.core.errors import UnknownBot
from tablee.core.text import Text, _, excerpt


class LevelLabels(NamedTuple):
    in_a_menu: Text
    in_a_seat: Text


LEVEL_LABELS = {
    "random": LevelLabels(_("Random"), _("Random bot")),
    "beginner": LevelLabels(_("Beginner"), _("Beginner bot")),
    "easy": LevelLabels(_("Easy"), _("Easy bot")),
    "casual": LevelLabels(_("Casual"), _("Casual bot")),
    "medium": LevelLabels(_("Medium"), _("Medium bot")),
    "strong": LevelLabels(_("Strong"), _("Strong bot")),
    "expert": LevelLabels(_("Expert"), _("Expert bot")),
}
LEVELS = tuple(LEVEL_LABELS)
LADDER = LEVELS[1:]
"""The levels that menus offer: all but `random`."""

if TYPE_CHECKING:
    LevelName = str
else:
    # The API's validation and its OpenAPI description read the choices from this type.
    LevelName = Literal[LEVELS]


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise UnknownBot(
            _(
                "There is no bot level “{level}”. Choose from: {choices}.",
                level=excerpt(level),
                choices=", ".join(LEVELS),
            )
        )
