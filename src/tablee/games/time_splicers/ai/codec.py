"""Between the readable game and the kernel: options, moves, views and information sets."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from tablee.ai.compiled.vectors import copy_cells, count_bits
from tablee.ai.compiler import helper
from tablee.ai.rng import Words, below, bits
from tablee.core.errors import foreign_view
from tablee.games.time_splicers import cards, view
from tablee.games.time_splicers.ai import cardsets
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.cardsets import FREEZE, UNKNOWN, VORTEX
from tablee.games.time_splicers.rules import HAND_LIMIT
from tablee.games.time_splicers.timeline import Timeline
from tablee.games.time_splicers.variant import TimeSplicersVariant

CARD_CODES = {
    name: 4 * number + cards.COLOURS.index(cards.colour_of(name))
    for name, number in cards.NUMBER.items()
} | {cards.VORTEX: VORTEX, cards.FREEZE: FREEZE}

_SPOTS = CARD_CODES | {view.PORTAL: at.IN_PORTAL, view.DISPLACED: at.DISPLACED}
_VERBS = ("move", "play", "vortex", "jump", "land", "portal", "freeze", "end")
_VERB_CODES = {verb: code for code, verb in enumerate(_VERBS)}


def move_code(move: str) -> int:
    verb, _space, card = move.partition(" ")
    return 64 * _VERB_CODES[verb] + (CARD_CODES[card] if card else 0)


def set_of(names: Iterable[str]) -> int:
    return sum(1 << CARD_CODES[name] for name in names)


def blank_state(game: TimeSplicersVariant) -> Words:
    """A state that holds the options, ready to be dealt."""
    state = np.zeros(at.SIZE, np.int64)
    state[at.PLAYERS], state[at.GOAL] = game.players, game.goal
    state[at.MAX_TURNS], state[at.ALL_CARDS] = game.max_turns, set_of(game.deck())
    return state


def encode(game: TimeSplicersVariant, seen: view.TimeSplicersView) -> Words:
    """A view as an information set: every card that it hides is unknown."""
    state = blank_state(game)
    for gone in seen.left:
        state[at.LEFT] |= 1 << gone.seat
        state[at.UNPAID] |= (not game.gains_crystals(gone.seat, seen.left)) << gone.seat
    for timeline in seen.timelines:
        colour = cards.COLOURS.index(timeline.colour)
        state[at.TABLE] += set_of(timeline.cards)
        for seat, place in enumerate(seen.meeples):
            state[at.STANDING] += (place in timeline.cards) << (4 * seat + colour)
            state[at.FROZEN] += (seat in timeline.freezes) << (4 * seat + colour)
    state[at.DISCARDS], state[at.KEPT] = set_of(seen.discards), set_of(seen.kept)
    state[at.DECK_SIZE], state[at.SOURCE] = seen.deck_size, at.BLIND
    state[at.TURN], state[at.TURNS_FINISHED] = seen.turn, seen.turns_finished
    state[at.PHASE] = _phase(game, seen)
    state[at.LAST_VERB] = _VERB_CODES[seen.last_verb()]
    for seat, held in enumerate(seen.hand_sizes):
        state[at.HAND + seat] = set_of(seen.hand) if seat == seen.seat else held << UNKNOWN
        state[at.SPOT + seat] = _SPOTS[seen.meeples[seat]]
        state[at.TOKENS + seat], state[at.CRYSTALS + seat] = seen.tokens[seat], seen.scores[seat]
    return state


def _phase(game: TimeSplicersVariant, seen: view.TimeSplicersView) -> int:
    if max(seen.scores) >= game.goal or seen.turns_finished >= game.max_turns:
        return at.OVER
    if view.DISPLACED in seen.meeples:
        return at.LANDING
    return at.ACTED if seen.acted else at.OPENING


def check(game: TimeSplicersVariant, seen: view.TimeSplicersView) -> None:
    seats, on_table = range(game.players), [card for line in seen.timelines for card in line.cards]
    freezes = [cards.FREEZE for line in seen.timelines for _seat in line.freezes]
    placed = Counter([*seen.hand, *seen.discards, *on_table, *freezes])
    hidden = seen.deck_size + sum(seen.hand_sizes) - len(seen.hand)
    if not placed <= Counter(game.deck()) or placed.total() + hidden != len(game.deck()):
        raise foreign_view(game, "its cards are not this game's deck")
    counts = (*seen.hand_sizes, *seen.tokens, *seen.scores, seen.deck_size, seen.turns_finished)
    own = 0 if seen.seat is None else seen.hand_sizes[seen.seat]
    sound = (
        all(0 <= count < 2**20 for count in counts)
        and len(seen.hand_sizes) == len(seen.meeples) == len(seen.tokens) == game.players
        and max(seen.hand_sizes) <= HAND_LIMIT
        and len(seen.hand) == own
        and set(seen.meeples) <= {*on_table, view.PORTAL, view.DISPLACED}
        and all(gone.seat in seats for gone in seen.left)
        and (on_table or _phase(game, seen) == at.OVER)
        and all(_is_sound(line, seats) for line in seen.timelines)
        and len({line.colour for line in seen.timelines}) == len(seen.timelines)
        and len(set(seen.kept)) == len(seen.kept)
        and all(card in cards.NUMBER for card in seen.kept)
        and len(set(seen.kept) - set(placed)) <= hidden - seen.deck_size
    )
    if not sound:
        raise foreign_view(game, "no game can reach its position")
    if seen.winners is None and _phase(game, seen) == at.OVER:
        raise foreign_view(game, "this game would be over by then")


def _is_sound(line: Timeline, seats: range) -> bool:
    return (
        bool(line.cards)
        and all(
            card in cards.NUMBER and cards.colour_of(card) == line.colour for card in line.cards
        )
        and len(line.freezes) == len(set(line.freezes) & set(seats))
    )


def stacked(game: TimeSplicersVariant, shuffles: Iterable[Iterable[str]]) -> Words:
    """For tests: a blank state that will draw from these shuffles."""
    state = np.concatenate([blank_state(game), [CARD_CODES[c] for each in shuffles for c in each]])
    state[at.SOURCE] = at.SIZE
    return state


@helper
def hide(state: Words, seat: int, seen: Words) -> None:
    """Write a seat's information set."""
    copy_cells(state, seen, at.SIZE)
    seen[at.RNG], seen[at.DECK], seen[at.SOURCE] = 0, 0, at.BLIND
    for other in range(state[at.PLAYERS]):
        if other != seat:
            seen[at.HAND + other] = cardsets.size(state[at.HAND + other]) << UNKNOWN


