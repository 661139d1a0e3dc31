"""Rounds that the network plays for practice, and the lessons drawn from them by TD(λ)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, kernel
from tablee.ai.rng import Words, below, noise, stream, uniform
from tablee.games.lost_cities.ai.cardsets import single
from tablee.games.lost_cities.ai.features import (
    CONTEXT,
    INPUTS,
    Inputs,
    describe_colour,
    describe_context,
)
from tablee.games.lost_cities.ai.habits import BOLD, any_temper, habitual_move, reluctance
from tablee.games.lost_cities.ai.kernel import (
    BONUS_LENGTH,
    COLOURS,
    DECK,
    DECK_SIZE,
    DISCARD,
    HAND_SIZE,
    HANDS,
    LOWEST,
    MAX_COLOURS,
    RNG,
    ROUNDS,
    TAKE_BACK,
    TURN,
    card_in,
    deal,
    lead,
    play_in_round,
)
from tablee.games.lost_cities.ai.network import (
    HIDDEN,
    LUCK,
    POINTS,
    SPARE,
    Desk,
    Desks,
    embed,
    read_cards,
)
from tablee.games.lost_cities.ai.sight import after_put, after_taking, look
from tablee.games.lost_cities.ai.valuation import (
    dawdling,
    greediest,
    scored_by,
    suited,
    value_moves,
)

VENTURES = 0.06
"""The share of moves chosen with much more noise than usual."""
BLUNDERS = 0.004
"""The share of moves made almost at random, so that the network can also judge bad moves."""
TRACE, SPREAD_TRACE = 0.85, 0.6
"""The λ of TD(λ): how far a lesson looks past the next estimate."""
THEIR_LUCK = 0.7
"""How much of the other player's good draw, as the network judges it, comes off our lead."""
LUCK_LEVEL = 0.9
"""Only differences between cards' luck matter. Below 1, this keeps their level from drifting."""

# A lesson's notes.
SEAT, COLOUR_COUNT = 0, 1
FACES_RECKLESS, OWN = 2, 3  # whether the round had a reckless player, and whether the network moved
DRAWN = 4  # the card that then came from the deck; -1 after a draw from a pile
LEAD, BEST, CHOSEN = 5, 6, 7  # the lead now, and those that the best move and this one promised
CHOSEN_SPREAD = 8
FORTUNE = 9  # how much better the drawn card looked than the average of the deck
LEAD_TARGET, SPREAD_TARGET, LUCK_TARGET, NOTES = range(10, 14)


class Company(NamedTuple):
    """Whom the network plays."""

    sparring: float
    """The share of rounds against rules of thumb, and not against itself."""
    reckless: float
    """The share of reckless ones among those sparring partners."""


MIXED = Company(sparring=0.65, reckless=0.7)


class Recipe(NamedTuple):
    """How the network practises. It changes as training goes on."""

    company: Company
    whim: float
    """Points of noise on the values of moves."""
    daring: float
    """More noise, on playing a wager. Without it, self-play can settle on never wagering."""
    guidance: float
    """The share of rules of thumb in a choice. Without them at first, it learns to open nothing."""


class Lessons(NamedTuple):
    """Positions just after a move, each as its maker saw it, and what came of them."""

    context: Inputs
    colours: Inputs
    unseen: Inputs
    hidden: Inputs
    """Those of the unseen cards that the other player really held."""
    notes: NDArray[np.float32]


def new_lessons(count: int) -> Lessons:
    return Lessons(
        np.zeros((count, CONTEXT), np.int16),
        np.zeros((count, MAX_COLOURS, INPUTS), np.int16),
        np.zeros((count, MAX_COLOURS), np.int16),
        np.zeros((count, MAX_COLOURS), np.int16),
        np.zeros((count, NOTES), np.float32),
    )


def own_rows(lessons: Lessons, count: int) -> Words:
    """The lessons worth studying: a sparring partner's moves are noted only for their luck."""
    return np.flatnonzero(lessons.notes[:count, OWN])


@kernel
def practise(state: Words, desk: Desk, lessons: Lessons, games: int, recipe: Recipe) -> int:
    """Play rounds with mixed options, and return the number of lessons written."""
    written = 0
    for _game in range(games):
        _pick_options(state)
        deal(state)
        partner = below(state, 2) if uniform(state) < recipe.company.sparring else -1
        reckless = partner >= 0 and uniform(state) < recipe.company.reckless
        temper = any_temper(state, reckless)
        first = written
        while state[DECK_SIZE]:
            # A round that overruns the room keeps rewriting the last row, and is then dropped.
            row = min(written, len(lessons.notes) - 1)
            notes = lessons.notes[row]
            notes[FACES_RECKLESS], notes[OWN] = reckless, state[TURN] != partner
            if state[TURN] == partner:
                move = habitual_move(state, temper, state, desk.moves)
                notes[BEST] = notes[CHOSEN] = 0
            else:
                chosen, notes[BEST] = _explore(state, desk, recipe)
                move = desk.moves[chosen]
                notes[CHOSEN], notes[CHOSEN_SPREAD] = desk.leads[chosen], desk.spreads[chosen]
            _record(state, move, lessons, row)
            _note_draw(state, desk, move, lessons.colours[row], notes)
            play_in_round(state, move)
            written += 1
        if written > len(lessons.notes):
            return first
        _look_back(state, lessons.notes[first:written])
    return written


