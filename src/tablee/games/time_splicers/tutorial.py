"""A game of seven turns, in which the learner causes each kind of collapse and wins."""

from collections import Counter

from tablee.core.text import _
from tablee.core.tutorial import Step, Tutorial
from tablee.games.time_splicers.cards import full_deck

_HANDS = "G5 G6 G8 B12  G1 R1 R4 R7"
_DRAWS = "G4  G10 R9 vortex B2 freeze Y3 Y11 B7 R13 Y6 B3 Y8"
_TOP = f"{_HANDS} {_DRAWS}".split()
_DECK = (*_TOP, *(Counter(full_deck(4, 4)) - Counter(_TOP)).elements())


def _rival(move: str) -> tuple[Step, Step]:
    return Step(move=move), Step(move="end")


_STEPS = (
    Step(_("Each colour forms a timeline. Your meeple is the white one, on the green 4.")),
    Step(_("Collapse timelines to earn Time Crystals. Today, 4 crystals will win.")),
    Step(
        _(
            "You take one main action a turn. Play your green 5: it falls right beside your "
            "card, and you step onto it."
        ),
        "play G5",
    ),
    Step(_("Now end your turn. You draw until you hold 4 cards."), "end"),
    *_rival("play G1"),
    Step(_("Three numbers in a row collapse. Play your green 6 to make 4-5-6."), "play G6"),
    Step(
        _(
            "A partial collapse: 1 crystal! The run is gone, and you fell back to the nearest "
            "card. End your turn."
        ),
        "end",
    ),
    *_rival("play R1"),
    Step(
        _(
            "Your rival started a parallel timeline: same number, new colour. Green is all "
            "yours. Play your green 8: gaps are allowed."
        ),
        "play G8",
    ),
    Step(_("End your turn."), "end"),
    *_rival("play R4"),
    Step(_("Play your green 10, to make this timeline three cards long."), "play G10"),
    Step(
        _(
            "A timeline collapses when its last meeple leaves. A Time Jump is a free action: "
            "take a token and jump to the red 4."
        ),
        "jump R4",
    ),
    Step(_("An empty collapse! With 3 cards or more, it gives 1 crystal. End your turn."), "end"),
    *_rival("play R7"),
    Step(
        _("Instead of playing, you can move to the next card and draw 1. Move to the red 7."),
        "move R7",
    ),
    Step(_("You drew the red 13, a Singularity. End your turn."), "end"),
    *_rival("play R9"),
    Step(
        _(
            "The 9 is now between you and the 13. Enter the Portal: you draw 2, and from there "
            "you can play any numbered card."
        ),
        "portal",
    ),
    *_rival("move R7"),
    Step(_("You hold 7 cards. Careful: an eighth would overflow, and cost you your whole hand.")),
    Step(_("Your vortex can take you to any card, and your freeze prevents an empty collapse.")),
    Step(_("Five cards with a Singularity collapse completely. Play your red 13."), "play R13"),
    Step(_("A complete collapse: 2 crystals, and you win! In a real game, you need 7.")),
)

TUTORIAL = Tutorial({"players": 2, "goal": 4}, [_DECK], _STEPS)
