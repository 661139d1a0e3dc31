"""Golf: each player scores two of their four cards, and the lowest total wins."""

import random

import numpy as np

import tablee
from tablee.authoring import Option, Preset, Shuffler, Text
from tablee.core.result import rank

CARDS = tuple(map(str, range(1, 15)))
HAND, HOLES = 4, 2


class GolfView(tablee.View, frozen=True):
    hand: tuple[str, ...]


class BareState(tablee.State):
    def __init__(self, game, shuffler):
        super().__init__(game, shuffler)
        self.order = shuffler.shuffle(CARDS)

    def hand(self, seat):
        dealt = self.order[HAND * seat : HAND * (seat + 1)]
        return sorted(set(dealt) - set(self._moves), key=int)

    def scores(self):
        seats = self.game.players
        return [sum(map(int, self._moves[seat::seats])) for seat in range(seats)]

    def cards(self):
        return self.order

    def _finished(self):
        return self.ply == self.game.max_length()

    def _legal_moves(self):
        return self.hand(self.turn)

    def _check(self, move):
        if move not in self.hand(self.turn):
            raise tablee.IllegalMove(Text("You don't hold that card."))

    def _apply(self, move):
        self.turn = (self.turn + 1) % self.game.players

    def _view(self, seat, common):
        return GolfView(**common, hand=() if seat is None else tuple(self.hand(seat)))

    def _unshare(self):
        pass


class GolfState(BareState):
    def _ranking_keys(self):
        return [-score for score in self.scores()]


class ByPlacesState(BareState):
    def places(self):
        if super().places() is None:
            return None
        return rank([-score for score in self.scores()], {gone.seat for gone in self._left})


class GolfEncoding:
    """A row is a game's seed, then its moves so far."""

    observation_size = 1

    def __init__(self, game):
        self.game = game

    def observe(self, view):
        return np.zeros(1, np.float32)

    def start(self, count, seed):
        states = np.zeros((count, 1 + self.game.max_length()), np.int64)
        states[:, 0] = seed + np.arange(count)
        return states

    def step(self, states, actions, done, scores):
        for number, (row, action) in enumerate(zip(states, actions, strict=True)):
            row[1 + np.count_nonzero(row[1:])] = action + 1
            scores[number], done[number] = self._state(row).scores(), row[-1] != 0
            row[1:] *= not done[number]

    def look(self, states, turns, observations, masks):
        for number, state in enumerate(map(self._state, states)):
            turns[number], masks[number] = state.turn, np.isin(CARDS, state.legal_moves())

    def places(self, states, scores):
        return np.array([rank(-row) for row in scores])

    def _state(self, row):
        state = self.game.new(int(row[0]))
        for card in row[1:][row[1:] > 0]:
            state.play(card)
        return state


class Golf(tablee.Game):
    name, title, summary, view_type = "golf", Text("Golf"), Text("Lowest wins."), GolfView
    player_counts = (2, 3)
    declared_options = (Option("players", 2, player_counts, Text("Players")),)
    presets = (Preset("standard", Text("Standard"), Text("Two cards each.")),)
    state_type = GolfState

    def deck(self):
        return CARDS

    def all_moves(self):
        return CARDS

    def max_length(self):
        return HOLES * self.players

    def parse_move(self, text):
        if text.strip() not in CARDS:
            raise tablee.IllegalMove(Text("A move is a card."), "notation")
        return text.strip()

    def sample_state(self, view, seed):
        state = self._deal(Shuffler(seed))
        state._resume(view)
        unseen = [card for card in CARDS if card not in view.moves + view.hand]
        random.Random(seed).shuffle(unseen)
        state.order = []
        for seat in range(self.players):
            known = view.moves[seat :: self.players] + (view.hand if seat == view.seat else ())
            state.order += [*known, *(unseen.pop() for _card in range(HAND - len(known)))]
        state.order += unseen
        return state

    def encoding(self):
        return GolfEncoding(self)

    def _deal(self, shuffler):
        return self.state_type(self, shuffler)


class GolfByPlaces(Golf):
    state_type = ByPlacesState
