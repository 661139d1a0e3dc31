"""Seven turns that teach the game."""

from collections import Counter
from collections.abc import Sequence

from tablee.core.text import _
from tablee.core.tutorial import Step, Tutorial

_LEARNER = "R2 R5 R9 Gx G8 G10 B2 Y7"
_OPPONENT = "Bx B4 B7 B9 G6 W3 W6 Y1"
_DRAWS = "W1 W8 R7 Y3 B10 Y4 W9 R10 Wx G2 Y9 R8"

_STEPS = (
    Step(
        _(
            "Welcome, explorer. You lead expeditions to five continents, one column each. "
            "Yours are below the discard piles, and your opponent’s are above."
        )
    ),
    Step(
        _(
            "A turn is always the same: put one card down, then draw one. "
            "Pick Asia 2, play it, then draw from the deck."
        ),
        "play R2 draw deck",
    ),
    Step(move="play Bx draw deck"),
    Step(
        _(
            "Asia shows −18, because an expedition costs 20 and its numbers pay that back. "
            "They must go up, and may skip: play Asia 5, giving up the 3 and the 4."
        ),
        "play R5 draw deck",
    ),
    Step(move="discard G6 draw deck"),
    Step(
        _(
            "A wager doubles an expedition, gain or loss, and goes before any number. "
            "Play your Americas wager, then draw the Americas 6 from its discard pile."
        ),
        "play Gx draw G",
    ),
    Step(move="play B4 draw deck"),
    Step(
        _(
            "You may discard instead of playing, but your opponent could take the card. "
            "Their Oceania is already at 4, so Oceania 2 is safe: "
            "discard it and draw from the deck."
        ),
        "discard B2 draw deck",
    ),
    Step(move="play B7 draw deck"),
    Step(
        _("Now make that wager pay. Play Americas 6, and draw from the deck."),
        "play G6 draw deck",
    ),
    Step(move="play W3 draw deck"),
    Step(
        _("Each point counts twice here. Play Americas 8, and draw from the deck."),
        "play G8 draw deck",
    ),
    Step(move="discard Y1 draw deck"),
    Step(_("One more takes you past the cost. Play Americas 10, and draw."), "play G10 draw deck"),
    Step(
        _(
            "6 + 8 + 10 is 24. Take away 20 and double it: 8 points. Nine cards in one column "
            "would add a bonus of 20, and a continent that you never start costs nothing."
        )
    ),
    Step(
        _(
            "The round ends as soon as the deck’s last card is drawn, and cards in hand count for "
            "nothing, so watch the deck. The higher total wins. Safe travels!"
        )
    ),
)


def tutorial(deck: Sequence[str]) -> Tutorial:
    top = f"{_LEARNER} {_OPPONENT} {_DRAWS}".split()
    rest = (Counter(deck) - Counter(top)).elements()
    return Tutorial(options={}, shuffles=[[*top, *rest]], steps=_STEPS)