@helper
def determinize(seen: Words, state: Words, rng: Words) -> None:
    """Write a state that fits an information set, with the unknown cards dealt uniformly."""
    copy_cells(seen, state, at.SIZE)
    state[at.RNG], state[at.SOURCE] = bits(rng), at.SHUFFLED
    unseen = seen[at.ALL_CARDS] - seen[at.TABLE] - seen[at.DISCARDS]
    unseen -= count_bits(seen[at.FROZEN]) << FREEZE
    for seat in range(seen[at.PLAYERS]):
        state[at.HAND + seat] &= (1 << UNKNOWN) - 1
        unseen -= state[at.HAND + seat]
    held = unseen & seen[at.KEPT]
    deck = unseen - held
    for _card in range(cardsets.size(deck) - seen[at.DECK_SIZE]):
        picked = _any_of(deck, rng)
        deck, held = deck - picked, held + picked
    state[at.DECK] = deck
    for seat in range(seen[at.PLAYERS]):
        for _card in range(cardsets.copies(seen[at.HAND + seat], UNKNOWN)):
            picked = _any_of(held, rng)
            held -= picked
            state[at.HAND + seat] += picked


@helper
def _any_of(some: int, rng: Words) -> int:
    return 1 << cardsets.nth_card(some, below(rng, cardsets.size(some)))
