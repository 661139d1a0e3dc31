"""Each reason for one move over another is true, and is not as true of the other move."""

import random
import re
from collections import Counter

import pytest

import tablee
from tablee.core.languages import translate
from tablee.games.lost_cities.cards import CONTINENTS
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.previews import collapsing

pytestmark = pytest.mark.slow

COLOURS = {str(name): colour for colour, name in CONTINENTS.items()}
CARD = r"(\w+ (?:\d+|wager))"


def comparisons(game, games):
    rng = random.Random(0)
    for seed in range(games):
        state, bot = game.new(seed), tablee.bot(game, "easy", seed)
        while state.winners is None:
            view = state.view(state.turn)
            move = str(bot.choose(view))
            for pair in (
                [rng.sample(view.legal, 2), rng.sample(view.legal, 2)]
                if len(view.legal) > 1
                else []
            ):
                if reason := game.compare_moves(view, *pair):
                    assert reason.kind in game.mistake_kinds
                    assert translate(reason.text, "fr") != str(reason.text)
                    yield from ((each, state, *pair) for each in str(reason.text).split(". "))
            state.play(move)


def check_all(facts, game, games):
    met = Counter()
    for text, state, better, worse in comparisons(game, games):
        ((pattern, found),) = [(p, m) for p in facts if (m := re.match(p, text))]
        good, bad = Sequel(state, better), Sequel(state, worse)
        assert facts[pattern](good, bad, *found.groups()), (text, better, worse, state.record())
        met[pattern] += 1
    assert met.total() > 2000 and len(met) >= len(facts) - 1, set(facts) - set(met)


class Sequel:
    """A move made on the real rules."""

    def __init__(self, state, move):
        self.seat, self.move, self.words, self.state = state.turn, move, move.split(), state.copy()
        self.before = state.view(self.seat)
        self.state.play(move)
        self.view = self.state.view(self.seat)
        self.gain = self.view.scores[self.seat] - self.before.scores[self.seat]
        self.lead = self.view.scores[self.seat] - self.view.scores[self.seat - 1]
        self.turns = (self.before.deck_size + 1) // 2

    def column(self, card, theirs=False):
        return self.view.columns[self.seat ^ theirs]["YBWGRP".index(card[0])]

    def fits(self, card, theirs=False):
        top = max(map(number, self.column(card, theirs)), default=0)
        return not top or number(card) > top

    def worth(self, card, theirs=False):
        column, rules = self.column(card, theirs), self.state.game.rule_set
        bonus = 20 * (len(column) + 1 == rules.bonus_length)
        stake = 1 + sum(not number(each) for each in column)
        return bool(column) * self.fits(card, theirs) * (number(card) * stake + bonus)

    def held(self, continent, least=0):
        own = [number(c) for c in self.before.hand if c[0] == COLOURS[continent]]
        return sum(each for each in own if each >= least)

    def took(self, card):
        return self.words[-1] != "deck" and self.view.taken[-1] == card

    def did(self, action, name):
        return self.words[:2] == [action, card(name)]

    def alone(self, colour):
        line = next(
            (each for each in self.view.timelines if each.colour == colour[0].upper()), None
        )
        there = [s for s, place in enumerate(self.view.meeples) if line and place in line.cards]
        return there if len(there) == 1 and len(line.cards) >= 3 and not line.freezes else []

    def reach(self):
        """With one more move, and only cards that were held before this one."""
        gains = [self.gain]
        for move in self.view.legal:
            verb, _space, target = move.partition(" ")
            if {"play": target, "vortex": "vortex"}.get(verb) in (None, *self.before.hand):
                gains.append(self.gain + Sequel(self.state, move).gain)
        return max(gains)

    def events(self):
        return {event.kind for event in self.view.events if event.ply == len(self.before.moves)}


def card(name):
    continent, face = name.split()
    return COLOURS[continent] + face.replace("wager", "x")


def number(card):
    return int(card[1:].replace("x", "0"))


