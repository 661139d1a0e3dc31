"""The lessons of Lost Cities. `benchmarks/lessons.py` measures their figures."""

from tablee.core.lesson import Lesson
from tablee.core.text import _

LESSONS = (
    Lesson(
        "starting",
        _("When to start an expedition"),
        ("weak-expedition",),
        idea=_(
            "An expedition costs 20 points from its first card. What you hold, and what you may "
            "still draw, must pay that back."
        ),
        figure=_(
            "Between experts, an expedition started with 20 points or more in hand ends at +16 on "
            "average. With under 10 it ends at +6, and those are the ones that the expert "
            "thought worth starting."
        ),
        rule=_(
            "Start with a low card, high ones behind it, and turns to come. The shorter the deck, "
            "the more of the 20 you must already hold."
        ),
    ),
    Lesson(
        "wagers",
        _("When to wait for a wager"),
        ("early-number",),
        idea=_(
            "A wager doubles an expedition, but only before its first number. So that number "
            "shuts out every wager that you might still draw."
        ),
        figure=_(
            "Between experts, an expedition with a wager ends at +14 on average, and one without "
            "at +2. Nearly all their points come from wagers’ colours."
        ),
        rule=_(
            "If a colour is strong, its wagers are unseen and the deck is long, play elsewhere "
            "first. If you hold the wager, play it first."
        ),
    ),
    Lesson(
        "climbing",
        _("Climbing in small steps"),
        ("locked-out",),
        idea=_(
            "An expedition only goes up. Each number that you skip is lost to you, whether it is "
            "in your hand or still in the deck."
        ),
        figure=_(
            "While the deck has more than 24 cards, 87% of the numbers that the expert plays skip "
            "two live numbers at most."
        ),
        rule=_(
            "Before you play, count the live numbers that you would skip. Early on, a safe "
            "discard costs less than a long jump."
        ),
    ),
    Lesson(
        "discards",
        _("What to discard"),
        ("gift", "thrown-away"),
        idea=_(
            "A discard is an offer. Your opponent can take it at once, and their wagers multiply "
            "it."
        ),
        figure=_(
            "Only 13% of the expert’s discards fit an expedition that its opponent has started."
        ),
        rule=_(
            "Discard first what neither of you can play, then low cards of a colour that you both "
            "ignore. Keep what they want until they have gone past it."
        ),
    ),
    Lesson(
        "piles",
        _("When to take from a pile"),
        ("missed-card", "idle-draw"),
        idea=_(
            "Taking from a pile gives you a sure card, and keeps it from your opponent. But it "
            "costs you a new card from the deck."
        ),
        figure=_(
            "With more than 16 cards in the deck, the expert takes from a pile on 7% of the turns "
            "when a number there fits one of its expeditions, and on 1% of the others."
        ),
        rule=_(
            "Look at every pile before you draw. Take a card that is worth much to you or to "
            "them, and otherwise draw from the deck."
        ),
    ),
    Lesson(
        "turns",
        _("Counting your turns"),
        ("timing", "missed-play"),
        idea=_(
            "The round ends with the deck, so you have about half as many turns as it has cards. "
            "A card left in your hand scores nothing."
        ),
        figure=_(
            "In the last 16 cards, the expert draws from a pile on 48% of the turns when it has "
            "more good cards than turns, and on 10% of the others."
        ),
        rule=_(
            "Compare your good cards with your turns. If turns are short, play each turn and draw "
            "from piles. If your opponent is the one who is short, draw from the deck."
        ),
    ),
)
