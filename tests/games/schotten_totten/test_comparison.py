"""Each reason for one move over another is true, by brute force on the cards."""

from itertools import combinations

import pytest

import tablee
from tablee.games.schotten_totten.cards import DECK, card_name
from tablee.games.schotten_totten.formations import formation
from tablee.games.schotten_totten.words import formation_name, kind_name
from tests.support.games.facts import check_facts

pytestmark = pytest.mark.slow


class Sequel:
    """The position after a move, as its mover knew it before the draw."""

    def __init__(self, state, move):
        self.seat, self.before, self.state = state.turn, state.view(state.turn), state.copy()
        self.state.play(move)
        self.card, self.stone, self.view = move[5:7], int(move[-1]) - 1, self.state.view(None)
        self.hand = [card for card in self.before.hand if card != self.card]
        self.reach = self.hand + self.before.unseen() * bool(self.before.deck_size)
        self.draws = (self.before.deck_size + 1) // 2

    def ways(self, stone, cards, rival=False):
        side = self.view.sides[self.seat ^ rival][int(stone)]
        ways = combinations(cards, 3 - len(side))
        if cards is self.reach:
            ways = (way for way in ways if len({*way} - {*self.hand}) <= self.draws)
        return [formation(side + way) for way in ways]

    def best(self, stone, cards, rival=False):
        ways = self.ways(stone, cards, rival)
        return str(formation_name(max(ways))) if ways else None

    def lost(self, stone):
        """Whether the other player could now claim it."""
        theirs = self.view.sides[1 - self.seat][stone]
        if len(theirs) < 3:
            return False
        best = max(self.ways(stone, [c for c in DECK if c not in self.view.on_the_table()]))
        is_first = self.view.complete_first[stone] != self.seat
        return (formation(theirs), is_first) > (best, not is_first)

    def is_doomed(self):
        """Whether the other player could now claim enough to win."""
        owners = self.view.owners
        theirs = [
            owners[s] == 1 - self.seat or (owners[s] is None and self.lost(s)) for s in range(9)
        ]
        enough = sum(theirs) >= 5 or any(all(theirs[first : first + 3]) for first in range(7))
        return enough and self.state.winners is None

    def named(self, name):
        return str(card_name(self.card)) == name

    def names(self, move):
        return str(self.state.game.describe(f"play {self.card} at {self.stone + 1}")) == move

    def outs(self, kind):
        return sum(str(kind_name(each.kind)) == kind for each in self.ways(self.stone, self.reach))

    def mine(self, stone):
        return self.view.sides[self.seat][stone]


def needs(good, bad, card, made):
    """Another side can make this with the card, or holds it after the better move."""
    sides = (good.mine(stone) for stone in range(9) if stone != bad.stone)
    ways = (side + way for side in sides for way in combinations(good.reach, 3 - len(side)))
    names = {str(formation_name(formation(way))) for way in ways if bad.card in way}
    return bad.named(card) and made in names


STONES, CARD = range(9), r"(\w+ \d)"
CLAIMS = {
    "“(.*)” wins the round": lambda g, b, move: (
        g.names(move) and g.state.winners == [g.seat] != b.state.winners
    ),
    "“(.*)” lets them claim": lambda g, b, move: (
        b.names(move) and b.is_doomed() and not g.is_doomed()
    ),
    "“(.*)” claims it": lambda g, b, move: (
        g.names(move) and any(g.view.owners[s] == g.seat != b.view.owners[s] for s in STONES)
    ),
    rf"With the {CARD} there, your side can no": lambda g, b, card: (
        b.named(card) and b.lost(b.stone) and not g.lost(b.stone)
    ),
    rf"Once the {CARD} is on": lambda g, b, card: (
        b.named(card) and any(b.lost(s) and not g.lost(s) for s in STONES if s != b.stone)
    ),
    rf"With the {CARD}, that side makes (.*) at best, instead of (.*)\.": (
        lambda g, b, card, less, more: (
            b.named(card) and (g.best(b.stone, g.reach), b.best(b.stone, b.reach)) == (more, less)
        )
    ),
    rf"That stone needs the {CARD}, for (.*)\.": needs,
    rf"The {CARD} would complete (.*) there": lambda g, _b, card, made: (
        g.named(card) and g.best(g.stone, []) == made
    ),
    rf"With the {CARD} there, your hand makes (.*)\.": lambda g, _b, card, made: (
        g.named(card) and g.best(g.stone, g.hand) == made
    ),
    rf"With the {CARD} there, (?:any of )?(\d+) cards? would give you (.*)\.": (
        lambda g, _b, card, n, kind: g.named(card) and g.outs(kind) == int(n)
    ),
    rf"With the {CARD} there, only (\d+) cards? gives? you (.*)\.": lambda _g, b, card, n, kind: (
        b.named(card) and b.outs(kind) == int(n)
    ),
    rf"The {CARD} is a better start there than the {CARD}": lambda g, b, one, other: (
        g.named(one) and b.named(other) and g.stone == b.stone and len(g.mine(g.stone)) == 1
    ),
    r"(?:They have|The best that they can make there is) ([^.]*?)(?: there)?\.$": (
        lambda g, _b, made: g.best(g.stone, g.before.unseen(), rival=True) == made
    ),
    rf"The {CARD} would start that side, towards (.*)\.": lambda g, _b, card, made: (
        g.named(card) and g.best(g.stone, g.reach) == made
    ),
    rf"The {CARD} closes your side at (.*)\.": lambda _g, b, card, made: (
        b.named(card) and b.best(b.stone, []) == made
    ),
    rf".* To beat that, the {CARD} needs cards": lambda _g, b, card: (
        b.named(card)
        and all(
            way <= max(b.ways(b.stone, b.before.unseen(), rival=True))
            for way in b.ways(b.stone, b.hand)
        )
    ),
    rf"The {CARD} leads to (.*) at best\. .*(?:have|is) (.*?)(?: there)?\.": (
        lambda _g, b, card, made, theirs: (
            b.best(b.stone, b.reach) == made
            and b.best(b.stone, b.before.unseen(), rival=True) == theirs
        )
    ),
    rf"It ties an empty side to the {CARD}": lambda _g, b, card: (
        b.named(card) and len(b.mine(b.stone)) == 1
    ),
    rf"It gives up the {CARD}": lambda g, b, card: b.named(card) and b.card in g.hand,
    r"It uses up a place at stone (\d)": lambda g, b, stone: b.stone == int(stone) - 1 != g.stone,
}


def test_every_sentence_is_true_and_is_met():
    check_facts(tablee.load("schotten-totten"), CLAIMS, Sequel, games=8)
