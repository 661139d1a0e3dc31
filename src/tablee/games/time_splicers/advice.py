"""What to do next time: the last sentence of a reason."""

from tablee.core.text import _

BLOCK = _("Do not leave a rival alone on a long timeline: stay there, join them, or freeze it.")
FREEZE_FIRST = _("Freeze a timeline that you have built before you let it out of your sight.")
GET_READY = _("Go next to the gap that a card of yours can fill, a turn ahead.")
GO_TO_YOUR_CARDS = _("End your turn where the cards in your hand can be played.")
KEEP_NEIGHBOURS = _("Keep cards that are close in number or colour until they can work together.")
LEAVE_NO_RUN = _("Leave two numbers close together only if you hold the third, or it has gone.")
LINE_UP = _("Look for a number that is already in two timelines: the third gives a token.")
LOOK_FOR_A_COLLAPSE = _("At each turn, look first for a run of three, or a long timeline to leave.")
MIND_THE_13 = _("Do not leave four cards in a timeline if a fifth, with the 13, can end it.")
MIND_THE_LIMIT = _("With six cards or more, play one rather than draw.")
SAVE_SPECIALS = _("Keep a vortex or a freeze until it wins a crystal, or stops one.")
SAVE_TOKENS = _("Keep a token until a jump wins a crystal, or stops one.")
SHADOW = _("Stay on a rival’s timeline, so that leaving it earns them nothing.")
STAND_ALONE = _("Get yourself alone on a timeline of three cards, then leave it.")
USE_THE_PORTAL = _("When your cards do not fit where you stand, go through the Portal.")
WAIT_IN_THE_PORTAL = _("When no play gains anything, wait in the Portal.")
WALK_OFF = _("If nobody can stop your crystal, take it with a main action, and keep the token.")