def spared(good, bad, continent, listed, pool):
    cards = [COLOURS[continent] + face for face in re.findall(r"\d+", listed)]
    return all(each in pool and good.fits(each) and not bad.fits(each) for each in cards)


def wanted(sequel):
    return len(sequel.state.game.previews(sequel.before)["tracker"]["wanted"])


LOST_CITIES = {
    rf"It plays {CARD} before {CARD}": lambda g, b, low, high: (
        g.did("play", low) and b.did("play", high) and not b.fits(card(low))
    ),
    r"It keeps your ([\d, and]+) of (\w+) playable": lambda g, b, listed, where: spared(
        g, b, where, listed, g.view.hand
    ),
    r"It keeps your (\w+ wager) playable": lambda g, b, c: (
        card(c) in g.view.hand and g.fits(card(c)) and not b.fits(card(c))
    ),
    r"It leaves room in (\w+) .*: (.*)": lambda g, b, where, listed: spared(
        g, b, where, listed, g.before.unseen(g.state.game.deck())
    ),
    r"It avoids starting (\w+), where you hold (\d+)": lambda g, b, where, n: (
        not g.column(COLOURS[where])
        and int(n) == b.held(where, number(b.column(COLOURS[where])[0])) < 20
    ),
    r"It adds no wager to (\w+), where you hold (\d+)": lambda g, b, where, n: (
        b.did("play", f"{where} wager") and g.held(where) == int(n) < 20
    ),
    rf"It keeps {CARD} from .* score (\d+)": lambda g, b, c, n: (
        b.did("discard", c) and not g.did("discard", c) and b.worth(card(c), True) == int(n)
    ),
    rf"It does not offer {CARD}": lambda g, b, c: (
        b.did("discard", c) and not g.did("discard", c) and b.fits(card(c), True)
    ),
    rf"It scores (\d+) points? with {CARD}": lambda g, b, n, c: (
        g.gain == int(n) and b.did("discard", c)
    ),
    rf"It keeps {CARD}, which .* score (\d+)": lambda g, b, c, n: (
        card(c) in g.view.hand and g.worth(card(c)) == int(n) and b.did("discard", c)
    ),
    rf"It keeps {CARD}: you hold (\d+)": lambda g, b, c, n: (
        b.did("discard", c) and g.fits(card(c)) and g.held(c.split()[0]) == int(n)
    ),
    r"With (\d+) useful .* (\d+) turns": lambda g, b, n, turns: (
        wanted(g) == int(n) >= int(turns) == g.turns
        and (g.words[0], b.words[0]) == ("play", "discard")
    ),
    r"It scores (\d+) points? and skips no": lambda g, b, n: (
        g.gain == int(n)
        and not any(
            c[0] == g.words[1][0]
            and max(map(number, g.column(c)[:-1]), default=0) < number(c) < number(g.words[1])
            for c in (*g.before.hand, *g.before.unseen(g.state.game.deck()))
        )
    ),
    r"It scores (\d+) points?, and gives nothing": lambda g, b, n: g.gain == int(n) > b.gain == 0,
    r"It scores more .*: (\d+)": lambda g, b, n: g.gain == int(n) > b.gain and g.turns <= 2,
    r"It gets (\w+) going .* hold (\d+)": lambda g, b, where, n: (
        g.column(COLOURS[where]) != b.column(COLOURS[where])
        and g.held(where, number(g.words[1])) == int(n)
    ),
    rf"It gives up only {CARD}": lambda g, b, c: (
        g.did("discard", c) and not g.fits(card(c)) and not g.fits(card(c), True)
    ),
    rf"It gives up {CARD}": lambda g, b, c: not g.fits(card(c), True) and b.fits(b.words[1], True),
    r"It ends the round .* by (\d+)": lambda g, b, n: (
        g.state.winners and not b.state.winners and g.lead == int(n)
    ),
    r"It does not end .* (\d+) point": lambda g, b, n: (
        b.state.winners and not g.state.winners and b.lead == -int(n)
    ),
    rf"It takes {CARD}, which can score (\d+)": lambda g, b, c, n: (
        g.took(card(c)) and not b.took(card(c)) and g.worth(card(c)) == int(n)
    ),
    rf"It takes {CARD}: you then hold (\d+)": lambda g, b, c, n: (
        g.took(card(c)) and g.held(c.split()[0]) + number(card(c)) == int(n)
    ),
    rf"It takes {CARD} before .* score (\d+)": lambda g, b, c, n: (
        g.took(card(c)) and g.worth(card(c), True) == int(n)
    ),
    r"It makes the round last: you hold (\d+) .* have (\d+)": lambda g, b, n, turns: (
        g.view.deck_size > b.view.deck_size and wanted(g) == int(n) >= int(turns) == g.turns
    ),
    rf"It draws a new card rather than {CARD}, which you": lambda g, b, c: (
        g.words[-1] == "deck" and b.took(card(c)) and not b.fits(card(c))
    ),
    rf"It draws a new card rather than {CARD}, which would .* (\d+)": lambda g, b, c, n: (
        g.words[-1] == "deck" and b.worth(card(c)) == int(n)
    ),
    rf"It draws a new card rather than {CARD}, whose": lambda g, b, c: (
        g.words[-1] == "deck" and b.took(card(c)) and not b.column(card(c))
    ),
}


