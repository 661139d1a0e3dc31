"""A Lost Cities bot in a few lines. From this folder, enter it in the arena:

tablee arena lost-cities first_bot:Cautious random
"""


class Cautious:
    """Makes the smallest step up a column, and opens only colours that it holds plenty of."""

    def __init__(self, game, seed):
        """The arena makes a new bot for each game. This one needs neither argument."""

    def choose(self, view):
        from_deck = [move for move in view.legal if move.endswith("draw deck")]
        return max(from_deck, key=lambda move: self.appeal(view, move))

    def appeal(self, view, move):
        action, card, *_draw = move.split()
        played = [
            earlier.split()[1]
            for earlier in view.moves[view.seat :: 2]
            if earlier.startswith(f"play {card[0]}")
        ]
        held = [other for other in view.hand if other[0] == card[0]]
        promising = bool(played) or sum(map(number, held)) >= 18
        if action == "discard":
            return -20 if promising else -number(card)
        step = number(card) - max(map(number, played), default=0)
        return 5 - step if promising else -30


def number(card):
    return 0 if card.endswith("x") else int(card[1:])
