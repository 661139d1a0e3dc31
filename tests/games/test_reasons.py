"""Each fact that a reason may state is true, by the real rules."""

import re

import pytest

import tablee
from tablee.games.lost_cities.cards import CONTINENTS
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.previews import collapsing
from tests.support.games.facts import check_facts

pytestmark = pytest.mark.slow

COLOURS = {str(name): colour for colour, name in CONTINENTS.items()}
CARD = r"(\w+ (?:\d+|wager))"
LISTED = r"([\d, and]+?)"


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

    def held(self, card):
        return sum(number(each) for each in self.before.hand if each[0] == card[0])

    def top(self, card):
        return self.view.piles["YBWGRP".index(card[0])][-1:] == (card,)

    def names(self, move):
        return str(self.state.game.describe(self.move)) == move

    def took(self, card):
        return self.words[-1] != "deck" and self.view.taken[-1] == card

    def did(self, action, name):
        return self.words[:2] == [action, card(name)]

    def line(self, colour):
        return next(
            (each for each in self.view.timelines if each.colour == colour[0].upper()), None
        )

    def on(self, colour):
        line = self.line(colour)
        return [s for s, place in enumerate(self.view.meeples) if line and place in line.cards]

    def alone(self, colour, least):
        line, there = self.line(colour), self.on(colour)
        return there if len(there) == 1 and len(line.cards) >= least and not line.freezes else []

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


def locks(good, bad, name, listed, pool):
    cards = [card(name)[0] + face for face in re.findall(r"\d+", listed)]
    spared = all(good.fits(each) or each in good.column(each) for each in cards)
    return bad.did("play", name) and spared and all(c in pool and not bad.fits(c) for c in cards)


def to_come(sequel):
    return [
        *sequel.before.unseen(sequel.state.game.deck()),
        *(p[-1] for p in sequel.before.piles if p),
    ]


def wanted(sequel):
    return len(sequel.state.game.previews(sequel.before)["tracker"]["wanted"])


LOST_CITIES = {
    rf"{CARD} locks out the wager in your hand": lambda g, b, c: (
        (wager := card(c)[0] + "x") in b.view.hand
        and b.did("play", c)
        and not b.fits(wager)
        and g.fits(wager)
    ),
    rf"{CARD} locks out (a|\d) wagers? that": lambda g, b, c, n: (
        to_come(b).count(wager := card(c)[0] + "x") == int(n.replace("a", "1"))
        and g.fits(wager)
        and not b.fits(wager)
    ),
    rf"{CARD} raises the stakes, and you hold (\d+)": lambda g, b, c, n: (
        b.did("play", c) and "wager" in c and b.held(card(c)) == int(n)
    ),
    rf"{CARD} starts an expedition .* hold (\d+)": lambda g, b, c, n: (
        b.column(card(c)) == (card(c),) and b.held(card(c)) == int(n)
    ),
    rf"{CARD} locks out your {LISTED}, and the {LISTED} still": lambda g, b, c, held, hoped: (
        locks(g, b, c, held, b.before.hand) and locks(g, b, c, hoped, to_come(b))
    ),
    rf"{CARD} locks out your {LISTED}\.$": lambda g, b, c, held: locks(
        g, b, c, held, b.before.hand
    ),
    rf"{CARD} locks out the {LISTED}, which": lambda g, b, c, hoped: locks(
        g, b, c, hoped, to_come(b)
    ),
    rf"It throws away {CARD}": lambda g, b, c: (
        b.did("discard", c) and not g.did("discard", c) and b.fits(card(c))
    ),
    rf"It leaves {CARD} on its pile, where": lambda g, b, c: (
        g.took(card(c)) and g.fits(card(c)) and not b.took(card(c))
    ),
    r"You have (\d+) good .* and (\d+) turn": lambda g, b, n, turns: (
        (wanted(g), g.turns) == (int(n), int(turns))
    ),
    rf"It holds back {CARD}": lambda g, b, c: g.did("play", c) and not b.did("play", c),
    rf"Taking {CARD} costs .* and (\d+) unseen .* your (\w+)": lambda g, b, c, n, where: (
        b.took(card(c))
        and g.words[-1] == "deck"
        and int(n)
        == sum(c[0] == COLOURS[where] and b.fits(c) for c in b.before.unseen(b.state.game.deck()))
    ),
    rf"They can take {CARD}": lambda g, b, c: (
        b.did("discard", c) and b.top(card(c)) and b.fits(card(c), True)
    ),
    rf"Your draw uncovers {CARD}": lambda g, b, c: (
        b.top(card(c)) and not g.top(card(c)) and b.fits(card(c), True)
    ),
    rf"It leaves {CARD} on its pile for them": lambda g, b, c: (
        b.top(card(c)) and b.fits(card(c), True) and g.view.piles != b.view.piles
    ),
    "Drawing from a pile makes": lambda g, b: b.view.deck_size > g.view.deck_size,
    rf"It takes {CARD} in place": lambda g, b, c: b.took(card(c)) and g.words[-1] == "deck",
    rf"It keeps {CARD} in your hand": lambda g, b, c: (
        g.did("discard", c) and card(c) in b.view.hand
    ),
    r"“(.*)” ends the game with you (\d+)": lambda g, b, move, n: (
        g.names(move) and g.state.winners == [g.seat] != b.state.winners and g.lead == int(n)
    ),
    r"Drawing the last card ends .* (\d+) point": lambda g, b, n: (
        b.state.winners == [1 - b.seat] and b.lead == -int(n) and g.state.winners != b.state.winners
    ),
}