def openings(sequel):
    """The cards, unseen before the move, that would now set off a collapse."""
    if "reveal" in sequel.events():
        return 0
    unseen = tuple(sequel.state.game.unseen(sequel.before))
    return len(collapsing(Board.seen_in(sequel.view), unseen))


def can_collapse_with(sequel, name):
    colour, face = name.split()
    held = colour[0].upper() + face
    return held in sequel.view.hand and held in collapsing(Board.seen_in(sequel.view), (held,))


TIME_SPLICERS = {
    "It wins": lambda g, b: g.state.winners == [g.seat] != b.state.winners,
    "It avoids an overflow": lambda g, b: "overflow" in b.events() - g.events(),
    r"It earns (\d+)": lambda g, b, n: g.gain == int(n) > b.gain,
    r"With the right move next, it earns (\d+)": lambda g, b, n: g.reach() >= int(n) > b.gain,
    "It makes a fixed point": lambda g, b: (
        "fixed-point" in g.events() and g.view.tokens[g.seat] > b.view.tokens[g.seat]
    ),
    "It keeps your Time Jump": lambda g, b: g.view.tokens[g.seat] > b.view.tokens[g.seat],
    r"It stops a rival .* the (\w+) timeline": lambda g, b, colour: (
        b.alone(colour) not in ([], [g.seat]) and g.alone(colour) in ([], [g.seat])
    ),
    r"It leaves you alone on the (\w+)": lambda g, b, colour: (
        g.alone(colour) == [g.seat] != b.alone(colour)
    ),
    r"It leaves fewer .*: (\d+) instead of (\d+)": lambda g, b, few, many: (
        openings(g) == int(few) < int(many) == openings(b)
    ),
    r"It puts you where your (\w+ \d+)": lambda g, _b, name: can_collapse_with(g, name),
    "It keeps your (vortex|freeze)": lambda g, b, name: (
        name in g.view.hand and b.words[0] == name != g.words[0]
    ),
    "With your freeze": lambda g, b: (
        g.move == "freeze" != b.move
        and [place[0] for place in g.view.meeples].count(g.view.meeples[g.seat][0]) > 1
    ),
    r"From the Portal.*: (\d+) instead": lambda g, b, n: (
        g.move == "portal" != b.move and sum(c[0].isupper() for c in g.before.hand) == int(n)
    ),
    r"It leaves you more cards .*: (\d+) instead of (\d+)": lambda g, b, more, fewer: (
        len(g.view.hand) == int(more) > int(fewer) >= len(b.view.hand)
    ),
}


def test_lost_cities():
    check_all(LOST_CITIES, tablee.load("lost-cities"), games=60)


def test_time_splicers():
    check_all(TIME_SPLICERS, tablee.load("time-splicers", players=3), games=16)
