"""A game of ten turns, in which the learner takes every kind of action, and wins."""

from collections import Counter

from tablee.core.text import _
from tablee.core.tutorial import Step, Tutorial
from tablee.games.time_splicers.cards import full_deck

_HANDS = "G5 G6 freeze B1  G1 R1 R4 R7"
_DRAWS = "G4  G8 R9 G10 freeze vortex B12 Y9 R13 Y10 B3 Y11 B7 Y3 B9 B5 Y6"
_TOP = f"{_HANDS} {_DRAWS}".split()
_DECK = (*_TOP, *(Counter(full_deck(4, 4)) - Counter(_TOP)).elements())


def _rival(*moves: str) -> list[Step]:
    return [Step(move=move) for move in (*moves, "end")]


_STEPS = (
    Step(
        _(
            "Each colour forms a timeline, in rising order. Your meeple is the one on gold, "
            "on the green 4."
        ),
        look="sky",
    ),
    Step(
        _(
            "Each plate shows a player’s crystals, Time Jump tokens and cards in hand. "
            "Collapse timelines to earn crystals: today, 5 will win."
        ),
        look="players",
    ),
    Step(
        _(
            "You take one main action a turn. Your green 5 falls right beside your card: "
            "choose it, then Confirm. You step onto it."
        ),
        "play G5",
    ),
    Step(_("Now end your turn. You draw until you hold 4 cards."), "end"),
    *_rival("play G1"),
    Step(
        _("This strip shows what the others did since your last turn. Tap it to read it in full."),
        look="story",
    ),
    Step(
        _(
            "Three numbers in a row collapse. Play your green 6 to make 4-5-6. The tag on it "
            "shows what you will gain."
        ),
        "play G6",
    ),
    Step(
        _(
            "A partial collapse: 1 crystal! The run is gone, and you fell back to the nearest"
            " card. End your turn."
        ),
        "end",
    ),
    *_rival("play R1"),
    Step(
        _(
            "A timeline collapses when its last meeple leaves, unless it is frozen. A freeze "
            "is an extra, not your main action: play yours."
        ),
        "freeze",
    ),
    Step(
        _(
            "A card with your number starts a new colour, as your rival’s red 1 did. Play "
            "your blue 1."
        ),
        "play B1",
    ),
    Step(
        _(
            "Three timelines now hold a 1. That is a fixed point, and it earned you a Time "
            "Jump token. End your turn."
        ),
        "end",
    ),
    *_rival("play R4"),
    Step(
        _(
            "Instead of playing, you can move and draw 1: to the card next to yours, or to "
            "your number in another colour. Move to the green 1."
        ),
        "move G1",
    ),
    Step(
        _(
            "Coming back lifted your freeze. Blue collapsed behind you, too short to earn "
            "anything. End your turn."
        ),
        "end",
    ),
    *_rival("play R7"),
    Step(_("Green is all yours. Play your green 8: gaps are allowed."), "play G8"),
    Step(_("End your turn."), "end"),
    *_rival("play R9"),
    Step(_("Play your green 10, to make this timeline three cards long."), "play G10"),
    Step(_("End your turn."), "end"),
    *_rival("move R7"),
    Step(
        _(
            "A vortex takes you to any card, as your main action. Take your vortex to the red"
            " 4, and leave green empty."
        ),
        "vortex R4",
    ),
    Step(_("An empty collapse! With 3 cards or more, it gives 1 crystal. End your turn."), "end"),
    *_rival("move R9"),
    Step(
        _(
            "Your red 13 would not fall beside you. Enter the Portal: you draw 2, and from "
            "there you can play any numbered card."
        ),
        "portal",
    ),
    *_rival("freeze", "play Y9"),
    Step(
        _(
            "Careful: more than 7 cards is an overflow. It costs your whole hand and a token,"
            " or else a crystal. A warning sign shows first."
        ),
        look="hand",
    ),
    Step(
        _(
            "A 13 is a Singularity: with it, five cards collapse completely, frozen or not. "
            "Play your red 13."
        ),
        "play R13",
    ),
    Step(
        _(
            "A complete collapse: 2 crystals! Meeples that lose their timeline must land, and"
            " you choose where. Land on the yellow 9."
        ),
        "land Y9",
    ),
    Step(_("End your turn."), "end"),
    *_rival("play Y10"),
    Step(
        _(
            "Collapsed cards go to the discards, which make a new deck when it runs out. If "
            "no timeline is left, a new one starts from the deck."
        ),
        look="piles",
    ),
    Step(
        _(
            "Here are the log, which tells every move, and the tracker, which shows the cards"
            " that are still hidden."
        ),
        look="log",
    ),
    Step(
        _(
            "A Time Jump spends a token to go to any card. It is an extra, before or after "
            "your main action. Jump to the yellow 10."
        ),
        "jump Y10",
    ),
    Step(_("Now your yellow 11 falls beside you. Play it to make 9-10-11."), "play Y11"),
    Step(_("That is 5 crystals, and you win! In a real game, you need 7."), look="players"),
)

TUTORIAL = Tutorial({"players": 2, "goal": 5}, [_DECK], _STEPS)