def openings(sequel):
    """The cards, unseen before the move, that would now set off a collapse."""
    if "reveal" in sequel.events():
        return {}
    return collapsing(Board.seen_in(sequel.view), tuple(sequel.state.game.unseen(sequel.before)))


def opened(good, bad):
    return [each for each, gain in openings(bad).items() if gain > openings(good).get(each, 0)]


def code(name):
    return name[0].upper() + name.split()[1]


def rival(sequel, name):
    return [(sequel.seat + (1 if name == "the next player" else int(name.split()[2]))) % 3]


def ready(sequel):
    """The cards, held before the move, that could be played from where it leaves the mover."""
    turn = Turn(Board.seen_in(sequel.view), sequel.seat, sequel.before.hand, False)
    return {each.card for each in turn.legal_moves() if each.verb == "play"} & {*sequel.view.hand}


def is_unforeseen(*sequels):
    return any({"reveal", "overflow"} & sequel.events() for sequel in sequels)


TIME_SPLICERS = {
    "“(.*)” wins": lambda g, b, move: (
        g.names(move) and g.state.winners == [g.seat] != b.state.winners
    ),
    "An eighth card": lambda g, b: "overflow" in b.events() - g.events(),
    r"“(.*)” earns (\d+)": lambda g, b, move, n: g.names(move) and g.gain == int(n) > b.gain,
    r"“(.*)” leads to (\d+)": lambda g, b, move, n: g.names(move) and g.reach() >= int(n) > b.gain,
    r"The (\w+ \d+) would make a fixed": lambda g, b, c: (
        "fixed-point" in g.events() and g.words[1] == code(c)
    ),
    r"The jump costs .* than “(.*)”": lambda g, b, move: (
        g.names(move) and b.words[0] == "jump" != g.words[0]
    ),
    "The jump costs a token, and earns nothing": lambda g, b: (
        b.words[0] == "jump" != g.words[0] and not b.gain
    ),
    "The jump pays": lambda g, b: b.words[0] == "jump" != g.words[0] and b.reach() > 0,
    "The jump spends": lambda g, b: (
        b.words[0] == "jump" != g.words[0] and "empty" in b.events() and b.gain
    ),
    r"“(.*)” leaves you alone on the (\w+)": lambda g, b, move, colour: (
        g.names(move) and g.alone(colour, 3) == [g.seat] != b.alone(colour, 3)
    ),
    r"After “(.*)”, your (\w+ \d+) can": lambda g, b, move, c: (
        g.names(move) and code(c) in collapsing(Board.seen_in(g.view), tuple(ready(g)))
    ),
    "It spends a special": lambda g, b: (
        g.words[0] != b.words[0] in ("vortex", "freeze") and b.gain <= 0
    ),
    r"Cards that you can play next: (\d+), against (\d+)": lambda g, b, fewer, more: (
        is_unforeseen(g, b) or (len(ready(b)), len(ready(g))) == (int(fewer), int(more))
    ),
    r"It leaves (the .*) alone on the (\w+) timeline, which": lambda g, b, name, colour: (
        b.alone(colour, 3) == rival(b, name)
    ),
    r"It leaves (the .*) alone on the (\w+) timeline, to": lambda g, b, name, colour: (
        b.alone(colour, 1) == rival(b, name)
    ),
    r"It leaves a collapse to whoever holds the (.*)\.": lambda g, b, c: opened(g, b) == [code(c)],
    r"It leaves a collapse to (\d+) .* the (.*)\.": lambda g, b, n, c: (
        len(opened(g, b)) == int(n) and code(c) in opened(g, b)
    ),
    r"It puts no freeze on the (\w+)": lambda g, b, colour: (
        g.move == "freeze" and g.seat in g.line(colour).freezes
    ),
    "From the Portal": lambda g, b: g.move == "portal" != b.move,
    r"“(.*)” puts you on the (\w+) timeline, with (\d+)": lambda g, b, move, colour, n: (
        g.seat in g.on(colour)
        and int(n) == sum(c[0] == colour[0].upper() and c in g.view.hand for c in g.before.hand)
    ),
    r"“(.*)” puts you on the (\w+) timeline, where": lambda g, b, move, colour: (
        g.seat in g.on(colour) and len(g.on(colour)) > 1
    ),
    r"It gives up the (\w+ \d+)": lambda g, b, c: b.move == f"play {code(c)}" and not b.gain,
}


def test_lost_cities():
    check_facts(tablee.load("lost-cities"), LOST_CITIES, Sequel, games=14)


def test_time_splicers():
    check_facts(tablee.load("time-splicers", players=3), TIME_SPLICERS, Sequel, games=6)
