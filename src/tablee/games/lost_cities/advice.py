"""What to do next time: the last sentence of a reason."""

from tablee.core.text import _

BEST_CARDS_FIRST = _("When turns are short, spend them on the cards that score the most.")
CLEAR_THE_HAND = _("Let go of the card that you are least likely to use, and keep the others.")
COUNT_THE_SCORE = _("Before the last card, add up both scores, and draw it only if you lead.")
COUNT_WHAT_IS_PLAYED = _("Late in a round, count only the cards that you have turns to play.")
DISCARD_SAFELY = _("Hold on to what they can play, and discard what they have gone past.")
DRAW_FROM_THE_DECK = _("Take from a pile only a card that you will play, or a turn that you need.")
HURRY_THEM = _("If they have more left to play than you, draw from the deck.")
KEEP_WHAT_FITS = _(
    "Keep what your expeditions can use, and discard from a colour that you give up."
)
LOOK_AT_THE_PILES = _(
    "Before you draw, look for a pile whose top card fits an expedition of yours."
)
LOOK_UNDERNEATH = _("Before you take from a pile, see what lies underneath.")
LOW_CARDS_FIRST = _("While there is time, play a colour from its lowest card up.")
MAKE_IT_LAST = _("When you need more turns, draw from a pile: the deck then lasts longer.")
PLAY_WHAT_IS_READY = _("When a card skips little or nothing, play it now, and save the turn.")
PLAY_WHEN_PRESSED = _("With no turn to spare, stop discarding and play a card each turn.")
SCORE_THE_MOST = _("On your last turn, make the move that adds the most points.")
SMALL_STEPS = _("While the deck is long, wait with a smaller step or a safe discard.")
START_IN_TIME = _("Start a strong colour early, so that there is time to play it all.")
START_WITH_ENOUGH = _("Commit to a colour only if your hand and the draws left should pass 20.")
TAKE_OR_COVER = _("When a pile shows a card that they want, take it or cover it.")
WAGER_FIRST = _("In a strong colour, play your wagers before any number.")
WAIT_FOR_A_WAGER = _("With a strong colour and a long deck, wait a few turns for a wager.")
