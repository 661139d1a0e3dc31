"""The lessons of Schotten Totten. `benchmarks/lessons.py` measures their figures."""

from tablee.core.lesson import Lesson
from tablee.core.text import _

LESSONS = (
    Lesson(
        "formations",
        _("Keeping a formation alive"),
        ("spoilt-side", "missed-formation"),
        idea=_(
            "A side’s second card decides what it can become. Neighbours of one colour keep a "
            "colour run alive, and a pair keeps three of a kind."
        ),
        figure=_(
            "Between experts, a colour run wins 92% of the stones that it fights for, three of a "
            "kind 80%, a colour 67% and a mere sum 36%."
        ),
        rule=_(
            "Add a second card only if it keeps a colour run or three of a kind alive, or if that "
            "is enough to beat what is opposite."
        ),
    ),
    Lesson(
        "committing",
        _("When to commit to a stone"),
        ("missed-wait",),
        idea=_(
            "Each card that you put down narrows your side, and tells your opponent what to beat. "
            "An empty side can still become anything."
        ),
        figure=_(
            "Between experts, whoever starts a stone wins it 50% of the time: being first there "
            "gains nothing."
        ),
        rule=_(
            "Commit when you hold the cards for it. Otherwise add to a side that you have "
            "started, or use one that no longer matters."
        ),
    ),
    Lesson(
        "cards",
        _("Keeping the card that a stone needs"),
        ("spent-card",),
        idea=_(
            "There is only one of each card. Put down in the wrong place, it can no longer finish "
            "the side that was waiting for it."
        ),
        figure=_(
            "The expert’s pairs become three of a kind 82% of the time when it holds the third "
            "card, and 52% when it must draw it."
        ),
        rule=_(
            "Before you play a card, go along your nine sides and ask whether one of them needs "
            "it more."
        ),
    ),
    Lesson(
        "claims",
        _("Claiming by proof"),
        ("missed-stone", "given-stone"),
        idea=_(
            "A complete side takes its stone as soon as the cards on the table show that it "
            "cannot be beaten. Any card that is played, anywhere, can complete that proof."
        ),
        figure=_(
            "Between experts, 72% of the stones are claimed by proof, before the other side is "
            "full."
        ),
        rule=_(
            "Claim a stone when you can: it takes away places where your opponent could wait. And "
            "keep in hand the card that would prove one of theirs."
        ),
    ),
    Lesson(
        "stones",
        _("Choosing your stones"),
        ("wrong-stone",),
        idea=_(
            "Three neighbouring stones win as surely as five. A stone in the middle is part of "
            "three such rows, and one at the end of only one."
        ),
        figure=_(
            "Between experts, the owner of stone 4, 5 or 6 wins 69% of the rounds, and the owner "
            "of stone 1 or 9 wins 55%."
        ),
        rule=_(
            "Bring strong cards to the middle, or opposite a weak side. Leave weak ones at the "
            "ends, or opposite what you cannot beat anyway."
        ),
    ),
)
