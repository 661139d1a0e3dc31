"""Each reason for one move over another is true, by brute force on the cards."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

import tablee
from tablee.core.languages import translate
from tablee.games.schotten_totten.cards import DECK, card_name
from tablee.games.schotten_totten.formations import formation
from tablee.games.schotten_totten.words import formation_name
from tests.support.games.schotten_totten_deals import played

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

    def rows(self, stone):
        rows = (range(first, first + 3) for first in range(7))
        return sum(
            stone in row and all(self.before.owners[s] != 1 - self.seat for s in row)
            for row in rows
        )

    def named(self, name):
        return str(card_name(self.card)) == name


def at(text):
    return int(text) - 1


CLAIMS = {
    "It wins the round": lambda g, b: g.state.winners == [g.seat] != b.state.winners,
    "The other move loses the round": lambda g, b: b.is_doomed() and not g.is_doomed(),
    r"It wins stone (\d)": lambda g, b, s: g.view.owners[at(s)] == g.seat != b.view.owners[at(s)],
    r"The other move loses stone (\d)": lambda g, b, s: b.lost(at(s)) and not g.lost(at(s)),
    r"It keeps (\w+ \d) hidden.* stone (\d)": lambda g, b, card, s: (
        b.named(card) and card != str(card_name(g.card)) and b.lost(at(s)) and not g.lost(at(s))
    ),
    r"It keeps (\w+ \d) for stone (\d), where your hand makes (.*)\.": lambda g, b, card, s, made: (
        b.named(card) and g.best(at(s), g.hand) == made != b.best(at(s), b.hand)
    ),
    r"The other move spoils stone (\d): at best (.*), instead of (.*)\.": (
        lambda g, b, s, less, more: (g.best(at(s), g.reach), b.best(at(s), b.reach)) == (more, less)
    ),
    r"Stone (\d) is lost anyway": lambda g, _b, s: (
        g.stone == at(s) and max(g.ways(g.stone, g.reach)) <= g.ways(g.stone, [], rival=True)[0]
    ),
    r"It makes (.*)\.": lambda g, _b, made: g.best(g.stone, []) == made,
    r"With the rest of your hand, it makes (.*)\.": lambda g, _b, made: (
        g.best(g.stone, g.hand) == made
    ),
    r"It leaves you one card from (.*), and (\d+) cards? would": lambda g, _b, kind, n: (
        sum(str(formation_name(each)).startswith(kind) for each in g.ways(g.stone, g.reach))
        == int(n)
    ),
    r"It leaves your side of stone (\d) free": lambda g, b, s: (
        b.stone == at(s) and not g.view.sides[g.seat][at(s)]
    ),
    "It starts the stone with a higher": lambda g, b: g.stone == b.stone and g.card[1] > b.card[1],
    r"At stone (\d), the best that your opponent can make is (.*)\.": lambda g, _b, s, made: (
        g.stone == at(s) and g.best(g.stone, g.before.unseen(), rival=True) == made
    ),
    r"Rows of three.*: (\d) through stone (\d), (\d) through stone (\d)": lambda g, b, m, s, f, o: (
        (g.stone, b.stone) == (at(s), at(o))
        and g.rows(g.stone) == int(m) > int(f) == g.rows(b.stone)
    ),
}


def test_every_sentence_is_true_and_is_met():
    game, rng, met = tablee.load("schotten-totten"), random.Random(0), Counter()
    for seed in range(25):
        state, bot = game.new(seed), tablee.bot(game, "easy", seed)
        while state.winners is None:
            view = state.view(state.turn)
            move = str(bot.choose(view))
            for pair in [(move, rng.choice(view.legal)), rng.choices(view.legal, k=2)]:
                if reason := game.compare_moves(view, *pair):
                    text = str(reason.text)
                    (pattern,) = [each for each in CLAIMS if re.match(each, text)]
                    sequels = (Sequel(state, each) for each in pair)
                    assert CLAIMS[pattern](*sequels, *re.match(pattern, text).groups()), (
                        text,
                        pair,
                        str(state),
                    )
                    assert reason.kind in game.mistake_kinds
                    assert translate(reason.text, "fr") != text
                    met[pattern] += 1
            state.play(move)
    assert {*met} == {*CLAIMS}


def test_a_move_is_not_blamed_for_spoiling_what_the_better_one_spoils_too():
    state = played("O7@1 R7@1", ("O9 R9", ""))
    reason = state.game.compare_moves(state.view(0), "play O9 at 3", "play R9 at 8")
    assert reason is None or reason.kind != "spoilt-side"
