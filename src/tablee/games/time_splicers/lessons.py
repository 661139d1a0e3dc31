"""The lessons of Time Splicers. `benchmarks/lessons.py` measures their figures."""

from tablee.core.lesson import Lesson
from tablee.core.text import _

LESSONS = (
    Lesson(
        "crystals",
        _("Finding the crystal"),
        ("missed-crystal",),
        idea=_(
            "A crystal comes from three numbers in a row, from a 13 in a timeline of five, or "
            "from being the last to leave a timeline of three. A jump can bring any of them "
            "within reach."
        ),
        figure=_("Between two experts, 35% of the crystals come from simply leaving a timeline."),
        rule=_(
            "Begin each turn by asking: can I make a run, after a jump if need be? Can I make my "
            "timeline three long, and leave it?"
        ),
    ),
    Lesson(
        "threats",
        _("Stopping a rival"),
        ("threat",),
        idea=_(
            "A rival who is alone on a timeline of three cards only has to step off it. If you "
            "stand there too, or have frozen it, leaving earns them nothing."
        ),
        figure=_(
            "An expert who starts a turn alone on such a timeline earns a crystal in 78% of those "
            "turns, against 8% of the others."
        ),
        rule=_(
            "Before you end your turn, look at each rival’s timeline. Never be the one who leaves "
            "them alone on it."
        ),
    ),
    Lesson(
        "runs",
        _("Not setting up a collapse"),
        ("opening",),
        idea=_(
            "Two numbers that are one or two apart are a run waiting for its third card, and "
            "four cards with a 13 wait for any fifth. Your rival moves before you do."
        ),
        figure=_(
            "When some card still in play would collapse a timeline, the expert earns a crystal "
            "in 26% of its turns. When none would, it does in 4%."
        ),
        rule=_(
            "Before you end your turn, find the cards that would collapse a timeline. Go on "
            "only if you hold them, or if they are in the discards."
        ),
    ),
    Lesson(
        "tokens",
        _("When to jump"),
        ("token",),
        idea=_(
            "A jump is a free action, so a token lets you do in one turn what would take two. You "
            "start with only two, and new ones are rare."
        ),
        figure=_(
            "The expert jumps in one turn in twenty, and 75% of those turns earn it a crystal."
        ),
        rule=_(
            "Jump to win a crystal that would otherwise be lost, or to stop a rival’s. Never jump "
            "only to stand somewhere nicer."
        ),
    ),
    Lesson(
        "portal",
        _("Where to end your turn"),
        ("hand", "position"),
        idea=_(
            "On a timeline, you can play only the cards that fit beside you. The Portal gives you "
            "two cards, and then lets you play any number or go anywhere."
        ),
        figure=_("The expert enters the Portal in more than one turn in five."),
        rule=_(
            "End your turn where your cards can be played. If there is no such place, and no "
            "rival needs stopping, take the Portal."
        ),
    ),
)