@helper
def _pick_options(state: Words) -> None:
    state[LOWEST] = 1 + below(state, 2)
    state[BONUS_LENGTH] = 10 - state[LOWEST]
    state[COLOURS] = 5 + (uniform(state) < 0.15)
    state[TAKE_BACK] = uniform(state) < 0.08
    state[ROUNDS] = 1


@helper
def _explore(state: Words, desk: Desk, recipe: Recipe) -> tuple[int, float]:
    """The index of a move to try, and the lead that the best move promises."""
    mood = uniform(state)
    whim = recipe.whim * (50 if mood < BLUNDERS else 5 if mood < VENTURES else 1)
    count = value_moves(state, desk, mood < BLUNDERS)
    best, chosen, most, most_with_noise = 0, 0, -math.inf, -math.inf
    for index in range(count):
        move = desk.moves[index]
        worth = desk.leads[index] - dawdling(state, move)
        if recipe.guidance:
            hunch = -reluctance(state, move, BOLD) - 2 * dawdling(state, move)
            worth += recipe.guidance * (5 * hunch - worth)
        if worth > most:
            best, most = index, worth
        wager = move & (DISCARD | 15) == 0
        worth += (whim + wager * recipe.daring) * noise(state)
        if worth > most_with_noise:
            chosen, most_with_noise = index, worth
    return chosen, desk.leads[best]


@helper
def _record(state: Words, move: int, lessons: Lessons, row: int) -> None:
    seat = state[TURN]
    describe_context(state, lessons.context[row])
    for colour in range(state[COLOURS]):
        sight = look(state, seat, colour)
        if colour == move >> 4 & 7:
            sight = after_put(sight, move)
        if colour + 1 == move >> 8:
            sight = after_taking(sight)
        describe_colour(sight, state[BONUS_LENGTH], lessons.colours[row, colour])
        lessons.unseen[row, colour], lessons.hidden[row, colour] = sight.unseen, -sight.known
    for slot in range(HAND_SIZE):
        card = card_in(state[HANDS + 1 - seat], slot)
        lessons.hidden[row, card >> 4] += single(card & 15)
    notes = lessons.notes[row]
    notes[SEAT], notes[COLOUR_COUNT] = seat, state[COLOURS]
    notes[LEAD] = lead(state, seat) + scored_by(state, move)


@helper
def _note_draw(
    state: Words, desk: Desk, move: int, colours: Inputs, notes: NDArray[np.float32]
) -> None:
    """The deck is in random order, so FORTUNE averages zero however badly the cards are judged."""
    notes[DRAWN], notes[FORTUNE] = -1, 0
    if move >> 8:
        return
    for colour in range(state[COLOURS]):
        embed(desk.net, desk.work, colours[colour], HIDDEN, SPARE + colour)
        read_cards(desk.net, desk.work, HIDDEN, SPARE + colour)
    card, luck, total = 0, 0.0, 0.0
    for place in range(state[DECK_SIZE]):
        card = state[DECK + place]
        luck = POINTS * desk.work[SPARE + (card >> 4), LUCK + (card & 15)]
        total += luck
    notes[DRAWN], notes[FORTUNE] = card, luck - total / state[DECK_SIZE]
    notes[LUCK_TARGET] = total / state[DECK_SIZE]


@helper
def _look_back(state: Words, notes: NDArray[np.float32]) -> None:
    """Give each of a finished round's lessons its targets, along each player's own moves."""
    for seat in range(2):
        expected, later_surprise, variance = float(lead(state, seat)), 0.0, 0.0
        for row in range(len(notes) - 1, -1, -1):
            note = notes[row]
            if note[SEAT] != seat:
                # The other player's exploring is not a gift to count on.
                expected -= note[BEST] - note[CHOSEN]
                if row + 1 < len(notes):
                    later_surprise += THEIR_LUCK * note[FORTUNE]
                    notes[row + 1, LEAD_TARGET] += THEIR_LUCK * note[FORTUNE]
                continue
            surprise = expected - note[CHOSEN]
            variance += surprise**2
            note[SPREAD_TARGET] = math.sqrt(variance)
            note[LUCK_TARGET] = LUCK_LEVEL * note[LUCK_TARGET] + surprise
            # The luck of the draw is about half of a target's noise, and teaches nothing.
            later_surprise = surprise - note[FORTUNE] + TRACE * later_surprise
            note[LEAD_TARGET] = note[CHOSEN] + later_surprise
            # Only surprises are passed back, so that exploring is not held against a move.
            expected = note[BEST]
            variance += (1 - SPREAD_TRACE) * (note[CHOSEN_SPREAD] ** 2 - variance)


@kernel
def spar(state: Words, desks: Desks, rival: Desk, games: int) -> float:
    """The share of wins on fixed deals: half against a rival, half against rules of thumb."""
    wins = 0.0
    for game in range(games):
        state[RNG] = stream(0, game // 2)
        _pick_options(state)
        deal(state)
        temper, seat = any_temper(state, uniform(state) < MIXED.reckless), game % 2
        while state[DECK_SIZE]:
            if state[TURN] == seat or game < games // 2:
                mover = suited(state, desks) if state[TURN] == seat else rival
                count = value_moves(state, mover, False)
                play_in_round(state, mover.moves[greediest(state, mover, count, 0.0, state)])
            else:
                play_in_round(state, habitual_move(state, temper, state, rival.moves))
        wins += (1 + np.sign(lead(state, seat))) / 2
    return wins / games
