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
            "These are yours; your opponent’s are above."
        ),
        look="near",
    ),
    Step(
        _(
            "A turn is always the same: put one card down, then draw one. Pick Asia 2, play "
            "it, then draw from the deck."
        ),
        "play R2 draw deck",
    ),
    Step(move="play Bx draw deck"),
    Step(
        _(
            "Asia shows −18: starting an expedition costs 20, and its numbers pay that back. "
            "Your total adds up your five columns."
        ),
        look="total",
    ),
    Step(
        _(
            "Numbers must go up, and may skip. Pick Asia 5: the button shows the column’s "
            "score before and after. Play it, and draw."
        ),
        "play R5 draw deck",
    ),
    Step(move="discard G6 draw deck"),
    Step(
        _(
            "A wager, marked ×, multiplies an expedition’s gain or loss: ×2 for one wager, ×3"
            " for two, ×4 for three. Wagers go before any number."
        ),
        look="hand",
    ),
    Step(
        _(
            "You can draw the top of a discard pile too. Play your Americas wager, then take "
            "the Americas 6 from its pile."
        ),
        "play Gx draw G",
    ),
    Step(move="play B4 draw deck"),
    Step(
        _(
            "You may discard instead, but your opponent could take the card. Their Oceania is"
            " at 4, so Oceania 2 is safe: discard it, and draw."
        ),
        "discard B2 draw deck",
    ),
    Step(move="play B7 draw deck"),
    Step(
        _(
            "You can’t draw the card that you have just discarded. Tap a pile to see all its "
            "cards. In your hand, a diamond marks the newest card."
        ),
        look="piles",
    ),
    Step(
        _("Now make that wager pay. Play Americas 6, and draw from the deck."), "play G6 draw deck"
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
            "6 + 8 + 10 is 24. Take away 20 and double it: 8 points. A continent that you "
            "never start costs nothing."
        ),
        look="near",
    ),
    Step(
        _(
            "A column of nine cards or more, wagers included, earns a bonus of 20. The bonus "
            "is not multiplied."
        ),
        look="near",
    ),
    Step(
        _(
            "This figure counts the deck. The round ends as soon as its last card is drawn, "
            "and cards in hand count for nothing."
        ),
        look="deck",
    ),
    Step(
        _(
            "“Cards to play” counts those in your hand that would gain points with no further "
            "luck. When it reaches “Turns left”, hurry."
        ),
        look="turns",
    ),
    Step(
        _(
            "Here are the log of the moves, and the tracker: it shows the cards still hidden, "
            "and those that your opponent took from a pile."
        ),
        look="log",
    ),
    Step(
        _(
            "The higher total wins. The boxed game adds up three rounds, has no 1s, and gives"
            " the bonus for eight cards. Safe travels!"
        ),
        look="total",
    ),
)


def tutorial(deck: Sequence[str]) -> Tutorial:
    top = f"{_LEARNER} {_OPPONENT} {_DRAWS}".split()
    rest = (Counter(deck) - Counter(top)).elements()
    return Tutorial(options={}, shuffles=[[*top, *rest]], steps=_STEPS)
