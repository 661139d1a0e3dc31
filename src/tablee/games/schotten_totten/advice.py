"""What to do next time: the last sentence of a reason."""

from tablee.core.text import _

ANSWER_WELL = _(
    "Start a side with a card that can beat what is opposite, best with a partner in hand."
)
BUILD = _("Put cards that go together on one side before you start another.")
CLAIM_IT = _("Look first for a card that completes a winning side, or proves one.")
COMPLETE = _("When you hold the card that a contested side needs, play it there.")
COUNT_THE_OUTS = _("Before a second card, count the cards left that would complete the side.")
FACE_THE_WEAK = _("Bring your good cards to a stone where they can beat what is opposite.")
KEEP_IT_OPEN = _("Leave a side open while a card can still win it, and play elsewhere.")
KEEP_THE_CARD = _("Before you play a card, check whether another side of yours is waiting for it.")
KEEP_THE_FORMATION = _(
    "Add only cards that keep a side’s best formation alive, and put the rest where you have lost."
)
LOOK_FOR_THE_WIN = _(
    "At each turn, check whether one more stone gives you five, or three in a row."
)
MIND_THE_PROOF = _("Keep in hand a card that stops them from proving a stone.")
SPEND_THE_WORST = _("When you must start a side, use the card that goes with nothing else.")
START_WELL = _(
    "Start your best cards at the stones that decide the round, such as the middle ones."
)
STAY_FREE = _("Keep empty sides for as long as you can, and add to one that you have started.")
WAIT = _("Use up the places that no longer matter first, and keep the contested ones open.")
