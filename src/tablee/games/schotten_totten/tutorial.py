"""A short round that shows the five formations, a tie, a proof and the ways to win."""

from tablee.core.text import _
from tablee.core.tutorial import Step, Tutorial
from tablee.games.schotten_totten.cards import DECK

_LEARNER = "G4 G5 G6 B2 G3 Y4"
_OPPONENT = "R8 B8 O8 R3 O4 P2"
_DRAWS = "Y1 P9 B3 R7 O6 Y9 B5 Y2 B7 Y3 B9 G1 R1 O2 P6 R9 O1 G8 P7 B6 R5 P4 G9"

_STEPS = (
    Step(
        _(
            "Two clans quarrel over nine stones. Each puts three cards on its own side of a "
            "stone, and the better three take it."
        ),
        look="stones",
    ),
    Step(
        _("Play one card a turn: green 4, then stone 4. In a real game, a finger must confirm."),
        "play G4 at 4",
    ),
    Step(move="play R8 at 4"),
    Step(
        _(
            "You draw after each card. Pick green 5: an emblem shows the best that stone 4 could "
            "become. Play it there."
        ),
        "play G5 at 4",
    ),
    Step(move="play B8 at 4"),
    Step(_("You need not finish a stone at once. Start stone 5 with blue 2."), "play B2 at 5"),
    Step(move="play O8 at 4"),
    Step(
        _(
            "Three 8s are three of a kind. It takes three 9s to beat that, or a colour run: one "
            "colour, numbers in a row. Add green 6."
        ),
        "play G6 at 4",
    ),
    Step(
        _("The stone slides to your side. You never have to ask: stones are claimed for you."),
        "play R3 at 5",
        look="stone-4",
    ),
    Step(
        _("Numbers in a row, in mixed colours, make a run. Add green 3 to stone 5."), "play G3 at 5"
    ),
    Step(move="play O4 at 5"),
    Step(_("Finish your run with yellow 4. Its numbers add up to 9."), "play Y4 at 5"),
    Step(
        _(
            "Between two runs, the higher total wins, so a 5 would beat you. Tap any stone to "
            "see what each side can still make."
        ),
        "play P2 at 5",
        look="stone-5",
    ),
    Step(
        _(
            "A tie! It goes to the side that was complete first: yours, once you have moved. "
            "Put yellow 1 at stone 9."
        ),
        "play Y1 at 9",
    ),
    Step(move="play P9 at 9"),
    Step(
        _("Poor cards must go somewhere, and an end stone matters least. Add blue 3."),
        "play B3 at 9",
    ),
    Step(move="play R7 at 9"),
    Step(
        _("Three cards that make nothing better are a sum, the weakest formation. Add orange 6."),
        "play O6 at 9",
    ),
    Step(move="play Y9 at 9"),
    Step(
        _(
            "25 beats 10, so that stone is theirs. But you hold 4 and 5, and three neighbours "
            "win the round. Play blue 5 at stone 6."
        ),
        "play B5 at 6",
    ),
    Step(move="play Y2 at 6"),
    Step(
        _("Three cards of one colour make a colour, which beats a run. Add blue 7."), "play B7 at 6"
    ),
    Step(move="play Y3 at 6"),
    Step(
        _(
            "They hope for a colour run, but yellow 1 and yellow 4 are on the table. Finish "
            "your colour with blue 9."
        ),
        "play B9 at 6",
    ),
    Step(
        _(
            "That is a proof: no card left could beat you, so you need not wait. Only cards on "
            "the table prove anything, never those in a hand."
        ),
        look="stone-6",
    ),
    Step(
        _(
            "Three neighbours win, and score 5! So do any five stones. Best first: colour "
            "run, three of a kind, colour, run, sum."
        ),
        look="stones",
    ),
)


def tutorial() -> Tutorial:
    top = f"{_LEARNER} {_OPPONENT} {_DRAWS}".split()
    return Tutorial({}, [[*top, *(card for card in DECK if card not in top)]], _STEPS)
