"""The levels of bot, from the weakest up. Every list of them, on any page or route, is this one.

A new level needs a line here, before `expert`, and its settings in each game's `Policy.levels`.
A brain that lacks a level alternates between the nearest ones that it has.
"""

from tablee.core.errors import UnknownBot
from tablee.core.text import _, excerpt

_NAMES = {
    "random": (_("Random"), _("Random bot")),
    "beginner": (_("Beginner"), _("Beginner bot")),
    "easy": (_("Easy"), _("Easy bot")),
    "casual": (_("Casual"), _("Casual bot")),
    "medium": (_("Medium"), _("Medium bot")),
    "strong": (_("Strong"), _("Strong bot")),
    "expert": (_("Expert"), _("Expert bot")),
}
"""For each level, its name in a menu, and the name of a bot that plays at it."""
LEVEL_NAMES = {level: names[0] for level, names in _NAMES.items()}
BOT_NAMES = {level: names[1] for level, names in _NAMES.items()}
LEVELS = tuple(_NAMES)
LADDER = LEVELS[1:]
"""The levels that menus offer: all but `random`."""


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise UnknownBot(
            _(
                "There is no bot level “{level}”. Choose from: {choices}.",
                level=excerpt(level),
                choices=", ".join(LEVELS),
            )
        )
